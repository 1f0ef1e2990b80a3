//! The keys of an experiment file. The same structs are read and written.

use std::path::Path;

use serde::{Deserialize, Serialize};

use crate::error::{At, Error, Result};
use crate::input::{
    Entry, Given, InputFile, Name, Names, Value, choose, fold, keys_of, position, split_assignment,
};
use crate::policy::HiddenLayers;

pub const SECTIONS: [&str; 3] = ["settings", "evolve", "search"];
/// The sections that make a file a grid.
pub const VARY: &str = "vary";
pub const CASES: &str = "cases";
/// The tables within `[evolve]`.
const EVOLVE_TABLES: [&str; 2] = ["bounds", "constants"];
/// Parsing TOML can take 300 times its length in memory.
pub const MAX_KILOBYTES: usize = 256;

/// Keys that are declared as data, by a world, an algorithm or the budget. Each is read by its declaration.
pub type DeclaredKeys = serde_json::Map<String, serde_json::Value>;

#[derive(Default, Deserialize, Serialize)]
#[serde(default)]
pub struct ExperimentFile {
    pub world: Given<Name>,
    pub seed: Given<Value>,
    #[serde(skip_deserializing)]
    pub settings: DeclaredKeys,
    pub evolve: EvolveSection,
    pub search: SearchSection,
}

#[derive(Default, Deserialize, Serialize)]
pub struct EvolveSection {
    pub side: Given<Name>,
    pub controller: Given<Name>,
    pub predator_controller: Given<Name>,
    pub selection: Given<Name>,
    pub relatedness: Given<Value>,
    pub start: Given<Names>,
    pub parent: Given<Name>,
    pub against: Given<Names>,
    pub keep_alike: Given<Value>,
    pub across: Given<Value>,
    pub wide_sets: Given<Value>,
    pub training: Given<Name>,
    pub hidden: Given<HiddenLayers>,
    /// The options of a network, each of which is read by its declaration.
    #[serde(flatten, skip_deserializing)]
    pub options: DeclaredKeys,
    pub evolve_genes: Given<Value>,
    pub grow: Given<Value>,
    pub fitness: Given<Names>,
    pub aggregate: Given<Name>,
    pub free: Given<Names>,
    pub frozen: Given<Names>,
    pub predator_fitness: Given<Names>,
    pub predator_frozen: Given<Names>,
    /// Tables whose keys are the user's, each of which is read by itself.
    #[serde(skip_deserializing)]
    pub bounds: Option<DeclaredKeys>,
    #[serde(skip_deserializing)]
    pub constants: Option<DeclaredKeys>,
}

#[derive(Default, Deserialize, Serialize)]
pub struct SearchSection {
    pub algorithm: Given<Name>,
    pub descriptors: Given<Names>,
    pub generations: Given<Value>,
    pub max_episodes: Given<Value>,
    pub target: Given<Value>,
    pub predator_target: Given<Value>,
    pub patience: Given<Value>,
    pub record_genomes: Given<Value>,
    #[serde(flatten, skip_deserializing)]
    pub budget_and_options: DeclaredKeys,
}

/// A change to an experiment from the command line.
#[derive(Clone, Deserialize, Serialize)]
pub struct Override {
    /// `KEY=VALUE`. A key without a dot is a setting, unless it stands at the top of a file.
    pub assignment: String,
    /// What an error names, such as `--seed` or `--set ratio=2`.
    pub flag: String,
}

impl Override {
    pub fn new(key: &str, value: impl std::fmt::Display, flag: &str) -> Self {
        Self { assignment: format!("{key}={value}"), flag: flag.to_owned() }
    }

    /// Whether it sets this dotted key.
    pub fn sets(&self, key: &str) -> bool {
        split_assignment(&self.assignment).is_ok_and(|(own, _)| is_same_key(own, key))
    }
}

/// Whether two dotted keys are one key of an experiment.
pub fn is_same_key(a: &str, b: &str) -> bool {
    let [a, b] = [a, b].map(|key| key_path(key).map_or_else(|_| fold(key), |path| fold(&path.join("."))));
    a == b
}

/// The keys that stand above every section.
pub fn top_keys() -> Vec<String> {
    keys_of(ExperimentFile::default()).into_iter().filter(|key| !SECTIONS.contains(&key.as_str())).collect()
}

/// Parses the `text` that was read from `path`. Of two overrides for one key, the later holds.
pub fn parse<'a>(path: &'a Path, text: &'a str, overrides: &'a [Override]) -> Result<InputFile<'a>> {
    if text.len() > MAX_KILOBYTES << 10 {
        let why = format!("it is larger than {MAX_KILOBYTES} kB; check that it is the right file");
        return Err(Error::input(why).at(path.display()));
    }
    let mut input = InputFile::toml(path, text)?;
    let several =
        "write [settings] once, and list several sets in [evolve], as `across = [{ KEY = VALUE }, ...]`";
    input.require_table("settings", several)?;
    for section in SECTIONS {
        input.require_table(section, &format!("write [{section}] once, on a line above its keys"))?;
    }
    entries(&mut input, overrides)?.into_iter().try_for_each(|entry| apply(&mut input, entry))?;
    Ok(input)
}

pub fn entries<'a>(input: &mut InputFile<'a>, flags: &'a [Override]) -> Result<Vec<Entry<'a>>> {
    let entry = |Override { assignment, flag }: &'a Override| {
        let (key, value) = split_assignment(assignment).at(flag)?;
        input.flag_entry(key, value, flag)
    };
    flags.iter().map(entry).collect()
}

/// The tables that lead to a dotted key, and then its own name.
pub fn key_path(key: &str) -> Result<Vec<&str>> {
    let Some((section, key)) = key.split_once('.') else {
        let is_top = position(key, top_keys().iter().map(String::as_str)).is_some();
        return Ok(if is_top { vec![key] } else { vec!["settings", key] });
    };
    let section = SECTIONS[choose(section, SECTIONS, "section", "")?];
    Ok(match key.split_once('.') {
        Some((table, key)) if section == "evolve" && position(table, EVOLVE_TABLES).is_some() => {
            vec![section, table, key]
        }
        _ => vec![section, key],
    })
}

/// Puts an `entry` with a dotted key in place of what the file says.
pub fn apply<'a>(input: &mut InputFile<'a>, entry: Entry<'a>) -> Result<()> {
    let key = entry.key.clone();
    input.put(&key_path(&key).at(input.place_of(&entry))?, entry)
}
