//! How far our figure may lie from a reference.

use serde::Deserialize;

/// Written `6%`, `0.06` or `4 se`.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(try_from = "String")]
pub enum Tolerance {
    Percent(f64),
    Absolute(f64),
    /// Of the two standard errors combined.
    StandardErrors(f64),
}

impl TryFrom<String> for Tolerance {
    type Error = std::num::ParseFloatError;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        Ok(match (text.strip_suffix('%'), text.strip_suffix("se")) {
            (Some(number), _) => Self::Percent(number.trim().parse()?),
            (_, Some(number)) => Self::StandardErrors(number.trim().parse()?),
            _ => Self::Absolute(text.parse()?),
        })
    }
}

impl Tolerance {
    /// The widest gap from a `reference` that was printed as `printed`, with standard errors (theirs, ours).
    pub fn width(self, reference: f64, printed: &str, errors: (Option<f64>, Option<f64>)) -> f64 {
        match self {
            Self::Percent(percent) => percent / 100.0 * reference.abs(),
            Self::Absolute(width) => width,
            Self::StandardErrors(count) => {
                let (theirs, ours) = (errors.0.unwrap_or(0.0), errors.1.unwrap_or(0.0));
                // `0.003 ± 0.000` says only that the mean lies between 0.0025 and 0.0035.
                let rounding = if theirs == 0.0 { half_of_last_digit(printed) } else { 0.0 };
                count * libm::hypot(theirs, ours) + rounding
            }
        }
    }
}

fn half_of_last_digit(printed: &str) -> f64 {
    let decimals = printed.split_once('.').map_or(0, |(_, decimals)| decimals.len());
    0.5 * libm::exp10(-(decimals as f64))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_kind_of_tolerance_gives_its_width() {
        for (text, printed, theirs, by_hand) in [
            ("6%", "-50", 0.3, 3.0),
            ("8", "50", 0.3, 8.0),
            ("4 se", "50", 0.3, 2.0),
            ("4 se", "50.0", 0.0, 1.65),
        ] {
            let tolerance = Tolerance::try_from(text.to_owned()).unwrap();
            let width = tolerance.width(printed.parse().unwrap(), printed, (Some(theirs), Some(0.4)));
            assert!((width - by_hand).abs() < 1e-12, "{text}: {width}");
        }
    }
}
