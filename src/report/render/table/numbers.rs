//! Numbers as people read them. JSON and CSV keep every digit instead.

use std::fmt::Display;

use super::field::Field;
use crate::stats::Estimate;

/// Stands for a figure that there is no data for.
const ABSENT: &str = "n/a";
const MOST_DECIMALS: f64 = 12.0;
/// A smaller number is easier to read with an exponent.
const LEAST_PLAIN: f64 = 1e-6;
/// An interval this narrow, as a share of its mean, comes of rounding alone.
pub const ROUNDING: f64 = 1e-10;
/// An interval is written with ± if its shorter side is at least this share of its longer one.
const EVEN: f64 = 0.85;

/// The decimal places that show `digits` significant digits of `value`.
pub fn decimals(value: f64, digits: u32) -> usize {
    let wanted = f64::from(digits) - 1.0 - libm::log10(value.abs()).floor();
    if value == 0.0 { 0 } else { wanted.clamp(0.0, MOST_DECIMALS) as usize }
}

/// Four significant digits, or all those before the point.
pub fn significant(value: Option<f64>) -> String {
    value.map_or_else(|| ABSENT.to_owned(), |value| rounded(value, 4))
}

/// This many significant digits, or all those before the point.
pub fn rounded(value: f64, digits: u32) -> String {
    fixed(value, decimals(value, digits))
}

/// With so many decimal `places`. A value that they would show as zero gets its first two digits.
pub fn fixed(value: f64, places: usize) -> String {
    let text = format!("{value:.places$}");
    match value.abs() {
        0.0 => format!("{:.places$}", 0.0),
        _ if text.contains(['1', '2', '3', '4', '5', '6', '7', '8', '9']) => text,
        size if size < LEAST_PLAIN => format!("{value:.1e}"),
        _ => format!("{value:.*}", decimals(value, 2)),
    }
}

/// The same with a sign, unless it is zero.
pub fn signed(value: f64, places: usize) -> String {
    format!("{}{}", if value > 0.0 { "+" } else { "" }, fixed(value, places))
}

/// `1 seed` or `2 seeds`.
pub fn count(number: impl Display, thing: &str) -> String {
    format!("{number} {thing}{}", if number.to_string() == "1" { "" } else { "s" })
}

/// `3 to 5 seeds`, or a [`count`] if the ends are equal.
pub fn count_range([fewest, most]: [u64; 2], thing: &str) -> String {
    if fewest < most { format!("{fewest} to {}", count(most, thing)) } else { count(most, thing) }
}

/// [`rounded`], without zeros at the end of its decimals.
pub fn trimmed(value: f64, digits: u32) -> String {
    let text = rounded(value, digits);
    if text.contains('.') && !text.contains('e') {
        text.trim_end_matches('0').trim_end_matches('.').to_owned()
    } else {
        text
    }
}

/// The decimal places that show two digits of the half-width of the estimate's interval.
pub fn places(mean: f64, [low, high]: [f64; 2]) -> usize {
    match (high - low) / 2.0 {
        half if half > ROUNDING * mean.abs() => decimals(half, 2),
        _ if mean.fract() == 0.0 => 0,
        _ => decimals(mean, 4),
    }
}

/// `4056 ± 65`, or `0.03 [0.00, 0.29]` if the interval is uneven, or `12 (all equal)` if nothing is known of its
/// width. The number of values follows if that is less than `episodes`.
pub fn plus_minus(estimate: &Estimate, episodes: usize) -> Field {
    written(estimate, episodes, |mean, [low, high], places| {
        let half = (high - mean).max(mean - low);
        // An interval that is cut at zero would pass it if it were written as an even one.
        let is_even = (high - mean).min(mean - low) >= EVEN * half && low != 0.0 && high != 0.0;
        let is_exact = half <= ROUNDING * mean.abs();
        let [mean, half, low, high] = [mean, half, low, high].map(|figure| fixed(figure, places));
        match is_even {
            _ if is_exact => format!("{mean} (all equal)"),
            true => format!("{mean} ± {half}"),
            false => format!("{mean} [{low}, {high}]"),
        }
    })
}

