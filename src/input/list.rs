//! Lists and assignments as people type them: with or without brackets, quotes and spaces.

use std::ops::Range;

use super::mistakes::shown;
use crate::error::{Error, Result};

/// The items of `a, b` or `["a", "b"]`, without the empty ones. A comma in quotes, braces or inner brackets does not end an item.
pub fn split_list(text: &str) -> impl Iterator<Item = &str> {
    pieces(within_list(text).unwrap_or(text))
        .map(|(_, piece)| unquoted(piece))
        .filter(|item| !item.is_empty())
}

/// What stands between the commas of a `list` that has no brackets, each piece with its place.
fn pieces(list: &str) -> impl Iterator<Item = (usize, &str)> {
    let mut rest = Some(list);
    std::iter::from_fn(move || {
        let text = rest?.trim_start();
        let closing = text.chars().next().and_then(|first| match first {
            '"' | '\'' => text[1..].find(first),
            // Not past the next opening brace, so that many that never close take no longer than a few.
            '{' => text[1..].find(['{', '}']).filter(|&end| text[1 + end..].starts_with('}')),
            // One that never closes takes the rest, for the same reason.
            '[' => Some(list_end(text).map_or(text.len(), |end| end + 1).saturating_sub(2)),
            _ => None,
        });
        let quoted_length = closing.map_or(0, |end| end + 2).min(text.len());
        let comma = text[quoted_length..].find(',').map(|comma| quoted_length + comma);
        rest = comma.map(|comma| &text[comma + 1..]);
        Some((list.len() - text.len(), &text[..comma.unwrap_or(text.len())]))
    })
}

/// What stands within the brackets of `[a, b]`. In `[a], [b]` the first and the last bracket are no pair.
pub fn within_list(text: &str) -> Option<&str> {
    let text = text.trim();
    enclosed(text, '[', ']').filter(|_| list_end(text).is_none_or(|end| end + 1 == text.len()))
}

/// The place of the bracket that closes the one with which `text` begins. Those in a quoted item do not count.
fn list_end(text: &str) -> Option<usize> {
    let mut depth = 0_usize;
    let mut quote = None;
    let mut is_at_item = false;
    for (place, c) in text.char_indices().filter(|(_, c)| !c.is_whitespace()) {
        match c {
            _ if quote.is_some() => quote = quote.filter(|&open| open != c),
            '"' | '\'' if is_at_item => quote = Some(c),
            '[' => depth += 1,
            ']' if depth == 1 => return Some(place),
            ']' => depth = depth.saturating_sub(1),
            _ => {}
        }
        is_at_item = matches!(c, '[' | ',');
    }
    None
}

/// Like [`split_list`], but a comma stays in its item within brackets. So does one between two digits, which is a decimal
/// comma that the item's reader refuses.
pub fn split_expressions(text: &str) -> Vec<&str> {
    let list = within_list(text).unwrap_or(text);
    let mut items: Vec<Range<usize>> = Vec::new();
    let mut open = 0_usize;
    for (start, piece) in pieces(list).filter(|(_, piece)| !unquoted(piece).is_empty()) {
        let end = start + piece.len();
        let is_in_number = |item: &Range<usize>| {
            matches!(list.as_bytes()[item.end - 1..=start], [b'0'..=b'9', b',', b'0'..=b'9'])
        };
        match items.last_mut() {
            Some(item) if open > 0 || is_in_number(item) => item.end = end,
            _ => items.push(start..end),
        }
        open = (open + piece.matches('(').count()).saturating_sub(piece.matches(')').count());
    }
    items.into_iter().map(|item| unquoted(&list[item])).collect()
}

/// The two halves of `KEY=VALUE`.
pub fn split_assignment(text: &str) -> Result<(&str, &str)> {
    text.split_once('=').map(|(key, value)| (key.trim(), value.trim())).ok_or_else(|| {
        Error::input(format!(
            "`{}` has no `=`; write it as KEY=VALUE, and put it in quotes if it has spaces",
            shown(text)
        ))
    })
}

/// What stands between `open` at the start of the text and `close` at its end.
pub fn enclosed(text: &str, open: char, close: char) -> Option<&str> {
    text.trim().strip_prefix(open)?.strip_suffix(close)
}

/// The text without the spaces and the one pair of quotes around it.
pub fn unquoted(text: &str) -> &str {
    let inside = |quote: char| enclosed(text, quote, quote).filter(|inside| !inside.contains(quote));
    inside('"').or_else(|| inside('\'')).unwrap_or(text).trim()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_commas_outside_quotes_and_braces_split_a_list() {
        let items = |text| split_list(text).collect::<Vec<_>>();
        assert_eq!(items(r#"["a, b", 'c', , d]"#), ["a, b", "c", "d"]);
        assert_eq!(items("{a=1, b=2}, {a=3}"), ["{a=1, b=2}", "{a=3}"]);
        assert_eq!(items("l'été, d'hiver, \"open, {too"), ["l'été", "d'hiver", "\"open", "{too"]);
    }

    #[test]
    fn an_expression_keeps_the_commas_in_its_brackets_and_numbers() {
        assert_eq!(split_expressions("min(a, 2), 3 * b,a - 0,5"), ["min(a, 2)", "3 * b", "a - 0,5"]);
    }
}
