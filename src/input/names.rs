//! The values of keys that take names or paths.

use std::fmt::Display;
use std::ops::Deref;
use std::path::Path;

use serde::{Deserialize, Serialize};
use toml::Value as Toml;

use super::list::{split_expressions, split_list};
use super::path::split_paths;
use super::value::Value;
use crate::error::{Error, Result};

/// The value of a key that takes one name or path.
#[derive(Deserialize, Serialize)]
#[serde(try_from = "Value")]
pub struct Name(String);

impl TryFrom<Value> for Name {
    type Error = Error;

    fn try_from(value: Value) -> Result<Self> {
        name(&value.without_brackets()).map(Self)
    }
}

impl From<&str> for Name {
    fn from(name: &str) -> Self {
        Self(name.to_owned())
    }
}

impl Deref for Name {
    type Target = str;

    fn deref(&self) -> &str {
        &self.0
    }
}

/// The value of a key that takes a list of names or paths.
#[derive(Deserialize, Serialize)]
#[serde(try_from = "Value", untagged)]
pub enum Names {
    /// Such as `"a, b"`.
    Text(String),
    List(Vec<String>),
}

impl Names {
    pub fn of(names: impl IntoIterator<Item = impl Display>) -> Self {
        Self::List(names.into_iter().map(|name| name.to_string()).collect())
    }

    pub fn to_vec(&self) -> Vec<&str> {
        match self {
            Self::Text(text) => split_list(text).collect(),
            Self::List(names) => names.iter().map(String::as_str).collect(),
        }
    }

    /// The same for items that may be expressions.
    pub fn expressions(&self) -> Vec<&str> {
        match self {
            Self::Text(text) => split_expressions(text),
            Self::List(_) => self.to_vec(),
        }
    }

    /// The same, but text that is a path from `folder` is one item even if it holds a comma.
    pub fn paths(&self, folder: &Path) -> Vec<&str> {
        match self {
            Self::Text(text) => split_paths(text, folder),
            Self::List(_) => self.to_vec(),
        }
    }
}

impl TryFrom<Value> for Names {
    type Error = Error;

    fn try_from(value: Value) -> Result<Self> {
        match value.0.as_str() {
            Some(text) => Ok(Self::Text(text.trim().to_owned())),
            None => value.items()?.iter().map(name).collect::<Result<_>>().map(Self::List),
        }
    }
}

/// A folder may be called `2024` or `2024-05-27`, but a real has lost its spelling.
fn name(value: &Value) -> Result<String> {
    match value.0 {
        Toml::String(_) | Toml::Integer(_) | Toml::Datetime(_) => Ok(value.to_string()),
        _ => Err(Error::input(format!("{} is not a name; give one name, in \"quotes\"", value.quoted()))),
    }
}
