//! The trials that a paper calls for, each played once however often it is named.

use ndarray::{Array2, Axis};

use super::paper::{Content, Paper};
use crate::error::{At, Error, Result};
use crate::eval::{Evaluator, Goal, MAX_BATCH, Purpose, Seeds};
use crate::input::{Value, split_assignment};
use crate::policy::Side;
use crate::stats::Estimate;
use crate::study::trial::{Key, Trial};
use crate::world::{Settings, World};

/// However short its episodes, a trial plays at most this many times its least number.
const MOST_EXTENSION: u64 = 50;

/// Reads `[PREY] [vs PREDATOR] [KEY=VALUE]...`, in any order. A side that is left out has its first preset.
pub fn parse_trial(world: &'static dyn World, text: &str) -> Result<Trial> {
    let [prey, predator] = Side::BOTH.map(|side| world.spec().role(side));
    let mut trial = Trial {
        settings: Settings::new(world),
        prey: prey.first_preset(),
        predator: predator.first_preset(),
    };
    let (changes, names): (Vec<&str>, Vec<&str>) =
        text.split_whitespace().partition(|word| word.contains('='));
    let mut names = names.into_iter();
    while let Some(name) = names.next() {
        match name {
            "vs" => trial.predator = predator.preset(names.next().unwrap_or_default())?,
            name => trial.prey = prey.preset(name)?,
        }
    }
    for change in changes {
        let (key, value) = split_assignment(change)?;
        trial.assign(Key::parse(key, &trial.settings)?, &Value::word(value))?;
    }
    trial.settings.check()?;
    Ok(trial)
}

struct PlayedTrial {
    trial: Trial,
    episodes: usize,
    /// By episode and metric.
    metrics: Array2<f64>,
    agent_steps: u64,
}

pub struct Trials {
    pub world: &'static dyn World,
    entries: Vec<PlayedTrial>,
    /// What a trial with short episodes should add up to.
    agent_steps: u64,
    seed: u64,
}

impl Trials {
    /// Checks every name in the paper. If `episodes` is given, each trial plays exactly that many.
    pub fn new(world: &'static dyn World, paper: &Paper, episodes: Option<usize>, seed: u64) -> Result<Self> {
        let agent_steps = if episodes.is_some() { 0 } else { paper.agent_steps };
        let mut trials = Self { world, entries: Vec::new(), agent_steps, seed };
        let mut enrol = |text: String, metric: Option<&str>, least: Option<usize>| {
            metric.map(|metric| world.spec().metric_place(metric)).transpose()?;
            trials
                .enrol(&text, episodes.or(least).unwrap_or(paper.episodes))
                .at(format_args!("trial `{text}`"))
        };
        for figure in &paper.figures {
            let table = paper.tables.iter().find(|table| table.name == figure.table);
            enrol(figure.trial.clone(), Some(&figure.metric), table.and_then(|table| table.episodes))?;
        }
        for check in paper.claims.iter().flat_map(|claim| &claim.checks) {
            if check.trials.len() < check.test.fewest_trials() {
                return Err(Error::failure(format!(
                    "a check of `{}` has too few trials to fail",
                    check.metric
                )));
            }
            for trial in &check.trials {
                enrol(format!("{} {trial}", check.with), Some(&check.metric), None)?;
            }
        }
        for panel in paper.plots.iter().flat_map(|plot| &plot.panels) {
            for trial in panel.trials.iter().map(|trial| format!("{} {trial}", panel.with)) {
                match &panel.content {
                    Content::Sweep { metric, vary, values } => {
                        values.iter().try_for_each(|value| {
                            enrol(format!("{trial} {vary}={value}"), Some(metric), None)
                        })?;
                    }
                    Content::Rows { metric } => enrol(trial, Some(metric), None)?,
                    Content::Tally { .. } => enrol(trial, None, None)?,
                }
            }
        }
        let count = trials.entries.len();
        match episodes.filter(|episodes| (count * episodes) as u64 > MAX_BATCH) {
            Some(episodes) => Err(Error::input(format!(
                "{count} trials × {episodes} episodes is above the limit of {MAX_BATCH}; lower --episodes"
            ))),
            None => Ok(trials),
        }
    }

    fn enrol(&mut self, text: &str, episodes: usize) -> Result<()> {
        let trial = parse_trial(self.world, text)?;
        let metrics = Array2::zeros((0, self.world.spec().metrics.len()));
        match self.entries.iter_mut().find(|entry| entry.trial == trial) {
            Some(entry) => entry.episodes = entry.episodes.max(episodes),
            None => self.entries.push(PlayedTrial { trial, episodes, metrics, agent_steps: 0 }),
        }
        Ok(())
    }

    /// Plays each trial's least number of episodes, and then more of the short ones.
    pub fn play(&mut self, evaluator: &Evaluator) -> Result<()> {
        let name = self.world.spec().name;
        self.catch_up(&format!("reproducing {name}"), evaluator)?;
        for entry in &mut self.entries {
            let times = (self.agent_steps / entry.agent_steps.max(1)).clamp(1, MOST_EXTENSION);
            entry.episodes *= times as usize;
        }
        self.catch_up(&format!("reproducing {name}: more of the short episodes"), evaluator)
    }

    fn catch_up(&mut self, task: &str, evaluator: &Evaluator) -> Result<()> {
        let owed = |entry: &PlayedTrial| entry.episodes - entry.metrics.nrows();
        evaluator.progress().begin(task, Goal::Episodes(self.entries.iter().map(owed).sum::<usize>() as u64));
        for entry in self.entries.iter_mut().filter(|entry| owed(entry) > 0) {
            let seeds = Seeds::new(self.seed, Purpose::Study, 0, entry.episodes)
                .part(entry.metrics.nrows(), owed(entry));
            let played = evaluator.play(&[entry.trial.pairing()], seeds)?;
            entry
                .metrics
                .append(Axis(0), played.metrics.index_axis(Axis(0), 0))
                .expect("one world, one width");
            entry.agent_steps += played.agent_steps.sum();
        }
        Ok(())
    }

    /// A trial, and the seeds that it was played on.
    pub fn trial(&self, text: &str) -> Result<(&Trial, Seeds)> {
        let entry = self.entry(text)?;
        Ok((&entry.trial, Seeds::new(self.seed, Purpose::Study, 0, entry.episodes)))
    }

    /// A metric of a trial, by seed.
    pub fn series(&self, text: &str, metric: &str) -> Result<Vec<f64>> {
        Ok(self.entry(text)?.metrics.column(self.world.spec().metric_place(metric)?).to_vec())
    }

    pub fn estimate(&self, text: &str, metric: &str) -> Result<Estimate> {
        let spec = self.world.spec();
        Ok(Estimate::within(self.series(text, metric)?, spec.metrics[spec.metric_place(metric)?].range))
    }

    fn entry(&self, text: &str) -> Result<&PlayedTrial> {
        let trial = parse_trial(self.world, text)?;
        let entry = self.entries.iter().find(|entry| entry.trial == trial);
        entry.ok_or_else(|| Error::failure(format!("trial `{text}` was not played")))
    }
}
