//! Counts that a world keeps during episodes, when someone is listening.

use std::collections::BTreeMap;

/// Named histograms over whole numbers, such as deaths by step or locks by length.
#[derive(Clone, Debug, Default)]
pub struct Tally(BTreeMap<(&'static str, u32), f64>);

impl Tally {
    pub fn add(&mut self, series: &'static str, bin: u32, amount: f64) {
        *self.0.entry((series, bin)).or_default() += amount;
    }

    pub fn merge(&mut self, other: &Self) {
        for (&(series, bin), &amount) in &other.0 {
            self.add(series, bin, amount);
        }
    }

    /// The bins in use, in order, with their amounts.
    pub fn series(&self, name: &str) -> impl Iterator<Item = (u32, f64)> {
        self.0
            .iter()
            .filter(move |((series, _), _)| *series == name)
            .map(|(&(_, bin), &amount)| (bin, amount))
    }
}
