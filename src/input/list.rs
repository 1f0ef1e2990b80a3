//! Lists and assignments as people type them: with or without brackets, quotes and spaces.

use std::path::{Path, PathBuf};

use super::mistakes::shown;
use crate::error::{Error, Result};

/// The items of `a, b` or `["a", "b"]`, without the empty ones. A comma in quotes or braces does not end an item.
pub fn split_list(text: &str) -> impl Iterator<Item = &str> {
    let mut rest = Some(enclosed(text, '[', ']').unwrap_or(text));
    let items = std::iter::from_fn(move || {
        let text = rest?.trim_start();
        let closing = text.chars().next().and_then(|first| match first {
            '"' | '\'' => text[1..].find(first),
            // Not past the next opening brace, so that many that never close take no longer than a few.
            '{' => text[1..].find(['{', '}']).filter(|&end| text[1 + end..].starts_with('}')),
            _ => None,
        });
        let quoted_length = closing.map_or(0, |end| end + 2);
        let comma = text[quoted_length..].find(',').map(|comma| quoted_length + comma);
        rest = comma.map(|comma| &text[comma + 1..]);
        Some(unquoted(&text[..comma.unwrap_or(text.len())]))
    });
    items.filter(|item| !item.is_empty())
}

/// The items of a list of names and paths. A path from `folder` that holds a comma is one item.
pub fn split_paths<'a>(text: &'a str, folder: &Path) -> Vec<&'a str> {
    if !text.is_empty() && locate(text, folder).exists() { vec![text] } else { split_list(text).collect() }
}

/// Whether this can only be a path, and not the name of something built in.
pub fn looks_like_path(text: &str) -> bool {
    text.contains(['/', '\\', '.'])
}

/// Where a path leads from `folder`. If nothing is there as it stands, `\` is taken for `/` and `~` for home.
pub fn locate(path: &str, folder: &Path) -> PathBuf {
    let (literal, slashed) = (folder.join(path), path.replace('\\', "/"));
    let from_home = if slashed == "~" { Some("") } else { slashed.strip_prefix("~/") };
    match from_home.zip(std::env::home_dir()) {
        _ if literal.symlink_metadata().is_ok() => literal,
        Some((rest, home)) => home.join(rest.trim_start_matches('/')),
        None => folder.join(slashed),
    }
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
}
