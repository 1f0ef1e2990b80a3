//! Order statistics, for the few and skewed scores of whole runs.

use serde::Serialize;

use super::estimate::ROUNDING;

/// Up to this many ranks, a p-value is exact.
const MOST_EXACT: usize = 60;

/// The lower quartile, the median and the upper quartile, interpolated as R and NumPy do by default.
pub fn quartiles(mut values: Vec<f64>) -> Option<[f64; 3]> {
    values.sort_by(f64::total_cmp);
    let last = values.len().checked_sub(1)?;
    Some([0.25, 0.5, 0.75].map(|share| {
        let place = share * last as f64;
        let (below, above) = (values[place.floor() as usize], values[place.ceil() as usize]);
        below + (above - below) * place.fract()
    }))
}

/// Mann and Whitney's test of two independent samples.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct RankTest {
    /// The pairs in which the first sample's value is the higher, with a tie as a half.
    pub u: f64,
    /// Vargha and Delaney's A: `u` as a share of all pairs.
    pub a: f64,
    /// Two-sided.
    pub p: f64,
    /// Whether `p` was counted, and not taken from the normal approximation.
    pub exact: bool,
    /// The least `p` that samples of these sizes can give.
    #[serde(skip)]
    pub least_p: f64,
}

impl RankTest {
    /// `None` if a sample is empty. No value may be missing.
    pub fn of(first: &[f64], second: &[f64]) -> Option<Self> {
        let pairs = Some((first.len() * second.len()) as f64).filter(|&pairs| pairs > 0.0)?;
        let ranks = doubled_ranks(&[first, second].concat(), rounding(first.iter().chain(second)));
        let own = first.len();
        let u = (ranks[..own].iter().sum::<usize>() - own * (own + 1)) as f64 / 2.0;
        let exact = ranks.len() <= MOST_EXACT;
        let p_of = |ranks: &[usize]| if exact { exact_p(ranks, own) } else { normal_p(ranks, own) };
        let (p, apart) = (p_of(&ranks), Vec::from_iter((1..=ranks.len()).map(|rank| 2 * rank)));
        // Ties can give unequal samples a lower p than any untied values do.
        Some(Self { u, a: u / pairs, p, exact, least_p: p_of(&apart).min(p) })
    }
}

/// Wilcoxon's signed-rank test of paired values. A pair of equal values has no rank.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct SignedRankTest {
    pub pairs: usize,
    /// The pairs in which the first value is the higher.
    pub wins: usize,
    /// The sum of those pairs' ranks, by the size of the difference.
    pub w: f64,
    /// Two-sided.
    pub p: f64,
    /// Whether `p` was counted, and not taken from the normal approximation.
    pub exact: bool,
    /// The least `p` that so many pairs can give.
    #[serde(skip)]
    pub least_p: f64,
}

impl SignedRankTest {
    /// `None` without pairs. No value may be missing.
    pub fn of(pairs: &[[f64; 2]]) -> Option<Self> {
        let rounding = rounding(pairs.as_flattened());
        let differences: Vec<_> =
            pairs.iter().map(|[a, b]| a - b).filter(|difference| difference.abs() > rounding).collect();
        let ranks = doubled_ranks(
            &differences.iter().map(|difference| difference.abs()).collect::<Vec<_>>(),
            rounding,
        );
        let won = ranks.iter().zip(&differences).filter(|(_, difference)| **difference > 0.0);
        let (wins, sum) = (won.clone().count(), won.map(|(rank, _)| rank).sum());
        let exact = ranks.len() <= MOST_EXACT;
        let p = if exact { exact_signed_p(&ranks, sum) } else { normal_signed_p(&ranks, sum) };
        let (pairs, w) = (pairs.len(), sum as f64 / 2.0);
        (pairs > 0).then(|| Self { pairs, wins, w, p, exact, least_p: libm::exp2(1.0 - pairs as f64) })
    }
}

/// The share of all ways to sign the ranks in which the positive ones sum as far from half of the total as `sum` does.
fn exact_signed_p(ranks: &[usize], sum: usize) -> f64 {
    let total: usize = ranks.iter().sum();
    // By the sum of the positive ranks. There are at most 2^60 ways in all.
    let mut ways = vec![0_u64; total + 1];
    ways[0] = 1;
    for &rank in ranks {
        (rank..=total).rev().for_each(|to| ways[to] += ways[to - rank]);
    }
    let as_far = (0..=total).filter(|other| (2 * other).abs_diff(total) >= (2 * sum).abs_diff(total));
    as_far.map(|other| ways[other]).sum::<u64>() as f64 / ways.iter().sum::<u64>() as f64
}

