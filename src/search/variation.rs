//! How new genomes are made from old ones, for the algorithms that breed.

use ndarray::{Array1, Array2, ArrayView1};

use super::Task;
use crate::random::Stream;
use crate::world::Setting;
use crate::world::declare::parameters;

/// How far past its parents a blended gene may land, as a share of the gap between them: the α of Eshelman and
/// Schaffer's BLX-α. Near this value blending neither shrinks nor widens the population.
const BLEND_OVERSHOOT: f64 = 0.35;
/// The chance that a gene of a founder is drawn anew, instead of being the start's.
const FOUNDER_NOVELTY: f64 = 0.4;

parameters! {
    pub struct Variation: Setting {
        /// Chance that a child blends two parents, instead of copying one
        crossover_rate: f64 = real(0.9, 0.0, 1.0),
        /// Chance that each gene of a child mutates
        mutation_rate: f64 = real(0.15, 0.0, 1.0),
        /// Standard deviation of a mutation, as a share of the gene's search scale
        mutation_size: f64 = real(0.15, 0.0, 1.0),
    }
}

impl Variation {
    /// An algorithm's table of options: its `own`, and then these.
    pub const fn after<const ALL: usize>(own: &[Setting]) -> [Setting; ALL] {
        let mut all = [Self::TABLE[0]; ALL];
        let (first, last) = all.split_at_mut(own.len());
        first.copy_from_slice(own);
        last.copy_from_slice(Self::TABLE);
        all
    }

    /// The variation that a task's last options ask for, and the values of the options before them.
    pub fn split_from<'a>(task: &Task<'a>) -> (Self, &'a [f64]) {
        let (own, values) = task.options.split_at(task.options.len() - Self::TABLE.len());
        let mut variation = Self::read(values);
        variation.mutation_size *= task.reach;
        (variation, own)
    }

    /// A child of one or two of the parents that `select` draws.
    pub fn breed<'a>(
        &self,
        stream: &mut Stream,
        select: impl Fn(&mut Stream) -> ArrayView1<'a, f64>,
    ) -> Array1<f64> {
        let mut child = select(stream).to_owned();
        if chance(stream, self.crossover_rate) {
            for (gene, other) in child.iter_mut().zip(select(stream)) {
                let share = f64::from(stream.uniform()) * (1.0 + 2.0 * BLEND_OVERSHOOT) - BLEND_OVERSHOOT;
                *gene += share * (other - *gene);
            }
        }
        for gene in &mut child {
            if chance(stream, self.mutation_rate) {
                *gene += self.mutation_size * f64::from(stream.normal());
            }
            // Clamping, unlike reflecting, lands on the bound itself, so a gene can switch off altogether.
            *gene = gene.clamp(0.0, 1.0);
        }
        child
    }
}

/// A first generation: the start, and copies of it with some genes drawn anew.
pub fn founders(task: &Task<'_>, stream: &mut Stream) -> Array2<f64> {
    Array2::from_shape_fn((task.population, task.start.len()), |(genome, gene)| {
        let novel = genome > 0 && chance(stream, FOUNDER_NOVELTY);
        if novel { within_reach(task.start[gene], task.reach, stream) } else { task.start[gene] }
    })
}

/// Uniform over the unit interval shrunk towards `start` to a length of `reach`.
pub fn within_reach(start: f64, reach: f64, stream: &mut Stream) -> f64 {
    f64::from(stream.uniform()) * reach + start * (1.0 - reach)
}

/// The winner of a tournament: the best of `size` ranks below `ranks`, drawn with replacement.
pub fn tournament(size: u32, ranks: usize, stream: &mut Stream) -> usize {
    (0..size).map(|_| stream.below(ranks as u64)).min().unwrap_or(0) as usize
}

fn chance(stream: &mut Stream, probability: f64) -> bool {
    f64::from(stream.uniform()) < probability
}
