//! Telling whether an experiment has changed since its run began.

use serde_json::{Map, Value, json};

use super::layout::StoredPolicy;
use super::scoring::{AGGREGATES, SELECTIONS};
use super::{End, Experiment};
use crate::error::{Error, Result};
use crate::policy::{Policy, Team};

/// The keys in which a run may differ from its parent, besides `[settings]`. None changes what an optimiser's state means.
const FREE_OF_PARENT: [&str; 18] = [
    "seed",
    "evolve.constants",
    "evolve.start",
    "evolve.parent",
    "evolve.against",
    "evolve.keep_alike",
    "evolve.across",
    "evolve.wide_sets",
    "evolve.training",
    "evolve.grow",
    "search.shortlist",
    "search.curve_episodes",
    "search.validation_episodes",
    "search.test_episodes",
    "search.replicates",
    "search.opponents",
    "search.hall_of_fame",
    "search.record_genomes",
];

impl Experiment {
    /// All that the generations depend on, by dotted key. A run's length is not part of it.
    pub(crate) fn fingerprint(&self) -> Map<String, Value> {
        let mut all = self.keys_of_search();
        for side in &self.sides {
            for policy in std::iter::once(&side.start).chain(side.against.iter().flat_map(Team::members)) {
                self.describe(policy, &format!("of {} {}", policy.role().side, policy.name()), &mut all);
            }
            let others = side.other_starts.iter().map(|policy| side.layout.store(policy));
            let numbers = Vec::from_iter(
                others.flat_map(|StoredPolicy { traits, weights, .. }| [traits, weights].concat()),
            );
            all.extend(
                side.other_starts
                    .first()
                    .map(|_| ("checksum of the other starts".to_owned(), checksum(&numbers).into())),
            );
        }
        all
    }

    /// All that a run must share with its parent, by dotted key.
    pub(crate) fn search_fingerprint(&self) -> Map<String, Value> {
        let mut all = self.keys_of_search();
        all.retain(|key, _| !key.starts_with("settings.") && !FREE_OF_PARENT.contains(&key.as_str()));
        // An algorithm that chooses its episodes hands them on with its state.
        if !self.algorithm.chooses_sizes {
            all.shift_remove("search.episodes");
        }
        self.sides
            .iter()
            .for_each(|side| self.describe(&side.start, &format!("of the {} start", side.side()), &mut all));
        all
    }

    /// Refuses to go on with a run that began with another fingerprint. A key that only one of the two has, such as
    /// a setting that the world has gained since, is no change.
    pub(crate) fn check_unchanged(&self, then: &Map<String, Value>) -> Result<()> {
        changes(then, &self.fingerprint()).map_or(Ok(()), |changes| {
            Err(Error::input(format!(
                "the experiment has changed since the run began: {changes}; change it back, or start a new run with \
                 `redqueen evolve` on this file"
            )))
        })
    }

    /// Refuses a parent with another [search](Self::search_fingerprint).
    pub(crate) fn check_same_search(&self, parents: &Map<String, Value>) -> Result<()> {
        changes(parents, &self.search_fingerprint()).map_or(Ok(()), |changes| {
            Err(Error::input(format!(
                "this parent's search is another one: {changes}; begin from the parent's own experiment.toml and change \
                 only its settings, opponents, seed and length, or else use `start` in place of `parent`"
            )))
        })
    }

    /// The keys of its file, without those that only say where it ends.
    fn keys_of_search(&self) -> Map<String, Value> {
        let mut all = self.dotted_keys();
        all.retain(|key, _| key != End::GENERATIONS && !End::RULES.contains(&key.as_str()));
        all
    }

    /// The keys of its file.
    pub(crate) fn dotted_keys(&self) -> Map<String, Value> {
        let mut all = Map::new();
        for (key, value) in json!(self.to_file()).as_object().into_iter().flatten() {
            if let Value::Object(section) = value {
                all.extend(section.iter().map(|(name, value)| (format!("{key}.{name}"), value.clone())));
            } else {
                all.insert(key.clone(), value.clone());
            }
        }
        all.retain(|_, value| !value.is_null());
        all
    }

    fn describe(&self, policy: &Policy, whose: &str, all: &mut Map<String, Value>) {
        if policy.is_mixture() {
            let (members, shares): (Vec<_>, Vec<_>) = policy.alternatives().unzip();
            all.insert(format!("shares {whose}"), shares.into());
            for (number, member) in (1..).zip(members) {
                self.describe(member, &format!("of member {number} {whose}"), all);
            }
        }
        let stored = self.layouts[policy.role().side as usize].store(policy);
        all.extend(policy.traits().map(|(gene, value)| (format!("{} {whose}", gene.name), value.into())));
        all.extend(policy.rules().map(|rules| (format!("rules checksum {whose}"), rules.checksum().into())));
        all.insert(format!("senses {whose}"), policy.senses().into());
        all.insert(
            format!("network checksum {whose}"),
            stored.network.map(|_| checksum(&stored.weights)).into(),
        );
    }
}

fn checksum<'a>(numbers: impl IntoIterator<Item = &'a f64>) -> u32 {
    crc32fast::hash(&Vec::from_iter(numbers.into_iter().flat_map(|number| number.to_le_bytes())))
}

/// The first few keys that both have, with different values. `None` if there are none.
fn changes(then: &Map<String, Value>, now: &Map<String, Value>) -> Option<String> {
    const MOST_SHOWN: usize = 5;
    // An experiment leaves these keys out at their defaults.
    let [then, now] = [then, now].map(|keys| {
        let mut keys = keys.clone();
        keys.entry("evolve.selection").or_insert(SELECTIONS[0].into());
        keys.entry("evolve.aggregate").or_insert(AGGREGATES[0].into());
        let controller = keys.get("evolve.controller").cloned().unwrap_or_default();
        keys.entry("evolve.predator_controller").or_insert(controller);
        keys.entry("evolve.training").or_insert("not given".into());
        keys.entry("evolve.bounds").or_insert(json!({}));
        keys
    });
    let change = |(key, then): (&String, &Value)| {
        now.get(key).filter(|now| *now != then).map(|now| format!("`{key}` was {then} and is now {now}"))
    };
    let changes: Vec<String> = then.iter().filter_map(change).take(MOST_SHOWN).collect();
    (!changes.is_empty()).then(|| changes.join(", "))
}
