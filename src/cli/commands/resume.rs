//! `redqueen resume`

use std::path::PathBuf;

use clap::Args;

use crate::cli::flags::RunFlags;
use crate::cli::invocation::Invocation;
use crate::cli::output::tell;
use crate::cli::output_guard::Guard;
use crate::error::Result;
use crate::run::job::replicates::Job;
use crate::run::store::ownership::view_paths;
use crate::world::Registry;

/// Go on with a run that was stopped, or extend a finished one
#[derive(Args)]
#[command(after_help = "Examples:
  redqueen resume runs/night
  redqueen resume runs/night --generations 200")]
pub struct ResumeArgs {
    /// The run's folder
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    #[command(flatten)]
    flags: RunFlags,
}

impl ResumeArgs {
    pub fn run(self, registry: &Registry) -> Result<()> {
        let evaluator = self.flags.threads.evaluator()?;
        Guard::default().add(&view_paths(&self.folder))?;
        let job = Job::open(&self.folder, registry)?;
        tell(&format!("Resuming {} {}", self.folder.display(), job.position()));
        Invocation { folder: &self.folder, flags: &self.flags, evaluator: &evaluator, registry }.play(job)
    }
}
