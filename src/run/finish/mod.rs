//! The end of a run: its champions, its artifacts and its summary.

mod artifacts;
mod champion;
mod final_test;

use std::collections::BTreeSet;
use std::time::Instant;

use super::evolve::generation::Evolution;
use super::evolve::scorer::Scorer;
use super::evolve::time_limit::Clock;
use super::experiment::Experiment;
use super::store::checkpoint::ResultsVersion;
use super::store::folder::Folder;
use super::store::paths::{SUMMARY, TESTED};
use super::store::summary::{FORMAT, Summary, Timings};
use crate::error::Result;
use crate::eval::{Evaluator, Goal};
use crate::policy::{Policy, PolicyFile};

/// A run that has played its generations.
pub struct FinalEvaluation<'a> {
    pub experiment: &'a Experiment,
    /// One for each side.
    pub evolutions: &'a [Evolution],
    pub versions: &'a [ResultsVersion],
    pub folder: &'a Folder,
    pub clock: &'a Clock,
    pub evaluator: &'a Evaluator,
}

impl FinalEvaluation<'_> {
    /// Chooses and tests each side's champion, unless that has been done for this generation.
    pub fn conclude(&self) -> Result<Summary> {
        let Self { experiment, folder, evaluator, .. } = *self;
        let (generation, began) = (self.evolutions[0].lineage.generation, Instant::now());
        if let Some(summary) = self.stored_result() {
            evaluator.progress().note(&format!(
                "generation {generation} has been tested already, so this is the stored result"
            ));
            return Ok(summary.completed_from(experiment));
        }
        let timeline =
            |evolving: usize| self.evolutions[evolving].lineage.hall.timeline(&experiment.sides[evolving]);
        let timelines = experiment.is_coevolution().then(|| [timeline(0), timeline(1)]);
        if let Some([prey, predators]) = &timelines {
            artifacts::write_ciao([prey, predators], self.scorer(0), folder)?;
        }
        if let Some(artifact) = self.evolutions[0].optimiser.artifact() {
            artifacts::write(artifact, self.scorer(0), folder)?;
        }
        let mut tested: BTreeSet<u64> = folder.read_json(TESTED).unwrap_or_default();
        tested.insert(generation);
        let mut results = Vec::new();
        for evolving in 0..experiment.sides.len() {
            let hall =
                timelines.iter().flat_map(|both| &both[1 - evolving][1..]).map(|(_, policy)| policy.clone());
            results.push(self.test_champion(
                evolving,
                &hall.collect::<Vec<_>>(),
                tested.len() as u64,
                began,
            )?);
        }

        folder.write_json(TESTED, &tested)?;
        for (evolving, (champion, _)) in experiment.sides.iter().zip(&results) {
            folder.write_json(&experiment.champion_file(evolving), &PolicyFile::from(champion))?;
        }
        let mut summary = results.remove(0).1;
        summary.predator = results.pop().map(|(_, predators)| Box::new(predators));
        summary.timings = self.timings(began);
        let (played, wanted) = (summary.fewest_test_episodes(), experiment.budget().test_episodes);
        if played < wanted {
            evaluator.progress().note(&format!(
                "there was time for {played} of the {wanted} test episodes; `redqueen resume` with --generations \
                 {generation} plays them all"
            ));
        }
        folder.write_json(SUMMARY, &summary)?;
        Ok(summary)
    }

    fn scorer(&self, evolving: usize) -> Scorer<'_> {
        Scorer {
            experiment: self.experiment,
            evolving: &self.experiment.sides[evolving],
            evaluator: self.evaluator,
        }
    }

    fn stored_result(&self) -> Option<Summary> {
        let (experiment, summary) = (self.experiment, self.folder.read_json::<Summary>(SUMMARY)?);
        // A hurried invocation could only replace a short test with another.
        let suffices = summary.fewest_test_episodes() == experiment.budget().test_episodes
            || self.clock.deadline().is_some();
        let has_champions = experiment
            .sides
            .iter()
            .all(|evolving| self.folder.file(&experiment.champion_file(evolving)).exists());
        (summary.generations == self.evolutions[0].lineage.generation && suffices && has_champions)
            .then_some(summary)
    }

    fn test_champion(
        &self,
        number: usize,
        hall: &[Policy],
        tests: u64,
        began: Instant,
    ) -> Result<(Policy, Summary)> {
        let (scorer, evolution, progress) =
            (self.scorer(number), &self.evolutions[number], self.evaluator.progress());
        let (Scorer { experiment, evolving, .. }, lineage) = (scorer, &evolution.lineage);
        progress.begin("choosing a champion", Goal::Episodes(experiment.selection_episodes(evolving)));
        let champion = champion::choose(scorer, &evolution.lineage.shortlist, hall)?;
        progress.begin("testing the champion", Goal::Episodes(experiment.test_episodes(evolving)));
        // The sides that are still to be tested share the time that is left.
        let (now, sides) = (Instant::now(), (experiment.sides.len() - number) as u32);
        let deadline =
            self.clock.deadline().map(|deadline| now + deadline.saturating_duration_since(now) / sides);
        let (test, test_episodes) = final_test::run(scorer, &champion.policy, lineage.generation, deadline)?;
        let summary = Summary {
            format: FORMAT,
            version: env!("CARGO_PKG_VERSION").to_owned(),
            world: evolving.role().world.to_owned(),
            results_versions: self.versions.to_vec(),
            seed: experiment.seed,
            side: evolving.side(),
            fitness: evolving.fitness().to_string(),
            generations: lineage.generation,
            training_episodes: lineage.training_episodes,
            curve_episodes: lineage.curve_episodes,
            champion_generation: champion.generation,
            tests,
            test_episodes,
            test,
            timings: self.timings(began),
            predator: None,
            seed_text: experiment.seed.to_string(),
            conditions: experiment.conditions(),
        };
        Ok((champion.policy, summary))
    }

    fn timings(&self, began: Instant) -> Timings {
        Timings {
            seconds: self.clock.reading().seconds,
            final_seconds: began.elapsed().as_secs_f64(),
            threads: self.evaluator.threads(),
            instruction_set: self.evaluator.instruction_set().to_owned(),
        }
    }
}
