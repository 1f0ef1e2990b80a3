//! A finite population in which each agent in turn may copy another: the Fermi process (Traulsen, Nowak and Pacheco, 2006).
//!
//! Chances are kept as logarithms, since under strong selection they are too small for a number.

use ndarray::Array2;

/// The logarithm of the chance that one mutant takes over. `leads` has the mutants' lead when there are 1, 2, ... of
/// them, up to all but one. An agent copies one that leads it by `x` with chance 1 / (1 + e^(−`beta` × x)).
pub fn log_fixation(leads: impl IntoIterator<Item = f64>, beta: f64) -> f64 {
    let products = leads.into_iter().scan(0.0, |exponent, lead| {
        *exponent -= beta * lead;
        Some(*exponent)
    });
    -products.fold(0.0, log_sum)
}

/// The share of time in each state, if mutations are so rare that one is settled before the next (Fudenberg and Imhof,
/// 2006). `log_chances[[from, to]]` is of one mutant `to` taking over from `from`.
///
/// This is Grassmann, Taksar and Heyman's elimination, which never subtracts.
pub fn time_shares(mut log_chances: Array2<f64>) -> Vec<f64> {
    let states = log_chances.nrows();
    for last in (1..states).rev() {
        let leaving = (0..last).map(|to| log_chances[[last, to]]).fold(f64::NEG_INFINITY, log_sum);
        for from in 0..last {
            log_chances[[from, last]] -= leaving;
            for to in 0..last {
                let by_last = log_chances[[from, last]] + log_chances[[last, to]];
                log_chances[[from, to]] = log_sum(log_chances[[from, to]], by_last);
            }
        }
    }
    let mut logs = vec![0.0];
    for state in 1..states {
        logs.push(
            (0..state).map(|from| logs[from] + log_chances[[from, state]]).fold(f64::NEG_INFINITY, log_sum),
        );
    }
    let total = logs.iter().copied().fold(f64::NEG_INFINITY, log_sum);
    logs.iter().map(|log| libm::exp(log - total)).collect()
}

/// The logarithm of a sum, from those of its two terms, of which one is finite.
fn log_sum(a: f64, b: f64) -> f64 {
    a.max(b) + libm::log1p(libm::exp(-(a - b).abs()))
}

#[cfg(test)]
mod tests {
    use ndarray::array;

    use super::*;

    #[test]
    fn a_constant_lead_fixes_by_the_closed_form_and_a_neutral_mutant_one_time_in_n() {
        // (1 − e^−0.1) / (1 − e^−1)
        assert!((libm::exp(log_fixation([0.1; 9], 1.0)) - 0.150_545).abs() < 1e-6);
        assert!((libm::exp(log_fixation([0.0; 19], 1.0)) - 0.05).abs() < 1e-12);
        assert!((log_fixation([-1000.0; 9], 1.0) + 9000.0).abs() < 1e-9);
    }

    #[test]
    fn time_is_shared_by_the_weights_of_the_trees_that_lead_to_each_state() {
        // By the Markov chain tree theorem the first state has 3 × 5 + 4 × 5 + 6 × 3, and so on.
        let rates = array![[1.0, 1.0, 2.0], [3.0, 1.0, 4.0], [5.0, 6.0, 1.0_f64]];
        for scale in [0.0, -5000.0] {
            let shares = time_shares(rates.mapv(|rate| libm::log(rate) + scale));
            assert!(
                shares
                    .iter()
                    .zip([53.0, 23.0, 18.0])
                    .all(|(share, weight)| (share - weight / 94.0).abs() < 1e-9)
            );
        }
    }
}
