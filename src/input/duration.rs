//! Lengths of time, such as `90s`, `1.5h` or `1h30m`.

use std::time::Duration;

use jiff::SpanRelativeTo;
use jiff::fmt::friendly::SpanParser;

use super::mistakes::{NUMBER_FIX, has_comma_in_number, look_alike};
use crate::error::{Error, Result};

const LONGEST: Duration = Duration::from_secs(366 * 24 * 3600);
const USUAL_FIX: &str = "give a time above zero and up to a year, with its unit, such as 90s, 20m, 1.5h, 1h30m or \
                         2d12h; larger units come first, and days are whole";

/// A time above zero and up to a year.
pub fn duration(text: &str) -> Result<Duration> {
    // The parser would read `1,500s` as a second and a half.
    if has_comma_in_number(text) {
        return Err(Error::input(NUMBER_FIX));
    }
    SpanParser::new()
        .parse_span(text.trim().to_lowercase())
        .and_then(|span| span.to_duration(SpanRelativeTo::days_are_24_hours()))
        .and_then(Duration::try_from)
        .ok()
        .filter(|duration| !duration.is_zero() && *duration <= LONGEST)
        .ok_or_else(|| Error::input(look_alike(text).unwrap_or(USUAL_FIX)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_time_needs_a_unit_and_may_have_several() {
        for text in ["90m", "1h30m", "1.5h", "90M", " 5400 s", "1 hour, 30 min", "90.0m", "0d 1.5 hours"] {
            assert_eq!(duration(text).unwrap(), Duration::from_secs(5400), "{text}");
        }
        assert_eq!(duration("1w2d").unwrap(), Duration::from_secs(9 * 24 * 3600));
        for text in
            ["8", "0s", "-1h", "1,5h", "1 30m", "8:30", "", "nan", "2y", "18446744073709551615s 1000ms"]
        {
            assert!(duration(text).is_err(), "{text}");
        }
    }
}
