//! An experiment written out in full: for its folder, and to tell whether it has changed.

use std::fmt::Write;

use serde_json::{Map, Value, json};

use super::entries::SECTIONS;
use super::evolving_side::EvolvingSide;
use super::{Budget, Experiment};
use crate::error::{Error, Result};
use crate::policy::Policy;
use crate::world::{Objective, show_all};

type Table = Map<String, Value>;

/// A setting's name as a key, in quotes if it needs them.
pub(crate) fn toml_key(name: &str) -> String {
    let is_bare = name.chars().all(|c| c.is_ascii_alphanumeric() || "_-".contains(c));
    if is_bare { name.to_owned() } else { Value::from(name).to_string() }
}

impl Experiment {
    /// A file that reads back as this experiment.
    pub(crate) fn to_toml(&self) -> String {
        let mut text = String::new();
        for (section, table) in [None].into_iter().chain(SECTIONS.map(Some)).zip(self.tables()) {
            text.extend(section.map(|section| format!("\n[{section}]\n")));
            for (key, value) in table {
                // For these numbers, switches, names and lists, JSON is also TOML.
                let _ = writeln!(text, "{} = {value}", toml_key(&key));
            }
        }
        text
    }

    /// All that the generations depend on, by dotted key. A run's length is not part of it.
    pub(crate) fn fingerprint(&self) -> Table {
        let mut all = Map::new();
        for (section, table) in [""].into_iter().chain(SECTIONS).zip(self.tables()) {
            let dot = if section.is_empty() { "" } else { "." };
            all.extend(table.into_iter().map(|(key, value)| (format!("{section}{dot}{key}"), value)));
        }
        all.shift_remove("search.generations");
        for policy in
            self.sides.iter().flat_map(|evolving| std::iter::once(&evolving.start).chain(&evolving.against))
        {
            let whose = format!("of {} {}", policy.role().side, policy.name());
            let bytes: Vec<u8> = policy.genome().iter().flat_map(|part| part.to_le_bytes()).collect();
            let genes = policy.role().species.genes.iter().zip(policy.genes());
            all.extend(genes.map(|(gene, &value)| (format!("{} {whose}", gene.name), value.into())));
            all.insert(format!("senses {whose}"), policy.senses().into());
            all.insert(
                format!("network checksum {whose}"),
                policy.network().map(|_| crc32fast::hash(&bytes)).into(),
            );
        }
        all
    }

    /// Refuses to go on with a run that began with another fingerprint. A key that an older program did not
    /// record is no change.
    pub(crate) fn check_unchanged(&self, then: &Table) -> Result<()> {
        const MOST_SHOWN: usize = 5;
        let now = self.fingerprint();
        let change = |(key, then): (&String, &Value)| {
            now.get(key).filter(|now| *now != then).map(|now| format!("`{key}` was {then} and is now {now}"))
        };
        let changes: Vec<String> = then.iter().filter_map(change).take(MOST_SHOWN).collect();
        if changes.is_empty() {
            return Ok(());
        }
        Err(Error::input(format!(
            "the experiment has changed since the run began: {}; change it back, or start a new run with \
             `redqueen evolve` on this file",
            changes.join(", ")
        )))
    }

    /// How one of the [sets of settings](Self::settings_sets) differs from `[settings]`, as `key=value key=value`.
    pub(crate) fn set_name(&self, set: usize) -> String {
        let (own, base) = (self.settings_sets()[set].shown(), self.settings.shown());
        let varies = |key: &String| self.across.iter().any(|other| other.shown().get(key) != base.get(key));
        let words = own.iter().filter(|(key, _)| varies(key)).map(|(key, value)| format!("{key}={value}"));
        words.collect::<Vec<_>>().join(" ").replace('"', "")
    }

    /// The keys of the top, and then of each of [`SECTIONS`].
    fn tables(&self) -> [Table; 4] {
        let (evolving, rival) = (&self.sides[0], self.sides.get(1));
        let against = rival.map_or(&evolving.against[..], |rival| std::slice::from_ref(&rival.start));
        let mut evolve = table(json!({
            "side": rival.map_or(evolving.side().name(), |_| "both"),
            "controller": evolving.ancestor.controller(),
            "start": evolving.start.name(),
            "against": against.iter().map(Policy::name).collect::<Vec<_>>(),
            "across": (0..self.across.len()).map(|set| self.set_name(set)).collect::<Vec<_>>(),
        }));
        let mut new_networks = self.sides.iter().filter(|evolving| evolving.start.network().is_none());
        evolve.extend(
            new_networks
                .find_map(|evolving| evolving.ancestor.network())
                .map(|network| ("hidden".to_owned(), network.hidden().into())),
        );
        evolve.extend(goals(evolving, ""));
        evolve.extend(rival.into_iter().flat_map(|rival| goals(rival, "predator_")));
        let mut search = table(json!({ "algorithm": self.algorithm.name }));
        search.extend(
            (!evolving.descriptors.is_empty())
                .then(|| ("descriptors".to_owned(), names(&evolving.descriptors))),
        );
        search.extend(show_all(Budget::TABLE, &self.budget));
        search.extend(show_all(self.algorithm.options, &self.options));
        [
            table(json!({ "world": evolving.role().world, "seed": self.seed })),
            self.settings.shown(),
            evolve,
            search,
        ]
    }
}

/// A side's `fitness` and `frozen`.
fn goals(evolving: &EvolvingSide, prefix: &str) -> [(String, Value); 2] {
    let fitness = if let [only] = evolving.objectives[..] {
        only.to_string().into()
    } else {
        names(&evolving.objectives)
    };
    let frozen = evolving.frozen.iter().map(|&place| evolving.role().species.genes[place].name).collect();
    [(format!("{prefix}fitness"), fitness), (format!("{prefix}frozen"), frozen)]
}

fn names(objectives: &[Objective]) -> Value {
    objectives.iter().map(Objective::to_string).collect()
}

fn table(object: Value) -> Table {
    if let Value::Object(map) = object { map } else { Map::new() }
}
