//! `redqueen resume`

use std::path::PathBuf;

use clap::Args;

use super::guard::Guard;
use super::invocation::Invocation;
use super::options::{Length, Threads};
use super::output::{Output, tell};
use crate::error::Result;
use crate::run::job::replicates::Job;
use crate::run::store::ownership::view_paths;
use crate::world::Registry;

/// Go on with a run that was stopped, or extend a finished one
#[derive(Args)]
#[command(
    allow_negative_numbers = true,
    after_help = "Examples:
  redqueen resume runs/night
  redqueen resume runs/night --generations 200"
)]
pub struct Resume {
    /// The run's folder
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    #[command(flatten)]
    length: Length,
    #[command(flatten)]
    threads: Threads,
    #[command(flatten)]
    output: Output,
}

impl Resume {
    pub fn run(self, registry: &Registry) -> Result<()> {
        let evaluator = self.threads.evaluator()?;
        Guard::default().add(&view_paths(&self.folder))?;
        let job = Job::open(&self.folder, registry)?;
        tell(&format!("Resuming {} {}", self.folder.display(), job.position()));
        let (folder, limits) = (&self.folder, self.length.limits());
        Invocation { folder, limits, evaluator: &evaluator, output: &self.output, registry }.play(job)
    }
}
