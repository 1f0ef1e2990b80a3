//! The end of a run: its champions, its artifacts and its summary.

mod archive;
mod ciao;
mod final_test;
mod front;
mod shared_test;

use std::collections::BTreeSet;
use std::time::Duration;

use ndarray::Axis;

use self::final_test::FinalTest;
use super::evolve::champion::{self, Champion};
use super::evolve::evolution::Evolution;
use super::evolve::generation_loop::GenerationLoop;
use super::evolve::scorer::Scorer;
use super::evolve::time_limit::Clock;
use super::experiment::test_plan::TestPlan;
use super::store::member_files::MemberFiles;
use super::store::paths::{FACTORS_CHAMPION, PARENT, SUMMARY, TESTED};
use super::store::summary::{FORMAT, StopRule, Summary, Timings};
use crate::error::Result;
use crate::eval::{Evaluator, Goal};
use crate::policy::{Policy, PolicyFile, Team};
use crate::search::Artifact;

/// A run that has played its generations.
pub struct FinalEvaluation<'a> {
    pub run: &'a GenerationLoop,
    pub stopped_by: StopRule,
    pub clock: &'a Clock,
    pub evaluator: &'a Evaluator,
}

impl FinalEvaluation<'_> {
    /// Chooses and tests each side's champion, unless that has been done for this generation.
    pub fn conclude(&self) -> Result<Summary> {
        let (GenerationLoop { experiment, folder, .. }, progress) = (self.run, self.evaluator.progress());
        let (generation, began) = (self.run.generation(), self.clock.elapsed());
        if let Some(mut summary) = self.stored_result() {
            // An older summary lacks it.
            summary.last_half = self.run.evolutions[0].trend.last_half();
            if let Some((predators, evolution)) = summary.predator.as_mut().zip(self.run.evolutions.get(1)) {
                predators.last_half = evolution.trend.last_half();
            }
            progress.note(&format!(
                "generation {generation} has been tested already, so this is the stored result"
            ));
            return Ok(summary.completed_from(experiment));
        }
        let champions = self.choose_champions()?;
        let mut tested: BTreeSet<u64> = folder.read_json(TESTED).unwrap_or_default();
        tested.insert(generation);
        let test = |(side, champion)| self.test(side, champion, tested.len() as u64, began);
        let mut summaries = champions.iter().enumerate().map(test).collect::<Result<Vec<_>>>()?;

        folder.write_json(TESTED, &tested)?;
        for (evolving, champion) in experiment.sides.iter().zip(&champions) {
            folder.write_json(
                &experiment.champion_file(evolving),
                &PolicyFile::from(&champion.policy.as_played()),
            )?;
        }
        if let Some(factors) = self.factors_champion(&champions[0]) {
            folder.write_json(FACTORS_CHAMPION, &PolicyFile::from(&factors.as_played()))?;
        }
        let mut summary = summaries.remove(0);
        summary.predator = summaries.pop().map(Box::new);
        summary.timings = self.timings(began);
        let (played, wanted) = (summary.fewest_test_episodes(), experiment.budget().test_episodes);
        if played < wanted {
            progress.note_on_time(&format!(
                "there was time for {played} of the {wanted} test episodes; `redqueen resume` with --generations \
                 {generation} plays them all"
            ));
        }
        if self.clock.is_late() {
            progress.note_on_time(
                "--for was too short: the first generation and the choice of a champion are always played in full",
            );
        }
        let summary = summary.completed_from(experiment);
        folder.write_json(SUMMARY, &summary)?;
        Ok(summary)
    }

    /// The best policy without a network, if the run is staged and has had one. Until a network evolves, that is
    /// the `champion` itself.
    fn factors_champion(&self, champion: &Champion) -> Option<Policy> {
        let evolution = &self.run.evolutions[0];
        let is_own = evolution.evolving.is_staged() && champion.policy.network().is_none();
        evolution.factors_champion().or(is_own.then(|| champion.policy.clone()))
    }

    /// Each side's champion. On the way it writes the run's CIAO matrix, front or archive, if it has one.
    fn choose_champions(&self) -> Result<Vec<Champion>> {
        let GenerationLoop { experiment, evolutions, folder, .. } = self.run;
        let choose = |side: usize, hall: &[Team]| {
            let Evolution { evolving, state, .. } = &evolutions[side];
            let episodes = experiment.choice_episodes(evolving, state.training_episodes);
            self.evaluator.progress().begin("choosing a champion", Goal::Episodes(episodes));
            champion::choose(experiment, &evolutions[side], state.training_episodes, self.evaluator, hall)
        };
        if experiment.is_coevolution() {
            let timelines = [0, 1].map(|side| evolutions[side].state.hall.timeline(&experiment.sides[side]));
            ciao::write(&timelines, self.scorer(0), folder)?;
            let winners = |side: usize| {
                Vec::from_iter(timelines[side][1..].iter().map(|(_, winner)| winner.clone().into()))
            };
            return Ok(vec![choose(0, &winners(1))?, choose(1, &winners(0))?]);
        }
        Ok(vec![match evolutions[0].optimiser.artifact() {
            Some(Artifact::Front { members, runners_up }) => {
                let survivors = ndarray::concatenate![Axis(0), members, runners_up];
                front::write(&survivors, &evolutions[0], self.scorer(0), folder)?
            }
            Some(Artifact::Archive { edges, elites }) => {
                archive::write(&elites, edges[0].len() - 1, self.scorer(0), folder)?;
                choose(0, &[])?
            }
            None => choose(0, &[])?,
        }])
    }

    /// A run that time ended has that many `generations` in its experiment, which must not pass for its rule when it
    /// is only tested again.
    fn stopped_by(&self) -> StopRule {
        let earlier = self
            .run
            .folder
            .read_json::<Summary>(SUMMARY)
            .filter(|old| old.generations == self.run.generation());
        earlier.and_then(|old| old.stopped_by).unwrap_or(self.stopped_by)
    }

    fn scorer(&self, side: usize) -> Scorer<'_> {
        Scorer::new(&self.run.experiment, &self.run.evolutions[side].evolving, self.evaluator)
    }

    fn stored_result(&self) -> Option<Summary> {
        let GenerationLoop { experiment, folder, .. } = self.run;
        let summary: Summary = folder.read_json(SUMMARY)?;
        let is_full = summary.fewest_test_episodes() == experiment.budget().test_episodes;
        // A hurried invocation could only replace a short test with another.
        let suffices = is_full || self.clock.deadline().is_some();
        let has_champion = |evolving| folder.file(&experiment.champion_file(evolving)).exists();
        let has_files = experiment.sides.iter().all(has_champion)
            && (self.run.evolutions[0].factors_champion().is_none()
                || folder.file(FACTORS_CHAMPION).exists())
            && [MemberFiles::FRONT, MemberFiles::ARCHIVE].iter().all(|files| files.are_whole(folder));
        (summary.generations == self.run.generation() && suffices && has_files).then_some(summary)
    }

    fn test(&self, side: usize, champion: &Champion, tests: u64, began: Duration) -> Result<Summary> {
        let (scorer, evolution @ Evolution { state, trend, .. }) =
            (self.scorer(side), &self.run.evolutions[side]);
        let Scorer { experiment, evolving, evaluator, .. } = scorer;
        let episodes = experiment.test_episodes(evolving);
        evaluator.progress().begin("testing the champion", Goal::Episodes(episodes));
        // The sides that are still to be tested share the time that is left.
        let (now, sides) = ((self.evaluator.now)(), (experiment.sides.len() - side) as u32);
        // Of a side's time, some is kept for the shared team.
        let share =
            (1.0 - experiment.shared_test_episodes(evolving) as f64 / episodes as f64) / f64::from(sides);
        let deadline = self
            .clock
            .deadline()
            .map(|deadline| now + deadline.saturating_duration_since(now).mul_f64(share));
        let factors = evolution.factors_champion();
        let plan = TestPlan::new(experiment, evolving, &champion.policy, factors.as_ref());
        let FinalTest { test, test_episodes, worst_lead } =
            final_test::run(scorer, &plan, state.generation, deadline)?;
        let shared_team = shared_test::run(scorer, &champion.policy, &test, state.generation, test_episodes)?;
        Ok(Summary {
            format: FORMAT,
            version: env!("CARGO_PKG_VERSION").to_owned(),
            world: evolving.role().world.to_owned(),
            results_versions: self.run.versions.clone(),
            seed: experiment.seed,
            side: evolving.side(),
            fitness: evolving.fitness().to_string(),
            generations: state.generation,
            training_episodes: state.training_episodes,
            curve_episodes: state.curve_episodes,
            champion_generation: champion.generation,
            tests,
            test_episodes,
            test,
            timings: self.timings(began),
            predator: None,
            seed_text: experiment.seed.to_string(),
            conditions: experiment.conditions(),
            stopped_by: Some(self.stopped_by()),
            last_half: trend.last_half(),
            stages: trend.stages().to_vec(),
            parent: experiment.parent.as_ref().and_then(|_| self.run.folder.read_json(PARENT)),
            shared_team,
            definition: evolving.fitness().definition(),
            champion_settings: champion.policy.as_played().shown_settings(),
            worst_lead,
            relatedness: evolving.individuals.map(|selection| selection.relatedness),
            relatedness_played: evolving.individuals.and_then(|selection| {
                selection.raised_relatedness(experiment.budget().population, experiment.most_agents(evolving))
            }),
            champion_is_typical: evolving.individuals.is_some(),
            needs_staging: false,
        })
    }

    fn timings(&self, began: Duration) -> Timings {
        Timings {
            seconds: self.clock.saved().seconds,
            final_seconds: (self.clock.elapsed() - began).as_secs_f64(),
            threads: self.evaluator.threads(),
            instruction_set: self.evaluator.instruction_set().to_owned(),
        }
    }
}
