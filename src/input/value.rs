//! A value from a file or the command line, before we know what kind it should be.

use std::fmt::{self, Display};
use std::ops::RangeInclusive;

use super::list::{enclosed, split_list, unquoted};
use super::mistakes::{NUMBER_FIX, is_marked_number, look_alike, may_be_thousands, shown};
use super::names::{choose, position};
use crate::error::{Error, Result};

/// Above this a real no longer holds every whole number.
const LARGEST_EXACT: f64 = (1u64 << 53) as f64;

/// A word or a list, as it was written. Each reader takes the name of the key, for its error.
#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    Word(String),
    List(Vec<Value>),
}

impl Value {
    pub fn word(text: impl Display) -> Self {
        Self::Word(text.to_string())
    }

    /// A value from the command line, where `[a, b]` is a list and quotes are optional.
    pub fn typed(text: &str) -> Self {
        match enclosed(text, '[', ']') {
            Some(_) => Self::List(split_list(text).map(Self::word).collect()),
            None => Self::word(unquoted(text)),
        }
    }

    pub fn text(&self, key: &str) -> Result<&str> {
        match self {
            Self::Word(word) => Ok(word.trim()),
            Self::List(items) if items.len() == 1 => items[0].text(key),
            Self::List(_) => {
                Err(Error::input(format!("`{key}` is {}, but it takes one value", shown(&self.to_string()))))
            }
        }
    }

    /// A list, or one word with commas between its items.
    pub fn texts(&self, key: &str) -> Result<Vec<&str>> {
        match self {
            Self::Word(word) => Ok(split_list(word).collect()),
            Self::List(items) => items.iter().map(|item| item.text(key)).collect(),
        }
    }

    pub fn real(&self, key: &str, bounds: RangeInclusive<f64>) -> Result<f64> {
        let word = self.text(key)?;
        let number = plain_number(word).parse::<f64>().ok().filter(|number| bounds.contains(number));
        // Adding zero turns -0 into 0.
        number.map(|number| number + 0.0).ok_or_else(|| refusal(key, word, "a number", &bounds))
    }

    /// A whole number, which may be spelled `4.0`, `1e4` or `10_000`.
    pub fn whole(&self, key: &str, bounds: RangeInclusive<u64>) -> Result<u64> {
        let word = self.text(key)?;
        if may_be_thousands(word) {
            let thousands = word.replace('.', "");
            return Err(Error::input(format!(
                "`{key}` is `{word}`, whose point may mark decimals or thousands; write a whole number without \
                 one, such as {thousands}"
            )));
        }
        let plain = plain_number(word);
        let exact = |real: &f64| real.fract() == 0.0 && (0.0..LARGEST_EXACT).contains(real);
        let number = plain.parse().ok().or_else(|| plain.parse().ok().filter(exact).map(|real| real as u64));
        number
            .filter(|number| bounds.contains(number))
            .ok_or_else(|| refusal(key, word, "a whole number", &bounds))
    }

    pub fn switch(&self, key: &str) -> Result<bool> {
        let word = self.text(key)?;
        position(word, ["false", "true", "off", "on", "no", "yes", "0", "1"])
            .map(|place| place % 2 == 1)
            .ok_or_else(|| Error::input(format!("`{key}` is `{}`; use `true` or `false`", shown(word))))
    }

    /// The place of the word among `choices`.
    pub fn choice<'a>(&self, key: &str, choices: impl IntoIterator<Item = &'a str>) -> Result<usize> {
        choose(self.text(key)?, choices, key, "")
    }
}

impl Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Word(word) => f.write_str(word),
            Self::List(items) => {
                write!(f, "[{}]", items.iter().map(Self::to_string).collect::<Vec<_>>().join(", "))
            }
        }
    }
}

/// The word with a plain minus sign, and without the `_` that TOML allows between digits.
pub fn plain_number(word: &str) -> String {
    let is_digit = |c: char| c.is_ascii_digit();
    let mut sides = word.split('_').zip(word.split('_').skip(1));
    let is_grouped = sides.all(|(before, after)| before.ends_with(is_digit) && after.starts_with(is_digit));
    if is_grouped { word.replace('_', "") } else { word.to_owned() }.replace('−', "-")
}

fn refusal(key: &str, word: &str, kind: &str, bounds: &RangeInclusive<impl Display>) -> Error {
    let found = if word.is_empty() { "empty".to_owned() } else { format!("`{}`", shown(word)) };
    let fix = match look_alike(word) {
        _ if is_marked_number(word) => NUMBER_FIX.to_owned(),
        Some(fix) => fix.to_owned(),
        None => format!("use {kind} from {} to {}", bounds.start(), bounds.end()),
    };
    Error::input(format!("`{key}` is {found}; {fix}"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_whole_number_may_be_spelled_as_a_real() {
        for word in ["10000", "1e4", "10000.0", " +10000 ", "10_000", "10000.000"] {
            assert_eq!(Value::word(word).whole("steps", 1..=20_000).unwrap(), 10_000);
        }
    }

    #[test]
    fn a_large_seed_keeps_every_digit() {
        let seed = Value::word("9007199254740993").whole("seed", 0..=u64::MAX).unwrap();
        assert_eq!(seed, 9_007_199_254_740_993);
    }

    #[test]
    fn what_is_no_number_within_bounds_is_refused() {
        for word in ["nan", "inf", "-1", "11", "", "four", "1e999"] {
            assert!(Value::word(word).real("x", 0.0..=10.0).is_err(), "{word}");
            assert!(Value::word(word).whole("x", 0..=10).is_err(), "{word}");
        }
        assert!(Value::word("2.5").whole("x", 0..=10).is_err());
    }

    #[test]
    fn a_decimal_comma_is_named_as_the_cause() {
        let error = Value::word("0,8").real("pace", 0.0..=2.0).unwrap_err().to_string();
        assert!(error.starts_with("`pace` is `0,8`; write a number with a point for decimals"), "{error}");
    }

    #[test]
    fn a_list_may_be_typed_with_or_without_brackets() {
        for text in ["a,b", "a, b,", r#"["a", 'b']"#] {
            assert_eq!(Value::typed(text).texts("against").unwrap(), ["a", "b"]);
        }
    }
}
