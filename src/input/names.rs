//! Matching a typed name against the known ones.

use super::mistakes::{look_alike, shown};
use crate::error::{Error, Result};

/// How alike, from 0 to 1, a name must be to be offered as the one that was meant.
const LIKENESS: f64 = 0.5;

/// The name in lower case, with `_` for `-`, and without spaces around it.
pub fn fold(name: &str) -> String {
    name.trim().to_lowercase().replace('-', "_")
}

/// Whether two names are equal apart from letter case, `-` for `_`, and spaces around them.
pub fn same_name(a: &str, b: &str) -> bool {
    fold(a) == fold(b)
}

/// The place of `typed` among `known`.
pub fn position<'a>(typed: &str, known: impl IntoIterator<Item = &'a str>) -> Option<usize> {
    known.into_iter().position(|name| same_name(name, typed))
}

/// The place of `typed` among `known`, or an error that offers the nearest name, or else all of them.
///
/// `what` and `within` word the error: ``unknown {what} `{typed}` {within}``.
pub fn choose<'a>(
    typed: &str,
    known: impl IntoIterator<Item = &'a str>,
    what: &str,
    within: &str,
) -> Result<usize> {
    let known: Vec<&str> = known.into_iter().collect();
    position(typed, known.iter().copied()).ok_or_else(|| {
        let fix = match nearest(typed, &known) {
            Some(name) => format!("did you mean `{name}`?"),
            None if known.is_empty() => "there are none".to_owned(),
            None => format!("use {}", listing(known.iter().copied())),
        };
        let cause = look_alike(typed).map(|cause| format!("{cause}; ")).unwrap_or_default();
        let gap = if within.is_empty() { "" } else { " " };
        Error::input(format!("unknown {what} `{}`{gap}{within}; {cause}{fix}", shown(typed)))
    })
}

/// The names as ``"`a`, `b` or `c`"``.
pub fn listing<'a>(names: impl IntoIterator<Item = &'a str>) -> String {
    let quoted: Vec<String> = names.into_iter().map(|name| format!("`{name}`")).collect();
    match quoted.split_last() {
        Some((last, rest)) if !rest.is_empty() => format!("{} or {last}", rest.join(", ")),
        _ => quoted.concat(),
    }
}

/// The known name that `typed` is most likely a slip for.
pub fn nearest<'a>(typed: &str, known: &[&'a str]) -> Option<&'a str> {
    let typed: String = fold(typed).chars().take(100).collect();
    known
        .iter()
        .map(|name| (strsim::normalized_damerau_levenshtein(&typed, &fold(name)), *name))
        .filter(|(likeness, _)| *likeness >= LIKENESS)
        .max_by(|a, b| a.0.total_cmp(&b.0))
        .map(|(_, name)| name)
}

#[cfg(test)]
mod tests {
    use super::*;

    const KEYS: [&str; 3] = ["population", "test_episodes", "shortlist"];

    #[test]
    fn case_and_hyphens_do_not_matter() {
        assert_eq!(choose(" Test-Episodes", KEYS, "key", "").unwrap(), 1);
    }

    #[test]
    fn a_slip_is_offered_the_nearest_name() {
        let error = choose("popluation", KEYS, "key", "in [search]").unwrap_err();
        assert_eq!(error.to_string(), "unknown key `popluation` in [search]; did you mean `population`?");
    }

    #[test]
    fn a_name_like_no_other_is_offered_them_all() {
        let error = choose("x", KEYS, "key", "").unwrap_err();
        assert_eq!(error.to_string(), "unknown key `x`; use `population`, `test_episodes` or `shortlist`");
    }
}
