//! Lists of values that may hold ranges, such as `1,2,5..8` or `0.1..2:0.1`.

use super::list::enclosed;
use super::mistakes::{NUMBER_FIX, is_digits, shown};
use super::value::Value;
use crate::error::{Error, Result};

/// The items of a list, with each range written out. There are from one to `most` of them.
pub fn expand_list(text: &str, most: usize) -> Result<Vec<Value>> {
    refuse_marked_numbers(enclosed(text, '[', ']').unwrap_or(text))?;
    let mut values = Vec::new();
    for item in Value::typed(text).items()? {
        match item.to_string().split_once("..") {
            Some((start, rest)) => {
                let numbers = range(start, rest, most).map_err(|error| with_comma_hint(error, text))?;
                values.extend(numbers.into_iter().map(Value::new));
            }
            None => values.push(item),
        }
        if values.len() > most {
            return Err(Error::input(format!("there are more than {most} values; give fewer")));
        }
    }
    if values.is_empty() {
        return Err(Error::input(
            "there are no values; give a list such as 1,2,4 or a range such as 0.1..2:0.1",
        ));
    }
    Ok(values)
}

/// Refuses a list whose commas seem to belong to its numbers, as in `1,000`, `0,5; 1,5` and `0,5, 1,25`.
fn refuse_marked_numbers(text: &str) -> Result<()> {
    let is_padded = |item: &str| is_digits(item) && item.len() > 1 && item.starts_with('0');
    let is_pair =
        |part: &&str| part.split_once(',').is_some_and(|(a, b)| is_digits(a.trim()) && is_digits(b));
    if text.contains(';') {
        Err(Error::input(format!("separate the values with commas, and {NUMBER_FIX}")))
    } else if text.split(',').skip(1).filter_map(|item| item.split(['.', ':']).next()).any(is_padded)
        || text.split(", ").filter(is_pair).count() > 1
    {
        Err(Error::input(format!("a comma here may separate two values or belong to one; {NUMBER_FIX}")))
    } else {
        Ok(())
    }
}

/// `0,1..0,9` is the list of 0, a faulty range, and 9.
fn with_comma_hint(error: Error, text: &str) -> Error {
    let is_tight = |three: &[u8]| matches!(three, [b'0'..=b'9', b',', b'0'..=b'9']);
    if text.as_bytes().windows(3).any(is_tight) {
        Error::input(format!("{error}. A comma separates two values, so use a point for decimals"))
    } else {
        error
    }
}

/// Rounds to the decimal places that were typed, so that 0.1 + 2 × 0.1 is the 0.3 that a user would type.
fn range(start: &str, rest: &str, most: usize) -> Result<Vec<f64>> {
    let refuse = |why: String| Err(Error::input(why));
    if rest.starts_with('.') {
        return refuse("a range has two dots; write it as START..END or START..END:STEP".to_owned());
    }
    let rest = rest.strip_prefix('=').unwrap_or(rest);
    let (end, step) = rest.split_once(':').unwrap_or((rest, "1"));
    let (start, end, step) = (number(start, "start")?, number(end, "end")?, number(step, "step")?);
    if start > end {
        return refuse("the range is reversed; put its lower end first".to_owned());
    }
    if step <= 0.0 {
        return refuse("the range's step must be above zero".to_owned());
    }
    let decimals = |number: f64| number.to_string().split_once('.').map_or(0, |(_, fraction)| fraction.len());
    let places = decimals(start).max(decimals(step));
    // Adding zero turns -0 into 0.
    let rounded = |number: f64| format!("{number:.places$}").parse().unwrap_or(number) + 0.0;
    let numbers = (0..=most).map(|index| rounded(start + index as f64 * step));
    let numbers: Vec<f64> = numbers.take_while(|&number| number <= end).collect();
    match numbers.len() {
        1 if start < end => {
            refuse(format!("a step of {step} is longer than the range; end it with a smaller :STEP"))
        }
        count if count > most => {
            refuse(format!("the range has more than {most} values; narrow it, or give a larger :STEP"))
        }
        _ => Ok(numbers),
    }
}

fn number(word: &str, part: &str) -> Result<f64> {
    Value::word(word).number().filter(|number| number.is_finite()).ok_or_else(|| {
        let found = if word.trim().is_empty() { "missing".to_owned() } else { format!("`{}`", shown(word)) };
        Error::input(format!(
            "the range's {part} is {found}; give a finite number, as in 1..10 or 0.1..2:0.1"
        ))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn expanded(text: &str) -> String {
        match expand_list(text, 10) {
            Ok(values) => format!("[{}]", values.iter().map(Value::to_string).collect::<Vec<_>>().join(", ")),
            Err(error) => error.to_string(),
        }
    }

    #[test]
    fn a_range_holds_both_ends_and_exact_decimals() {
        assert_eq!(expanded("0.1..0.7:0.1"), "[0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7]");
        assert_eq!(expanded("-0.3 .. 0.3 : 0.15"), "[-0.3, -0.15, 0, 0.15, 0.3]");
        assert_eq!(expanded("1e3..=2e3:5e2"), "[1000, 1500, 2000]");
        assert_eq!(expanded("3..3"), "[3]");
        assert_eq!(expanded("1e-300..1"), "[1e-300, 1]");
    }

    #[test]
    fn a_range_stops_short_of_an_end_that_its_step_misses() {
        assert_eq!(expanded("1..10:4"), "[1, 5, 9]");
    }

    #[test]
    fn a_list_may_mix_words_and_ranges() {
        assert_eq!(expanded("[on, 2..4, 8,]"), "[on, 2, 3, 4, 8]");
    }

    #[test]
    fn a_faulty_range_is_refused_with_its_reason() {
        assert!(expand_list("1..10", 10).is_ok());
        for (text, reason) in [
            (" , ", "no values"),
            ("5..1", "reversed"),
            ("1..5:0", "above zero"),
            ("1..5:-1", "above zero"),
            ("1..", "end is missing"),
            ("1..inf", "end is `inf`"),
            ("nan..1", "start is `nan`"),
            ("0...5", "two dots"),
            ("0.1..0.9", "smaller :STEP"),
            ("0..10", "more than 10"),
            ("1..6,1..6", "more than 10"),
            ("-1e308..1e308", "more than 10"),
            ("0..1:1e-300", "more than 10"),
        ] {
            assert!(expanded(text).contains(reason), "{text}: {}", expanded(text));
        }
    }
}
