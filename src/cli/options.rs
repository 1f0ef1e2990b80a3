//! Flags that several commands share.

use std::path::Path;
use std::time::Duration;

use clap::Args;

use super::progress::Terminal;
use super::signals;
use crate::error::{At, Result};
use crate::eval::{Evaluator, MAX_EPISODES, MAX_SEED, MAX_THREADS};
use crate::input::{Value, duration, same_name, split_assignment, split_paths};
use crate::policy::{Policy, Role, Side};
use crate::run::evolve::time_limit::Limits;
use crate::run::experiment::MAX_GENERATIONS;
use crate::world::{Registry, Settings};

#[derive(Args)]
pub struct Threads {
    /// Threads to play episodes on [default: one for each core]
    #[arg(long, value_name = "N", value_parser = threads)]
    threads: Option<usize>,
}

impl Threads {
    /// An evaluator that shows progress and stops on SIGINT or SIGTERM.
    pub fn evaluator(&self) -> Result<Evaluator> {
        let evaluator = super::launch::evaluator(self.threads)?.reporting_to(Terminal::default());
        signals::listen(&evaluator.stop_flag())?;
        Ok(evaluator)
    }
}

#[derive(Args)]
pub struct Length {
    /// Generations to reach in all [default: the experiment's]
    #[arg(long, value_name = "N", value_parser = generations)]
    generations: Option<u64>,
    /// End within this time, such as 90s, 20m or 8h, with a tested champion; without --generations, use all of it
    #[arg(long = "for", value_name = "TIME", value_parser = duration)]
    duration: Option<Duration>,
}

impl Length {
    pub fn limits(&self) -> Limits {
        Limits { generations: self.generations, duration: self.duration }
    }
}

/// A world, its settings, and who plays in it.
#[derive(Args)]
pub struct Contest {
    /// The world to play; `redqueen list` names them
    #[arg(long, value_name = "WORLD")]
    world: String,
    /// Prey policies: presets, built-in champions, policy files or run folders [default: every preset]
    #[arg(long, value_name = "A,B", num_args = 1..)]
    prey: Vec<String>,
    /// Predator policies, likewise [default: every preset]
    #[arg(long, value_name = "X,Y", num_args = 1.., alias = "predators")]
    predator: Vec<String>,
    /// Change a setting of the world; may be repeated
    #[arg(long, value_name = "KEY=VALUE")]
    set: Vec<String>,
}

impl Contest {
    pub fn settings(&self, registry: &Registry) -> Result<Settings> {
        let mut settings = Settings::new(registry.find(&self.world).at("--world")?);
        apply_settings(&mut settings, &self.set)?;
        Ok(settings)
    }

    /// The names of the settings that `--set` changes, as they were typed.
    pub fn keys_set(&self) -> impl Iterator<Item = &str> {
        self.set.iter().filter_map(|assignment| Some(setting_name(split_assignment(assignment).ok()?.0)))
    }

    /// Those named, or else every preset.
    pub fn policies(&self, settings: &Settings, side: Side) -> Result<Vec<Policy>> {
        self.named(settings, side)
            .unwrap_or_else(|| Ok(settings.world().spec().role(side).presets().collect()))
    }

    /// `None` if the side was left out.
    pub fn named(&self, settings: &Settings, side: Side) -> Option<Result<Vec<Policy>>> {
        let (role, lists) = (settings.world().spec().role(side), side.arrange(&self.prey, &self.predator).0);
        (!lists.is_empty()).then(|| find_policies(role, lists).at(format_args!("--{side}")))
    }
}

/// Makes the changes that `--set` asks for.
pub fn apply_settings(settings: &mut Settings, assignments: &[String]) -> Result<()> {
    for assignment in assignments {
        split_assignment(assignment)
            .and_then(|(key, value)| settings.assign(setting_name(key), &Value::typed(value)))
            .at(format_args!("--set {assignment}"))?;
    }
    Ok(())
}

/// The policies that lists such as `A,B` name.
pub fn find_policies(role: Role, lists: &[String]) -> Result<Vec<Policy>> {
    let names = lists.iter().flat_map(|list| split_paths(list, Path::new("")));
    names.map(|name| role.find(name, Path::new(""))).collect()
}

fn setting_name(key: &str) -> &str {
    key.split_once('.').filter(|(section, _)| same_name(section, "settings")).map_or(key, |(_, name)| name)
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
    Value::word(text).whole("generations", 1..=MAX_GENERATIONS.into())
}
