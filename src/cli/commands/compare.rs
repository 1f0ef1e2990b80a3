//! `redqueen compare`

use std::path::{Path, PathBuf};

use clap::Args;

use crate::cli::destination::Destination;
use crate::cli::flags::StudyFlags;
use crate::cli::lineup_flags::LineupFlags;
use crate::cli::output::{save, wrote};
use crate::cli::output_guard::Guard;
use crate::error::{At, Error, Result};
use crate::files;
use crate::report::render::presentation::Presentable;
use crate::study::{Comparison, Tournament};
use crate::world::Registry;

/// With more, a picture could not be read, and would take much memory.
const MOST_DRAWN_PAIRS: usize = 150;
const TABLES: [&str; 2] = ["compare.csv", "compare.json"];

/// Play each prey against each predator on the same seeds, with intervals and paired differences
#[derive(Args)]
#[command(after_help = "Examples:
  redqueen compare --world savanna --prey intention,cautious --predator chaser
  redqueen compare --world savanna --prey intention,runs/night --set ratio=2 --format json
  redqueen compare --world savanna --prey evolved:4+intention:16 --predator chaser
  redqueen compare --like runs/night --prey intention,runs/night
  redqueen compare --world swarm --out figures --format latex")]
pub struct CompareArgs {
    #[command(flatten)]
    lineup: LineupFlags,
    /// Take the differences in this metric [default: that of each side's fitness]
    #[arg(long, value_name = "METRIC", allow_hyphen_values = true)]
    metric: Option<String>,
    /// Take the difference between every two policies of a side, not only from the first
    #[arg(long)]
    all_pairs: bool,
    /// Also write a row for each pair and episode to this file
    #[arg(long, value_name = "FILE.csv")]
    raw: Option<PathBuf>,
    /// Also write a heat map, forest plots, compare.csv and compare.json into this folder
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    #[command(flatten)]
    flags: StudyFlags,
}

impl CompareArgs {
    pub fn run(self, registry: &Registry) -> Result<()> {
        let lineup = self.lineup.read(usize::MAX, registry)?;
        self.lineup.world.note_other_settings(&lineup, &[], registry);
        let pairs = lineup.pairs();
        if self.out.is_some() && pairs > MOST_DRAWN_PAIRS {
            let why = format!(
                "{pairs} pairs is above the limit of {MOST_DRAWN_PAIRS} for pictures; name fewer policies"
            );
            return Err(Error::input(why).at("--out"));
        }
        let mut guard = Guard::reading(&lineup);
        let StudyFlags { episodes, seed, threads, output } = self.flags;
        let comparison =
            Comparison { lineup, episodes, seed, metric: self.metric, all_pairs: self.all_pairs };
        comparison.check()?;
        let evaluator = threads.evaluator()?;
        let compare = |folder: Option<&Path>| {
            let played = comparison.run(&evaluator);
            evaluator.progress().end();
            let tournament = played?;
            output.print_and_save(&tournament, || {
                let raw =
                    self.raw.as_ref().map_or(Ok(()), |path| files::write(path, tournament.episodes_csv()));
                folder.map_or(Ok(()), |folder| save_all(&tournament, folder)).and(raw)
            })
        };
        if self.out.is_none() {
            guard.check(self.raw.as_slice()).at("--raw")?;
            return compare(None);
        }
        guard.add(self.raw.as_slice()).at("--raw")?;
        let destination = Destination::new(self.out, "compare", &TABLES, &Tournament::PICTURE_STEMS, guard);
        destination.run(|folder| compare(Some(folder)))
    }
}

fn save_all(tournament: &Tournament, folder: &Path) -> Result<()> {
    let [table, json] = TABLES.map(|name| folder.join(name));
    save(&table, tournament.tidy().into_csv())?;
    save(&json, files::json_text(&json, tournament)?)?;
    for (stem, drawing) in tournament.drawings() {
        drawing.save_both(folder, stem)?.iter().for_each(|path| wrote(path));
    }
    Ok(())
}
