//! `redqueen compare`

use std::path::{Path, PathBuf};

use clap::Args;

use super::contest::Contest;
use super::destination::{Destination, file_names};
use super::guard::Guard;
use super::options::{Threads, episodes, seed};
use super::output::{Output, wrote};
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
#[command(
    allow_negative_numbers = true,
    after_help = "Examples:
  redqueen compare --world savanna --prey intention,cautious --predator chaser
  redqueen compare --world savanna --prey intention,runs/night --set ratio=2 --format json
  redqueen compare --like runs/night --prey intention,runs/night
  redqueen compare --world swarm --out figures --format latex"
)]
pub struct Compare {
    #[command(flatten)]
    contest: Contest,
    /// Episodes for each pair
    #[arg(long, value_name = "N", value_parser = episodes, default_value_t = Comparison::DEFAULT_EPISODES)]
    episodes: usize,
    /// The seed; whatever it is, no run has played these episodes
    #[arg(long, value_name = "N", value_parser = seed, default_value_t = 1)]
    seed: u64,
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
    threads: Threads,
    #[command(flatten)]
    output: Output,
}

impl Compare {
    pub fn run(self, registry: &Registry) -> Result<()> {
        let lineup = self.contest.lineup(usize::MAX, registry)?;
        self.contest.note_other_settings(&lineup, &[], registry);
        let pairs = lineup.prey.len() * lineup.predators.len();
        if self.out.is_some() && pairs > MOST_DRAWN_PAIRS {
            let why = format!(
                "{pairs} pairs is above the limit of {MOST_DRAWN_PAIRS} for pictures; name fewer policies"
            );
            return Err(Error::input(why).at("--out"));
        }
        let mut guard = Guard::reading(lineup.prey.iter().chain(&lineup.predators));
        let comparison = Comparison::of(lineup)
            .episodes(self.episodes)
            .seed(self.seed)
            .metric(self.metric)
            .all_pairs(self.all_pairs);
        comparison.check()?;
        guard.add(self.raw.as_slice()).at("--raw")?;
        let evaluator = self.threads.evaluator()?;
        let play = || comparison.run(&evaluator);
        let (tournament, folder) = if self.out.is_some() {
            let files = file_names(&TABLES, &Tournament::PICTURE_STEMS);
            let destination = Destination { out: self.out, default_name: "compare".to_owned(), files, guard };
            destination.run(&evaluator, |_| play()).map(|(played, folder)| (played, Some(folder)))?
        } else {
            guard.check(&[]).at("--raw")?;
            (play()?, None)
        };
        evaluator.progress().end();
        // If one of these fails, the others still keep the work.
        let printed = self.output.print(&tournament);
        let raw = self.raw.map_or(Ok(()), |path| files::write(&path, tournament.episodes_csv()));
        folder.map_or(Ok(()), |folder| save(&tournament, &folder)).and(raw).and(printed)
    }
}

fn save(tournament: &Tournament, folder: &Path) -> Result<()> {
    let [table, json] = TABLES.map(|name| folder.join(name));
    files::write(&table, tournament.tidy().into_csv())?;
    wrote(&table);
    files::write_json(&json, tournament)?;
    wrote(&json);
    for (stem, drawing) in tournament.drawings() {
        drawing.save_both(folder, stem)?.iter().for_each(|path| wrote(path));
    }
    Ok(())
}