/// With the continuity correction. The variance is that of the ranks as they are, which allows for ties.
fn normal_signed_p(ranks: &[usize], sum: usize) -> f64 {
    let excess = (2 * sum).abs_diff(ranks.iter().sum()).saturating_sub(2);
    let squares: f64 = ranks.iter().map(|&rank| (rank * rank) as f64).sum();
    libm::erfc(excess as f64 / (2.0 * squares).sqrt())
}

/// The gap within which two of these scores are tied. Equal shares, such as 58 of 60, can differ in their last
/// digits if they were summed in another order.
fn rounding<'a>(scores: impl IntoIterator<Item = &'a f64>) -> f64 {
    ROUNDING * scores.into_iter().fold(0.0, |largest, score| score.abs().max(largest))
}

/// Twice each value's rank from 1. Values within `rounding` of the next share their mean rank, which doubling keeps whole.
fn doubled_ranks(values: &[f64], rounding: f64) -> Vec<usize> {
    let mut order = Vec::from_iter(0..values.len());
    order.sort_by(|&a, &b| values[a].total_cmp(&values[b]));
    let (mut ranks, mut below) = (vec![0; values.len()], 0);
    for tied in order.chunk_by(|&a, &b| values[b] - values[a] <= rounding) {
        tied.iter().for_each(|&place| ranks[place] = 2 * below + tied.len() + 1);
        below += tied.len();
    }
    ranks
}

/// How far the sum of the first `own` ranks lies from what chance would give.
fn departure(sum: usize, own: usize, all: usize) -> usize {
    sum.abs_diff(own * (all + 1))
}

/// The share of all ways to deal `own` of the ranks that depart from chance as far as the first `own` do.
fn exact_p(ranks: &[usize], own: usize) -> f64 {
    // By the number of ranks dealt, and their sum. The largest count, C(60, 30), is below 2^57.
    let mut ways = vec![vec![0_u64; 2 * own * ranks.len() + 1]; own + 1];
    ways[0][0] = 1;
    for &rank in ranks {
        for dealt in (1..=own).rev() {
            let (fewer, these) = ways.split_at_mut(dealt);
            these[0][rank..].iter_mut().zip(&fewer[dealt - 1]).for_each(|(ways, more)| *ways += more);
        }
    }
    let seen = departure(ranks[..own].iter().sum(), own, ranks.len());
    let as_far = ways[own].iter().enumerate().filter(|&(sum, _)| departure(sum, own, ranks.len()) >= seen);
    as_far.map(|(_, ways)| ways).sum::<u64>() as f64 / ways[own].iter().sum::<u64>() as f64
}

