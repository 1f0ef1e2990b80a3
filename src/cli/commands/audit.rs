//! `redqueen audit`

use std::ops::RangeInclusive;
use std::path::PathBuf;

use clap::Args;

use crate::cli::destination::Destination;
use crate::cli::figure_flags::FigureFlags;
use crate::cli::flags::StudyFlags;
use crate::cli::lineup_flags::{find_teams, lineup_of};
use crate::cli::outputs::Outputs;
use crate::error::{At, Result};
use crate::grouping::unique_by;
use crate::input::Value;
use crate::policy::Side;
use crate::report::output::Guard;
use crate::report::render::presentation::Presentable;
use crate::study::SubjectReader;
use crate::study::audit::{Audit, AuditResult, Exploiters, opponents_of, shared_fitness};
use crate::world::Registry;

const TABLE: &str = "audit.csv";
const PICTURE_STEM: &str = "audit";
const MAX_EXPLOITERS: u64 = 100;
/// With fewer, the first generation alone would overrun them.
const EXPLOITER_EPISODES: RangeInclusive<u64> = 100..=1_000_000_000_000;

/// Ask whether a lead over the paper's best holds against every opponent, in other settings, and against exploiters
#[derive(Args)]
#[command(after_help = "Examples:
  redqueen audit runs/night
  redqueen audit runs/night --exploiters 3
  redqueen audit runs/league --side prey --against runs/other-league
  redqueen audit evolved evolved-staged --world reef --side predator")]
pub struct AuditArgs {
    /// Run folders for the champion of each replicate, policy files, or built-in names
    #[arg(value_name = "POLICY", required = true)]
    policies: Vec<PathBuf>,
    /// Opponents besides the presets, the built-in champions and the run's own: policy files, run folders or mixed teams
    #[arg(long, value_name = "X,Y")]
    against: Vec<String>,
    /// Also evolve so many opponents from scratch against each policy, and as many against the paper's best
    #[arg(long, value_name = "N", value_parser = exploiters, default_value_t = 0, hide_default_value = true)]
    exploiters: usize,
    /// Training episodes of each exploiter [default: 100000, or fewer where episodes are long]
    #[arg(long, value_name = "N", value_parser = exploiter_episodes, requires = "exploiters")]
    exploiter_episodes: Option<u64>,
    /// The fitness: a metric or an expression, after a minus if less is better [default: the run's, or the side's]
    #[arg(long, value_name = "METRIC", allow_hyphen_values = true)]
    metric: Option<String>,
    /// Change a setting from the run's or the world's default, or prey.GENE or predator.GENE in every policy of that
    /// side but the paper's best; may be repeated
    #[arg(long, value_name = "KEY=VALUE")]
    set: Vec<String>,
    /// The world, for a built-in name or a file that names none
    #[arg(long, value_name = "WORLD")]
    world: Option<String>,
    /// The side, for a built-in name, a file that names none, or a folder in which both evolved
    #[arg(long, value_name = "prey|predator", value_parser = Side::named)]
    side: Option<Side>,
    /// The folder for audit.csv, .svg, .png and any exploiters, or the picture itself [default: runs/audit-WORLD, then runs/audit-WORLD-2, ...]
    #[arg(long, value_name = "DIR|FILE.pdf")]
    out: Option<PathBuf>,
    #[command(flatten)]
    figures: FigureFlags,
    #[command(flatten)]
    flags: StudyFlags,
}

impl AuditArgs {
    pub fn run(self, registry: &Registry) -> Result<()> {
        let mut audit = self.audit(registry)?;
        audit.check()?;
        let guard = Guard::reading(&audit.lineup);
        self.figures.label_policies(&mut audit.lineup)?;
        let evaluator = self.flags.threads.evaluator()?;
        let save = |result: AuditResult, outputs: &Outputs| {
            self.flags.output.print_and_save(&result, || {
                outputs.save_table(TABLE, result.tidy().into_csv())?;
                outputs.save_figure(PICTURE_STEM, result.draw())
            })?;
            Ok(result.failed_cases())
        };
        let name = format!("audit-{}", audit.lineup.spec().name);
        Destination::new(self.out, &name, &[TABLE], &[PICTURE_STEM], Some(self.figures), guard).run_resumably(
            &audit.request()?,
            &evaluator,
            |partial| audit.run(&evaluator, partial),
            save,
        )
    }

    fn audit(&self, registry: &Registry) -> Result<Audit> {
        let reader = SubjectReader { world: self.world.as_deref(), side: self.side, registry };
        let mut subjects = Vec::new();
        for path in &self.policies {
            subjects.extend(reader.champions(path)?);
        }
        let subjects = unique_by(subjects, |one, other| one.policy.name() == other.policy.name());
        let (world, side) = (subjects[0].world, subjects[0].policy.role().side);
        let more = find_teams(world.spec().role(side.other()), &self.against).at("--against")?;
        let opponents = opponents_of(&subjects, more)?;
        let policies = subjects.iter().map(|subject| subject.policy.clone().into()).collect();
        let lineup = lineup_of(&subjects[0], policies, opponents, &self.set, registry)?;
        let objective = match &self.metric {
            Some(metric) => lineup.objective(Some(metric), side).at("--metric")?,
            None => shared_fitness(&subjects)?,
        };
        Ok(Audit {
            lineup,
            side,
            objective,
            episodes: self.flags.episodes,
            seed: self.flags.seed,
            exploiters: Exploiters { count: self.exploiters, episodes: self.exploiter_episodes },
            runs: subjects.into_iter().map(|subject| subject.experiment).collect(),
        })
    }
}

fn exploiters(text: &str) -> Result<usize> {
    Ok(Value::word(text).whole("exploiters", 0..=MAX_EXPLOITERS)? as usize)
}

fn exploiter_episodes(text: &str) -> Result<u64> {
    Value::word(text).whole("exploiter-episodes", EXPLOITER_EPISODES)
}
