//! An evolution strategy that follows an estimate of the gradient, after Salimans et al.'s "Evolution Strategies as a
//! Scalable Alternative to Reinforcement Learning" (2017). Its moves are those of Kingma and Ba's Adam (2015).

use ndarray::{Array1, Array2, ArrayView2, ArrayView3, Zip};
use serde::{Deserialize, Serialize};

use super::optimiser::{Algorithm, Axis, Columns, Optimiser, Task};
use super::ranking::fitnesses;
use super::restore::{self, is_within};
use super::space::approach;
use super::starts::OtherStarts;
use crate::random::{Stream, mix};
use crate::stats::{extremes, mean, standard_deviation};
use crate::world::Setting;
use crate::world::declare::parameters;

/// Adam's β₁ and β₂: the shares that its running means of the gradient, and of its square, keep in each generation.
const MOMENTUM: f64 = 0.8;
const SQUARES_MOMENTUM: f64 = 0.99;
/// The favourite averages the means of about this share of the generations.
const AVERAGED_SHARE: f64 = 0.1;

pub const ALGORITHM: Algorithm = Algorithm {
    name: "es",
    columns: Columns::OneObjective,
    options: Options::TABLE,
    chooses_sizes: false,
    describe: |_| {
        "an evolution strategy with mirrored samples [@salimans2017evolution] whose mean moves by Adam \
         [@kingma2015adam], with momenta of 0.8 and 0.99. Unlike the published method, it standardises the fitness \
         in place of ranking it, has no weight decay, and returns a running average of its means."
    },
    unsupported: |_| None,
    begin: |task| {
        let gradient = Gradient::new(task.start.clone());
        Es::boxed(task, State { generation: 0, average: task.start.clone(), gradient })
    },
    restore: |task, state| Ok(Es::boxed(task, restore::read(state, task, State::fits)?)),
};

parameters! {
    struct Options: Setting {
        /// Standard deviation of a gene in the samples, as a share of its search scale
        gene_step: f64 = real(0.08, 0.0, 1.0),
        /// The same for a network's weight, whose search scale is 8 long
        weight_step: f64 = real(0.03, 0.0, 1.0),
        /// How far a steady gradient moves the mean in a generation, as a share of the step
        learning_rate: f64 = real(0.4, 0.0, 10.0),
    }
}

/// The mean of the samples, and what Adam remembers.
#[derive(Serialize, Deserialize)]
pub struct Gradient {
    pub mean: Array1<f64>,
    /// The running means of the gradient and of its square.
    slopes: Array1<f64>,
    squares: Array1<f64>,
    updates: u64,
}

impl Gradient {
    pub fn new(mean: Array1<f64>) -> Self {
        let zeros = Array1::zeros(mean.len());
        Self { mean, slopes: zeros.clone(), squares: zeros, updates: 0 }
    }

    pub fn fits(&self, task: &Task<'_>) -> bool {
        const VAST: f64 = 1e30;
        task.is_point(self.mean.view())
            && [&self.slopes, &self.squares].iter().all(|all| is_within(all.view(), self.mean.len(), VAST))
            && self.squares.iter().all(|square| *square >= 0.0)
    }

    /// The mean, and then pairs of samples that mirror each other in it. `steps` has each axis's standard deviation.
    pub fn sample(&self, steps: &[f64], population: usize, stream: &mut Stream) -> Array2<f64> {
        let mut samples = Array2::zeros((population, steps.len()));
        let mut offsets = Array1::zeros(steps.len());
        for (place, sample) in samples.rows_mut().into_iter().enumerate() {
            offsets = match place % 2 {
                1 => steps.iter().map(|&step| stream.normal_with(step)).collect(),
                _ => -offsets,
            };
            Zip::from(sample)
                .and(&self.mean)
                .and(&offsets)
                .for_each(|gene, mean, offset| *gene = (mean + offset).clamp(0.0, 1.0));
        }
        samples
    }

