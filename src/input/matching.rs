//! Matching a typed name against the known ones.

use super::mistakes::{look_alike, shown};
use crate::error::{Error, Result};

/// The most characters of a typed name that are compared. It bounds the time that a hint takes.
const MOST_COMPARED: usize = 100;

/// The name in lower case, with `_` for `-`, and without spaces around it.
pub fn fold(name: &str) -> String {
    folded(name).collect()
}

fn folded(name: &str) -> impl Iterator<Item = char> {
    name.trim().chars().flat_map(char::to_lowercase).map(|letter| if letter == '-' { '_' } else { letter })
}

/// Whether two names are equal apart from letter case, `-` for `_`, and spaces around them.
pub fn same_name(a: &str, b: &str) -> bool {
    folded(a).eq(folded(b))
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

/// The known name that `typed` is a misspelling or an abbreviation of, if any. Of equally near ones, the first.
pub fn nearest<'a>(typed: &str, known: &[&'a str]) -> Option<&'a str> {
    let typed: String = fold(typed).chars().take(MOST_COMPARED).collect();
    let edits_if_near = |name: &str| {
        let edits = strsim::damerau_levenshtein(&typed, name);
        // More edits than these turn one real word into another, as from `target` to `start`.
        let most_edits = match typed.len().max(name.len()) {
            ..3 => 0,
            3..8 => 1,
            8.. => 2,
        };
        // `pop` abbreviates `population`, but `prey` is a whole word and means something other than `prey_sight`.
        let abbreviates =
            typed.len() >= 3 && name.strip_prefix(&typed).is_some_and(|rest| !rest.starts_with('_'));
        (edits <= most_edits || abbreviates).then_some(edits)
    };
    let near = known.iter().filter_map(|&name| Some((edits_if_near(&fold(name))?, name)));
    near.min_by_key(|&(edits, _)| edits).map(|(_, name)| name)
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
    fn a_misspelling_is_offered_the_nearest_name() {
        let error = choose("popluation", KEYS, "key", "in [search]").unwrap_err();
        assert_eq!(error.to_string(), "unknown key `popluation` in [search]; did you mean `population`?");
    }

    #[test]
    fn a_name_is_near_if_it_is_misspelled_or_cut_short() {
        for (typed, meant) in [
            ("fod", "food"),
            ("pgn", "png"),
            ("Genrations", "generations"),
            ("n_generations", "generations"),
            ("cma", "cmaes"),
        ] {
            assert_eq!(nearest(typed, &["seed", meant]), Some(meant), "{typed}");
        }
    }

    #[test]
    fn another_real_word_is_not_near() {
        for (typed, other) in [
            ("target", "start"),
            ("selection", "generations"),
            ("max_episodes", "test_episodes"),
            ("predator_speed", "predator_sight"),
            ("stride", "side"),
            ("compute", "compare"),
            ("gp", "ga"),
            ("prey", "prey_sight"),
            ("", "ga"),
        ] {
            assert_eq!(nearest(typed, &[other]), None, "{typed}");
        }
    }

    #[test]
    fn a_name_like_no_other_is_offered_them_all() {
        let error = choose("x", KEYS, "key", "").unwrap_err();
        assert_eq!(error.to_string(), "unknown key `x`; use `population`, `test_episodes` or `shortlist`");
    }
}
