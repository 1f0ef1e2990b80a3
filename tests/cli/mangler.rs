//! Seeded damage to text and to JSON.

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;
use serde_json::{Value, json};

/// Parted by bars.
const SCRAPS: &str = "|0|-0|1|-1|2|0.5|255|65536|4294967295|4294967296|9007199254740993|18446744073709551615|\
    18446744073709551616|1e308|-1e308|1e999|5e-324|nan|inf|true|null|1979-05-27|0x7f|\"\"|\"|'|[|]|[]|[[]]|{|}|{}|,|.|\
    ..|..=|:|=|#|\\|\\u0000|\\ud800|\n|\r|\t| |_|-|é|İ|“|−|\u{A0}|\u{FEFF}|𝄞|/|~/|s|ms|ns|y|both|neural|nsga2|map-elites";

pub struct Mangler(Xoshiro256PlusPlus);

/// A mangler for each of `count` seeds, or of `REDQUEEN_TEST_EFFORT` times as many.
pub fn manglers(count: u64) -> impl Iterator<Item = Mangler> {
    let effort = std::env::var("REDQUEEN_TEST_EFFORT").map_or(1, |effort| effort.parse().unwrap());
    (0..count * effort).map(|seed| Mangler(Xoshiro256PlusPlus::seed_from_u64(seed)))
}

impl Mangler {
    pub fn pick<'a, T>(&mut self, items: &'a [T]) -> &'a T {
        items.choose(&mut self.0).unwrap()
    }

    /// The text after one to three edits. It may no longer be UTF-8.
    pub fn text(&mut self, text: &str) -> Vec<u8> {
        let (mut bytes, scraps) = (text.as_bytes().to_vec(), Vec::from_iter(SCRAPS.split('|')));
        let is_in_word = |byte: &&u8| byte.is_ascii_alphanumeric() || b"._-".contains(byte);
        for _ in 0..*self.pick(&[1, 1, 2, 3]) {
            let at = self.0.random_range(0..=bytes.len());
            let word = at - bytes[..at].iter().rev().take_while(is_in_word).count()
                ..at + bytes[at..].iter().take_while(is_in_word).count();
            let stretch = at..bytes.len().min(at + self.0.random_range(1..40));
            let (old, new) = match self.0.random_range(0..12) {
                0 => (at..bytes.len(), Vec::new()),
                1 => (stretch, Vec::new()),
                2 => (at..at, bytes[stretch].repeat(*self.pick(&[1, 200]))),
                3 => (at..at, vec![self.0.random()]),
                4..7 => (at..at, self.pick(&scraps).as_bytes().to_vec()),
                _ => (word, self.pick(&scraps).as_bytes().to_vec()),
            };
            bytes.splice(old, new);
        }
        bytes
    }

    /// Changes one part, at any depth. It mostly keeps the part's type, so that the damage gets past a parser.
    pub fn json(&mut self, value: &mut Value) {
        let mut parts: Vec<&mut Value> = match value {
            Value::Array(items) => items.iter_mut().collect(),
            Value::Object(members) => members.values_mut().collect(),
            _ => Vec::new(),
        };
        if !parts.is_empty() && self.0.random_bool(0.85) {
            let part = parts.swap_remove(self.0.random_range(0..parts.len()));
            return self.json(part);
        }
        let place = self.0.random_range(0..parts.len().max(1));
        match (value, self.0.random_range(0..8)) {
            (value, 0) => {
                *value = self.pick(&[json!(null), json!([]), json!({}), json!(""), json!(-1)]).clone()
            }
            (Value::Array(items), 1..3) => items.clear(),
            (Value::Array(items), 3..5) => items.extend(items.get(place).cloned()),
            (Value::Array(items), _) => items.truncate(place),
            // An array of ndarray's, which stays whole but takes another shape.
            (Value::Object(array), 1..7) if array.contains_key("dim") => {
                let sides = array["dim"].as_array().map_or(1, Vec::len);
                let shape: Vec<usize> = (0..sides).map(|_| self.0.random_range(0..4)).collect();
                array.insert("data".to_owned(), json!(vec![0.5; shape.iter().product()]));
                array.insert("dim".to_owned(), json!(shape));
            }
            (Value::Object(members), _) => {
                drop(members.keys().nth(place).cloned().map(|key| members.remove(&key)))
            }
            (Value::String(text), _) => *text = String::from_utf8_lossy(&self.text(text)).into_owned(),
            (whole, _) if whole.is_u64() => {
                *whole = json!(self.pick(&[0, 1, 3, 64, 1 << 31, 1 << 53, u64::MAX]))
            }
            (other, _) => *other = json!(self.pick(&[0.0, -1.0, 1e-320, 1e9, 1e29, 1e308, -1e308])),
        }
    }
}
