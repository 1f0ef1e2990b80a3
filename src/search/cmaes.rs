//! CMA-ES with negative weights, after Hansen's "The CMA Evolution Strategy: A Tutorial" (2016), whose symbols and
//! equation numbers these are. The diagonal form is Ros and Hansen's sep-CMA-ES.
//!
//! A sample outside the cube is scored at the nearest point inside, so a gene can land on a bound. The update
//! uses the sample as it was drawn, since a repaired one would bias the step size and the covariance.

use ndarray::{Array1, Array2, ArrayView2, ArrayView3};
use serde::{Deserialize, Serialize};

use super::breeding::within_reach;
use super::covariance::Covariance;
use super::optimiser::{Algorithm, Columns, Optimiser, Task, UnsupportedOption};
use super::ranking::{fitnesses, ranking};
use super::restore::{self, is_within};
use crate::random::{Stream, mix};
use crate::world::Setting;
use crate::world::declare::parameters;

/// The most genes for which `auto` takes the full form, whose learning time grows with their square.
const AUTO_FULL_GENES: usize = 100;
/// The most genes for the full form at all: its checkpoint then holds two million numbers.
const MAX_FULL_GENES: usize = 1000;
/// How far the mean may pass a bound, in standard deviations. Here one sample in 44 still falls inside, so a
/// gene can come back.
const OVERHANG: f64 = 2.0;
/// The least step whatever the options, near which rounding swallows it: the tutorial's TolX.
const TOL_X: f64 = 1e-12;
/// The ratio of axes at the tutorial's greatest condition number, 10¹⁴.
const MIN_ROUNDNESS: f64 = 1e-7;
/// A distribution has converged while its longest axis is within this factor of the least step.
const CONVERGED: f64 = 3.0;
/// What a flat generation multiplies the step size by, to find the edge of the plateau.
const FLAT_WIDENING: f64 = 1.4;

pub const ALGORITHM: Algorithm = Algorithm {
    name: "cmaes",
    columns: Columns::OneObjective,
    options: Options::TABLE,
    unsupported,
    begin: |task| Box::new(Cmaes::new(task, None)),
    restore: |task, state| Ok(Box::new(Cmaes::new(task, Some(restore::read(state, task, State::fits)?)))),
};

parameters! {
    struct Options: Setting {
        /// Standard deviation of the first samples, as a share of each gene's search scale
        step_size: f64 = real(0.15, 1e-6, 1.0),
        /// Least standard deviation in any direction, which keeps noise from ending the search
        min_step: f64 = real(0.02, 0.0, 1.0),
        /// Greatest standard deviation in any direction
        max_step: f64 = real(0.3, 1e-6, 1.0),
        /// Form of the covariance matrix: auto is full up to 100 genes, and full takes up to 1,000
        covariance: usize = choice(&["auto", "full", "diagonal"]),
    }
}

fn unsupported(task: &Task<'_>) -> Option<UnsupportedOption> {
    let ([auto, full], genes) = ([0, 1], task.start.len());
    let why =
        format!("is `full`, which takes up to {MAX_FULL_GENES} genes, and {genes} evolve; use `diagonal`");
    let is_too_large = Options::read(task.options).covariance == full && genes > MAX_FULL_GENES;
    is_too_large.then_some(UnsupportedOption { option: "covariance", nearest: auto as f64, why })
}

/// The tutorial's default strategy parameters.
struct Rates {
    /// By rank: positive for the better half, and then negative.
    weights: Vec<f64>,
    mu_eff: f64,
    c_sigma: f64,
    d_sigma: f64,
    c_c: f64,
    c_1: f64,
    c_mu: f64,
}

