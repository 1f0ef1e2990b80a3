//! Reading `across`: the sets of settings that are played in place of `[settings]`.

use std::collections::HashSet;

use crate::error::{At, Error, Result};
use crate::input::{Value, enclosed, fold, nearest, split_assignment};
use crate::world::Settings;

/// As the value of `across`, it stands for the world's plausible ranges.
pub const WIDE: &str = "wide";
const MAX_SETS: usize = 100;

/// Each item is a table of changes to `base`, or the same as text, which is how a run's folder keeps it.
pub fn settings_sets(key: &str, across: &Value, base: &Settings) -> Result<Vec<Settings>> {
    let items = across.items()?;
    let count = items.len();
    if count > MAX_SETS {
        return Err(Error::input(format!("`{key}` has {count} sets of settings; list at most {MAX_SETS}")));
    }
    items.iter().map(|item| changed(base, item).at(format_args!("{} in `{key}`", item.quoted()))).collect()
}

fn changed(base: &Settings, item: &Value) -> Result<Settings> {
    let mut settings = base.clone();
    match &item.0 {
        toml::Value::Table(changes) => {
            changes.iter().try_for_each(|(key, value)| settings.assign(key, &Value(value.clone())))?;
        }
        toml::Value::String(text) if nearest(text, &[WIDE]).is_some() => {
            return Err(Error::input(format!(
                "for the world's own ranges, write `across = \"{WIDE}\"`, with no other set"
            )));
        }
        toml::Value::String(text) => assign_all(&mut settings, enclosed(text, '{', '}').unwrap_or(text))?,
        _ => return Err(Error::input("write a set of settings as { KEY = VALUE }")),
    }
    settings.check().map(|()| settings)
}

/// Makes the changes of `key=value key=value`, which may have commas between them.
fn assign_all(settings: &mut Settings, mut text: &str) -> Result<()> {
    let is_gap = |c: char| c.is_whitespace() || c == ',';
    let mut seen = HashSet::new();
    while !text.trim().is_empty() {
        let (key, rest) = split_assignment(text)?;
        // A value ends where the next key begins, so that a decimal comma stays in it and is refused.
        let end = rest.split_once('=').and_then(|(before, _)| before.trim_end().rfind(is_gap));
        let (value, rest) = rest.split_at(end.unwrap_or(rest.len()));
        settings.assign(key, &Value::typed(value.trim_end_matches(is_gap)))?;
        if !seen.insert(fold(key)) {
            return Err(Error::input(format!("`{key}` is given twice; keep one")));
        }
        text = rest.trim_start_matches(is_gap);
    }
    Ok(())
}
