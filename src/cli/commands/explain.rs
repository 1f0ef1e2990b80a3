//! `redqueen explain`

use std::path::PathBuf;

use clap::Args;

use crate::cli::destination::Destination;
use crate::cli::figure_flags::FigureFlags;
use crate::cli::flags::StudyFlags;
use crate::cli::lineup_flags::{find_teams, lineup_of};
use crate::error::{At, Result};
use crate::policy::Side;
use crate::report::output::Guard;
use crate::report::render::presentation::Presentable;
use crate::study::{Ablation, Subject, SubjectReader};
use crate::world::Registry;

const TABLE: &str = "explain.csv";
const PICTURE_STEM: &str = "explain";

/// Put each evolved gene back to the paper's value in turn, and rank the genes by the fitness lost
#[derive(Args)]
#[command(after_help = "Examples:
  redqueen explain runs/night
  redqueen explain runs/night --against png,center --set ratio=2 --episodes 1000
  redqueen explain runs/arms-race --side predator
  redqueen explain evolved --world reef --side predator
  redqueen explain mine.json --world savanna --side prey --metric meals")]
pub struct ExplainArgs {
    /// A policy file of the factors controller, a run folder for its champion, or a built-in champion
    #[arg(value_name = "POLICY")]
    policy: PathBuf,
    /// Opponents: presets, built-in champions, policy files or run folders [default: the run's, or the other side's first preset]
    #[arg(long, value_name = "X,Y")]
    against: Vec<String>,
    /// The preset whose values the genes go back to [default: the policy's base]
    #[arg(long, value_name = "PRESET")]
    base: Option<String>,
    /// The fitness: a metric or an expression, after a minus if less is better [default: the run's, or the side's]
    #[arg(long, value_name = "METRIC", allow_hyphen_values = true)]
    metric: Option<String>,
    /// Change a setting from the run's or the world's default, or prey.GENE or predator.GENE in every policy of that
    /// side; may be repeated
    #[arg(long, value_name = "KEY=VALUE")]
    set: Vec<String>,
    /// The world, for a built-in champion or a file that names none
    #[arg(long, value_name = "WORLD")]
    world: Option<String>,
    /// The side, for a built-in champion, a file that names none, or a folder in which both evolved
    #[arg(long, value_name = "prey|predator", value_parser = Side::named)]
    side: Option<Side>,
    /// The folder for explain.csv, .svg and .png, or the picture itself [default: runs/explain-WORLD, then runs/explain-WORLD-2, ...]
    #[arg(long, value_name = "DIR|FILE.pdf")]
    out: Option<PathBuf>,
    #[command(flatten)]
    figures: FigureFlags,
    #[command(flatten)]
    flags: StudyFlags,
}

impl ExplainArgs {
    pub fn run(self, registry: &Registry) -> Result<()> {
        let subject = SubjectReader { world: self.world.as_deref(), side: self.side, registry }
            .factors(&self.policy)?;
        let mut ablation = self.ablation(&subject, registry)?;
        ablation.check()?;
        let evaluator = self.flags.threads.evaluator()?;

        let name = format!("explain-{}", ablation.lineup.spec().name);
        let guard = Guard::reading(&ablation.lineup);
        self.figures.label_policies(&mut ablation.lineup)?;
        Destination::new(self.out, &name, &[TABLE], &[PICTURE_STEM], Some(self.figures), guard).run(
            |outputs| {
                let played = ablation.run(&evaluator);
                evaluator.progress().end();
                let explanation = played?;
                self.flags.output.print_and_save(&explanation, || {
                    outputs.save_table(TABLE, explanation.tidy().into_csv())?;
                    outputs.save_figure(PICTURE_STEM, explanation.draw())
                })
            },
        )
    }

    /// The subject's conditions, with the flags in their place.
    fn ablation(&self, subject: &Subject, registry: &Registry) -> Result<Ablation> {
        let Subject { policy, world, .. } = subject;
        let role = policy.role();
        let base =
            self.base.as_ref().map_or_else(|| Ok(policy.base()), |name| role.preset(name)).at("--base")?;
        let against = match &self.against[..] {
            [] => subject.against.clone(),
            named => find_teams(world.spec().role(role.side.other()), named).at("--against")?,
        };
        // The base gets a changed gene too, so that putting genes back cannot undo the change.
        let lineup =
            lineup_of(subject, vec![policy.clone().into(), base.into()], against, &self.set, registry)?;
        let objective = match &self.metric {
            Some(metric) => lineup.objective(Some(metric), role.side).at("--metric")?,
            None => subject.objective.clone(),
        };
        let StudyFlags { episodes, seed, .. } = self.flags;
        Ok(Ablation { lineup, side: role.side, objective, episodes, seed })
    }
}
