//! `redqueen compare`

use std::path::PathBuf;

use clap::Args;

use super::options::{Contest, Threads, episodes, seed};
use super::output::Output;
use crate::error::{At, Result};
use crate::files;
use crate::policy::Side;
use crate::study::Comparison;
use crate::world::Registry;

/// Play each prey against each predator on the same seeds, with intervals and paired differences
#[derive(Args)]
#[command(
    allow_negative_numbers = true,
    after_help = "Examples:
  redqueen compare --world savanna --prey intention,cautious --predator chaser
  redqueen compare --world savanna --prey intention,runs/night --set ratio=2 --format json"
)]
pub struct Compare {
    #[command(flatten)]
    contest: Contest,
    /// Episodes for each pair
    #[arg(long, value_name = "N", value_parser = episodes, default_value_t = Comparison::DEFAULT_EPISODES)]
    episodes: usize,
    /// The seed; no value gives episodes that a run has played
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
    #[command(flatten)]
    threads: Threads,
    #[command(flatten)]
    output: Output,
}

impl Compare {
    pub fn run(self, registry: &Registry) -> Result<()> {
        let settings = self.contest.settings(registry)?;
        let [prey, predators] = Side::BOTH.map(|side| self.contest.policies(&settings, side));
        let comparison = Comparison::new(settings, prey?, predators?)
            .episodes(self.episodes)
            .seed(self.seed)
            .metric(self.metric)
            .all_pairs(self.all_pairs);
        comparison.check()?;
        self.raw.as_deref().map(files::check_writable).transpose().at("--raw")?;
        let evaluator = self.threads.evaluator()?;
        let tournament = comparison.run(&evaluator)?;
        evaluator.progress().end();
        self.output.print(&tournament)?;
        self.raw.map_or(Ok(()), |path| files::write(&path, tournament.episodes_csv()))
    }
}