impl Rates {
    fn new(n: f64, lambda: usize, diagonal: bool) -> Self {
        let raw: Vec<f64> = (1..=lambda).map(|i| libm::log((lambda + 1) as f64 / (2 * i) as f64)).collect(); // (49)
        let (better, worse) = raw.split_at(lambda / 2);
        let sum = |weights: &[f64]| weights.iter().sum::<f64>().abs();
        let mass = |weights: &[f64]| sum(weights) * sum(weights) / squared_norm(weights);
        let mu_eff = mass(better);
        let c_sigma = (mu_eff + 2.0) / (n + mu_eff + 5.0); // (55)
        let d_sigma = 1.0 + 2.0 * (((mu_eff - 1.0) / (n + 1.0)).sqrt() - 1.0).max(0.0) + c_sigma;
        let c_c = (4.0 + mu_eff / n) / (n + 4.0 + 2.0 * mu_eff / n); // (56)
        // A diagonal has fewer entries to learn, so it can learn them faster by Ros and Hansen's factor.
        let speed_up = if diagonal { (n + 2.0) / 3.0 } else { 1.0 };
        let c_1 = speed_up * 2.0 / ((n + 1.3) * (n + 1.3) + mu_eff); // (57)
        // The quarter keeps the rate above zero when a single sample is selected.
        let c_mu = speed_up * 2.0 * (0.25 + mu_eff - 2.0 + 1.0 / mu_eff) / ((n + 2.0) * (n + 2.0) + mu_eff);
        let c_mu = c_mu.min(1.0 - c_1); // (58)
        let alpha = (1.0 + c_1 / c_mu) // (50)
            .min(1.0 + 2.0 * mass(worse) / (mu_eff + 2.0)) // (51)
            .min((1.0 - c_1 - c_mu) / (n * c_mu)); // (52)
        let (up, down) = (1.0 / sum(better), alpha / sum(worse));
        let weights = raw.iter().map(|&w| w * if w >= 0.0 { up } else { down }).collect(); // (53)
        Self { weights, mu_eff, c_sigma, d_sigma, c_c, c_1, c_mu }
    }
}

/// All that a restart forgets.
#[derive(Serialize, Deserialize)]
struct Distribution {
    mean: Array1<f64>,
    sigma: f64,
    covariance: Covariance,
    p_sigma: Array1<f64>,
    p_c: Array1<f64>,
    updates: u64,
    /// Generations in a row in which all samples scored alike.
    flat: u64,
    /// Generations in a row at the least step.
    converged: u64,
}

impl Distribution {
    fn around(mean: Array1<f64>, sigma: f64, diagonal: bool) -> Self {
        let (covariance, path) = (Covariance::identity(mean.len(), diagonal), Array1::zeros(mean.len()));
        Self { mean, sigma, covariance, p_sigma: path.clone(), p_c: path, updates: 0, flat: 0, converged: 0 }
    }

    /// Learns from samples, the fittest first.
    fn update(&mut self, ranked: &[&Sample], rates: &Rates) {
        let &Rates { ref weights, mu_eff, c_sigma, d_sigma, c_c, c_1, c_mu } = rates;
        let n = self.mean.len() as f64;
        self.updates += 1;

        let mut z_w = Array1::zeros(self.mean.len());
        for (sample, &weight) in ranked.iter().zip(weights) {
            z_w.scaled_add(weight.max(0.0), &sample.z);
        }
        let y_w = self.covariance.shape(&z_w); // (41)
        self.mean.scaled_add(self.sigma, &y_w); // (42)

        let gain = |c: f64| (c * (2.0 - c) * mu_eff).sqrt();
        self.p_sigma = (1.0 - c_sigma) * &self.p_sigma + gain(c_sigma) * self.covariance.rotate(z_w); // (43)
        let expected_norm = n.sqrt() * (1.0 - 1.0 / (4.0 * n) + 1.0 / (21.0 * n * n));
        let stretch = squared_norm(&self.p_sigma).sqrt() / expected_norm;
        self.sigma *= libm::exp(c_sigma / d_sigma * (stretch - 1.0)); // (44)

        let start_up_bias = (1.0 - libm::pow(1.0 - c_sigma, 2.0 * self.updates as f64)).sqrt();
        let h_sigma = f64::from(stretch / start_up_bias < 1.4 + 2.0 / (n + 1.0));
        self.p_c = (1.0 - c_c) * &self.p_c + h_sigma * gain(c_c) * y_w; // (45)
        let delta = (1.0 - h_sigma) * c_c * (2.0 - c_c);
        self.covariance.scale(1.0 + c_1 * delta - c_1 - c_mu * weights.iter().sum::<f64>()); // (47)
        self.covariance.add(c_1, self.p_c.view());
        for (sample, &weight) in ranked.iter().zip(weights) {
            let norm = squared_norm(&sample.z).max(f64::EPSILON);
            let weight = if weight >= 0.0 { weight } else { weight * n / norm }; // (46)
            self.covariance.add(c_mu * weight, sample.y.view());
        }
    }

