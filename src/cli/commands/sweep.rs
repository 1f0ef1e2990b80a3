//! `redqueen sweep`

use std::path::{Path, PathBuf};

use clap::Args;

use crate::cli::destination::Destination;
use crate::cli::flags::StudyFlags;
use crate::cli::lineup_flags::LineupFlags;
use crate::cli::output::wrote;
use crate::cli::output_guard::Guard;
use crate::error::{At, Error, Result};
use crate::files;
use crate::study::{Lineup, Sweep, SweepResult, Variation};
use crate::world::Registry;

const TABLE: &str = "sweep.csv";

/// Vary a setting or a gene, and draw curves for one key or heat maps for two
#[derive(Args)]
#[command(after_help = "Examples:
  redqueen sweep --world savanna --prey intention,unaware --predator chaser --vary ratio=1..10
  redqueen sweep --world savanna --prey intention --predator chaser --vary speed_fraction=0.1..2:0.1
  redqueen sweep --world savanna --prey intention --predator chaser --vary prey.food=0,1,3 --vary ratio=1,2,4")]
pub struct SweepArgs {
    #[command(flatten)]
    lineup: LineupFlags,
    /// A setting, prey.GENE or predator.GENE, over a list (1,2,4) or a range with both ends (1..10, 0.1..2:0.1);
    /// may be given twice
    #[arg(long, value_name = "KEY=VALUES", num_args = 1.., required = true)]
    vary: Vec<String>,
    /// The metric to draw [default: that of the prey's fitness, or the predators' if only their genes vary]
    #[arg(long, value_name = "METRIC", allow_hyphen_values = true)]
    metric: Option<String>,
    /// The folder for sweep.csv and the pictures [default: runs/sweep-WORLD, then runs/sweep-WORLD-2, ...]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    #[command(flatten)]
    flags: StudyFlags,
}

impl SweepArgs {
    pub fn run(self, registry: &Registry) -> Result<()> {
        let lineup = self.lineup.read(usize::MAX, registry)?;
        let variation = |text: &String| variation(text, &lineup).at(format_args!("--vary {text}"));
        let variations: Vec<_> = self.vary.iter().map(variation).collect::<Result<_>>()?;
        let varied: Vec<_> = variations.iter().map(|variation| variation.key).collect();
        self.lineup.world.note_other_settings(&lineup, &varied, registry);
        let StudyFlags { episodes, seed, threads, output } = self.flags;
        let sweep = Sweep { lineup, variations, episodes, seed, metric: self.metric };
        sweep.check()?;
        let evaluator = threads.evaluator()?;

        let (spec, stems) = (sweep.lineup.spec(), sweep.picture_stems());
        let written = |path: PathBuf| {
            wrote(&path);
            evaluator.keep_going()
        };
        let save = |result: SweepResult, folder: &Path| {
            output.print_and_save(&result, || {
                files::write(&folder.join(TABLE), result.to_csv())?;
                written(folder.join(TABLE))?;
                result.draw(spec, folder, &stems, &written)
            })?;
            Ok(result.failed().count())
        };
        let (name, guard) = (format!("sweep-{}", spec.name), Guard::reading(&sweep.lineup));
        let destination = Destination::new(self.out, &name, &[TABLE], &stems, guard);
        destination.run_resumably(
            &sweep.request()?,
            &evaluator,
            |partial| sweep.run(&evaluator, partial),
            save,
        )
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
