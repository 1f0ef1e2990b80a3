//! The best policy of each side of a run: its champion, or until there is one its latest winner.

use std::path::PathBuf;

use crate::error::Result;
use crate::policy::Policy;
use crate::run::experiment::Experiment;
use crate::run::experiment::evolving_side::EvolvingSide;
use crate::run::job::lookup::name_of;
use crate::run::job::record::RunRecord;
use crate::run::store::logs::best_genomes;
use crate::run::store::summary::Summary;

/// About how many generations' genes are kept of a folder. Replicates share them.
const TRAIL_GENERATIONS: u64 = 400;
const LEAST_TRAIL_GENERATIONS: u64 = 100;

/// The best policies of one run.
pub struct RunBest {
    pub folder: PathBuf,
    /// The folder's own name.
    pub name: String,
    pub generations: u64,
    /// There is one for each of the experiment's sides.
    pub sides: Vec<BestPolicy>,
}

pub struct BestPolicy {
    pub policy: Policy,
    pub generation: u64,
    pub test: Option<Summary>,
    /// Some generations and their winners' traits, from the first to the last. Only the last, if no gene evolves.
    pub trail: Vec<(u64, Vec<f64>)>,
}

impl RunBest {
    /// For one of so many `runs`, with its champions if all of them are tested. `None` before its first generation.
    pub fn of(
        run: &RunRecord,
        runs: usize,
        is_tested: bool,
        experiment: &Experiment,
    ) -> Result<Option<Self>> {
        let has_genes = experiment.sides.iter().any(EvolvingSide::evolves_genes);
        let earlier =
            if has_genes { (TRAIL_GENERATIONS / runs as u64).max(LEAST_TRAIL_GENERATIONS) } else { 0 };
        let winners = best_genomes::sample(&run.folder, &experiment.sides, earlier)?;
        let Some(last) = winners.last() else { return Ok(None) };
        let best = |evolving: &EvolvingSide| {
            let place = evolving.place;
            let test =
                run.summary.as_ref().filter(|_| is_tested).and_then(|summary| summary.sides().nth(place));
            let champion = test.and(run.sides.get(place)).and_then(|side| side.champion.as_ref());
            let (policy, name) =
                champion.map_or((&last.policies[place], "latest best"), |champion| (champion, "champion"));
            BestPolicy {
                policy: policy.as_played().with_traits_like(&evolving.ancestor).named(name),
                generation: test.map_or(last.generation, |test| test.champion_generation),
                test: test.cloned(),
                trail: winners
                    .iter()
                    .map(|won| (won.generation, won.policies[place].as_played().trait_values()))
                    .collect(),
            }
        };
        let sides = experiment.sides.iter().map(best).collect();
        Ok(Some(Self {
            name: name_of(&run.folder),
            folder: run.folder.clone(),
            generations: last.generation,
            sides,
        }))
    }
}
