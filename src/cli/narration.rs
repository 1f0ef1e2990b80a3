//! The words for what a job tells while it plays, and for what a new one should be told first.

use std::collections::HashSet;
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, PoisonError};

use super::output::tell;
use crate::eval::Progress;
use crate::grouping::unique_by;
use crate::policy::{Side, Team};
use crate::run::evolve::event::{Event, Task};
use crate::run::evolve::evolution::Evolution;
use crate::run::experiment::Experiment;
use crate::run::experiment::evolving_side::{EvolvingSide, Opponents};
use crate::run::store::logs::generations::StageName;
use crate::run::store::paths::{BEST_GENOMES, GENERATIONS, PREVIOUS_CHECKPOINT};
use crate::run::store::repair::Repair;
use crate::run::store::summary::StopRule;
use crate::world::Key;

const APPROXIMATE_CURVE: &str = "the version that began this run scored its validation curve approximately, so \
    its part of the curve may be too high; new generations, the champion and its test are scored exactly";
const OVERRAN: &str =
    "--for was too short: the first generation and the choice of a champion are always played in full";

pub struct Narrator<'a> {
    progress: &'a dyn Progress,
    /// The folder that is being resumed, until that has been said.
    resumed: Mutex<Option<&'a Path>>,
    /// Whether several runs play at a time. Progress is then the job's, and a note names its run.
    is_shared: AtomicBool,
    /// What has been said once of a run and a side, and need not be said again.
    said: Mutex<HashSet<(String, &'static str, usize)>>,
}

impl<'a> Narrator<'a> {
    pub fn new(progress: &'a dyn Progress, resumed: Option<&'a Path>) -> Self {
        Self {
            progress,
            resumed: Mutex::new(resumed),
            is_shared: AtomicBool::new(false),
            said: Mutex::default(),
        }
    }

    /// `run` is the path of the event's run within the job's folder.
    pub fn hear(&self, run: &str, event: Event<'_>) {
        let is_shared = self.is_shared.load(Ordering::Relaxed);
        let note = match event {
            Event::JobBegan { goal, is_shared } => {
                self.is_shared.store(is_shared, Ordering::Relaxed);
                if is_shared {
                    self.progress.begin("playing the runs", goal);
                }
                None
            }
            Event::Opened(generation) => return self.say_resuming(run.is_empty().then_some(generation)),
            Event::MovedAside(folder) => return tell(&moved_aside(folder)),
            Event::RunEnded(failure) => {
                if let Some(error) = failure.filter(|_| !run.is_empty()) {
                    self.progress.note(&format!("{run} failed, and the others go on: {error}"));
                }
                if is_shared {
                    self.progress.run_ended();
                }
                None
            }
            Event::Repaired(repair) => Some(repaired(repair)),
            Event::NewResultsVersion { world, old, new } => Some(format!(
                "this run has used results version {old} of {world}; version {} applies from \
                 generation {}",
                new.version, new.from_generation
            )),
            Event::ApproximateCurve => Some(APPROXIMATE_CURVE.to_owned()),
            Event::NewSearch(generation) => Some(format!(
                "an earlier version began this run, with another search; today's search applies from generation {generation}"
            )),
            Event::NewStage { side, from, after } => Some(new_stage(side, from, after)),
            Event::MissingScores { side, generation, missing, all } => {
                self.is_first(run, "missing", side).then(|| missing_scores(side, generation, missing, all))
            }
            Event::ConstantDescriptor { name, value } => Some(format!(
                "`{name}` is {value} for every policy, so it does not tell them apart; choose \
                 another in `descriptors`, or settings in which it varies"
            )),
            Event::Played { experiment, sides, generation } => {
                if let Some(side) = sides.first().filter(|_| !is_shared) {
                    self.progress.generation(generation, experiment.end.generations, score(side));
                }
                None
            }
            // The job says once, at its end, what time has cut short.
            _ if is_shared => None,
            Event::RunBegan { replicate, replicates } => {
                (replicates > 1).then(|| format!("replicate {replicate} of {replicates}"))
            }
            Event::Began(task, goal) => return self.progress.begin(task_name(task), goal),
            Event::Stopped { rule, generation, planned, has_played } => {
                stopped(rule, generation, planned, has_played)
            }
            Event::AlreadyTested(generation) => {
                Some(format!("generation {generation} has been tested already, so this is the stored result"))
            }
            Event::ShortTest { played, wanted, generation } => Some(format!(
                "there was time for {played} of the {wanted} test episodes; `redqueen resume` \
                 with --generations {generation} plays them all"
            )),
            Event::Overran => Some(OVERRAN.to_owned()),
        };
        let named = if is_shared { format!("{run}: ") } else { String::new() };
        note.inspect(|note| self.progress.note(&(named + note)));
    }

