//! A predator's own outcome, in the worlds where that is what it catches.

use crate::world::Metric;

pub const CATCHES: Metric = Metric::new("catches", "prey")
    .range(0.0, f64::INFINITY)
    .about("Prey that it caught; predators that catch one together share it equally");

/// Predators are known here by their numbers.
pub struct Catches {
    totals: Vec<f64>,
    /// Of the prey that is being caught.
    catchers: Vec<usize>,
}

impl Catches {
    pub fn new(predators: usize) -> Self {
        Self { totals: vec![0.0; predators], catchers: Vec::with_capacity(predators) }
    }

    pub fn clear(&mut self) {
        self.totals.fill(0.0);
    }

    /// Gives a predator a part in the next [`Self::share`].
    #[inline]
    pub fn join(&mut self, predator: usize) {
        self.catchers.push(predator);
    }

    /// Divides one prey among the predators that have joined.
    pub fn share(&mut self) {
        let part = 1.0 / self.catchers.len() as f64;
        self.catchers.drain(..).for_each(|predator| self.totals[predator] += part);
    }

    pub fn of(&self, predator: usize) -> f64 {
        self.totals[predator]
    }

    pub fn totals(&self) -> impl Iterator<Item = f64> {
        self.totals.iter().copied()
    }
}
