//! What a run or a job tells whoever is listening. The listener finds the words.

use std::path::Path;

use super::evolution::Evolution;
use crate::error::Error;
use crate::eval::Goal;
use crate::run::experiment::Experiment;
use crate::run::experiment::evolving_side::EvolvingSide;
use crate::run::store::checkpoint::ResultsVersion;
use crate::run::store::logs::generations::StageName;
use crate::run::store::repair::Repair;
use crate::run::store::summary::StopRule;

pub type Tell<'a> = &'a dyn Fn(Event<'_>);

pub enum Event<'a> {
    /// A job begins. If its runs are `shared`, several of them play at a time.
    JobBegan {
        goal: Goal,
        is_shared: bool,
    },
    RunBegan {
        replicate: usize,
        replicates: usize,
    },
    RunEnded(Option<&'a Error>),
    /// A run has been read from its folder, and has played so many generations.
    Opened(u64),
    /// A lone run has made room for replicates, and is now in this folder.
    MovedAside(&'a Path),
    Repaired(Repair),
    NewResultsVersion {
        world: &'a str,
        old: u32,
        new: ResultsVersion,
    },
    /// The validation curve so far rests on the start's calibration.
    ApproximateCurve,
    /// A release with another search began the run, and this is the first generation after it.
    NewSearch(u64),
    Began(Task, Goal),
    NewStage {
        side: &'a EvolvingSide,
        from: StageName,
        after: u64,
    },
    /// So many of all the episodes of a side's generation lack its fitness.
    MissingScores {
        side: &'a EvolvingSide,
        generation: u64,
        missing: usize,
        all: usize,
    },
    /// A generation has finished.
    Played {
        experiment: &'a Experiment,
        sides: &'a [Evolution],
        generation: u64,
    },
    Stopped {
        rule: StopRule,
        generation: u64,
        planned: Option<u64>,
        has_played: bool,
    },
    AlreadyTested(u64),
    ShortTest {
        played: usize,
        wanted: usize,
        generation: u64,
    },
    /// The work that is never cut short took longer than the time that was given.
    Overran,
    ConstantDescriptor {
        name: &'a str,
        value: f64,
    },
}

#[derive(Clone, Copy)]
pub enum Task {
    Evolving,
    Choosing,
    Front,
    Archive,
    Ciao,
    League,
    Auditing,
    Testing,
}