/// With the continuity correction. The variance is that of the ranks as they are, which allows for ties.
fn normal_p(ranks: &[usize], own: usize) -> f64 {
    let all = ranks.len();
    let squares: f64 = ranks.iter().map(|&rank| departure(rank, 1, all).pow(2) as f64).sum();
    let variance = squares * (own * (all - own)) as f64 / (all * (all - 1)) as f64;
    let excess = departure(ranks[..own].iter().sum(), own, all).saturating_sub(1);
    if excess == 0 { 1.0 } else { libm::erfc(excess as f64 / (2.0 * variance).sqrt()) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn quartiles_are_interpolated() {
        assert_eq!(quartiles(vec![4.0, 1.0, 3.0, 2.0]), Some([1.75, 2.5, 3.25]));
        assert_eq!([quartiles(vec![7.0]), quartiles(vec![])], [Some([7.0; 3]), None]);
    }

    #[test]
    fn hollander_and_wolfes_membranes_give_the_published_test() {
        // The example of R's `wilcox.test`: W = 35, and p = 0.1272 for one side.
        let term = [0.80, 0.83, 1.89, 1.04, 1.45, 1.38, 1.91, 1.64, 0.73, 1.46];
        let test = RankTest::of(&term, &[1.15, 0.88, 0.90, 0.74, 1.21]).unwrap();
        assert_eq!((test.u, test.a, test.exact), (35.0, 0.7, true));
        assert!((test.p / 2.0 - 0.1272).abs() < 5e-5, "{test:?}");
    }

    #[test]
    fn the_approximation_allows_for_ties_as_r_does() {
        // `wilcox.test(mpg ~ am, mtcars)` gives W = 42 and p = 0.001871.
        let automatic = [
            21.4, 18.7, 18.1, 14.3, 24.4, 22.8, 19.2, 17.8, 16.4, 17.3, 15.2, 10.4, 10.4, 14.7, 21.5, 15.5,
            15.2, 13.3, 19.2,
        ];
        let manual = [21.0, 21.0, 22.8, 32.4, 30.4, 33.9, 27.3, 26.0, 30.4, 15.8, 19.7, 15.0, 21.4];
        assert_eq!(RankTest::of(&automatic, &manual).unwrap().u, 42.0);
        let p = normal_p(&doubled_ranks(&[&automatic[..], &manual].concat(), 0.0), automatic.len());
        assert!((p - 0.001_871).abs() < 5e-7, "{p}");
    }

    #[test]
    fn with_ties_the_exact_p_is_that_of_trying_every_deal() {
        let values = [1.0, 2.0, 2.0, 5.0, 2.0, 3.0, 5.0, 5.0, 5.0, 8.0];
        let lead = |deal: u32| {
            let side = |bit: u32| (0..10).filter(move |at| deal >> at & 1 == bit).map(|at| values[at]);
            let signs = side(1).flat_map(|a: f64| side(0).map(move |b| a.total_cmp(&b) as i32));
            signs.sum::<i32>().abs()
        };
        let as_far = (0..1024_u32).filter(|&deal| deal.count_ones() == 4 && lead(deal) >= lead(0b1111));
        assert_eq!(RankTest::of(&values[..4], &values[4..]).unwrap().p, as_far.count() as f64 / 210.0);
    }

    #[test]
    fn samples_that_do_not_overlap_have_the_least_p_of_their_size() {
        let values: Vec<_> = (0..60).map(f64::from).collect();
        let test = RankTest::of(&values[..30], &values[30..]).unwrap();
        assert_eq!((test.a, test.p), (0.0, 2.0 / 118_264_581_564_861_424.0));
    }

    #[test]
    #[expect(clippy::approx_constant, reason = "one of the published scores is 3.14")]
    fn hollander_and_wolfes_depression_scores_give_the_published_signed_rank_test() {
        // The paired example of R's `wilcox.test`: V = 40, and p = 0.01953 for one side.
        let before = [1.83, 0.50, 1.62, 2.48, 1.68, 1.88, 1.55, 3.06, 1.30];
        let after = [0.878, 0.647, 0.598, 2.05, 1.06, 1.29, 1.06, 3.14, 1.29];
        let test = SignedRankTest::of(&before.into_iter().zip(after).map(<[_; 2]>::from).collect::<Vec<_>>())
            .unwrap();
        assert_eq!((test.w, test.wins, test.exact), (40.0, 7, true));
        assert!((test.p / 2.0 - 0.01953).abs() < 5e-6, "{test:?}");
        // By hand, z = (40 − 22.5 − 0.5) / √71.25 = 2.014.
        let ranks = Vec::from_iter((1..=9).map(|rank| 2 * rank));
        assert!((normal_signed_p(&ranks, 80) - 0.04401).abs() < 5e-6);
    }

    #[test]
    fn tied_differences_share_a_rank_and_equal_pairs_have_none() {
        // The ranks are 1.5, 1.5 and 3. Of the 8 ways to sign them, 6 sum to 1.5 or less, or 4.5 or more.
        let test = SignedRankTest::of(&[[1.0, 0.0], [0.0, 1.0], [5.0, 0.0], [2.0, 2.0]]).unwrap();
        assert_eq!((test.pairs, test.w, test.p), (4, 4.5, 0.75));
        assert_eq!(SignedRankTest::of(&[[1.0, 1.0]; 100]).unwrap().p, 1.0);
    }

    #[test]
    fn scores_that_differ_only_by_rounding_are_tied() {
        assert_eq!(RankTest::of(&[0.1 + 0.2], &[0.3]).unwrap().u, 0.5);
        // The differences are +0.1, −0.1 and 0, so the first two share the ranks 1 and 2.
        let test = SignedRankTest::of(&[[0.4, 0.3], [0.1, 0.2], [0.1 + 0.2, 0.3]]).unwrap();
        assert_eq!((test.wins, test.w), (1, 1.5));
    }

    #[test]
    fn equal_values_are_not_different_at_any_size() {
        for size in [1, 5, 100] {
            let test = RankTest::of(&vec![0.0; size], &vec![-0.0; size]).unwrap();
            assert_eq!((test.a, test.p, test.exact), (0.5, 1.0, size < 100));
        }
        assert!(RankTest::of(&[], &[1.0]).is_none());
    }
}
