//! Flags that several commands share.

use std::time::Duration;

use clap::Args;

use super::output::Output;
use super::progress::Terminal;
use super::signals;
use crate::error::Result;
use crate::eval::{Evaluator, MAX_EPISODES, MAX_SEED, MAX_THREADS};
use crate::input::{Value, duration};
use crate::run::experiment::{End, MAX_GENERATIONS, Override};
use crate::study::Comparison;

#[derive(Args)]
pub struct Threads {
    /// Threads to play episodes on [default: one for each core]
    #[arg(long, value_name = "N", value_parser = threads)]
    threads: Option<usize>,
}

impl Threads {
    /// An evaluator that shows progress and stops on SIGINT or SIGTERM.
    pub fn evaluator(&self) -> Result<Evaluator> {
        let evaluator = super::mpi_launch::evaluator(self.threads)?.reporting_to(Terminal::default());
        signals::listen(&evaluator.stop_flag())?;
        Ok(evaluator)
    }
}

// The flags of `audit`, `compare`, `sweep`, `invade`, `explain` and `distil`.
#[derive(Args)]
pub struct StudyFlags {
    /// Episodes for each pair of policies
    #[arg(long, value_name = "N", value_parser = episodes, default_value_t = Comparison::DEFAULT_EPISODES)]
    pub episodes: usize,
    /// The seed; it gives `compare` and every other study the same episodes, which no run has played
    #[arg(long, value_name = "N", value_parser = seed, default_value_t = 1)]
    pub seed: u64,
    #[command(flatten)]
    pub threads: Threads,
    #[command(flatten)]
    pub output: Output,
}

// The flags of `evolve` and `resume`.
#[derive(Args)]
pub struct RunFlags {
    /// Generations to reach in all [default: the experiment's]
    #[arg(long, value_name = "N", value_parser = generations)]
    generations: Option<u64>,
    /// End within this time, such as 90s, 20m or 8h, with a tested champion; without --generations, use all of it
    #[arg(long = "for", value_name = "TIME", value_parser = duration)]
    pub duration: Option<Duration>,
    /// Independent runs to have in all, in the one folder or in each cell [default: the experiment's]
    #[arg(long, value_name = "N")]
    replicates: Option<String>,
    #[command(flatten)]
    pub threads: Threads,
    #[command(flatten)]
    pub output: Output,
}

impl RunFlags {
    /// What `--generations` and `--replicates` change in an experiment.
    pub fn overrides(&self) -> impl Iterator<Item = Override> {
        let generations =
            self.generations.map(|count| Override::new(End::GENERATIONS, count, "--generations"));
        generations.into_iter().chain(
            self.replicates.as_ref().map(|count| Override::new("search.replicates", count, "--replicates")),
        )
    }

    /// Whether `--for` is given without `--generations`.
    pub fn has_only_time(&self) -> bool {
        self.duration.is_some() && self.generations.is_none()
    }
}

/// The `assignments` of each flag of this `name`.
pub fn overrides(name: &str, assignments: &[String]) -> Vec<Override> {
    assignments
        .iter()
        .map(|assignment| Override { assignment: assignment.clone(), flag: format!("{name} {assignment}") })
        .collect()
}

pub fn seed(text: &str) -> Result<u64> {
    Value::word(text).whole("seed", 0..=MAX_SEED)
}

pub fn episodes(text: &str) -> Result<usize> {
    Ok(Value::word(text).whole("episodes", 1..=MAX_EPISODES)? as usize)
}

fn threads(text: &str) -> Result<usize> {
    Ok(Value::word(text).whole("threads", 1..=MAX_THREADS as u64)? as usize)
}

fn generations(text: &str) -> Result<u64> {
    Value::word(text).whole("generations", 1..=MAX_GENERATIONS)
}
