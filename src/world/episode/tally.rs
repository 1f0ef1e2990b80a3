//! Counts that a world keeps during an episode, when the caller asks for them.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

/// Named histograms over whole numbers, such as deaths by step or locks by length.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Tally(BTreeMap<String, BTreeMap<u32, f64>>);

impl Tally {
    pub fn add(&mut self, series: &str, bin: u32, amount: f64) {
        match self.0.get_mut(series) {
            Some(bins) => *bins.entry(bin).or_default() += amount,
            None => drop(self.0.insert(series.to_owned(), [(bin, amount)].into())),
        }
    }

    pub fn merge(&mut self, other: &Self) {
        for (series, bins) in &other.0 {
            bins.iter().for_each(|(&bin, &amount)| self.add(series, bin, amount));
        }
    }

    /// The bins in use, in order, with their amounts.
    pub fn series(&self, name: &str) -> impl Iterator<Item = (u32, f64)> {
        self.0.get(name).into_iter().flatten().map(|(&bin, &amount)| (bin, amount))
    }
}

/// Adds to the [`Tally`] of an episode, if it has one.
pub struct Recorder<'a>(pub Option<&'a mut Tally>);

impl Recorder<'_> {
    #[inline]
    pub fn record(&mut self, series: &'static str, bin: u32, amount: f64) {
        if let Some(tally) = &mut self.0 {
            tally.add(series, bin, amount);
        }
    }
}
