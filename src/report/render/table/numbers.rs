//! Numbers as people read them. JSON and CSV keep every digit instead.

use super::Field;
use crate::stats::Estimate;

/// Stands for a figure that there is no data for.
const ABSENT: &str = "n/a";
const MOST_DECIMALS: f64 = 12.0;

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
    format!("{value:.*}", decimals(value, digits))
}

/// `1 seed` or `2 seeds`.
pub fn count(number: u64, thing: &str) -> String {
    format!("{number} {thing}{}", if number == 1 { "" } else { "s" })
}

/// [`rounded`], without zeros at the end of its decimals.
pub fn trimmed(value: f64, digits: u32) -> String {
    let text = rounded(value, digits);
    if text.contains('.') { text.trim_end_matches('0').trim_end_matches('.').to_owned() } else { text }
}

/// The mean, the half-width of its 95% interval, and the decimal places that show two digits of that.
fn parts(estimate: &Estimate) -> Option<(f64, f64, usize)> {
    let (mean, [_, high]) = estimate.mean.zip(estimate.ci95)?;
    let half = if estimate.has_spread() { high - mean } else { 0.0 };
    Some((
        mean,
        half,
        if half > 0.0 {
            decimals(half, 2)
        } else if mean.fract() == 0.0 {
            0
        } else {
            decimals(mean, 4)
        },
    ))
}

/// `4056 ± 65`, followed by the number of values if that is less than `episodes`.
pub fn plus_minus(estimate: &Estimate, episodes: usize) -> Field {
    let figure = parts(estimate).map_or_else(
        || significant(estimate.mean),
        |(mean, half, places)| format!("{mean:.places$} ± {half:.places$}"),
    );
    counted(figure, estimate, episodes)
}

/// `+1816 [+1730, +1902]`, followed by the number of values if that is less than `episodes`.
pub fn interval(estimate: &Estimate, episodes: usize) -> Field {
    let figure = parts(estimate).map_or_else(
        || significant(estimate.mean),
        |(mean, half, places)| {
            format!("{mean:+.places$} [{:+.places$}, {:+.places$}]", mean - half, mean + half)
        },
    );
    counted(figure, estimate, episodes)
}

fn counted(figure: String, estimate: &Estimate, episodes: usize) -> Field {
    Field::Figure(if estimate.n < episodes { format!("{figure} (n={})", estimate.n) } else { figure })
}

pub fn p_value(p: Option<f64>) -> Field {
    Field::Figure(match p {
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
    fn a_metric_that_episodes_lack_shows_how_many_have_it() {
        assert_eq!(plus_minus(&estimate(1.0, 0.0, 3), 9).as_str(), "1 ± 0 (n=3)");
        assert_eq!(plus_minus(&Estimate::of([]), 9).as_str(), "n/a (n=0)");
    }
}
