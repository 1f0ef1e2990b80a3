//! `redqueen evolve`

use std::path::{Path, PathBuf};

use clap::Args;

use super::init::refuse_unwritten;
use crate::cli::destination::RUNS;
use crate::cli::flags::{RunFlags, seed};
use crate::cli::invocation::Invocation;
use crate::cli::output::tell;
use crate::error::{At, Result};
use crate::eval::Evaluator;
use crate::grouping::unique_by;
use crate::report::output::Guard;
use crate::report::render::presentation::Presentable;
use crate::run::experiment::Override;
use crate::run::experiment::grid::Plan;
use crate::run::job::ancestry;
use crate::run::job::forecast::{Forecast, PROBE};
use crate::run::job::grid::{GridForecast, GridJob};
use crate::run::job::lookup::replicate_notes;
use crate::run::job::replicates::Job;
use crate::run::store::folder::unused_path;
use crate::run::store::ownership::{check_unused, check_unused_for_grid};
use crate::run::store::paths::CHECKPOINT;
use crate::world::Registry;

/// Evolve one side of a world, or both, and test the champion against the paper's policies
#[derive(Args)]
#[command(after_help = "Examples:
  redqueen evolve savanna-prey.toml
  redqueen evolve savanna-night.toml --for 8h --out runs/night
  redqueen evolve pack-prey.toml --vary search.algorithm=ga,cmaes --vary wolf_speed=0.4..0.6:0.1 --replicates 3 --for 8h")]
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
    /// Make a grid, with a cell for each of these values of a key, as a list (ga,cmaes) or a range (0.4..0.6:0.1); may be repeated
    #[arg(long, value_name = "KEY=VALUES")]
    vary: Vec<String>,
    /// Make this many independent runs in the one folder, or in each cell [default: the experiment's]
    #[arg(long, value_name = "N")]
    replicates: Option<String>,
    /// Check the experiment or every cell, and estimate the time, and write nothing
    #[arg(long)]
    dry_run: bool,
    #[command(flatten)]
    flags: RunFlags,
}

impl EvolveArgs {
    pub fn run(self, registry: &Registry) -> Result<()> {
        refuse_unwritten(&self.experiment, registry)?;
        let mut plan =
            Plan::read(&self.experiment, &self.overrides(), &flags("--vary", &self.vary), registry)?;
        let (warnings, check): (_, fn(&Path) -> Result<()>) = match &mut plan {
            Plan::One(experiment) => {
                (ancestry::resolve(experiment).map(|()| experiment.warnings())?, check_unused)
            }
            Plan::Grid(grid) => {
                grid.resolve()?;
                (
                    unique_by(
                        grid.cells.iter().flat_map(|(_, experiment)| experiment.warnings()),
                        PartialEq::eq,
                    ),
                    check_unused_for_grid,
                )
            }
        };
        warnings.iter().for_each(|warning| tell(&format!("warning: {warning}")));
        replicate_notes(plan.experiments()).iter().for_each(|note| tell(&format!("note: {note}")));
        let (limits, evaluator) = (self.flags.limits(), self.flags.threads.evaluator()?);
        if let Some(folder) = &self.out {
            check(folder)?;
            // So nothing in the folder is replaced. What is left to ask is whether it lies among another run's data.
            Guard::default().by_default(&[folder.join(CHECKPOINT)]).at("--out")?;
        }
        if self.dry_run {
            return match plan {
                Plan::One(experiment) => {
                    self.show(&Forecast::measure(&experiment, limits, PROBE, &evaluator)?, &evaluator)
                }
                Plan::Grid(grid) => self.show(&GridForecast::measure(grid, limits, &evaluator)?, &evaluator),
            };
        }
        let name = self.experiment.file_stem().unwrap_or_default().to_string_lossy();
        let folder = self.out.map_or_else(|| unused_path(Path::new(RUNS), &name), Ok)?;
        let announce = || {
            let ranks =
                if evaluator.ranks() > 1 { format!("ranks: {}, ", evaluator.ranks()) } else { String::new() };
            let (threads, simd) = (evaluator.threads(), evaluator.instruction_set());
            tell(&format!("Evolving in {} ({ranks}threads: {threads}, SIMD: {simd})", folder.display()));
        };
        let invocation = Invocation { folder: &folder, flags: &self.flags, evaluator: &evaluator, registry };
        match plan {
            Plan::One(experiment) => {
                invocation.play(Job::create(*experiment, &folder, registry).inspect(|_| announce())?)
            }
            Plan::Grid(grid) => invocation.play_grid(
                GridJob::create(grid, &folder, limits, &evaluator, registry).inspect(|_| announce())?,
            ),
        }
    }

    fn overrides(&self) -> Vec<Override> {
        let own = [
            ("--seed", "seed", self.seed.map(|seed| seed.to_string())),
            (
                "--generations",
                "search.generations",
                self.flags.limits().generations.map(|count| count.to_string()),
            ),
            ("--replicates", "search.replicates", self.replicates.clone()),
        ];
        let own = own.into_iter().filter_map(|(flag, key, value)| {
            Some(Override { assignment: format!("{key}={}", value?), flag: flag.into() })
        });
        flags("--set", &self.set).into_iter().chain(own).collect()
    }

    fn show(&self, forecast: &impl Presentable, evaluator: &Evaluator) -> Result<()> {
        evaluator.progress().end();
        self.flags.output.print(forecast)
    }
}

fn flags(name: &str, assignments: &[String]) -> Vec<Override> {
    assignments
        .iter()
        .map(|assignment| Override { assignment: assignment.clone(), flag: format!("{name} {assignment}") })
        .collect()
}
