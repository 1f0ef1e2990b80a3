//! Parsing JSON into TOML's tree, whose values know their place in the text, so that one reader serves both.

use std::fmt;
use std::ops::Range;

use serde::Deserializer;
use serde::de::{MapAccess, Visitor};
use serde_json::value::RawValue;
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::mistakes::{line_fix, shown};

/// A policy's weights are a list in an object in an object. What lies deeper stays text, which no key accepts.
const MAX_DEPTH: usize = 3;
/// How many bytes on each side of a syntax error are shown.
const EXCERPT_REACH: usize = 20;

/// The object, or a message with the span of the fault.
pub fn parse(text: &str) -> Result<DeTable<'_>, Spanned<String>> {
    object(text, text, 1)
}

/// `part` is a slice of `file`, here and below.
fn object<'a>(file: &str, part: &'a str, depth: usize) -> Result<DeTable<'a>, Spanned<String>> {
    let mut parser = serde_json::Deserializer::from_str(part);
    let members = parser.deserialize_map(Members).and_then(|members| parser.end().map(|()| members));
    let mut table = DeTable::new();
    for (key, raw) in members.map_err(|cause| syntax_error(file, part, &cause))? {
        let value = value(file, raw.get(), depth)?;
        if table.contains_key(key.as_str()) {
            return Err(Spanned::new(value.span(), format!("`{}` is given twice; keep one", shown(&key))));
        }
        table.insert(Spanned::new(value.span(), key.into()), value);
    }
    Ok(table)
}

fn value<'a>(file: &str, part: &'a str, depth: usize) -> Result<Spanned<DeValue<'a>>, Spanned<String>> {
    let fault = |cause| syntax_error(file, part, &cause);
    let tree = match part.chars().next() {
        Some('{' | '[') if depth == MAX_DEPTH => DeValue::String(part.into()),
        Some('{') => DeValue::Table(object(file, part, depth + 1)?),
        Some('[') => {
            let items: Vec<&RawValue> = serde_json::from_str(part).map_err(fault)?;
            DeValue::Array(
                items.iter().map(|item| value(file, item.get(), depth + 1)).collect::<Result<_, _>>()?,
            )
        }
        Some('"') => DeValue::String(serde_json::from_str(part).map_err(fault)?),
        // JSON's numbers, `true` and `false` are also TOML's. `null` is not.
        _ => DeValue::parse(part).map_or(DeValue::String(part.into()), Spanned::into_inner),
    };
    Ok(Spanned::new(span(file, part), tree))
}

fn span(file: &str, part: &str) -> Range<usize> {
    let start = part.as_ptr().addr() - file.as_ptr().addr();
    start..start + part.len()
}

fn syntax_error(file: &str, part: &str, cause: &serde_json::Error) -> Spanned<String> {
    let line = part.split('\n').nth(cause.line().saturating_sub(1)).unwrap_or(part);
    let is_near = |(offset, _): &(usize, char)| offset.abs_diff(cause.column()) <= EXCERPT_REACH;
    let near: String = line.char_indices().filter(is_near).map(|(_, character)| character).collect();
    let why = cause.to_string();
    let why = why.rsplit_once(" at line ").map_or(&*why, |(why, _)| why);
    let tight = near.replace(char::is_whitespace, "");
    let fix = if why == "trailing comma" || tight.contains(",}") || tight.contains(",]") {
        "delete the comma after the last item"
    } else if ["//", "/*", "#"].iter().any(|mark| near.contains(mark)) {
        "delete the comment, as JSON has none"
    } else {
        line_fix(&near)
            .unwrap_or(r#"write JSON such as {"key": 1.5}, with finite numbers and text in "double quotes""#)
    };
    Spanned::new(span(file, line), format!("{} near `{}`; {fix}", shown(why), shown(&near)))
}

/// Lists an object's members. A map would drop a repeated key without a word.
struct Members;

impl<'a> Visitor<'a> for Members {
    type Value = Vec<(String, &'a RawValue)>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object in { }")
    }

    fn visit_map<A: MapAccess<'a>>(self, mut map: A) -> Result<Self::Value, A::Error> {
        std::iter::from_fn(|| map.next_entry().transpose()).collect()
    }
}
