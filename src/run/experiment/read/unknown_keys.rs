//! Refusing a key that an experiment does not have, with a hint to the one that was meant.

use crate::error::{Error, Result};
use crate::input::{InputFile, choose, keys_of, nearest, shown};
use crate::policy::NetworkOption;
use crate::run::experiment::budget::Budget;
use crate::run::experiment::file::{CASES, EvolveSection, SECTIONS, SearchSection, VARY, top_keys};
use crate::search::Algorithm;
use crate::world::{Setting, Spec};

/// Each section, or `""` for the top of the file, with its keys.
type KnownKeys = [(&'static str, Vec<String>); 4];

pub fn refuse_unknown_keys(input: &InputFile<'_>, spec: Option<&Spec>, algorithm: &Algorithm) -> Result<()> {
    let names = |keys: &[Setting]| keys.iter().map(|key| key.name.to_owned()).collect::<Vec<_>>();
    let search = [keys_of(SearchSection::default()), names(Budget::TABLE), names(algorithm.options)].concat();
    let known: KnownKeys = [
        ("", top_keys()),
        ("settings", spec.map_or_else(Vec::new, |spec| names(spec.settings))),
        (
            "evolve",
            keys_of(EvolveSection::default())
                .into_iter()
                .chain(NetworkOption::keys().map(str::to_owned))
                .collect(),
        ),
        ("search", search),
    ];
    for (section, own) in &known {
        let own: Vec<&str> = own.iter().map(String::as_str).collect();
        input.check_keys(section, |key| {
            if section.is_empty() && [VARY, CASES].contains(&key) {
                return Err(Error::input(format!(
                    "`{key}` makes a grid, and this is one experiment; use `redqueen evolve`"
                )));
            }
            if section.is_empty() && (input.has_section(key) || nearest(key, &[VARY, CASES]).is_some()) {
                return choose(key, SECTIONS.into_iter().chain([VARY, CASES]), "section", "").map(drop);
            }
            refuse_misplaced(key, section, &own, &known)?;
            // Without a world the settings are not known, and the missing world is the error to report.
            if *section == "settings" && spec.is_none() {
                return Ok(());
            }
            choose(key, own.iter().copied(), "key", &within(section)).map(drop)
        })?;
    }
    Ok(())
}

/// Refuses a key that is nearer to one of another section than to any of its `own` section's.
fn refuse_misplaced(key: &str, section: &str, own: &[&str], known: &KnownKeys) -> Result<()> {
    let all = known.iter().flat_map(|(_, keys)| keys).map(String::as_str);
    let own_first: Vec<&str> = own.iter().copied().chain(all).collect();
    let Some(meant) = nearest(key, &own_first).filter(|meant| !own.contains(meant)) else { return Ok(()) };
    let home =
        known.iter().find(|(_, keys)| keys.iter().any(|key| key == meant)).map_or("", |(home, _)| home);
    Err(Error::input(format!(
        "unknown key `{}` {}; put `{meant}` {}, or use --set {}=VALUE",
        shown(key),
        within(section),
        within(home),
        format!("{home}.{meant}").trim_start_matches('.')
    )))
}

fn within(section: &str) -> String {
    if section.is_empty() { "at the top of the file".to_owned() } else { format!("in [{section}]") }
}
