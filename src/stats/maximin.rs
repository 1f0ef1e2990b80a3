//! The mixture of rows that is safest against every column of a table of payoffs.

use microlp::{ComparisonOp, OptimizationDirection, Problem};
use ndarray::{Array1, ArrayView2};

use super::estimate::extremes;

/// Shares are rounded to so many parts, which drops those that are only the solver's rounding.
const PARTS: f64 = 1e6;

/// A share for each row, and the least that they earn against any column.
pub struct Maximin {
    pub shares: Vec<f64>,
    pub guarantee: f64,
}

impl Maximin {
    /// By a linear programme. The table has at least one row and one column, and only finite numbers.
    ///
    /// The guarantee is worked out from the shares, so it holds whatever the solver did. One row alone wins a tie.
    pub fn of(payoffs: ArrayView2<'_, f64>) -> Self {
        let with_guarantee = |shares: Vec<f64>| {
            let earned = |column: ndarray::ArrayView1<'_, f64>| {
                column.iter().zip(&shares).map(|(payoff, share)| payoff * share).sum()
            };
            let guarantee = payoffs.columns().into_iter().map(earned).fold(f64::INFINITY, f64::min);
            Self { shares, guarantee }
        };
        let rows = 0..payoffs.nrows();
        let alone = rows.clone().map(|row| rows.clone().map(|place| f64::from(place == row)).collect());
        let safer = |best: Self, other: Self| if other.guarantee > best.guarantee { other } else { best };
        alone.chain(solve(payoffs)).map(with_guarantee).reduce(safer).expect("there is a row")
    }
}

fn solve(payoffs: ArrayView2<'_, f64>) -> Option<Vec<f64>> {
    // The solver's tolerances are absolute, so it gets payoffs from 0 to 1.
    let [least, most] = extremes(payoffs.iter().copied()).filter(|[least, most]| least < most)?;
    let mut problem = Problem::new(OptimizationDirection::Maximize);
    let value = problem.add_var(1.0, (0.0, 1.0));
    let shares = Vec::from_iter((0..payoffs.nrows()).map(|_| problem.add_var(0.0, (0.0, 1.0))));
    problem.add_constraint(shares.iter().map(|&share| (share, 1.0)), ComparisonOp::Eq, 1.0);
    for column in payoffs.columns() {
        let earned =
            shares.iter().zip(column).map(|(&share, payoff)| (share, (payoff - least) / (most - least)));
        problem.add_constraint(earned.chain([(value, -1.0)]), ComparisonOp::Ge, 0.0);
    }
    let solution = problem.solve().ok()?.into_solution().ok()?;
    let parts =
        Array1::from_iter(shares.iter().map(|&share| (solution.var_value(share) * PARTS).round().abs()));
    Some((&parts / parts.sum()).to_vec())
}

#[cfg(test)]
mod tests {
    use ndarray::{Array2, array};

    use super::*;
    use crate::random::Stream;

    /// The row player's, and then the column player's if the game is zero-sum.
    fn both(game: &Array2<f64>) -> [Maximin; 2] {
        [Maximin::of(game.view()), Maximin::of((-game).t())]
    }

    #[test]
    fn small_games_have_their_known_mixtures_and_values() {
        let skew = array![[0.0, -25.0, 50.0], [25.0, 0.0, -5.0], [-50.0, 5.0, 0.0]];
        for (game, rows, columns, value) in [
            (skew, vec![1.0, 10.0, 5.0], vec![1.0, 10.0, 5.0], 0.0),
            (array![[2.0, 1.0, 5.0], [-3.0, -4.0, -2.0]], vec![1.0, 0.0], vec![0.0, 1.0, 0.0], 1.0),
            (array![[3.0, -1.0], [-2.0, 1.0]], vec![3.0, 4.0], vec![2.0, 5.0], 1.0 / 7.0),
            (Array2::from_diag(&array![1.0, 2.0, 3.0]), vec![6.0, 3.0, 2.0], vec![6.0, 3.0, 2.0], 6.0 / 11.0),
        ] {
            for (found, (parts, value)) in both(&game).iter().zip([(rows, value), (columns, -value)]) {
                let all: f64 = parts.iter().sum();
                assert!(
                    found.shares.iter().zip(parts).all(|(share, part)| (share - part / all).abs() < 1e-5)
                );
                assert!((found.guarantee - value).abs() < 1e-4, "{game}");
            }
        }
    }

    #[test]
    fn two_rocks_share_a_third() {
        let hands = [0, 0, 1, 2];
        let game = Array2::from_shape_fn([4, 4], |(own, other)| {
            [0.0, 1.0, -1.0][(3 + hands[own] - hands[other]) % 3]
        });
        for Maximin { shares, guarantee } in both(&game) {
            let totals = [shares[0] + shares[1], shares[2], shares[3]];
            assert!(totals.iter().all(|total| (total - 1.0 / 3.0).abs() < 1e-5) && guarantee.abs() < 1e-5);
        }
    }

    #[test]
    fn no_gap_is_left_between_the_two_sides_of_a_zero_sum_game() {
        let mut stream = Stream::new(1);
        // Few distinct payoffs make ties, on which a simplex method can stall.
        for levels in [2, 3, 10, 100_000].repeat(8) {
            let shape = [0; 2].map(|_| 1 + stream.below(36) as usize);
            let game =
                Array2::from_shape_simple_fn(shape, || 1e4 * stream.below(levels) as f64 / levels as f64);
            let [rows, columns] = both(&game);
            assert!((rows.guarantee + columns.guarantee).abs() < 0.1, "{game}");
        }
    }
}
