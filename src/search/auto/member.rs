//! One of the searches that take turns when `auto` evolves a network.

use ndarray::{Array1, Array2, ArrayView2, s};
use serde::{Deserialize, Serialize};

use super::recipe::{Breeding, Recipe};
use crate::random::{Stream, mix};
use crate::search::breeding::Breeder;
use crate::search::es::{Gradient, add_to_average};
use crate::search::lineage::Parents;
use crate::search::optimiser::{Axis, Task};
use crate::search::ranking::ranking;
use crate::search::space::{centre, stacked};

/// Genomes drawn for each parent. Most large mutations do harm, so selection must be strong.
const TOURNAMENT: u32 = 8;
/// In each generation an evolution strategy draws every weight back toward the origin's, by this share of its step.
/// Otherwise the weights that do not matter would drift until they do harm.
const WEIGHT_DECAY: f64 = 0.02;

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Method {
    /// The last generation, fittest first. Before the first, it holds the starts.
    Ga(Array2<f64>),
    Es(Gradient),
}

#[derive(Serialize, Deserialize)]
pub struct Member {
    pub recipe: Recipe,
    /// The running average of the points on which it has been centred.
    pub favourite: Array1<f64>,
    generations: u64,
    method: Method,
}

impl Member {
    /// It begins from the first of the `starts`. A genetic algorithm has the others in its first generation too.
    pub fn new(recipe: Recipe, starts: &[Array1<f64>]) -> Self {
        let method = match recipe.breeds() {
            true => Method::Ga(stacked(starts)),
            false => Method::Es(Gradient::new(starts[0].clone())),
        };
        Self { recipe, favourite: starts[0].clone(), generations: 0, method }
    }

    pub fn fits(&self, task: &Task<'_>) -> bool {
        let is_sound = match &self.method {
            Method::Ga(last) => last.nrows() > 0 && last.rows().into_iter().all(|row| task.is_point(row)),
            Method::Es(gradient) => gradient.fits(task),
        };
        is_sound && task.is_point(self.favourite.view())
    }

    /// Its next generation, and each genome's parents if they were bred from its last.
    pub fn ask(&self, axes: &[Axis], population: usize, seed: u64) -> (Array2<f64>, Vec<Parents>) {
        match &self.method {
            Method::Ga(last) => {
                let Breeding { crossover_rate, mutations } = self.recipe.breeding(axes);
                let mut breeder = Breeder::with(crossover_rate, mutations, population, seed);
                let parents = Vec::from_iter(last.rows());
                match self.generations {
                    0 => (breeder.breed(0, &parents, parents.len(), 1), Vec::new()),
                    _ => (breeder.breed(0, &parents, 0, TOURNAMENT), breeder.parents),
                }
            }
            Method::Es(gradient) => {
                let stream = &mut Stream::new(mix(seed, 0));
                (gradient.sample(&self.recipe.steps(axes), population, stream), Vec::new())
            }
        }
    }

    /// Learns from the `genomes` that it gave.
    pub fn tell(
        &mut self,
        genomes: ArrayView2<'_, f64>,
        fitnesses: &[Option<f64>],
        axes: &[Axis],
        origin: &Array1<f64>,
    ) {
        let middle = match &mut self.method {
            Method::Ga(last) => {
                *last = genomes.select(ndarray::Axis(0), &ranking(fitnesses));
                centre(last.slice(s![..last.nrows().div_ceil(2), ..]))
            }
            Method::Es(gradient) => {
                let steps = self.recipe.steps(axes);
                gradient.learn(genomes, fitnesses, &steps, self.recipe.learning_rate(self.generations));
                for weight in (0..axes.len()).filter(|&place| axes[place] != Axis::Gene) {
                    let most = WEIGHT_DECAY * steps[weight];
                    gradient.mean[weight] += (origin[weight] - gradient.mean[weight]).clamp(-most, most);
                }
                gradient.mean.clone()
            }
        };
        self.generations += 1;
        add_to_average(&mut self.favourite, &middle, self.generations);
    }
}
