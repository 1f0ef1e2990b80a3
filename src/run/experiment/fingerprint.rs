//! Telling whether an experiment has changed since its run began.

use serde_json::{Map, Value, json};

use super::evolving_side::Aggregate;
use super::{Experiment, SELECTIONS, StopRules};
use crate::error::{Error, Result};
use crate::policy::{Policy, Team};

/// The keys in which a run may differ from its parent, besides `[settings]`. None changes what an optimiser's state means.
const FREE_OF_PARENT: [&str; 16] = [
    "seed",
    "evolve.constants",
    "evolve.start",
    "evolve.parent",
    "evolve.against",
    "evolve.keep_alike",
    "evolve.across",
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
        let mut all = self.dotted_keys();
        for policy in self
            .sides
            .iter()
            .flat_map(|side| std::iter::once(&side.start).chain(side.against.iter().flat_map(Team::members)))
        {
            describe(policy, &format!("of {} {}", policy.role().side, policy.name()), &mut all);
        }
        if let others @ [_, ..] = &self.sides[0].other_starts[..] {
            let numbers = Vec::from_iter(
                others.iter().flat_map(|policy| [policy.trait_values(), policy.weights().to_vec()].concat()),
            );
            all.insert("checksum of the other starts".to_owned(), checksum(&numbers).into());
        }
        all
    }

    /// All that a run must share with its parent, by dotted key.
    pub(crate) fn search_fingerprint(&self) -> Map<String, Value> {
        let mut all = self.dotted_keys();
        all.retain(|key, _| !key.starts_with("settings.") && !FREE_OF_PARENT.contains(&key.as_str()));
        // An algorithm that chooses its episodes hands them on with its state.
        if !self.algorithm.chooses_sizes {
            all.shift_remove("search.episodes");
        }
        self.sides
            .iter()
            .for_each(|side| describe(&side.start, &format!("of the {} start", side.side()), &mut all));
        all
    }

    /// Refuses to go on with a run that began with another fingerprint. A key that an older program did not
    /// record is no change.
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
    fn dotted_keys(&self) -> Map<String, Value> {
        let mut all = Map::new();
        for (key, value) in json!(self.to_file()).as_object().into_iter().flatten() {
            if let Value::Object(section) = value {
                all.extend(section.iter().map(|(name, value)| (format!("{key}.{name}"), value.clone())));
            } else {
                all.insert(key.clone(), value.clone());
            }
        }
        all.retain(|key, value| {
            !value.is_null() && key != "search.generations" && !StopRules::KEYS.contains(&key.as_str())
        });
        all
    }
}

fn describe(policy: &Policy, whose: &str, all: &mut Map<String, Value>) {
    all.extend(policy.traits().map(|(gene, value)| (format!("{} {whose}", gene.name), value.into())));
    all.insert(format!("senses {whose}"), policy.senses().into());
    all.insert(
        format!("network checksum {whose}"),
        policy.network().map(|_| checksum(policy.weights())).into(),
    );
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
        keys.entry("evolve.aggregate").or_insert(Aggregate::NAMES[0].into());
        keys.entry("evolve.bounds").or_insert(json!({}));
        keys
    });
    let change = |(key, then): (&String, &Value)| {
        now.get(key).filter(|now| *now != then).map(|now| format!("`{key}` was {then} and is now {now}"))
    };
    let changes: Vec<String> = then.iter().filter_map(change).take(MOST_SHOWN).collect();
    (!changes.is_empty()).then(|| changes.join(", "))
}
