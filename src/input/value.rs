//! The values of keys, in every spelling that means one thing.

use std::fmt::{self, Display};
use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};
use toml::Value as Toml;

use super::list::{enclosed, split_list, unquoted};
use super::matching::{choose, position};
use super::mistakes::{NUMBER_FIX, is_marked_number, look_alike, may_be_thousands, shown};
use crate::error::{Error, Result};

/// Above this a real no longer holds every whole number.
const LARGEST_EXACT: f64 = (1u64 << 53) as f64;

/// The value of a key whose kind or bounds are declared as data, like a setting's. Each reader takes the name of the
/// key, for its error.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
#[serde(transparent)]
pub struct Value(pub Toml);

impl Value {
    pub fn new(value: impl Into<Toml>) -> Self {
        Self(value.into())
    }

    /// Text, which may spell a number, a switch or a list, as everything on a command line does.
    pub fn word(text: impl Display) -> Self {
        Self::new(text.to_string())
    }

    /// A value from the command line, where `[a, b]` is a list and quotes are optional.
    pub fn typed(text: &str) -> Self {
        match enclosed(text, '[', ']') {
            Some(_) => Self::new(Vec::from_iter(split_list(text))),
            None => Self::word(unquoted(text)),
        }
    }

    /// The items of a list, of text with commas between them, or of a list of one that has no brackets.
    pub fn items(&self) -> Result<Vec<Self>> {
        match &self.0 {
            Toml::Array(items) if items.iter().any(Toml::is_array) => Err(Error::input(format!(
                "{} has a list within a list; remove the inner brackets",
                self.quoted()
            ))),
            Toml::Array(items) => Ok(items.iter().cloned().map(Self).collect()),
            Toml::String(text) => Ok(split_list(text).map(Self::word).collect()),
            _ => Ok(vec![self.clone()]),
        }
    }

    /// A number within `bounds`. One that equals a bound in single precision, as NumPy may have saved it, is that bound.
    pub fn real(&self, key: &str, bounds: RangeInclusive<f64>) -> Result<f64> {
        let value = self.single(key)?;
        let within = |number: f64| {
            let is_same = |bound: &f64| *bound as f32 == number as f32 && (number as f32).is_finite();
            if bounds.contains(&number) {
                Some(number)
            } else {
                [*bounds.start(), *bounds.end()].into_iter().find(is_same)
            }
        };
        let number =
            value.number().and_then(within).ok_or_else(|| value.refusal(key, "a number", &bounds))?;
        // Adding zero turns -0 into 0.
        Ok(number + 0.0)
    }

    /// The bounds of the number called `key`, as `[LEAST, MOST]` or `LEAST..MOST`. Both lie `within` these.
    pub fn ends(&self, key: &str, within: RangeInclusive<f64>) -> Result<[f64; 2]> {
        let items = match self.to_string().split_once("..") {
            Some((low, high)) => vec![Self::word(low), Self::word(high)],
            None => self.items()?,
        };
        let [low, high] = &items[..] else {
            let why =
                format!("the bounds of `{key}` are {}; give two numbers, as [LEAST, MOST]", self.quoted());
            return Err(Error::input(why));
        };
        match [low.real(key, within.clone())?, high.real(key, within)?] {
            [low, high] if low < high => Ok([low, high]),
            [low, high] => Err(Error::input(format!(
                "the bounds of `{key}` are {low} and {high}; put a lower one first, or to hold it at one value, freeze it"
            ))),
        }
    }

    /// A whole number, which may be spelled `4.0`, `1e4` or `10_000`.
    pub fn whole(&self, key: &str, bounds: RangeInclusive<u64>) -> Result<u64> {
        let value = self.single(key)?;
        let exact = match &value.0 {
            Toml::String(text) if may_be_thousands(text.trim()) => {
                return Err(Error::input(format!(
                    "`{key}` is `{text}`, whose point may mark decimals or thousands; write a whole number without \
                     one, such as {}",
                    text.replace('.', "")
                )));
            }
            Toml::String(text) => plain_number(text.trim()).parse().ok(),
            Toml::Integer(whole) => u64::try_from(*whole).ok(),
            _ => None,
        };
        let is_exact = |real: &f64| real.fract() == 0.0 && (0.0..LARGEST_EXACT).contains(real);
        let number = exact.or_else(|| value.number().filter(is_exact).map(|real| real as u64));
        number
            .filter(|number| bounds.contains(number))
            .ok_or_else(|| value.refusal(key, "a whole number", &bounds))
    }

