//! `redqueen replay`

use std::path::{Path, PathBuf};

use clap::Args;

use super::contest::Contest;
use super::guard::Guard;
use super::options::{Threads, seed};
use super::output::{tell, wrote};
use crate::error::{At, Error, Result};
use crate::eval::{Evaluator, MAX_EPISODES};
use crate::files;
use crate::input::Value;
use crate::report::replay::{GIF_LIMIT, PAGE_LIMIT, Rows, gif, omissions, replay_page};
use crate::study::{self, Recording};
use crate::world::Registry;

/// Show one episode: as a page to play, as a GIF, or as a row for each agent and step
#[derive(Args)]
#[command(
    allow_negative_numbers = true,
    mut_arg("prey", |arg| arg.help("Prey policies, side by side, named as for `compare` [default: the first preset]")),
    mut_arg("predator", |arg| arg.help("Predator policies, likewise [default: the first preset]")),
    after_help = "Examples:
  redqueen replay --world savanna --prey intention,runs/night --predator chaser --out night.html
  redqueen replay --world swarm --prey jump --predator png --set obstacles=10 --out swarm.gif
  redqueen replay --world reef --episode 17 --out reef.csv"
)]
pub struct Replay {
    #[command(flatten)]
    contest: Contest,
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

type Write = fn(&study::Replay, &Path, &Evaluator) -> Result<()>;

impl Replay {
    pub fn run(self, registry: &Registry) -> Result<()> {
        let lineup = self.contest.lineup(1, registry)?;
        self.contest.note_other_settings(&lineup, &[], registry);
        let replay = study::Replay {
            seed: self.seed,
            episode: self.episode,
            window: self.from..=self.to.unwrap_or(u32::MAX),
            genes: lineup.genes,
            ..study::Replay::new(lineup.settings, lineup.prey, lineup.predators)
        };
        replay.check()?;
        let write = writer(&self.out).at("--out")?;
        Guard::reading(replay.prey.iter().chain(&replay.predators))
            .check(std::slice::from_ref(&self.out))
            .at("--out")?;
        write(&replay, &self.out, &self.threads.evaluator()?)?;
        wrote(&self.out);
        Ok(())
    }
}

fn writer(path: &Path) -> Result<Write> {
    match path.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
        Some("html" | "htm") => Ok(write_page),
        Some("gif") => Ok(write_gif),
        Some("csv") => Ok(write_rows),
        _ => Err(Error::input(format!(
            "cannot tell the format of {}; give a file name that ends in .html, .gif or .csv",
            path.display()
        ))),
    }
}

fn write_page(replay: &study::Replay, path: &Path, evaluator: &Evaluator) -> Result<()> {
    let recordings = replay.recordings(PAGE_LIMIT, evaluator)?;
    note_omissions(&recordings);
    files::write(path, replay_page(replay, &recordings))
}

fn write_gif(replay: &study::Replay, path: &Path, evaluator: &Evaluator) -> Result<()> {
    let recordings = replay.recordings(GIF_LIMIT, evaluator)?;
    note_omissions(&recordings);
    files::write(path, gif(&recordings, &replay.conditions())?)
}

fn write_rows(replay: &study::Replay, path: &Path, evaluator: &Evaluator) -> Result<()> {
    let mut rows = Rows::new(replay.pairings().count(), &replay.conditions());
    files::stream(path, &mut |file| {
        replay.stream(evaluator, &mut |pairing, scene_spec, frame| {
            rows.write(file, pairing, scene_spec, frame).map_err(|cause| Error::cannot_write(path, cause))
        })
    })
}

fn note_omissions(recordings: &[Recording]) {
    omissions(recordings).iter().for_each(|omission| tell(&format!("note: {omission}")));
}

fn episode(text: &str) -> Result<usize> {
    Ok(Value::word(text).whole("episode", 0..=MAX_EPISODES - 1)? as usize)
}

fn step(text: &str) -> Result<u32> {
    Ok(Value::word(text).whole("step", 0..=u32::MAX.into())? as u32)
}
