//! The end of a run: its champions, its artifacts and its summary.

mod archive;
mod brief_audit;
mod ciao;
mod final_test;
mod front;
mod league;
mod shared_test;

use std::collections::BTreeSet;
use std::time::Duration;

use ndarray::Axis;

use self::final_test::FinalTest;
use super::evolve::champion::{self, Champion};
use super::evolve::event::{Event, Task, Tell};
use super::evolve::evolution::Evolution;
use super::evolve::generation_loop::GenerationLoop;
use super::evolve::panel::Panel;
use super::evolve::scorer::Scorer;
use super::evolve::time_limit::Clock;
use super::experiment::evolving_side::Opponents;
use super::experiment::test_plan::TestPlan;
use super::store::league::LeagueResult;
use super::store::member_files::MemberFiles;
use super::store::paths::{FORMAT, LEAGUE, MIXTURES, PARENT, RACE, SUMMARY, TESTED, factors_champion_file};
use super::store::summary::{BriefAudit, StopRule, Summary, Timings, champion_name};
use crate::error::Result;
use crate::eval::{Evaluator, Goal};
use crate::policy::{Policy, PolicyFile, Team, champion_file};
use crate::search::Artifact;

/// A run that has played its generations.
pub struct FinalEvaluation<'a> {
    pub run: &'a GenerationLoop,
    pub stopped_by: StopRule,
    pub clock: &'a Clock,
    pub evaluator: &'a Evaluator,
    pub tell: Tell<'a>,
}

/// The best policies of one side.
struct Champions {
    whole: Champion,
    /// The best without a network, if the side is staged.
    factors: Option<Policy>,
    audit: BriefAudit,
    league: Option<LeagueResult>,
}

