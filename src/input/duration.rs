//! Lengths of time, such as `90s`, `1.5h` or `1h30m`.

use std::time::Duration;

use super::mistakes::{NUMBER_FIX, is_marked_number, look_alike};
use crate::error::{Error, Result};

const LONGEST: Duration = Duration::from_secs(366 * 24 * 3600);
/// The parser panics if its sum reaches 2⁶⁴ seconds. A sum of this many characters, in numbers of this many digits,
/// is far below that even in years.
const MOST: (usize, usize) = (100, 9);

/// A time above zero and up to a year.
pub fn duration(text: &str) -> Result<Duration> {
    // In lower case, since the parser would read `30M` as months.
    let text = text.trim().to_lowercase();
    let (number, unit) = text.split_at(text.trim_end_matches(char::is_alphabetic).len());
    let duration = match number.trim().parse::<f64>() {
        Ok(count) => sum(&format!("1{unit}"))
            .and_then(|one| Duration::try_from_secs_f64(count * one.as_secs_f64()).ok()),
        Err(_) if is_marked_number(number) => return Err(Error::input(NUMBER_FIX)),
        Err(_) => sum(&text.replace(", ", " ")),
    };
    duration.filter(|duration| !duration.is_zero() && *duration <= LONGEST).ok_or_else(|| {
        let usual = "give a time above zero and up to a year, with its unit, such as 90s, 20m, 1.5h or 1h30m";
        Error::input(look_alike(&text).unwrap_or(usual))
    })
}

fn sum(text: &str) -> Option<Duration> {
    // The parser reads on across a space between digits.
    let tight = text.replace(char::is_whitespace, "");
    let is_short =
        tight.len() <= MOST.0 && tight.split(|c: char| !c.is_ascii_digit()).all(|n| n.len() <= MOST.1);
    is_short.then(|| humantime::parse_duration(text).ok()).flatten()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_time_needs_a_unit_and_may_have_several() {
        for text in ["90m", "1h30m", "1.5h", "90M", " 5400 s", "1 hour, 30 min", "5.4e3s", "90.0m", ".0625d"]
        {
            assert_eq!(duration(text).unwrap(), Duration::from_secs(5400), "{text}");
        }
        for text in ["8", "0s", "-1h", "1,5h", "1 30m", "", "nan", "2y", "18446744073709551615s 1000ms"] {
            assert!(duration(text).is_err(), "{text}");
        }
    }
}
