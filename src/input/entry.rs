//! Keys of a file as things that can be listed and moved, each with the line or the flag that it came from.

use std::ops::Range;

use toml::Spanned;
use toml::de::{DeString, DeTable, DeValue};

use super::file::InputFile;
use super::list::{split_expressions, split_list, unquoted, within_list};
use super::matching::fold;
use super::range::expand_list;
use super::value::Value;
use crate::error::{At, Error, Result};

/// No key takes more than a list, and `--vary` takes a list of those.
const MAX_LIST_DEPTH: usize = 2;

/// A dotted key and its value.
#[derive(Clone)]
pub struct Entry<'a> {
    pub key: String,
    value: Spanned<DeValue<'a>>,
}

impl<'a> Entry<'a> {
    fn with(&self, value: DeValue<'a>) -> Self {
        Self { key: self.key.clone(), value: Spanned::new(self.value.span(), value) }
    }

    /// Adds every value of a `table` that is no table itself, so that `a.b = 1` and `"a.b" = 1` are the same.
    fn gather(table: &DeTable<'a>, prefix: &str, entries: &mut Vec<Self>) {
        for (key, value) in table {
            let key = format!("{prefix}{}", key.get_ref());
            match value.get_ref() {
                DeValue::Table(inner) => Self::gather(inner, &format!("{key}."), entries),
                _ => entries.push(Self { key, value: value.clone() }),
            }
        }
    }
}