impl FinalEvaluation<'_> {
    /// Chooses and tests each side's champion, unless that has been done for this generation.
    pub fn conclude(&self) -> Result<Summary> {
        let GenerationLoop { experiment, folder, evolutions, .. } = self.run;
        let generation = self.run.generation();
        let began = self.clock.elapsed();
        let earlier = folder.read_json::<Summary>(SUMMARY).filter(|old| old.generations == generation);
        // A run that time ended has that many `generations` now, which must not pass for its rule when it is only tested again.
        let earlier_rule = earlier.as_ref().and_then(|old| old.stopped_by);
        let stopped_by = earlier_rule.filter(|_| !self.stopped_by.is_by_results()).unwrap_or(self.stopped_by);
        if let Some(stored) = earlier.filter(|stored| self.suffices(stored)) {
            (self.tell)(Event::AlreadyTested(generation));
            let is_new_rule = stopped_by.is_by_results() && earlier_rule != Some(stopped_by);
            let stopped_by = if is_new_rule { Some(stopped_by) } else { earlier_rule };
            let updated = |(test, side): (&Summary, &Evolution)| Summary {
                last_half: side.trend.last_half(),
                stopped_by,
                ..test.clone()
            };
            let sides = stored.sides().zip(evolutions).map(updated).collect();
            let summary = Summary::joined(sides).completed_from(experiment);
            if is_new_rule {
                folder.write_json(SUMMARY, &summary)?;
            }
            return Ok(summary);
        }
        let champions = self.choose_champions()?;
        let mut tested: BTreeSet<u64> = folder.read_json(TESTED).unwrap_or_default();
        tested.insert(generation);
        let test = |side| self.test(side, &champions, tested.len() as u64, stopped_by, began);
        let summaries = evolutions.iter().map(test).collect::<Result<_>>()?;

        folder.write_json(TESTED, &tested)?;
        let write =
            |name: String, policy: &Policy| folder.write_json(&name, &PolicyFile::from(&policy.as_played()));
        for (Evolution { evolving, .. }, Champions { whole, factors, .. }) in
            evolutions.iter().zip(&champions)
        {
            write(champion_file(evolving.label()), &whole.policy)?;
            factors.iter().try_for_each(|factors| write(factors_champion_file(evolving.label()), factors))?;
        }
        let summary =
            Summary { timings: self.timings(began), ..Summary::joined(summaries) }.completed_from(experiment);
        let played = summary.fewest_test_episodes();
        let wanted = experiment.budget().test_episodes;
        if played < wanted {
            (self.tell)(Event::ShortTest { played, wanted, generation });
        }
        if self.clock.is_late() {
            (self.tell)(Event::Overran);
        }
        folder.write_json(SUMMARY, &summary)?;
        Ok(summary)
    }

    /// On the way it writes what coevolution leaves, and audits the champions.
    fn choose_champions(&self) -> Result<Vec<Champions>> {
        let GenerationLoop { experiment, evolutions, folder, .. } = self.run;
        let all = Vec::from_iter(evolutions);
        let (mut wholes, mut factors) = (Vec::new(), Vec::new());
        for side in evolutions {
            let panels = side.panels_of_choice(experiment, &all);
            let whole = self.choose_champion(side, &panels)?;
            let trained = side.state.training_episodes;
            factors.push(champion::of_factors(self.scorer(side), side, &whole.policy, trained, &panels)?);
            wholes.push(whole);
        }
        let mut leagues = Vec::new();
        match evolutions[0].evolving.opponents {
            Opponents::Fixed | Opponents::Wide => {}
            Opponents::HallOfFame => {
                ciao::write(
                    [0, 1].map(|place| all[place].timeline()),
                    self.scorer(all[0]),
                    folder,
                    self.tell,
                )?;
            }
            Opponents::League => {
                (wholes, leagues) =
                    league::conclude(self.run, &wholes, self.evaluator, self.tell)?.into_iter().unzip();
            }
        }
        let mut leagues = leagues.into_iter();
        let audited = |(side, (whole, factors)): (&Evolution, (Champion, Option<Policy>))| {
            let audit = brief_audit::run(self.scorer(side), &whole.policy, &side.state, self.tell)?;
            let factors = factors.map(|policy| policy.named("champion-factors"));
            Ok(Champions { whole, factors, audit, league: leagues.next() })
        };
        evolutions.iter().zip(wholes.into_iter().zip(factors)).map(audited).collect()
    }

    /// On the way it writes the side's front or archive, if it has one.
    fn choose_champion(&self, side: &Evolution, panels: &[Panel<'_>]) -> Result<Champion> {
        let GenerationLoop { experiment, folder, .. } = self.run;
        let scorer = self.scorer(side);
        match side.optimiser.artifact() {
            Some(Artifact::Front { members, runners_up }) => {
                let genomes = ndarray::concatenate![Axis(0), members, runners_up];
                return front::write(&genomes, side, scorer, folder, self.tell);
            }
            Some(Artifact::Archive { edges, elites }) => {
                archive::write(&elites, edges[0].len() - 1, scorer, folder, self.tell)?
            }
            None => {}
        }
        let trained = side.state.training_episodes;
        let episodes = experiment.choice_episodes(&side.evolving, trained);
        (self.tell)(Event::Began(Task::Choosing, Goal::Episodes(episodes)));
        champion::choose(scorer, side, trained, panels)
    }

    fn scorer<'a>(&'a self, side: &'a Evolution) -> Scorer<'a> {
        Scorer::new(&self.run.experiment, &side.evolving, self.evaluator)
    }

    /// Whether a `stored` result of this generation is whole, and as good as any that this invocation could make.
    fn suffices(&self, stored: &Summary) -> bool {
        let GenerationLoop { experiment, folder, evolutions, .. } = self.run;
        let has_champions = |side: &Evolution| {
            let label = side.evolving.label();
            let factors = side.earlier_factors().map(|_| factors_champion_file(label));
            factors.into_iter().chain([champion_file(label)]).all(|name| folder.file(&name).exists())
        };
        // A hurried invocation could only replace a short test with another.
        (stored.fewest_test_episodes() == experiment.budget().test_episodes
            || self.clock.deadline().is_some())
            && stored.sides().count() == evolutions.len()
            && evolutions.iter().all(has_champions)
            && (stored.league.is_none()
                || [LEAGUE, RACE].iter().chain(&MIXTURES).all(|name| folder.file(name).exists()))
            && [MemberFiles::FRONT, MemberFiles::ARCHIVE, MemberFiles::POOL]
                .iter()
                .all(|files| files.are_whole(folder))
    }

    fn test(
        &self,
        side: &Evolution,
        champions: &[Champions],
        tests: u64,
        stopped_by: StopRule,
        began: Duration,
    ) -> Result<Summary> {
        let Evolution { evolving, state, trend, .. } = side;
        let Champions { whole: champion, factors, audit, league } = &champions[evolving.place];
        let experiment = &self.run.experiment;
        let scorer = self.scorer(side);
        let episodes = experiment.test_episodes(evolving);
        (self.tell)(Event::Began(Task::Testing, Goal::Episodes(episodes)));
        // The sides that are still to be tested share the time that is left. Of a side's time, some is kept for the shared team.
        let sides_left = experiment.sides.len() - evolving.place;
        let share =
            (1.0 - experiment.shared_test_episodes(evolving) as f64 / episodes as f64) / sides_left as f64;
        let now = (self.evaluator.now)();
        let deadline =
            self.clock.deadline().map(|end| now + end.saturating_duration_since(now).mul_f64(share));
        // Until a network evolves, the champion of the factors is the champion itself, and needs no row.
        let factors =
            factors.as_ref().filter(|factors| !evolving.awaits_network() || **factors != champion.policy);
        let other_champion = evolving.label().map(|side| {
            let other = &champions[1 - evolving.place].whole.policy;
            Team::from(other.clone().named(champion_name(side.other())))
        });
        let plan = TestPlan::new(experiment, evolving, &champion.policy, factors, other_champion);
        let FinalTest { test, test_episodes, worst_lead } =
            final_test::run(scorer, &plan, state.generation, deadline)?;
        let individuals = evolving.scoring.individuals();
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
            shared_team: shared_test::run(scorer, &champion.policy, &test, state.generation, test_episodes)?,
            test,
            timings: self.timings(began),
            predator: None,
            seed_text: experiment.seed.to_string(),
            conditions: experiment.conditions(),
            stopped_by: Some(stopped_by),
            last_half: trend.last_half(),
            stages: trend.stages().to_vec(),
            parent: experiment.parent.as_ref().and_then(|_| self.run.folder.read_json(PARENT)),
            new_search_from: state.new_search_from.filter(|&from| from <= state.generation),
            definition: evolving.fitness().definition(),
            champion_settings: champion.policy.as_played().shown_settings(),
            worst_lead,
            wide_cases: Some(evolving.wide_cases.len()).filter(|&count| count > 0),
            audit: Some(audit.clone()),
            league: league.clone(),
            relatedness: individuals.map(|selection| selection.relatedness),
            relatedness_played: individuals.and_then(|selection| {
                selection
                    .raised_relatedness(side.sizes(experiment).population, experiment.agents(evolving).max()?)
            }),
            champion_by_lead: false,
            lacks_rivals: false,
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