    pub fn switch(&self, key: &str) -> Result<bool> {
        let value = self.single(key)?;
        let spelled = || position(&value.to_string(), ["false", "true", "off", "on", "no", "yes", "0", "1"]);
        (value.0.as_bool().or_else(|| spelled().map(|place| place % 2 == 1)))
            .ok_or_else(|| Error::input(format!("`{key}` is {}; use `true` or `false`", value.quoted())))
    }

    /// The place of the word among `choices`.
    pub fn choice<'a>(&self, key: &str, choices: impl IntoIterator<Item = &'a str>) -> Result<usize> {
        choose(&self.single(key)?.to_string(), choices, key, "")
    }

    /// A list of one stands for its item, since R's jsonlite writes every single value so.
    pub(super) fn without_brackets(&self) -> Self {
        Self(self.0.as_array().filter(|items| items.len() == 1).map_or(&self.0, |items| &items[0]).clone())
    }

    fn single(&self, key: &str) -> Result<Self> {
        match self.without_brackets() {
            Self(Toml::Array(_) | Toml::Table(_)) => {
                Err(Error::input(format!("`{key}` is {}, but it takes one value", self.quoted())))
            }
            single => Ok(single),
        }
    }

    pub(super) fn number(&self) -> Option<f64> {
        match &self.0 {
            Toml::Integer(whole) => Some(*whole as f64),
            Toml::Float(real) => Some(*real),
            Toml::String(text) => plain_number(text.trim()).parse().ok(),
            _ => None,
        }
    }

    /// As an error shows it.
    pub fn quoted(&self) -> String {
        let text = shown(&self.to_string());
        if text.is_empty() { "empty".to_owned() } else { format!("`{text}`") }
    }

    fn refusal(&self, key: &str, kind: &str, bounds: &RangeInclusive<impl Display>) -> Error {
        let text = self.to_string();
        let fix = match look_alike(&text) {
            _ if is_marked_number(&text) => NUMBER_FIX.to_owned(),
            Some(fix) => fix.to_owned(),
            None => format!("use {kind} from {} to {}", bounds.start(), bounds.end()),
        };
        Error::input(format!("`{key}` is {}; {fix}", self.quoted()))
    }
}

impl Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0 {
            Toml::String(text) => f.write_str(text.trim()),
            // Unlike TOML's own form, this writes 1e300 with an exponent.
            Toml::Float(real) => f.write_str(format!("{real:?}").trim_end_matches(".0")),
            other => other.fmt(f),
        }
    }
}

/// The word with a plain minus sign, and without the `_` that TOML allows between digits.
fn plain_number(word: &str) -> String {
    let is_digit = |c: char| c.is_ascii_digit();
    let mut sides = word.split('_').zip(word.split('_').skip(1));
    let is_grouped = sides.all(|(before, after)| before.ends_with(is_digit) && after.starts_with(is_digit));
    if is_grouped { word.replace('_', "") } else { word.to_owned() }.replace('−', "-")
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
    fn a_bound_in_single_precision_is_on_the_bound() {
        let read = |number: f64| Value::new(number).real("x", -0.1..=0.1).ok();
        // NumPy's `float(np.float32(0.1))`, and the same in the nine digits that identify it.
        for number in [0.10000000149011612, 0.100000001] {
            assert_eq!([read(number), read(-number)], [Some(0.1), Some(-0.1)]);
        }
        assert_eq!(read(0.1f32.next_up().into()), None);
        assert_eq!(read(0.099999999), Some(0.099999999));
        assert!(Value::new(1e301).real("x", 0.0..=1e300).is_err());
    }

    #[test]
    fn a_decimal_comma_is_named_as_the_cause() {
        let error = Value::word("0,8").real("pace", 0.0..=2.0).unwrap_err().to_string();
        assert!(error.starts_with("`pace` is `0,8`; write a number with a point for decimals"), "{error}");
    }

    #[test]
    fn a_list_may_be_typed_with_or_without_brackets() {
        for text in ["a,b", "a, b,", r#"["a", 'b']"#] {
            assert_eq!(Value::typed(text).items().unwrap(), ["a", "b"].map(Value::word));
        }
    }
}