impl<'a> InputFile<'a> {
    /// The `value` that a `flag` gives to a `key`.
    ///
    /// A list or a table is read as TOML, unless that takes a backslash for an escape: on a command line it belongs
    /// to a Windows path.
    /// Anything else is text or a list of texts and lists, whose quotes are optional.
    pub fn flag_entry(&mut self, key: &str, value: &'a str, flag: &'a str) -> Result<Entry<'a>> {
        self.flags.push(flag);
        let offset = self.text.len() + self.flags.len();
        Ok(Entry { key: key.to_owned(), value: self.flag_value(value, &(offset..offset), MAX_LIST_DEPTH)? })
    }

    /// Lists may lie `depth` deep in it, and any deeper one stays text.
    fn flag_value(
        &mut self,
        text: &'a str,
        span: &Range<usize>,
        depth: usize,
    ) -> Result<Spanned<DeValue<'a>>> {
        let is_list = |text: &str| within_list(text).is_some();
        let value = match DeValue::parse(text) {
            Ok(parsed) if text.starts_with(['[', '{']) && !has_escape(&parsed, text) => {
                return self.normalise(parsed, Some(span));
            }
            _ if depth > 0 && (is_list(text) || split_list(text).any(is_list)) => {
                let item = |item: &'a str| match is_list(item) {
                    true => self.flag_value(item, span, depth - 1),
                    false => Ok(Spanned::new(span.clone(), DeValue::String(item.into()))),
                };
                DeValue::Array(split_list(text).map(item).collect::<Result<_>>()?)
            }
            _ => DeValue::String(unquoted(text).into()),
        };
        Ok(Spanned::new(span.clone(), value))
    }

    /// Puts the value of an `entry` at the end of a `path` of keys, in place of what is there.
    pub fn put(&mut self, path: &[&str], entry: Entry<'a>) -> Result<()> {
        let (span, place) = (entry.value.span(), self.place_of(&entry));
        let name = |key: &str| Spanned::new(span.clone(), DeString::from(fold(key)));
        let Some((key, tables)) = path.split_last() else { return Ok(()) };
        let mut table = &mut self.table;
        for inner in tables {
            let empty = Spanned::new(span.clone(), DeValue::Table(DeTable::new()));
            let DeValue::Table(members) = table.entry(name(inner)).or_insert(empty).get_mut() else {
                return Err(Error::input(format!("`{inner}` holds no keys")).at(place));
            };
            table = members;
        }
        table.remove(&name(key));
        table.insert(name(key), entry.value);
        Ok(())
    }

    /// One key of a section, or of the top for `""`.
    pub fn entry(&self, section: &str, key: &str) -> Option<Entry<'a>> {
        Some(Entry { key: key.to_owned(), value: self.section(section)?.get(key)?.clone() })
    }

    /// Takes a key out of the top of the file.
    pub fn take(&mut self, key: &str) -> Option<Entry<'a>> {
        Some(Entry { key: key.to_owned(), value: self.table.remove(key)? })
    }

    /// The keys within a `table`. If it is none, the error ends with the `fix`.
    pub fn members(&self, table: &Entry<'a>, fix: &str) -> Result<Vec<Entry<'a>>> {
        let DeValue::Table(members) = table.value.get_ref() else {
            return Err(self.error(table.value.span(), format!("`{}` holds no keys; {fix}", table.key)));
        };
        let mut entries = Vec::new();
        Entry::gather(members, "", &mut entries);
        Ok(entries)
    }

    /// The items of a list, each under the list's key. Any other value is a list of one.
    pub fn items(&self, list: &Entry<'a>) -> Vec<Entry<'a>> {
        match list.value.get_ref() {
            DeValue::Array(items) => {
                items.iter().map(|item| Entry { key: list.key.clone(), value: item.clone() }).collect()
            }
            _ => vec![list.clone()],
        }
    }

    /// The same, with each range written out, and with text cut at its commas. There are from one to `most` values.
    pub fn expanded(&self, list: &Entry<'a>, most: usize) -> Result<Vec<Entry<'a>>> {
        let (mut values, is_list) = (Vec::new(), list.value.get_ref().is_array());
        for item in self.items(list) {
            let as_text = |text: String| item.with(DeValue::String(text.into()));
            match item.value.get_ref().as_str() {
                // An item of a list is one value, unless it is a range.
                Some(text) if is_numeric(text) && (!is_list || text.contains("..")) => {
                    values.extend(
                        expand_list(text, most)
                            .at(self.place_of(&item))?
                            .iter()
                            .map(Value::to_string)
                            .map(as_text),
                    );
                }
                Some(text) if !is_list => {
                    values.extend(split_expressions(text).into_iter().map(str::to_owned).map(as_text))
                }
                _ => values.push(item.clone()),
            }
            if values.len() > most {
                return Err(self.error(
                    list.value.span(),
                    format!("`{}` has more than {most} values; give fewer", list.key),
                ));
            }
        }
        if values.is_empty() {
            return Err(self.error(
                list.value.span(),
                format!("`{}` has no values; list some, or give a range such as \"1..5\"", list.key),
            ));
        }
        Ok(values)
    }

    /// Uses an entry's value, and puts its place before any error.
    pub fn read_entry<U>(&self, entry: &Entry<'a>, read: impl FnOnce(&Value) -> Result<U>) -> Result<U> {
        read(&self.typed(entry.value.clone())?).at(self.place_of(entry))
    }

    /// An entry's value, for a file that we write. Text that is just a number becomes one, unless it `is_name`.
    pub fn toml_of(&self, entry: &Entry<'a>, is_name: bool) -> Result<toml::Value> {
        let value: toml::Value = self.typed(entry.value.clone())?;
        let number = value.as_str().and_then(|text| text.parse().ok()).filter(|number: &toml::Value| {
            !is_name
                && (number.is_integer() || number.is_float())
                && value.as_str() == Some(&number.to_string())
        });
        Ok(number.unwrap_or(value))
    }

    pub fn place_of(&self, entry: &Entry<'a>) -> String {
        self.place(entry.value.span())
    }
}

/// Whether a `value` that was parsed from `text` has a backslash within double quotes.
fn has_escape(value: &Spanned<DeValue<'_>>, text: &str) -> bool {
    match value.get_ref() {
        DeValue::Array(items) => items.iter().any(|item| has_escape(item, text)),
        DeValue::Table(members) => members.values().any(|member| has_escape(member, text)),
        _ => text.get(value.span()).is_some_and(|typed| typed.starts_with('"') && typed.contains('\\')),
    }
}

/// Whether it holds nothing but numbers and ranges, so that `../start.json` and `a - 0.5` are taken for neither.
fn is_numeric(text: &str) -> bool {
    text.contains(|c: char| c.is_ascii_digit())
        && text.chars().all(|c| c.is_ascii_digit() || c.is_whitespace() || ".,;:=_eE+-−".contains(c))
}
