//! `redqueen explain`

use std::path::PathBuf;

use clap::Args;

use crate::cli::destination::Destination;
use crate::cli::figure_flags::FigureFlags;
use crate::cli::flags::StudyFlags;
use crate::cli::subject_flags::SubjectFlags;
use crate::error::{At, Result};
use crate::report::output::Guard;
use crate::report::render::presentation::Presentable;
use crate::study::explain::{Ablation, Whereabouts};
use crate::world::Registry;

const TABLE: &str = "explain.csv";
const PICTURE_STEMS: [&str; 3] = ["explain", "explain-responses", "explain-maps"];

/// Rank a policy's genes, observations and actions by the fitness lost without each, and map where it goes
#[derive(Args)]
#[command(after_help = "Examples:
  redqueen explain runs/night
  redqueen explain runs/night --against png,center --set ratio=2 --episodes 1000
  redqueen explain runs/arms-race --side predator
  redqueen explain evolved-staged --world reef --side predator
  redqueen explain mine.json --world savanna --side prey --metric meals")]
pub struct ExplainArgs {
    /// A policy file, a run folder for its champion, or a built-in champion
    #[arg(value_name = "POLICY")]
    policy: PathBuf,
    /// The preset whose values the genes go back to [default: the policy's base]
    #[arg(long, value_name = "PRESET")]
    base: Option<String>,
    #[command(flatten)]
    subject: SubjectFlags,
    /// The folder for explain.csv and the pictures, or the first picture itself [default: runs/explain-WORLD, then runs/explain-WORLD-2, ...]
    #[arg(long, value_name = "DIR|FILE.pdf")]
    out: Option<PathBuf>,
    #[command(flatten)]
    figures: FigureFlags,
    #[command(flatten)]
    flags: StudyFlags,
}

impl ExplainArgs {
    pub fn run(self, registry: &Registry) -> Result<()> {
        let mut ablation = self.ablation(registry)?;
        ablation.check()?;
        let evaluator = self.flags.threads.evaluator()?;

        let name = format!("explain-{}", ablation.lineup.spec().name);
        let guard = Guard::reading(&ablation.lineup);
        self.figures.label_policies(&mut ablation.lineup)?;
        Destination::new(self.out, &name, &[TABLE], &PICTURE_STEMS, Some(self.figures), guard).run(
            |outputs| {
                let played = ablation.run(&evaluator);
                evaluator.progress().end();
                let explanation = played?;
                self.flags.output.print_and_save(&explanation, || {
                    let [losses, responses, maps] = PICTURE_STEMS;
                    outputs.save_table(TABLE, explanation.tidy().into_csv())?;
                    outputs.save_figure(losses, explanation.draw())?;
                    explanation
                        .draw_responses()
                        .map_or(Ok(()), |figure| outputs.save_figure(responses, figure))?;
                    let whereabouts = ablation.whereabouts(&evaluator)?;
                    whereabouts
                        .as_ref()
                        .map(Whereabouts::draw)
                        .map_or(Ok(()), |figure| outputs.save_figure(maps, figure))
                })
            },
        )
    }

    fn ablation(&self, registry: &Registry) -> Result<Ablation> {
        let subject = self.subject.reader(registry).single(&self.policy, "`explain`")?;
        let (policy, role) = (&subject.policy, subject.policy.role());
        let base =
            self.base.as_ref().map_or_else(|| Ok(policy.base()), |name| role.preset(name)).at("--base")?;
        let (lineup, objective) =
            self.subject.lineup(&subject, vec![policy.clone().into(), base.into()], registry)?;
        let StudyFlags { episodes, seed, .. } = self.flags;
        Ok(Ablation { lineup, side: role.side, start: subject.start().cloned(), objective, episodes, seed })
    }
}