    /// Decomposes the covariance, and holds the steps and the mean to their limits.
    fn refresh(&mut self, min_step: f64, max_step: f64) {
        let scale = self.covariance.decompose(min_step / self.sigma, max_step / self.sigma);
        self.sigma *= scale;
        self.p_c /= scale;
        for (gene, mean) in self.mean.iter_mut().enumerate() {
            let overhang = OVERHANG * self.sigma * self.covariance.variance(gene).max(0.0).sqrt();
            *mean = mean.clamp(-overhang, 1.0 + overhang);
        }
    }
}

/// Why a distribution is given up. No rule compares the scores of two generations, whose seeds differ.
#[derive(Clone, Copy, Serialize, Deserialize)]
enum Stop {
    /// It has long been as small as it may be.
    TolX,
    /// Its covariance is too ill-conditioned to decompose.
    ConditionCov,
    /// Its samples have long scored alike.
    EqualFunValues,
}

#[derive(Serialize, Deserialize)]
struct State {
    /// The number of generations told, which keys the random stream.
    generation: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    last_stop: Option<Stop>,
    distribution: Distribution,
}

impl State {
    /// Whether it has the task's size, and numbers so far from overflow that no update can make a NaN of them.
    fn fits(&self, task: &Task<'_>) -> bool {
        const VAST: f64 = 1e30;
        let Distribution { mean, sigma, covariance, p_sigma, p_c, .. } = &self.distribution;
        let genes = task.start.len();
        // By (43) and (55), no run takes `p_sigma` further, even if every draw is the largest possible.
        let longest_path = 10.0 * ((genes + task.population + 5) as f64).sqrt();
        is_within(p_sigma.view(), genes, longest_path)
            && [mean, p_c].iter().all(|vector| is_within(vector.view(), genes, VAST))
            && (1.0 / VAST..VAST).contains(sigma)
            && covariance.is_within(genes, VAST)
    }
}

/// A standard normal `z`, and the step `y` that the covariance makes of it.
struct Sample {
    z: Array1<f64>,
    y: Array1<f64>,
}

struct Cmaes {
    /// With the steps scaled by the reach.
    options: Options,
    diagonal: bool,
    rates: Rates,
    start: Array1<f64>,
    reach: f64,
    seed: u64,
    state: State,
    /// These two follow from the state. Row 0 is the mean, and the samples come after it.
    samples: Vec<Sample>,
    population: Array2<f64>,
}

impl Cmaes {
    fn new(task: &Task<'_>, saved: Option<State>) -> Self {
        let (mut options, genes) = (Options::read(task.options), task.start.len());
        options.max_step = (options.max_step * task.reach).max(TOL_X);
        options.min_step = (options.min_step * task.reach).clamp(TOL_X, options.max_step);
        options.step_size = (options.step_size * task.reach).clamp(options.min_step, options.max_step);
        let diagonal = genes > [AUTO_FULL_GENES, MAX_FULL_GENES, 0][options.covariance];
        let state = saved.unwrap_or_else(|| State {
            generation: 0,
            last_stop: None,
            distribution: Distribution::around(task.start.clone(), options.step_size, diagonal),
        });
        let mut cmaes = Self {
            options,
            diagonal,
            rates: Rates::new(genes as f64, (task.population - 1).max(2), diagonal),
            start: task.start.clone(),
            reach: task.reach,
            seed: task.seed,
            state,
            samples: Vec::new(),
            population: Array2::zeros((task.population, genes)),
        };
        cmaes.sample();
        cmaes
    }

