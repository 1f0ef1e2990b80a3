//! `redqueen evolve`

use std::path::{Path, PathBuf};

use clap::Args;

use super::init::refuse_unwritten;
use crate::cli::destination::RUNS;
use crate::cli::flags::{RunFlags, seed};
use crate::cli::invocation::Invocation;
use crate::cli::output::tell;
use crate::cli::output_guard::Guard;
use crate::error::{At, Result};
use crate::run::experiment::{Experiment, Override};
use crate::run::job::ancestry;
use crate::run::job::forecast::Forecast;
use crate::run::job::replicates::Job;
use crate::run::store::folder::unused_path;
use crate::run::store::ownership::check_unused;
use crate::run::store::paths::CHECKPOINT;
use crate::world::Registry;

/// Evolve one side of a world, or both, and test the champion against the paper's policies
#[derive(Args)]
#[command(after_help = "Examples:
  redqueen evolve savanna-prey.toml
  redqueen evolve savanna-night.toml --for 8h --out runs/night")]
pub struct EvolveArgs {
    /// The experiment file
    #[arg(value_name = "EXPERIMENT.toml")]
    experiment: PathBuf,
    /// The run's folder, which must not hold a run [default: runs/EXPERIMENT, then runs/EXPERIMENT-2, ...]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// The seed [default: the experiment's]
    #[arg(long, value_name = "N", value_parser = seed)]
    seed: Option<u64>,
    /// Change a setting of the world, or any other field by a dotted key; may be repeated
    #[arg(long, value_name = "KEY=VALUE")]
    set: Vec<String>,
    /// Make this many independent runs in the one folder [default: the experiment's]
    #[arg(long, value_name = "N")]
    replicates: Option<String>,
    /// Check the experiment and estimate its time, and write nothing
    #[arg(long)]
    dry_run: bool,
    #[command(flatten)]
    flags: RunFlags,
}

impl EvolveArgs {
    pub fn run(self, registry: &Registry) -> Result<()> {
        refuse_unwritten(&self.experiment, registry)?;
        let (limits, mut changes) = (self.flags.limits(), Vec::new());
        for change in &self.set {
            changes.push(Override { assignment: change.clone(), flag: format!("--set {change}") });
        }
        for (flag, key, value) in [
            ("--seed", "seed", self.seed.map(|seed| seed.to_string())),
            ("--generations", "search.generations", limits.generations.map(|count| count.to_string())),
            ("--replicates", "search.replicates", self.replicates),
        ] {
            changes.extend(
                value.map(|value| Override { assignment: format!("{key}={value}"), flag: flag.into() }),
            );
        }
        let mut experiment = Experiment::read_with(&self.experiment, &changes, registry)?;
        ancestry::resolve(&mut experiment)?;
        experiment.warnings().iter().for_each(|warning| tell(&format!("warning: {warning}")));
        let evaluator = self.flags.threads.evaluator()?;
        if let Some(folder) = &self.out {
            check_unused(folder)?;
            // So nothing in the folder is replaced. What is left to ask is whether it lies among another run's data.
            Guard::default().add(&[folder.join(CHECKPOINT)]).at("--out")?;
        }
        if self.dry_run {
            let forecast = Forecast::measure(&experiment, limits, &evaluator)?;
            evaluator.progress().end();
            return self.flags.output.print(&forecast);
        }
        let name = self.experiment.file_stem().unwrap_or_default().to_string_lossy();
        let folder = self.out.map_or_else(|| unused_path(Path::new(RUNS), &name), Ok)?;
        let job = Job::create(experiment, &folder, registry)?;
        let ranks =
            if evaluator.ranks() > 1 { format!("ranks: {}, ", evaluator.ranks()) } else { String::new() };
        let (threads, simd) = (evaluator.threads(), evaluator.instruction_set());
        tell(&format!("Evolving in {} ({ranks}threads: {threads}, SIMD: {simd})", folder.display()));
        Invocation { folder: &folder, flags: &self.flags, evaluator: &evaluator, registry }.play(job)
    }
}