/// `+1816 [+1730, +1902]`, followed by the number of values if that is less than `episodes`.
pub fn interval(estimate: &Estimate, episodes: usize) -> Field {
    written(estimate, episodes, |mean, [low, high], places| {
        let is_exact = high - low <= ROUNDING * mean.abs();
        let [mean, low, high] = [mean, low, high].map(|figure| signed(figure, places));
        if is_exact { format!("{mean} (all equal)") } else { format!("{mean} [{low}, {high}]") }
    })
}

/// `write` takes the mean, its interval and their decimal places. It is not called if there is no interval.
fn written(estimate: &Estimate, episodes: usize, write: fn(f64, [f64; 2], usize) -> String) -> Field {
    let figure = match estimate.mean.zip(estimate.ci95) {
        Some((mean, ends)) => write(mean, ends, places(mean, ends)),
        None => significant(estimate.mean),
    };
    Field::Number(match figure.strip_suffix(')') {
        _ if estimate.n >= episodes => figure,
        Some(open) => format!("{open}, n={})", estimate.n),
        None => format!("{figure} (n={})", estimate.n),
    })
}

pub fn p_value(p: Option<f64>) -> Field {
    Field::Number(match p {
        None => ABSENT.to_owned(),
        Some(p) if p < 0.001 => "<0.001".to_owned(),
        Some(p) => format!("{p:.3}"),
    })
}

/// `42 s`, `3 min 20 s` or `8 h 5 min`.
pub fn duration(seconds: f64) -> String {
    match seconds.round() as u64 {
        0..10 => format!("{seconds:.1} s"),
        whole @ 10..120 => format!("{whole} s"),
        whole @ 120..3600 => format!("{} min {} s", whole / 60, whole % 60),
        whole => format!("{} h {} min", whole / 3600, whole % 3600 / 60),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn estimate(mean: f64, half: f64, n: usize) -> Estimate {
        Estimate { mean: Some(mean), se: Some(half / 2.0), ci95: Some([mean - half, mean + half]), n }
    }

    #[test]
    fn a_mean_is_shown_as_finely_as_its_interval_warrants() {
        assert_eq!(plus_minus(&estimate(4056.4, 65.1, 9), 9).as_str(), "4056 ± 65");
        assert_eq!(plus_minus(&estimate(0.004_712, 0.000_074, 9), 9).as_str(), "0.004712 ± 0.000074");
        assert_eq!(interval(&estimate(-0.5, 0.25, 9), 9).as_str(), "-0.50 [-0.75, -0.25]");
    }

    #[test]
    fn only_zero_is_shown_as_zero() {
        assert_eq!(interval(&estimate(0.0502, 0.05, 9), 9).as_str(), "+0.050 [+0.00020, +0.100]");
        assert_eq!(interval(&estimate(0.0, 0.0, 9), 9).as_str(), "0 (all equal)");
        assert_eq!([significant(Some(-1.8e-19)), trimmed(1e-20, 3)], ["-1.8e-19", "1.0e-20"]);
    }

    #[test]
    fn an_uneven_interval_shows_both_ends() {
        let uneven = Estimate { ci95: Some([0.0, 0.5218]), ..estimate(0.0, 0.0, 5) };
        assert_eq!(plus_minus(&uneven, 5).as_str(), "0.00 [0.00, 0.52]");
    }

    #[test]
    fn a_metric_that_episodes_lack_shows_how_many_have_it() {
        assert_eq!(plus_minus(&estimate(1.0, 0.0, 3), 9).as_str(), "1 (all equal, n=3)");
        assert_eq!(plus_minus(&Estimate::of([]), 9).as_str(), "n/a (n=0)");
    }
}
