//! Parsing TOML, with a fix for each common syntax error.

use toml::Spanned;
use toml::de::DeTable;

use super::mistakes::{BACKSLASH_FIX, line_fix, shown};
use super::text::lines_before;

/// The table, or a message with the span of the fault.
pub fn parse(text: &str) -> Result<DeTable<'_>, Spanned<String>> {
    DeTable::parse(text).map(Spanned::into_inner).map_err(|cause| {
        let (span, message) = (cause.span().unwrap_or_default(), cause.message().trim());
        let line = text.lines().nth(lines_before(text, span.start)).unwrap_or_default();
        let code = line.split('#').next().unwrap_or_default();
        let fix = match code {
            _ if message.contains("recursion") => "nest lists, tables and dotted keys at most 80 deep",
            _ if message.contains("duplicate") => "keep one",
            _ if code.contains('\\') => BACKSLASH_FIX,
            _ if code.trim_start().starts_with([';', '/']) => "begin a comment with #",
            _ => line_fix(code).unwrap_or("write each key once, as `key = value`, with text in \"quotes\""),
        };
        Spanned::new(span, format!("{message} in `{}`; {fix}", shown(line)))
    })
}