    /// Only a lone run has one `generation` to name.
    fn say_resuming(&self, generation: Option<u64>) {
        if let Some(folder) = self.resumed.lock().unwrap_or_else(PoisonError::into_inner).take() {
            let after = generation.map(|generation| format!(" after generation {generation}"));
            tell(&format!("Resuming {}{}", folder.display(), after.unwrap_or_default()));
        }
    }

    fn is_first(&self, run: &str, what: &'static str, side: &EvolvingSide) -> bool {
        self.said.lock().unwrap_or_else(PoisonError::into_inner).insert((run.to_owned(), what, side.place))
    }
}

fn task_name(task: Task) -> &'static str {
    match task {
        Task::Evolving => "evolving",
        Task::Choosing => "choosing a champion",
        Task::Front => "scoring the front",
        Task::Archive => "scoring the archive",
        Task::Ciao => "playing the generations against each other",
        Task::League => "playing the league's members against each other",
        Task::Auditing => "auditing the champion",
        Task::Testing => "testing the champion",
    }
}

/// The figure that says most of how far a side has come, with its name.
fn score(Evolution { evolving, trend, .. }: &Evolution) -> (&'static str, Option<f64>) {
    (evolving.scoring.individuals().map_or("validation", |_| "lead"), trend.level())
}

fn moved_aside(folder: &Path) -> String {
    format!(
        "note: the run that was here is now in {}. It is not one of the replicates, since each of \
         those has a seed of its own",
        folder.display()
    )
}

fn new_stage(side: &EvolvingSide, from: StageName, after: u64) -> String {
    let whose = side.label().map_or("", |side| if side == Side::Prey { "prey's " } else { "predators' " });
    let next = StageName::of(&side.ancestor);
    format!("the {whose}stage `{from}` has ended after generation {after}, and `{next}` begins")
}

fn repaired(repair: Repair) -> String {
    match repair {
        Repair::PreviousCheckpoint(fault) => {
            format!("{fault}, so the run goes on from {PREVIOUS_CHECKPOINT}")
        }
        Repair::Rewritten(kept) => {
            let kept = kept.map(|kept| format!(", and what was there is now {kept}")).unwrap_or_default();
            format!("{GENERATIONS} had changed, so it is written again from {BEST_GENOMES}{kept}")
        }
        Repair::SetAside { table, kept } => format!(
            "{table} was not as the checkpoint left it, so it is now {kept}, and a new one begins here"
        ),
    }
}

/// It is no error, since a later genome may bring about what the metric measures.
fn missing_scores(side: &EvolvingSide, generation: u64, missing: usize, all: usize) -> String {
    let metric = side.fitness().metric.name;
    if missing == all {
        return format!(
            "no episode of generation {generation} had `{metric}`, so there is nothing to select on; if these settings rule it \
             out, stop, and change them or `fitness`"
        );
    }
    format!(
        "`{metric}` is missing in {missing} of the {all} episodes of generation {generation}. A fitness counts only the episodes \
         that have it, so a policy can score well by avoiding most of them; if that is not what you want, stop, and choose a \
         `fitness` that every episode has"
    )
}

fn stopped(rule: StopRule, generation: u64, planned: Option<u64>, has_played: bool) -> Option<String> {
    const BY_RULE: &str = "a stop rule has ended this run; to go on, change it, as in `redqueen resume DIR \
        --set search.max_episodes=N`, or give it the value `none`";
    match (rule, planned) {
        (StopRule::Time, Some(planned)) => Some(format!(
            "time ran out after generation {generation} of {planned}; `redqueen resume` goes on"
        )),
        _ if has_played => None,
        (StopRule::Generations, _) => None,
        (StopRule::Time, None) => Some("there is no time for another generation and a test".to_owned()),
        _ => Some(BY_RULE.to_owned()),
    }
}

/// What new runs of these experiments should be told before they begin.
pub fn preamble(experiments: &[&Experiment]) -> Vec<String> {
    let mut lines = Vec::new();
    for side in experiments.iter().flat_map(|experiment| &experiment.sides) {
        if !side.left_out.is_empty() && side.opponents == Opponents::Fixed {
            let names = Vec::from_iter(side.left_out.iter().map(Team::name)).join(", ");
            lines.push(format!(
                "note: these opponents play exactly like an earlier one in these settings, and so \
                 are left out: {names}"
            ));
        }
        let is_counted = |name| side.columns().iter().any(|column| column.reads(Key::Setting(name)));
        for name in side.free_settings().map(|(_, setting)| setting.name).filter(|name| !is_counted(name)) {
            lines.push(format!(
                "warning: `{name}` evolves, and the fitness does not name it. Unless the world itself punishes it, it has no cost, and \
                 will go to a bound or drift. To give it one, write something like `fitness = \"{} - 0.1 * {name}\"`",
                side.fitness().text()
            ));
        }
        let sources = side.named_policies().filter_map(|policy| policy.source());
        lines.extend(
            sources.filter_map(|source| {
                Some(format!("note: `{}` is {}", source.name, source.replicate.as_ref()?))
            }),
        );
    }
    unique_by(lines, PartialEq::eq)
}
