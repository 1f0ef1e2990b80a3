//! Parsing TOML, with a fix for each common syntax error.

use toml::Spanned;
use toml::de::DeTable;

use super::mistakes::{BACKSLASH_FIX, line_fix, shown};
use super::text::line_around;

/// The parser's own limit on nesting.
const MAX_DEPTH: usize = 80;

/// The table, or a message with the span of the fault.
pub fn parse(text: &str) -> Result<DeTable<'_>, Spanned<String>> {
    DeTable::parse(text).map(Spanned::into_inner).map_err(|cause| {
        let span = cause.span().unwrap_or_default();
        let (before, line) = line_around(text, span.start);
        let code = line.split('#').next().unwrap_or_default();
        // The parser's errors have no kinds, so the fix follows from the text that it refused.
        let fix = match code {
            _ if text.lines().any(is_too_deep) => {
                &format!("nest lists, tables and dotted keys at most {MAX_DEPTH} deep")
            }
            _ if repeats_a_key(before, line) => "keep one",
            _ if code.contains('\\') => BACKSLASH_FIX,
            _ if code.trim_start().starts_with([';', '/']) => "begin a comment with #",
            _ => line_fix(code).unwrap_or("write each key once, as `key = value`, with text in \"quotes\""),
        };
        Spanned::new(span, format!("{} in `{}`; {fix}", cause.message().trim(), shown(line)))
    })
}

/// Whether a refused `line` is sound, as is all `before` it. Then the two can only have set the same key.
fn repeats_a_key(before: &str, line: &str) -> bool {
    [before, line].into_iter().all(|part| DeTable::parse(part).is_ok())
}

fn is_too_deep(line: &str) -> bool {
    let code = line.split('#').next().unwrap_or_default();
    let opens_too_many = |part: &str| part.matches(['[', '{']).count() > MAX_DEPTH;
    let has_too_many_dots = |(key, _): (&str, &str)| key.matches('.').count() >= MAX_DEPTH;
    code.split([']', '}']).any(opens_too_many) || code.split_once('=').is_some_and(has_too_many_dots)
}
