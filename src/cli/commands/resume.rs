//! `redqueen resume`

use std::path::PathBuf;

use clap::Args;

use crate::cli::flags::RunFlags;
use crate::cli::invocation::Invocation;
use crate::cli::output::tell;
use crate::error::{At, Result};
use crate::input::{choose, split_assignment};
use crate::report::output::Guard;
use crate::run::experiment::{Override, StopRules};
use crate::run::job::grid::GridJob;
use crate::run::job::replicates::Job;
use crate::run::store::grid::GridFile;
use crate::run::store::ownership::drawn_paths;
use crate::run::store::paths::REPORT;
use crate::world::Registry;

/// Go on with a run or a grid that was stopped, or extend a finished one
#[derive(Args)]
#[command(after_help = "Examples:
  redqueen resume runs/night
  redqueen resume runs/night --generations 200
  redqueen resume runs/night --set search.max_episodes=500000")]
pub struct ResumeArgs {
    /// The run's folder
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// Change search.max_episodes, search.target or search.patience, or remove one with `none`; may be repeated
    #[arg(long, value_name = "KEY=VALUE")]
    set: Vec<String>,
    #[command(flatten)]
    flags: RunFlags,
}

impl ResumeArgs {
    pub fn run(self, registry: &Registry) -> Result<()> {
        let stop_rules = self.set.iter().map(|change| stop_rule(change)).collect::<Result<Vec<_>>>()?;
        let evaluator = self.flags.threads.evaluator()?;
        Guard::default().by_default(&drawn_paths(&self.folder))?.by_default(&[self.folder.join(REPORT)])?;
        let invocation =
            Invocation { folder: &self.folder, flags: &self.flags, evaluator: &evaluator, registry };
        if GridFile::is_in(&self.folder) {
            let grid = GridJob::open(&self.folder, &stop_rules, self.flags.limits().generations, registry)?;
            tell(&format!("Resuming the grid in {}", self.folder.display()));
            return invocation.play_grid(grid);
        }
        let job = Job::open(&self.folder, &stop_rules, registry)?;
        tell(&format!("Resuming {} {}", self.folder.display(), job.position()));
        invocation.play(job)
    }
}

fn stop_rule(change: &str) -> Result<Override> {
    let flag = format!("--set {change}");
    choose(
        split_assignment(change).at(&flag)?.0,
        StopRules::KEYS,
        "key",
        "among those that a run may change",
    )
    .at(&flag)?;
    Ok(Override { assignment: change.to_owned(), flag })
}