    /// Moves the mean toward the fitter `samples`, by up to about `rate` times each axis's step.
    pub fn learn(
        &mut self,
        samples: ArrayView2<'_, f64>,
        fitnesses: &[Option<f64>],
        steps: &[f64],
        rate: f64,
    ) {
        let Some(merits) = standardised(fitnesses) else { return };
        let mut gradient = Array1::<f64>::zeros(steps.len());
        for (sample, merit) in samples.rows().into_iter().zip(&merits) {
            gradient.scaled_add(merit / merits.len() as f64, &(&sample - &self.mean));
        }
        self.updates += 1;
        let [slopes_bias, squares_bias] =
            [MOMENTUM, SQUARES_MOMENTUM].map(|kept| 1.0 - libm::pow(kept, self.updates as f64));
        let each_axis = Zip::from(&mut self.mean).and(&mut self.slopes).and(&mut self.squares);
        each_axis.and(&gradient).and(steps).for_each(|mean, slope, square, &new, &step| {
            *slope += (1.0 - MOMENTUM) * (new - *slope);
            *square += (1.0 - SQUARES_MOMENTUM) * (new * new - *square);
            let size = (*square / squares_bias).sqrt();
            if size > 0.0 {
                *mean = (*mean + rate * step * *slope / slopes_bias / size).clamp(0.0, 1.0);
            }
        });
    }
}

/// With a mean of 0 and a standard deviation of 1. A missing fitness counts as the least. `None` if all are equal.
fn standardised(fitnesses: &[Option<f64>]) -> Option<Vec<f64>> {
    let [least, _] = extremes(fitnesses.iter().copied().flatten()).filter(|[least, most]| least < most)?;
    let all = Vec::from_iter(fitnesses.iter().map(|fitness| fitness.unwrap_or(least)));
    let middle = mean(all.iter().copied())?;
    let spread = standard_deviation(&all).filter(|spread| spread.is_normal())?;
    Some(all.iter().map(|fitness| (fitness - middle) / spread).collect())
}

/// Takes the newest of the points of so many `generations` into their running `average`. Noise moves a search about,
/// and the average takes most of that away without slowing it (Polyak and Juditsky, 1992).
pub fn add_to_average(average: &mut Array1<f64>, newest: &Array1<f64>, generations: u64) {
    approach(average, newest, (AVERAGED_SHARE * generations as f64).max(1.0));
}

#[derive(Serialize, Deserialize)]
struct State {
    /// The number of generations told, which keys the random stream.
    generation: u64,
    average: Array1<f64>,
    gradient: Gradient,
}

impl State {
    fn fits(&self, task: &Task<'_>) -> bool {
        task.is_point(self.average.view()) && self.gradient.fits(task)
    }
}

struct Es {
    steps: Vec<f64>,
    learning_rate: f64,
    other_starts: OtherStarts,
    seed: u64,
    state: State,
    /// It follows from the state.
    population: Array2<f64>,
}

impl Es {
    fn boxed(task: &Task<'_>, state: State) -> Box<dyn Optimiser> {
        let options = Options::read(task.options);
        let step = |&axis: &Axis| if axis == Axis::Gene { options.gene_step } else { options.weight_step };
        let mut this = Self {
            steps: task.axes.iter().map(step).collect(),
            learning_rate: options.learning_rate,
            other_starts: OtherStarts(task.other_starts.clone()),
            seed: task.seed,
            state,
            population: Array2::zeros((task.population, 0)),
        };
        this.sample();
        Box::new(this)
    }

    fn is_choosing_start(&self) -> bool {
        self.other_starts.are_due(self.state.generation)
    }

    fn sample(&mut self) {
        let stream = &mut Stream::new(mix(self.seed, self.state.generation));
        self.population = self.state.gradient.sample(&self.steps, self.population.nrows(), stream);
        if self.is_choosing_start() {
            self.other_starts.put_into(&mut self.population);
        }
    }
}

impl Optimiser for Es {
    fn ask(&self) -> ArrayView2<'_, f64> {
        self.population.view()
    }

    fn tell(&mut self, scores: ArrayView3<'_, f64>) {
        let fitnesses = fitnesses(scores);
        if self.is_choosing_start() {
            self.state.gradient.mean = self.other_starts.best(&self.population, &fitnesses);
        } else {
            self.state.gradient.learn(self.population.view(), &fitnesses, &self.steps, self.learning_rate);
        }
        self.state.generation += 1;
        add_to_average(&mut self.state.average, &self.state.gradient.mean, self.state.generation);
        self.sample();
    }

    fn favourites(&self) -> Vec<Array1<f64>> {
        Vec::from_iter((!self.is_choosing_start()).then(|| self.state.average.clone()))
    }

    fn save(&self) -> serde_json::Result<serde_json::Value> {
        serde_json::to_value(&self.state)
    }
}
