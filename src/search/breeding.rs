//! How new genomes are made from old ones, for the algorithms that breed.

use ndarray::{Array1, Array2, ArrayView1};

use super::lineage::{Parents, genome_id};
use super::optimiser::Task;
use crate::random::{Stream, mix};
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
}

/// The values of the options that come before those of [`Variation`].
pub fn own_options<'a>(task: &Task<'a>) -> &'a [f64] {
    &task.options[..task.options.len() - Variation::TABLE.len()]
}

/// How one axis mutates: with this chance, by a normal step of this standard deviation.
#[derive(Clone, Copy)]
pub struct Mutation {
    pub rate: f64,
    pub size: f64,
}

pub struct Breeder {
    crossover_rate: f64,
    mutations: Vec<Mutation>,
    population: usize,
    seed: u64,
    /// Of the genomes that it last bred. One that was kept is its own parent.
    pub parents: Vec<Parents>,
}

impl Breeder {
    pub fn new(task: &Task<'_>) -> Self {
        let variation = Variation::read(&task.options[own_options(task).len()..]);
        let mutation = Mutation { rate: variation.mutation_rate, size: variation.mutation_size * task.reach };
        Self::with(variation.crossover_rate, vec![mutation; task.start.len()], task.population, task.seed)
    }

    /// With one of the `mutations` for each axis.
    pub fn with(crossover_rate: f64, mutations: Vec<Mutation>, population: usize, seed: u64) -> Self {
        Self { crossover_rate, mutations, population, seed, parents: Vec::new() }
    }

    /// The first `kept` of the `parents` unchanged, and then children. Each parent of a child is the earliest of
    /// `tournament` draws with replacement, so with one draw the order of `parents` gives no advantage.
    pub fn breed(
        &mut self,
        generation: u64,
        parents: &[ArrayView1<'_, f64>],
        kept: usize,
        tournament: u32,
    ) -> Array2<f64> {
        let mut stream = Stream::new(mix(self.seed, generation));
        let mut genomes = Array2::zeros((self.population, parents[0].len()));
        let ids: Vec<u64> = parents.iter().map(|&parent| genome_id(parent)).collect();
        self.parents.clear();
        for (place, mut genome) in genomes.rows_mut().into_iter().enumerate() {
            let (child, sources) = if place < kept {
                (parents[place].to_owned(), [Some(place), None])
            } else {
                self.child(parents, tournament, &mut stream)
            };
            genome.assign(&child);
            self.parents.push(sources.map(|source| Some(ids[source?])));
        }
        genomes
    }

    /// With the places of its parents.
    fn child(
        &self,
        parents: &[ArrayView1<'_, f64>],
        tournament: u32,
        stream: &mut Stream,
    ) -> (Array1<f64>, [Option<usize>; 2]) {
        let select = |stream: &mut Stream| {
            let draws = (0..tournament).map(|_| stream.below(parents.len() as u64));
            draws.min().unwrap_or(0) as usize
        };
        let first = select(stream);
        let second = chance(stream, self.crossover_rate).then(|| select(stream));
        let mut child = parents[first].to_owned();
        if let Some(second) = second {
            for (gene, other) in child.iter_mut().zip(parents[second]) {
                let share = f64::from(stream.uniform()) * (1.0 + 2.0 * BLEND_OVERSHOOT) - BLEND_OVERSHOOT;
                *gene += share * (other - *gene);
            }
        }
        for (gene, mutation) in child.iter_mut().zip(&self.mutations) {
            if chance(stream, mutation.rate) {
                *gene += mutation.size * f64::from(stream.normal());
            }
            // Clamping, unlike reflecting, lands on the bound itself, so a gene can switch off altogether.
            *gene = gene.clamp(0.0, 1.0);
        }
        (child, [Some(first), second])
    }
}

/// A first generation: the starts, and copies of them in turn with some genes drawn anew.
pub fn founders(task: &Task<'_>) -> Array2<f64> {
    let stream = &mut Stream::new(mix(task.seed, 0));
    let starts = task.starts();
    Array2::from_shape_fn((task.population, task.start.len()), |(genome, gene)| {
        let start = starts[genome % starts.len()][gene];
        let novel = genome >= starts.len() && chance(stream, FOUNDER_NOVELTY);
        if novel { within_reach(start, task.reach, stream) } else { start }
    })
}

/// Uniform over the unit interval shrunk towards `start` to a length of `reach`.
pub fn within_reach(start: f64, reach: f64, stream: &mut Stream) -> f64 {
    f64::from(stream.uniform()) * reach + start * (1.0 - reach)
}

fn chance(stream: &mut Stream, probability: f64) -> bool {
    f64::from(stream.uniform()) < probability
}
