//! `redqueen sweep`

use std::path::{Path, PathBuf};
use std::sync::atomic::Ordering;

use clap::Args;

use super::contest::Contest;
use super::destination::{Destination, conclude, file_names};
use super::guard::Guard;
use super::options::{Threads, episodes, seed};
use super::output::{Output, wrote};
use crate::error::{At, Error, Result};
use crate::eval::Evaluator;
use crate::files;
use crate::study::{self, Comparison, Lineup, SweepResult, Variation};
use crate::world::{Registry, Spec};

const TABLE: &str = "sweep.csv";

/// Vary a setting or a gene, and draw curves for one key or heat maps for two
#[derive(Args)]
#[command(
    allow_negative_numbers = true,
    after_help = "Examples:
  redqueen sweep --world savanna --prey intention,unaware --predator chaser --vary ratio=1..10
  redqueen sweep --world savanna --prey intention --predator chaser --vary speed_fraction=0.1..2:0.1
  redqueen sweep --world savanna --prey intention --predator chaser --vary prey.food=0,1,3 --vary ratio=1,2,4"
)]
pub struct Sweep {
    #[command(flatten)]
    contest: Contest,
    /// A setting, prey.GENE or predator.GENE, over a list (1,2,4) or a range with both ends (1..10, 0.1..2:0.1);
    /// may be given twice
    #[arg(long, value_name = "KEY=VALUES", num_args = 1.., required = true)]
    vary: Vec<String>,
    /// Episodes for each pair at each point
    #[arg(long, value_name = "N", value_parser = episodes, default_value_t = Comparison::DEFAULT_EPISODES)]
    episodes: usize,
    /// The seed; every point plays the episodes that `compare` would
    #[arg(long, value_name = "N", value_parser = seed, default_value_t = 1)]
    seed: u64,
    /// The metric to draw [default: that of the prey's fitness, or the predators' if only their genes vary]
    #[arg(long, value_name = "METRIC", allow_hyphen_values = true)]
    metric: Option<String>,
    /// The folder for sweep.csv and the pictures [default: runs/sweep-WORLD, then runs/sweep-WORLD-2, ...]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    #[command(flatten)]
    threads: Threads,
    #[command(flatten)]
    output: Output,
}

impl Sweep {
    pub fn run(self, registry: &Registry) -> Result<()> {
        let lineup = self.contest.lineup(usize::MAX, registry)?;
        let variation = |text: &String| variation(text, &lineup).at(format_args!("--vary {text}"));
        let variations: Vec<_> = self.vary.iter().map(variation).collect::<Result<_>>()?;
        let varied: Vec<_> = variations.iter().map(|variation| variation.key).collect();
        self.contest.note_other_settings(&lineup, &varied, registry);
        let sweep = study::Sweep {
            settings: lineup.settings,
            prey: lineup.prey,
            predators: lineup.predators,
            genes: lineup.genes,
            variations,
            episodes: self.episodes,
            seed: self.seed,
            metric: self.metric,
        };
        sweep.check()?;
        let evaluator = self.threads.evaluator()?;

        let spec = sweep.settings.world().spec();
        let stems = sweep.picture_stems();
        let destination = Destination {
            out: self.out,
            default_name: format!("sweep-{}", spec.name),
            files: file_names(&[TABLE], &stems),
            guard: Guard::reading(sweep.prey.iter().chain(&sweep.predators)),
        };
        let ((result, partial), folder) =
            destination
                .run_resumably(&sweep.request()?, &evaluator, |partial| sweep.run(&evaluator, partial))?;
        // If one of these fails, the other still keeps the work.
        let printed = self.output.print(&result);
        save(&result, spec, &folder, &stems, &evaluator).and(printed)?;
        conclude(partial, result.failed().count())
    }
}

fn variation(text: &str, lineup: &Lineup) -> Result<Variation> {
    let variation = Variation::parse(text, &lineup.settings)?;
    if lineup.assigned.contains(&variation.key) {
        let why = format!("`{}` is also given to --set; either set it or vary it", variation.key);
        return Err(Error::input(why));
    }
    Ok(variation)
}

fn save(
    result: &SweepResult,
    spec: &'static Spec,
    folder: &Path,
    stems: &[String],
    evaluator: &Evaluator,
) -> Result<()> {
    let written = |path: PathBuf| {
        wrote(&path);
        let stopped = evaluator.stop_flag().load(Ordering::Relaxed);
        if stopped { Err(Error::interrupted("Stopped. The same command draws the rest.")) } else { Ok(()) }
    };
    files::write(&folder.join(TABLE), result.to_csv())?;
    written(folder.join(TABLE))?;
    result.draw(spec, folder, stems, written)
}
