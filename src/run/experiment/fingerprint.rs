//! Telling whether an experiment has changed since its run began.

use serde_json::{Map, Value, json};

use super::Experiment;
use crate::error::{Error, Result};

impl Experiment {
    /// All that the generations depend on, by dotted key. A run's length is not part of it.
    pub(crate) fn fingerprint(&self) -> Map<String, Value> {
        let mut all = Map::new();
        for (key, value) in json!(self.to_file()).as_object().into_iter().flatten() {
            if let Value::Object(section) = value {
                all.extend(section.iter().map(|(name, value)| (format!("{key}.{name}"), value.clone())));
            } else {
                all.insert(key.clone(), value.clone());
            }
        }
        all.retain(|key, value| !value.is_null() && key != "search.generations");
        for policy in self.sides.iter().flat_map(|side| std::iter::once(&side.start).chain(&side.against)) {
            let whose = format!("of {} {}", policy.role().side, policy.name());
            let bytes: Vec<u8> = policy.genome().iter().flat_map(|part| part.to_le_bytes()).collect();
            let genes = policy.role().species.genes.iter().zip(policy.genes());
            all.extend(genes.map(|(gene, &value)| (format!("{} {whose}", gene.name), value.into())));
            all.insert(format!("senses {whose}"), policy.senses().into());
            let checksum = policy.network().map(|_| crc32fast::hash(&bytes));
            all.insert(format!("network checksum {whose}"), checksum.into());
        }
        all
    }

    /// Refuses to go on with a run that began with another fingerprint. A key that an older program did not
    /// record is no change.
    pub(crate) fn check_unchanged(&self, then: &Map<String, Value>) -> Result<()> {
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
}
