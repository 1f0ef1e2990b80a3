//! Reading some generations' winners back from `best.jsonl`.

use std::path::Path;

use serde_json::Value;

use crate::error::Result;
use crate::files::limited_read::{self, damaged};
use crate::files::lines;
use crate::policy::Policy;
use crate::run::experiment::evolving_side::EvolvingSide;
use crate::run::store::paths::BEST_GENOMES;

/// One generation's winner of each side that evolves.
pub struct Winners {
    pub generation: u64,
    pub policies: Vec<Policy>,
}

/// The winners of a [sample](lines::sample) of the generations. There are none before a generation has finished.
pub fn sample(folder: &Path, sides: &[EvolvingSide], earlier: u64) -> Result<Vec<Winners>> {
    let path = folder.join(BEST_GENOMES);
    let parse = |bytes: &Vec<u8>| {
        let line: Value = serde_json::from_slice(bytes)
            .map_err(|cause| damaged(&path, format!("a line is damaged ({cause})")))?;
        let generation = line["generation"].as_u64().unwrap_or(0);
        let winner = |(line, evolving): (&Value, &EvolvingSide)| {
            let policy =
                evolving.role().policy_from_json(&line["policy"]).ok()?.with_traits_like(&evolving.ancestor);
            (evolving.stages.are_several() || policy.weights().len() == evolving.ancestor.weights().len())
                .then_some(policy)
        };
        let policies = [&line, &line["predator"]].into_iter().zip(sides).map(winner).collect::<Option<_>>();
        let mismatch =
            || damaged(&path, format!("generation {generation}'s genome does not fit the experiment"));
        Ok(Winners { generation, policies: policies.ok_or_else(mismatch)? })
    };
    let lines = limited_read::open(&path).and_then(|file| lines::sample(file, earlier));
    lines.map_err(|cause| damaged(&path, cause))?.iter().map(parse).collect()
}
