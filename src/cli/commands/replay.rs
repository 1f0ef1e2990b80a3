//! `redqueen replay`

use std::path::{Path, PathBuf};

use clap::Args;

use crate::cli::flags::{Threads, seed};
use crate::cli::lineup_flags::LineupFlags;
use crate::cli::output::{save, tell, wrote};
use crate::cli::output_guard::Guard;
use crate::error::{At, Error, Result};
use crate::eval::{Evaluator, MAX_EPISODES};
use crate::files;
use crate::input::Value;
use crate::report::replay::{GIF_LIMIT, PAGE_LIMIT, Rows, gif, omissions, replay_page};
use crate::study::Replay;
use crate::world::Registry;

/// Show one episode: as a page to play, as a GIF, or as a row for each agent and step
#[derive(Args)]
#[command(
    mut_arg("prey", |arg| arg.help("Prey policies, side by side, named as for `compare` [default: the first preset]")),
    mut_arg("predator", |arg| arg.help("Predator policies, likewise [default: the first preset]")),
    after_help = "Examples:
  redqueen replay --world savanna --prey intention,runs/night --predator chaser --out night.html
  redqueen replay --world swarm --prey jump --predator png --set obstacles=10 --out swarm.gif
  redqueen replay --world reef --episode 17 --out reef.csv"
)]
pub struct ReplayArgs {
    #[command(flatten)]
    lineup: LineupFlags,
    /// The seed, as given to `compare`
    #[arg(long, value_name = "N", value_parser = seed, default_value_t = 1)]
    seed: u64,
    /// The episode of that seed, from 0, as `compare --raw` numbers them
    #[arg(long, value_name = "K", value_parser = episode, default_value_t = 0)]
    episode: usize,
    /// The first step to show
    #[arg(long, value_name = "STEP", value_parser = step, default_value_t = 0)]
    from: u32,
    /// The last step to show [default: the end]
    #[arg(long, value_name = "STEP", value_parser = step)]
    to: Option<u32>,
    /// The file to write; its extension chooses the format
    #[arg(long, value_name = "FILE.html|.gif|.csv", default_value = "replay.html")]
    out: PathBuf,
    #[command(flatten)]
    threads: Threads,
}

enum ReplayFormat {
    Page,
    Gif,
    Csv,
}

impl ReplayArgs {
    pub fn run(self, registry: &Registry) -> Result<()> {
        let lineup = self.lineup.read(1, registry)?;
        self.lineup.world.note_other_settings(&lineup, &[], registry);
        let window = self.from..=self.to.unwrap_or(u32::MAX);
        let (replay, path) = (Replay { lineup, seed: self.seed, episode: self.episode, window }, &self.out);
        replay.check()?;
        let format = format_of(path).at("--out")?;
        Guard::reading(&replay.lineup).check(&[path]).at("--out")?;
        let evaluator = self.threads.evaluator()?;
        let record = |limit| {
            replay.recordings(limit, &evaluator).inspect(|recordings| {
                omissions(recordings).iter().for_each(|omission| tell(&format!("note: {omission}")));
            })
        };
        match format {
            ReplayFormat::Page => save(path, replay_page(&replay, &record(PAGE_LIMIT)?)),
            ReplayFormat::Gif => save(path, gif(&record(GIF_LIMIT)?, &replay.conditions())?),
            ReplayFormat::Csv => write_rows(&replay, path, &evaluator).map(|()| wrote(path)),
        }
    }
}

fn format_of(path: &Path) -> Result<ReplayFormat> {
    match path.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
        Some("html" | "htm") => Ok(ReplayFormat::Page),
        Some("gif") => Ok(ReplayFormat::Gif),
        Some("csv") => Ok(ReplayFormat::Csv),
        _ => Err(Error::input(format!(
            "cannot tell the format of {}; give a file name that ends in .html, .gif or .csv",
            path.display()
        ))),
    }
}

fn write_rows(replay: &Replay, path: &Path, evaluator: &Evaluator) -> Result<()> {
    let mut rows = Rows::new(replay.lineup.pairs(), &replay.conditions());
    files::stream(path, &mut |file| {
        replay.stream(evaluator, &mut |pairing, scene_spec, frame| {
            rows.write(file, pairing, scene_spec, frame).map_err(|cause| Error::cannot_write(path, cause))
        })
    })
}

fn episode(text: &str) -> Result<usize> {
    Ok(Value::word(text).whole("episode", 0..=MAX_EPISODES - 1)? as usize)
}

fn step(text: &str) -> Result<u32> {
    Ok(Value::word(text).whole("step", 0..=u32::MAX.into())? as u32)
}
