//! Judging a claim from the episodes of its trials.

use serde::Deserialize;

use crate::stats::{Difference, mean};

/// What should be true of some trials' means. One is *above* another only if a paired t-test says so at 5%.
#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Test {
    /// Each is above the next.
    Falling,
    /// Each is below the next.
    Rising,
    FirstHighest,
    FirstLowest,
    /// More than half of the others are above the first.
    MostAboveFirst,
    /// Every mean lies in this range.
    Between([f64; 2]),
    /// The highest mean exceeds the lowest by at most this share of it.
    Alike(f64),
}

impl Test {
    /// `series` holds each trial's values by seed. To be above another, a mean must lead by `margin` or more.
    pub fn passes(self, series: &[Vec<f64>], margin: f64) -> bool {
        let above = |a: &[f64], b: &[f64]| {
            let difference = Difference::paired(a.iter().copied(), b.iter().copied());
            difference.significant
                && difference.estimate.mean.is_some_and(|lead| lead > 0.0 && lead >= margin)
        };
        let means = series.iter().map(|values| mean(values.iter().copied())).collect::<Option<Vec<f64>>>();
        let (Some(means), Some((first, rest))) = (means, series.split_first()) else { return false };
        match self {
            Self::Falling => series.windows(2).all(|pair| above(&pair[0], &pair[1])),
            Self::Rising => series.windows(2).all(|pair| above(&pair[1], &pair[0])),
            Self::FirstHighest => rest.iter().all(|other| above(first, other)),
            Self::FirstLowest => rest.iter().all(|other| above(other, first)),
            Self::MostAboveFirst => 2 * rest.iter().filter(|other| above(other, first)).count() > rest.len(),
            Self::Between([low, high]) => means.iter().all(|mean| (low..=high).contains(mean)),
            Self::Alike(share) => means.iter().all(|a| means.iter().all(|b| a - b <= share * b.abs())),
        }
    }

    /// The fewest trials on which the test can fail.
    pub fn fewest_trials(self) -> usize {
        if let Self::Between(_) = self { 1 } else { 2 }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Series with these means, whose differences have a standard error of about 0.1.
    fn series(means: &[f64]) -> Vec<Vec<f64>> {
        let noise = |trial: usize, seed: usize| if seed >> trial & 1 == 0 { 0.3 } else { -0.3 };
        let by_seed = |trial: usize| (0..16).map(|seed| means[trial] + noise(trial, seed)).collect();
        (0..means.len()).map(by_seed).collect()
    }

    #[test]
    fn each_test_passes_and_fails_where_it_should() {
        for (test, passing, failing) in [
            (Test::Falling, [9.0, 8.0, 7.0], [9.0, 8.0, 7.9]),
            (Test::Rising, [7.0, 8.0, 9.0], [7.0, 9.0, 8.0]),
            (Test::FirstHighest, [9.0, 7.0, 8.0], [9.0, 7.0, 8.9]),
            (Test::FirstLowest, [7.0, 9.0, 8.0], [7.0, 9.0, 6.0]),
            (Test::MostAboveFirst, [7.0, 9.0, 8.0], [7.0, 9.0, 7.1]),
            (Test::Between([6.5, 9.5]), [7.0, 9.0, 8.0], [7.0, 9.6, 8.0]),
            (Test::Alike(0.1), [10.0, 10.9, 10.5], [10.0, 11.1, 10.5]),
        ] {
            assert!(test.passes(&series(&passing), 0.0), "{passing:?}");
            assert!(!test.passes(&series(&failing), 0.0), "{failing:?}");
        }
    }

    #[test]
    fn a_lead_below_the_margin_or_a_missing_metric_does_not_pass() {
        assert!(!Test::Falling.passes(&series(&[9.0, 8.0]), 1.5));
        assert!(!Test::Between([0.0, 1.0]).passes(&[vec![f64::NAN]], 0.0));
    }
}
