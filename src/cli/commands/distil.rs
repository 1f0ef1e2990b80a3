//! `redqueen distil`

use std::path::PathBuf;

use clap::Args;

use crate::cli::destination::Destination;
use crate::cli::figure_flags::FigureFlags;
use crate::cli::flags::StudyFlags;
use crate::cli::subject_flags::SubjectFlags;
use crate::error::Result;
use crate::input::Value;
use crate::policy::median::replicate_name;
use crate::policy::{PolicyFile, champion_file};
use crate::report::output::Guard;
use crate::report::render::presentation::Presentable;
use crate::study::Subject;
use crate::study::distil::{Distillation, MAX_TERMS, SEARCH_EPISODES};
use crate::world::Registry;

const TABLE: &str = "distil.csv";
const EQUATIONS: &str = "distil.tex";
const PICTURE_STEM: &str = "distil";
const MOST_SEARCH_EPISODES: u64 = 10_000_000;

/// Replace a policy's network by a few terms that you can read, and tune those on the real fitness
#[derive(Args)]
#[command(after_help = "Examples:
  redqueen distil runs/night --terms 12 --out runs/night-rules
  redqueen distil runs/arms-race --side predator
  redqueen distil evolved-staged --world swarm --side prey --format latex")]
pub struct DistilArgs {
    /// A policy file, a run folder for the champion of each replicate, or a built-in champion
    #[arg(value_name = "POLICY")]
    policy: PathBuf,
    /// The most terms, not counting each action's offset [default: the fewest that do nearly as well as more]
    #[arg(long, value_name = "N", value_parser = terms)]
    terms: Option<usize>,
    /// Episodes for the search of each policy's rules [default: about a minute's worth for one core]
    #[arg(long, value_name = "N", value_parser = search_episodes)]
    search_episodes: Option<usize>,
    #[command(flatten)]
    subject: SubjectFlags,
    /// The folder for champion.json, distil.csv, .tex, .svg and .png, or the picture itself [default: runs/distil-WORLD, then runs/distil-WORLD-2, ...]
    #[arg(long, value_name = "DIR|FILE.pdf")]
    out: Option<PathBuf>,
    #[command(flatten)]
    figures: FigureFlags,
    #[command(flatten)]
    flags: StudyFlags,
}

impl DistilArgs {
    pub fn run(self, registry: &Registry) -> Result<()> {
        let mut distillation = self.distillation(registry)?;
        distillation.check()?;
        let evaluator = self.flags.threads.evaluator()?;

        let name = format!("distil-{}", distillation.lineup.spec().name);
        let guard = Guard::reading(&distillation.lineup);
        self.figures.label_policies(&mut distillation.lineup)?;
        let replicates = (1..=distillation.factors.len()).filter(|_| distillation.factors.len() > 1);
        let of_replicates = replicates.map(|number| format!("champion-{}.json", replicate_name(number)));
        let policy_files = Vec::from_iter([champion_file(None)].into_iter().chain(of_replicates));
        let files = Vec::from_iter(policy_files.iter().map(String::as_str).chain([TABLE, EQUATIONS]));
        Destination::new(self.out, &name, &files, &[PICTURE_STEM], Some(self.figures), guard).run(|outputs| {
            let played = distillation.run(&evaluator);
            evaluator.progress().end();
            let distilled = played?;
            self.flags.output.print_and_save(&distilled, || {
                for (file, one) in
                    policy_files.iter().zip([&distilled.typical].into_iter().chain(&distilled.replicates))
                {
                    outputs.save_table(file, PolicyFile::text(&one.rules))?;
                }
                outputs.save_table(TABLE, distilled.tidy().into_csv())?;
                outputs.save_table(EQUATIONS, distilled.typical.equations().to_latex())?;
                outputs.save_figure(PICTURE_STEM, distilled.draw())
            })
        })
    }

    fn distillation(&self, registry: &Registry) -> Result<Distillation> {
        let subjects = self.subject.reader(registry).champions(&self.policy)?;
        let teachers = subjects.iter().map(|subject| subject.policy.clone().into()).collect();
        let (lineup, objective) = self.subject.lineup(&subjects[0], teachers, registry)?;
        Ok(Distillation {
            lineup,
            side: subjects[0].policy.role().side,
            factors: subjects.iter().map(Subject::factors).collect::<Result<_>>()?,
            objective,
            terms: self.terms,
            search_episodes: self.search_episodes,
            episodes: self.flags.episodes,
            seed: self.flags.seed,
        })
    }
}

fn terms(text: &str) -> Result<usize> {
    Ok(Value::word(text).whole("terms", 1..=MAX_TERMS as u64)? as usize)
}

fn search_episodes(text: &str) -> Result<usize> {
    Ok(Value::word(text).whole("search-episodes", SEARCH_EPISODES[0] as u64..=MOST_SEARCH_EPISODES)? as usize)
}