    fn sample(&mut self) {
        let Distribution { mean, sigma, covariance, .. } = &self.state.distribution;
        let mut stream = Stream::new(mix(self.seed, 2 * self.state.generation));
        self.samples.clear();
        self.population.assign(mean);
        for mut x in self.population.rows_mut().into_iter().skip(1) {
            let z = Array1::from_shape_simple_fn(mean.len(), || f64::from(stream.normal())); // (38)
            let y = covariance.shape(&z); // (39)
            x.scaled_add(*sigma, &y); // (40)
            self.samples.push(Sample { z, y });
        }
        self.population.mapv_inplace(|gene| gene.clamp(0.0, 1.0));
    }

    fn learn(&mut self, mut fitnesses: Vec<Option<f64>>) {
        let of_mean = fitnesses.remove(0);
        // A lone sample has no rival, so its mirror image stands in, with the mean's score.
        if let [Sample { z, y }] = &self.samples[..] {
            self.samples.push(Sample { z: -z, y: -y });
            fitnesses.push(of_mean);
        }
        let (distribution, rates) = (&mut self.state.distribution, &self.rates);
        if fitnesses.iter().all(|&fitness| fitness == fitnesses[0]) {
            distribution.flat += 1;
            distribution.sigma = (distribution.sigma * FLAT_WIDENING).min(self.options.max_step);
        } else {
            distribution.flat = 0;
            let ranked: Vec<_> = ranking(&fitnesses).into_iter().map(|place| &self.samples[place]).collect();
            distribution.update(&ranked, rates);
            // The covariance changes slowly, so its cubic decomposition can wait.
            let wait = 0.5 / (self.start.len() as f64 * (rates.c_1 + rates.c_mu));
            if self.diagonal || distribution.updates.is_multiple_of(wait.ceil() as u64) {
                distribution.refresh(self.options.min_step, self.options.max_step);
            }
        }
        let converged = distribution.sigma < (CONVERGED * self.options.min_step).min(self.options.step_size);
        distribution.converged = if converged { distribution.converged + 1 } else { 0 };
    }

    fn stop(&self) -> Option<Stop> {
        let Distribution { covariance, flat, converged, .. } = &self.state.distribution;
        let (n, lambda) = (self.start.len() as f64, self.samples.len() as f64);
        if covariance.roundness() < MIN_ROUNDNESS {
            Some(Stop::ConditionCov)
        } else if *flat as f64 > 10.0 + 30.0 * n / lambda {
            Some(Stop::EqualFunValues)
        } else {
            // The mean can still travel at the least step, so it is given time to.
            (*converged as f64 > 100.0 + 100.0 * n * n.sqrt() / lambda).then_some(Stop::TolX)
        }
    }

    fn restart(&mut self, stop: Stop) {
        let mut stream = Stream::new(mix(self.seed, 2 * self.state.generation + 1));
        let mean = match stop {
            // Only the shape has failed, not the place.
            Stop::ConditionCov => self.state.distribution.mean.mapv(|gene| gene.clamp(0.0, 1.0)),
            Stop::TolX | Stop::EqualFunValues => {
                self.start.iter().map(|&gene| within_reach(gene, self.reach, &mut stream)).collect()
            }
        };
        self.state.distribution = Distribution::around(mean, self.options.step_size, self.diagonal);
        self.state.last_stop = Some(stop);
    }
}

impl Optimiser for Cmaes {
    fn ask(&self) -> ArrayView2<'_, f64> {
        self.population.view()
    }

    fn tell(&mut self, scores: ArrayView3<'_, f64>) {
        self.learn(fitnesses(scores));
        if let Some(stop) = self.stop() {
            self.restart(stop);
        }
        self.state.generation += 1;
        self.sample();
    }

    fn favourite(&self) -> Option<usize> {
        Some(0)
    }

    fn save(&self) -> serde_json::Result<serde_json::Value> {
        serde_json::to_value(&self.state)
    }
}

/// Summed in order.
fn squared_norm<'a>(values: impl IntoIterator<Item = &'a f64>) -> f64 {
    values.into_iter().map(|value| value * value).sum()
}
