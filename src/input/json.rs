//! Parsing JSON into TOML's tree, whose values know their place in the text, so that one reader serves both.

use jsonc_parser::ast::{Object, Value};
use jsonc_parser::common::Ranged;
use jsonc_parser::errors::{ParseError, ParseErrorKind};
use jsonc_parser::{CollectOptions, ParseOptions, parse_to_ast};
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::mistakes::{line_fix, shown};
use super::text::line_around;

/// A policy's weights are a list in an object in an object. What lies deeper stays text, which no key accepts.
const MAX_DEPTH: usize = 3;
/// How many bytes on each side of a syntax error are shown.
const EXCERPT_REACH: usize = 20;
const USUAL_FIX: &str = r#"write JSON such as {"key": 1.5}, with finite numbers and text in "double quotes""#;

/// Plain JSON, so that every other program can read a file that we accept.
const STRICT: ParseOptions = ParseOptions {
    allow_comments: false,
    allow_loose_object_property_names: false,
    allow_trailing_commas: false,
    allow_missing_commas: false,
    allow_single_quoted_strings: false,
    allow_hexadecimal_numbers: false,
    allow_unary_plus_numbers: false,
    allow_bare_decimal_point_numbers: false,
    allow_non_finite_numbers: false,
    allow_extended_string_escapes: false,
};

/// The object, or a message with the span of the fault.
pub fn parse(text: &str) -> Result<DeTable<'_>, Spanned<String>> {
    let parsed = parse_to_ast(text, &CollectOptions::default(), &STRICT)
        .map_err(|cause| syntax_error(text, &cause))?;
    match parsed.value {
        Some(Value::Object(object)) => table(text, object, 1),
        other => {
            let start = other.map_or(0, |value| value.start());
            Err(Spanned::new(start..start, format!("expected an object in {{ }}; {USUAL_FIX}")))
        }
    }
}

fn table<'a>(text: &'a str, object: Object<'a>, depth: usize) -> Result<DeTable<'a>, Spanned<String>> {
    let mut table = DeTable::new();
    for member in object.properties {
        let span = member.name.start()..member.name.end();
        let key = member.name.into_string();
        if table.contains_key(key.as_str()) {
            return Err(Spanned::new(span, format!("`{}` is given twice; keep one", shown(&key))));
        }
        table.insert(Spanned::new(span, key.into()), tree(text, member.value, depth)?);
    }
    Ok(table)
}

fn tree<'a>(text: &'a str, value: Value<'a>, depth: usize) -> Result<Spanned<DeValue<'a>>, Spanned<String>> {
    let span = value.start()..value.end();
    let written = text.get(span.clone()).unwrap_or_default();
    let as_text = DeValue::String(written.into());
    let converted = match value {
        Value::Object(_) | Value::Array(_) if depth == MAX_DEPTH => as_text,
        Value::Object(object) => DeValue::Table(table(text, object, depth + 1)?),
        Value::Array(list) => DeValue::Array(
            list.elements.into_iter().map(|item| tree(text, item, depth + 1)).collect::<Result<_, _>>()?,
        ),
        Value::StringLit(string) => DeValue::String(string.value),
        Value::BooleanLit(switch) => DeValue::Boolean(switch.value),
        // This is the only way to make one of TOML's numbers, which JSON's all are.
        Value::NumberLit(_) => DeValue::parse(written).map_or(as_text, Spanned::into_inner),
        Value::NullKeyword(_) => as_text,
    };
    Ok(Spanned::new(span, converted))
}

fn syntax_error(text: &str, cause: &ParseError) -> Spanned<String> {
    let start = cause.range().start;
    let (before, line) = line_around(text, start);
    if *cause.kind() == ParseErrorKind::NestingDepthExceeded {
        // The place of the fault has only brackets, so the key before them is shown.
        let key = line.split('[').next().unwrap_or_default().rsplit('"').nth(1).unwrap_or(line);
        return Spanned::new(
            start..start,
            format!("`{}` is nested too deeply; remove the inner brackets", shown(key)),
        );
    }
    let is_near = |(offset, _): &(usize, char)| (before.len() + offset).abs_diff(start) <= EXCERPT_REACH;
    let near: String = line.char_indices().filter(is_near).map(|(_, character)| character).collect();
    let fix = match cause.kind() {
        ParseErrorKind::TrailingCommasNotAllowed => "delete the comma after the last item",
        ParseErrorKind::String(_) if near.contains('\\') => {
            "a backslash begins an escape, so write a path with /"
        }
        kind if *kind == ParseErrorKind::CommentsNotAllowed || near.contains('#') => {
            "delete the comment, as JSON has none"
        }
        _ => line_fix(&near).unwrap_or(USUAL_FIX),
    };
    let why = cause.kind().to_string().to_lowercase();
    Spanned::new(start..start, format!("{} near `{}`; {fix}", shown(&why), shown(&near)))
}
