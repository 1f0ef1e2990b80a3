//! The normal distribution of CMA-ES, and how it learns. Symbols and equation numbers are those of Hansen's tutorial.

use ndarray::Array1;
use serde::{Deserialize, Serialize};

use super::covariance::Covariance;

/// How far the mean may pass a bound, in standard deviations. Here one sample in 44 still falls inside, so a
/// gene can come back.
const OVERHANG: f64 = 2.0;

/// The tutorial's default strategy parameters.
#[derive(Clone)]
pub struct Rates {
    /// By rank: positive for the better half, and then negative.
    weights: Vec<f64>,
    mu_eff: f64,
    c_sigma: f64,
    d_sigma: f64,
    c_c: f64,
    pub c_1: f64,
    pub c_mu: f64,
}

impl Rates {
    pub fn new(n: f64, lambda: usize, diagonal: bool) -> Self {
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

    /// With the covariance learning at this `share` of its pace.
    pub fn slowed(&self, share: f64) -> Self {
        Self { c_1: share * self.c_1, c_mu: share * self.c_mu, ..self.clone() }
    }
}

/// All that a restart forgets.
#[derive(Serialize, Deserialize)]
pub struct Distribution {
    pub mean: Array1<f64>,
    pub sigma: f64,
    pub covariance: Covariance,
    pub p_sigma: Array1<f64>,
    pub p_c: Array1<f64>,
    pub updates: u64,
    /// Generations in a row in which all samples scored alike.
    pub flat: u64,
    /// Generations in a row at the least step.
    pub converged: u64,
}

impl Distribution {
    pub fn around(mean: Array1<f64>, sigma: f64, diagonal: bool) -> Self {
        let (covariance, path) = (Covariance::identity(mean.len(), diagonal), Array1::zeros(mean.len()));
        Self { mean, sigma, covariance, p_sigma: path.clone(), p_c: path, updates: 0, flat: 0, converged: 0 }
    }

    /// Learns from samples, the fittest first.
    pub fn update(&mut self, ranked: &[&Sample], rates: &Rates) {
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

    /// The mean of the logarithms of the genes' standard deviations.
    pub fn log_spread(&self) -> f64 {
        let genes = 0..self.mean.len();
        let logs = genes.map(|gene| libm::log(self.covariance.variance(gene).max(f64::MIN_POSITIVE)));
        libm::log(self.sigma) + 0.5 * logs.sum::<f64>() / self.mean.len() as f64
    }

    /// Decomposes the covariance, and holds the steps and the mean to their limits.
    pub fn refresh(&mut self, min_step: f64, max_step: f64) {
        let scale = self.covariance.decompose(min_step / self.sigma, max_step / self.sigma);
        self.sigma *= scale;
        self.p_c /= scale;
        for (gene, mean) in self.mean.iter_mut().enumerate() {
            let overhang = OVERHANG * self.sigma * self.covariance.variance(gene).max(0.0).sqrt();
            *mean = mean.clamp(-overhang, 1.0 + overhang);
        }
    }
}

/// A standard normal `z`, and the step `y` that the covariance makes of it.
pub struct Sample {
    pub z: Array1<f64>,
    pub y: Array1<f64>,
}

/// Summed in order.
fn squared_norm<'a>(values: impl IntoIterator<Item = &'a f64>) -> f64 {
    values.into_iter().map(|value| value * value).sum()
}
