//! `redqueen resume`

use std::path::PathBuf;
use std::time::Instant;

use clap::Args;

use crate::cli::flags::{RunFlags, overrides};
use crate::cli::invocation::Invocation;
use crate::cli::narration::Narrator;
use crate::error::{At, Result};
use crate::input::{choose, split_assignment};
use crate::report::output::Guard;
use crate::run::evolve::event::Event;
use crate::run::experiment::{End, Override};
use crate::run::job::{Job, Request};
use crate::run::store::ownership::drawn_paths;
use crate::run::store::paths::REPORT;
use crate::world::Registry;

/// Go on with a run or a grid that was stopped, or extend or enlarge a finished one
#[derive(Args)]
#[command(after_help = "Examples:
  redqueen resume runs/night
  redqueen resume runs/night --generations 200
  redqueen resume runs/night --set search.max_episodes=500000
  redqueen resume runs/wolves --replicates 10 --vary wolf_speed=0.7")]
pub struct ResumeArgs {
    /// The run's folder
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// Change search.max_episodes, search.target, search.predator_target or search.patience, or remove one with `none`; may be repeated
    #[arg(long, value_name = "KEY=VALUE")]
    set: Vec<String>,
    /// Give a grid more values of a key that it varies; may be repeated
    #[arg(long, value_name = "KEY=VALUES")]
    vary: Vec<String>,
    #[command(flatten)]
    flags: RunFlags,
}

impl ResumeArgs {
    pub fn run(self, registry: &Registry) -> Result<()> {
        let began = Instant::now();
        let mut changes = overrides("--set", &self.set);
        changes.iter().try_for_each(check_is_stop_rule)?;
        changes.extend(self.flags.overrides());
        let evaluator = self.flags.threads.evaluator()?;
        Guard::default().by_default(&drawn_paths(&self.folder))?.by_default(&[self.folder.join(REPORT)])?;
        let narrator = Narrator::new(evaluator.progress(), Some(&self.folder));
        let observer = |run: &str, event: Event<'_>| narrator.hear(run, event);
        let job = Job::open(&self.folder, registry, &observer)?;
        let request = Request { time: self.flags.duration, changes, varied: overrides("--vary", &self.vary) };
        job.change(request, &observer)?;
        Invocation { folder: &self.folder, flags: &self.flags, began, evaluator: &evaluator, registry }
            .play(job, &narrator)
    }
}

fn check_is_stop_rule(Override { assignment, flag }: &Override) -> Result<()> {
    let (key, _) = split_assignment(assignment).at(flag)?;
    choose(key, End::RULES, "key", "among those that a run may change").map(drop).at(flag)
}
