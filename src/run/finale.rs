//! The end of a run: its champion and its summary.

use std::collections::BTreeSet;
use std::time::Instant;

use super::arena::Arena;
use super::checkpoint::Era;
use super::clock::Clock;
use super::evolution::Evolution;
use super::folder::{Folder, SUMMARY, TESTED};
use super::summary::{FORMAT, Timings};
use super::{Summary, final_test};
use crate::error::Result;
use crate::eval::Goal;
use crate::files;
use crate::policy::{CHAMPION, PolicyFile};

/// Chooses and tests a champion, unless that has been done for this generation.
pub fn conclude(
    arena: Arena<'_>,
    evolution: &Evolution,
    eras: &[Era],
    folder: &Folder,
    clock: &Clock,
) -> Result<Summary> {
    let Arena { experiment, evaluator } = arena;
    let (lineage, progress) = (&evolution.lineage, evaluator.progress());
    let (generation, wanted) = (lineage.generation, experiment.budget().test_episodes);
    // A hurried sitting could only replace a short test with another.
    let suffices = |summary: &Summary| summary.test_episodes == wanted || clock.deadline().is_some();
    let stands = |summary: &Summary| summary.generations == generation && suffices(summary);
    let earlier = folder.read_json::<Summary>(SUMMARY).filter(stands);
    if let Some(summary) = earlier.filter(|_| folder.file(CHAMPION).exists()) {
        progress
            .note(&format!("generation {generation} has been tested already, so this is the stored result"));
        return Ok(summary);
    }

    let began = Instant::now();
    progress.begin("choosing a champion", Goal::Episodes(experiment.selection_episodes()));
    let champion = evolution.champion(arena)?;
    progress.begin("testing the champion", Goal::Episodes(experiment.test_episodes()));
    let (test, test_episodes) = final_test::run(arena, &champion.policy, generation, clock.deadline())?;
    if test_episodes < wanted {
        progress.note(&format!(
            "there was time for {test_episodes} of the {wanted} test episodes; `redqueen resume` with \
             --generations {generation} plays them all"
        ));
    }
    let mut tested: BTreeSet<u64> = folder.read_json(TESTED).unwrap_or_default();
    tested.insert(generation);
    files::write_json(&folder.file(TESTED), &tested)?;
    let summary = Summary {
        format: FORMAT,
        version: env!("CARGO_PKG_VERSION").to_owned(),
        world: experiment.role().world.to_owned(),
        results_versions: eras.to_vec(),
        seed: experiment.seed,
        side: experiment.side(),
        fitness: experiment.objective.to_string(),
        generations: generation,
        training_episodes: lineage.training_episodes,
        curve_episodes: lineage.curve_episodes,
        champion_generation: champion.generation,
        tests: tested.len() as u64,
        test_episodes,
        test,
        timings: Timings {
            seconds: clock.reading().seconds,
            final_seconds: began.elapsed().as_secs_f64(),
            threads: evaluator.threads(),
            instruction_set: evaluator.instruction_set().to_owned(),
        },
    };
    files::write_json(&folder.file(CHAMPION), &PolicyFile::from(&champion.policy))?;
    files::write_json(&folder.file(SUMMARY), &summary)?;
    Ok(summary)
}
