//! The keys and values of an experiment, each with the place where it was written.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use toml::de::{DeTable, DeValue};

use crate::error::{At, Error, Result};
use crate::input::{Value, choose, fold, line_fix, position, same_name, shown, split_assignment};

pub const SETTINGS: &str = "settings";
pub const SECTIONS: [&str; 3] = [SETTINGS, "evolve", "search"];
const BACKSLASH_FIX: &str =
    "a backslash in \"double quotes\" begins an escape, so write a path with / or in 'single quotes'";
/// The keys that stand above every section.
pub const TOP_KEYS: [&str; 2] = ["world", "seed"];

/// One `key = value`.
#[derive(Clone, Debug)]
pub struct Entry {
    /// One of [`SECTIONS`], or empty at the top.
    pub(crate) section: &'static str,
    pub(crate) key: String,
    pub(crate) value: Value,
    /// Such as `night.toml:12` or `--set ratio=2`.
    pub(crate) place: String,
    /// Where a path in the value starts from.
    pub(crate) folder: PathBuf,
}

impl Entry {
    /// From `KEY=VALUE` on the command line. A key without a dot is a setting, unless it is one of [`TOP_KEYS`].
    pub fn typed(assignment: &str, place: String) -> Result<Self> {
        let (key, value) = split_assignment(assignment).at(&place)?;
        let (section, key) = match key.split_once('.') {
            Some((section, key)) => (section_named(section).at(&place)?, key),
            None if position(key, TOP_KEYS).is_some() => ("", key),
            None => (SETTINGS, key),
        };
        Ok(Self { section, key: key.to_owned(), value: Value::typed(value), place, folder: PathBuf::new() })
    }

    /// Every entry of the TOML `text`, which was read from `path`.
    pub(crate) fn all_in(text: &str, path: &Path) -> Result<Vec<Self>> {
        let line_starts: Vec<usize> = text.match_indices('\n').map(|(end, _)| end + 1).collect();
        let line = |offset: usize| line_starts.partition_point(|&start| start <= offset);
        let place = |offset: usize| format!("{}:{}", path.display(), line(offset) + 1);
        let table = DeTable::parse(text).map_err(|cause| {
            let offset = cause.span().map_or(0, |span| span.start);
            syntax_error(cause.message(), text.lines().nth(line(offset)).unwrap_or_default())
                .at(place(offset))
        })?;
        if let Some(offset) = table.get_ref().values().find_map(|value| mangled_path(value, text)) {
            let written = shown(text.lines().nth(line(offset)).unwrap_or_default());
            return Err(Error::input(format!("in `{written}`, {BACKSLASH_FIX}")).at(place(offset)));
        }
        let mut entries = Vec::new();
        let mut add = |section, key: &toml::Spanned<_>, value: &DeValue<'_>| {
            let (place, key) = (place(key.span().start), ToString::to_string(key.get_ref()));
            let folder = path.parent().unwrap_or(Path::new("")).to_owned();
            entries.push(Self { section, key, value: convert(value), place, folder });
        };
        for (key, value) in table.get_ref() {
            match value.get_ref() {
                DeValue::Table(members) => {
                    let section = section_named(key.get_ref()).at(place(key.span().start))?;
                    members.iter().for_each(|(key, value)| add(section, key, value.get_ref()));
                }
                DeValue::Array(_) if same_name(key.get_ref(), SETTINGS) => {
                    let why = "there is one [settings]; list several sets in [evolve], as `across = [{ KEY = VALUE }, ...]`";
                    return Err(Error::input(why).at(place(key.span().start)));
                }
                value => add("", key, value),
            }
        }
        refuse_repeats(&entries)?;
        Ok(entries)
    }
}

fn section_named(name: &str) -> Result<&'static str> {
    Ok(SECTIONS[choose(name, SECTIONS, "section", "")?])
}

fn convert(value: &DeValue<'_>) -> Value {
    match value {
        DeValue::String(text) => Value::word(text),
        DeValue::Integer(whole) => i128::from_str_radix(whole.as_str(), whole.radix())
            .map_or_else(|_| Value::word(whole), Value::word),
        DeValue::Float(real) => Value::word(real),
        DeValue::Boolean(switch) => Value::word(switch),
        DeValue::Datetime(moment) => Value::word(moment),
        DeValue::Array(items) => Value::List(items.iter().map(|item| convert(item.get_ref())).collect()),
        // In the form of an item of `across`. Any other key will refuse it.
        DeValue::Table(members) => {
            let changes =
                members.iter().map(|(key, value)| format!("{}={}", key.get_ref(), convert(value.get_ref())));
            Value::Word(changes.collect::<Vec<_>>().join(" "))
        }
    }
}

/// Where a string begins in which TOML has read part of a Windows path as an escape, like the `\n` of `runs\night`.
fn mangled_path(value: &toml::Spanned<DeValue<'_>>, text: &str) -> Option<usize> {
    match value.get_ref() {
        DeValue::String(read) => {
            let is_escaped = text.get(value.span())?.strip_prefix('"')?.contains('\\');
            (is_escaped && read.contains(char::is_control)).then(|| value.span().start)
        }
        DeValue::Array(items) => items.iter().find_map(|item| mangled_path(item, text)),
        DeValue::Table(members) => members.values().find_map(|member| mangled_path(member, text)),
        _ => None,
    }
}

/// TOML refuses a repeated key itself, but not one repeated in another spelling.
fn refuse_repeats(entries: &[Entry]) -> Result<()> {
    let mut seen = HashMap::new();
    for entry in entries {
        if let Some(first) = seen.insert((entry.section, fold(&entry.key)), &entry.place) {
            return Err(Error::input(format!("`{}` is also set at {first}; keep one", shown(&entry.key)))
                .at(&entry.place));
        }
    }
    Ok(())
}

fn syntax_error(message: &str, line: &str) -> Error {
    let code = line.split('#').next().unwrap_or_default();
    let usual = "write each key once, as `key = value`, with text in \"quotes\"";
    let fix = match code {
        _ if message.contains("recursion") => "nest lists, tables and dotted keys at most 80 deep",
        _ if message.contains("duplicate") => "keep one",
        _ if code.contains('\\') => BACKSLASH_FIX,
        _ if code.trim_start().starts_with([';', '/']) => "begin a comment with #",
        _ => line_fix(code).unwrap_or(usual),
    };
    Error::input(format!("{} in `{}`; {fix}", message.trim(), shown(line)))
}
