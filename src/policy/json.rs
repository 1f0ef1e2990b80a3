//! The JSON of a file that a person may have typed, with the line of each part.

use std::collections::HashSet;
use std::fmt;
use std::path::Path;

use serde::de::{MapAccess, Visitor};
use serde::{Deserialize, Deserializer};
use serde_json::value::RawValue;

use crate::error::{At, Error, Result};
use crate::input::{Value, choose, fold, line_fix, same_name, shown};

/// The text of one JSON value, within the text of its file. As a place in an error, it is `file:line`.
#[derive(Clone, Copy)]
pub struct Part<'a> {
    path: &'a Path,
    file: &'a str,
    text: &'a str,
}

/// The members of an object, in order.
pub struct Object<'a>(pub Vec<(String, Part<'a>)>);

impl<'a> Part<'a> {
    pub fn whole(path: &'a Path, file: &'a str) -> Self {
        Self { path, file, text: file }
    }

    pub fn object(self) -> Result<Object<'a>> {
        let Members(members) = serde_json::from_str(self.text).map_err(|cause| self.syntax_error(&cause))?;
        let members = members.into_iter().map(|(name, raw)| (name, Self { text: raw.get(), ..self }));
        let (members, mut seen) = (members.collect::<Vec<_>>(), HashSet::new());
        match members.iter().find(|(name, _)| !seen.insert(fold(name))) {
            Some((name, part)) => {
                Err(Error::input(format!("`{}` is given twice; keep one", shown(name))).at(part))
            }
            None => Ok(Object(members)),
        }
    }

    pub fn value(self) -> Value {
        let word = |text: &str| Value::Word(serde_json::from_str(text).unwrap_or_else(|_| text.to_owned()));
        match serde_json::from_str::<Vec<&RawValue>>(self.text) {
            Ok(items) => Value::List(items.into_iter().map(|item| word(item.get())).collect()),
            Err(_) => word(self.text),
        }
    }

    /// Reads the value, and puts the place before any error.
    pub fn read<T>(self, read: impl FnOnce(&Value) -> Result<T>) -> Result<T> {
        read(&self.value()).at(self)
    }

    fn syntax_error(self, cause: &serde_json::Error) -> Error {
        let line = self.text.split('\n').nth(cause.line().saturating_sub(1)).unwrap_or(self.text);
        let (why, near) = (cause.to_string(), excerpt(line, cause.column()));
        let why = why.rsplit_once(" at line ").map_or(&*why, |(why, _)| why);
        let tight = near.replace(char::is_whitespace, "");
        let fix = match why {
            _ if self.file.trim().is_empty() => {
                return Error::input(format!("the file is empty; {EXAMPLE}")).at(self.path.display());
            }
            _ if why == "trailing comma" || tight.contains(",}") || tight.contains(",]") => {
                "delete the comma after the last item"
            }
            _ if ["//", "/*", "#"].iter().any(|mark| near.contains(mark)) => {
                "delete the comment, as JSON has none"
            }
            _ => line_fix(&near).unwrap_or(EXAMPLE),
        };
        Error::input(format!("{} near `{}`; {fix}", shown(why), shown(&near))).at(Self { text: line, ..self })
    }
}

const EXAMPLE: &str = r#"a policy is JSON such as {"base": "NAME", "genes": {"GENE": 1.5}}, with finite numbers and text in "double quotes""#;

impl fmt::Display for Part<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let offset = self.text.as_ptr() as usize - self.file.as_ptr() as usize;
        write!(f, "{}:{}", self.path.display(), 1 + self.file[..offset].matches('\n').count())
    }
}

impl<'a> Object<'a> {
    pub fn get(&self, key: &str) -> Option<Part<'a>> {
        self.0.iter().find(|(name, _)| same_name(name, key)).map(|&(_, part)| part)
    }

    /// Refuses any key but these. `within` words the error, as for [`choose`].
    pub fn allow(&self, keys: &[&str], within: &str) -> Result<()> {
        self.0
            .iter()
            .try_for_each(|(name, part)| choose(name, keys.iter().copied(), "key", within).map(drop).at(part))
    }
}

/// A few characters on each side of a byte `column`.
fn excerpt(line: &str, column: usize) -> String {
    const REACH: usize = 20;
    let near = line.char_indices().filter(|(offset, _)| offset.abs_diff(column) <= REACH);
    near.map(|(_, character)| character).collect()
}

/// Unlike a map, this keeps repeated keys, and each value's place in the text.
struct Members<'a>(Vec<(String, &'a RawValue)>);

impl<'a> Deserialize<'a> for Members<'a> {
    fn deserialize<D: Deserializer<'a>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Self(Vec::new()))
    }
}

impl<'a> Visitor<'a> for Members<'a> {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object in { }")
    }

    fn visit_map<A: MapAccess<'a>>(mut self, mut map: A) -> Result<Self, A::Error> {
        while let Some(member) = map.next_entry()? {
            self.0.push(member);
        }
        Ok(self)
    }
}
