//! Paired differences, and Holm's correction for making several.

use serde::{Deserialize, Serialize};

use super::estimate::{Estimate, ROUNDING};
use super::range::Range;

/// The chance of calling any two equal things in a table different.
pub const LEVEL: f64 = 0.05;

/// The mean difference between two samples that are paired by seed.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Difference {
    /// The difference, over the seeds on which both have a value. Its interval is not corrected.
    #[serde(flatten)]
    pub estimate: Estimate,
    /// The p-value of the paired t-test.
    pub p: Option<f64>,
    /// `p` after Holm's correction across its table.
    pub p_holm: Option<f64>,
    /// Whether `p_holm` is below 0.05.
    pub significant: bool,
}

impl Difference {
    /// `a` − `b`, as if it were alone in its table.
    pub(crate) fn paired(a: impl IntoIterator<Item = f64>, b: impl IntoIterator<Item = f64>) -> Self {
        // Equal figures that were summed in different orders must not give a lead.
        let minus = |(a, b): (f64, f64)| if (a - b).abs() <= ROUNDING * a.abs() { 0.0 } else { a - b };
        let estimate = Estimate::of(a.into_iter().zip(b).map(minus));
        let p = estimate.p_value();
        Self { estimate, p, p_holm: p, significant: p.is_some_and(|p| p < LEVEL) }
    }

    /// The same, for values that cannot leave `range`.
    pub(crate) fn paired_within(
        a: impl IntoIterator<Item = f64>,
        b: impl IntoIterator<Item = f64>,
        range: Range,
    ) -> Self {
        let difference = Self::paired(a, b);
        Self { estimate: difference.estimate.bounded(range.of_differences()), ..difference }
    }

    /// `b` − `a`.
    pub(crate) fn reversed(self) -> Self {
        let Estimate { mean, ci95, .. } = self.estimate;
        // Not `-value`, which would turn 0 into -0.
        let (mean, ci95) = (mean.map(|mean| 0.0 - mean), ci95.map(|[low, high]| [0.0 - high, 0.0 - low]));
        Self { estimate: Estimate { mean, ci95, ..self.estimate }, ..self }
    }

    /// Whether it is above zero, if it is significant.
    pub(crate) fn is_positive(&self) -> Option<bool> {
        self.significant.then_some(self.estimate.mean > Some(0.0))
    }
}

/// Corrects the differences of one table, by Holm's step-down method.
pub fn holm<'a>(table: impl IntoIterator<Item = &'a mut Difference>) {
    let (ps, tested): (Vec<_>, Vec<_>) =
        table.into_iter().filter_map(|difference| Some((difference.p?, difference))).unzip();
    for (difference, p_holm) in tested.into_iter().zip(holm_adjusted(&ps)) {
        difference.p_holm = Some(p_holm);
        difference.significant = p_holm < LEVEL;
    }
}

/// The p-values of one table after Holm's correction, in the order given.
pub fn holm_adjusted(ps: &[f64]) -> Vec<f64> {
    let mut ascending: Vec<_> = (0..ps.len()).collect();
    ascending.sort_by(|&a, &b| ps[a].total_cmp(&ps[b]));
    let (mut adjusted, mut highest) = (ps.to_vec(), 0.0_f64);
    for (rank, place) in ascending.into_iter().enumerate() {
        highest = highest.max(ps[place] * (ps.len() - rank) as f64).min(1.0);
        adjusted[place] = highest;
    }
    adjusted
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn equal_differences_are_no_surer_than_as_many_heads_in_a_row() {
        let p = |n| Difference::paired(vec![1.0 / 3.0; n], vec![1.0 / 6.0; n]).p;
        assert_eq!([p(2), p(6)], [Some(0.5), Some(1.0 / 32.0)]);
        assert_eq!(Difference::paired([0.3, 0.4], [0.2, 0.3]).p, Some(0.5));
    }

    #[test]
    fn students_sleep_data_give_the_published_t_test() {
        let first = [0.7, -1.6, -0.2, -1.2, -0.1, 3.4, 3.7, 0.8, 0.0, 2.0];
        let second = [1.9, 0.8, 1.1, 0.1, -0.1, 4.4, 5.5, 1.6, 4.6, 3.4];
        let difference = Difference::paired(second, first);
        let [low, high] = difference.estimate.ci95.unwrap();
        assert!((difference.p.unwrap() - 0.002_833).abs() < 1e-6);
        assert!((low - 0.700_114).abs() < 1e-5 && (high - 2.459_886).abs() < 1e-5);
    }

    #[test]
    fn holm_steps_down_and_never_falls() {
        let none = Difference::paired([], []);
        let mut table =
            [Some(0.04), Some(0.01), None, Some(0.03), Some(0.005)].map(|p| Difference { p, ..none });
        holm(&mut table);
        assert_eq!(table.map(|row| row.p_holm), [Some(0.06), Some(0.03), None, Some(0.06), Some(0.02)]);
        assert_eq!(table.map(|row| row.significant), [false, true, false, false, true]);
    }

    #[test]
    fn equal_samples_are_not_different() {
        assert_eq!(Difference::paired([1.0, 2.0], [1.0, 2.0]).p, Some(1.0));
        assert_eq!(Difference::paired([0.1 + 0.2; 9], [0.3; 9]).p, Some(1.0));
    }
}
