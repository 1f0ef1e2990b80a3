//! The trials that a paper calls for, each played once however often it is named.

use serde::{Serialize, Serializer};

use super::paper::{PanelKind, Paper};
use crate::error::{At, Error, Result};
use crate::eval::{Evaluator, Failure, Goal, MAX_BATCH, Purpose, Seeds};
use crate::input::{Value, split_assignment};
use crate::policy::Side;
use crate::stats::Estimate;
use crate::study::partial::PartialResults;
use crate::study::request::checksum;
use crate::study::trial::Trial;
use crate::world::Key;
use crate::world::{Metric, Settings, World};

/// However short its episodes, a trial plays at most this many times its least number.
const MAX_EXTENSION: u64 = 50;

/// Reads `[PREY] [vs PREDATOR] [KEY=VALUE]...`, in any order. A side that is left out has its first preset.
pub fn parse_trial(world: &'static dyn World, text: &str) -> Result<Trial> {
    let [prey, predator] = Side::BOTH.map(|side| world.spec().role(side));
    let settings = Settings::new(world);
    let mut trial =
        Trial { settings, prey: prey.first_preset().into(), predator: predator.first_preset().into() };
    let (changes, names): (Vec<&str>, Vec<&str>) =
        text.split_whitespace().partition(|word| word.contains('='));
    let mut names = names.into_iter();
    while let Some(name) = names.next() {
        match name {
            "vs" => trial.predator = predator.preset(names.next().unwrap_or_default())?.into(),
            name => trial.prey = prey.preset(name)?.into(),
        }
    }
    for change in changes {
        let (key, value) = split_assignment(change)?;
        trial.assign(Key::parse(key, trial.settings.world().spec())?, &Value::word(value))?;
    }
    trial.settings.check()?;
    Ok(trial)
}

#[derive(Serialize)]
struct TrialEpisodes {
    /// As the paper first names it.
    text: String,
    trial: Trial,
    /// The number to reach.
    episodes: usize,
    /// By episode and metric. `None` is a metric that the episode lacks.
    metrics: Vec<Vec<Option<f64>>>,
    agent_steps: u64,
    /// Why the world could not play it. It then has no episodes.
    error: Option<String>,
}

impl TrialEpisodes {
    /// Its key among the partial results. A trial that is extended has a second one.
    fn key(&self, world: &str, number: usize) -> String {
        format!("{world}/{number}/{}", self.metrics.len())
    }

    fn extend(&mut self, (agent_steps, metrics): KeptEpisodes) {
        self.agent_steps += agent_steps;
        self.metrics.extend(metrics);
    }

    fn missing(&self) -> usize {
        self.episodes - self.metrics.len()
    }
}

/// What the partial results keep of some episodes: their agent-steps and their metrics.
type KeptEpisodes = (u64, Vec<Vec<Option<f64>>>);

#[derive(Serialize)]
pub struct FailedTrial {
    pub trial: String,
    pub error: String,
}

/// What tables and plots call a trial.
pub fn label(trial: &str) -> String {
    if trial.is_empty() { "defaults".to_owned() } else { trial.to_owned() }
}

#[derive(Serialize)]
pub struct Trials {
    #[serde(serialize_with = "as_paper")]
    pub world: &'static dyn World,
    all: Vec<TrialEpisodes>,
    /// What a trial with short episodes should add up to.
    agent_steps: u64,
    seed: u64,
}

/// A world's paper says what is recorded of the trials, so saved work belongs to one text of it.
fn as_paper<S: Serializer>(world: &&'static dyn World, serializer: S) -> Result<S::Ok, S::Error> {
    let spec = world.spec();
    (spec.name, spec.paper.as_ref().map(|paper| [paper.toml, paper.figures_csv].map(checksum)))
        .serialize(serializer)
}

impl Trials {
    /// Checks every name in the paper. If `episodes` is given, each trial plays exactly that many.
    pub fn new(world: &'static dyn World, paper: &Paper, episodes: Option<usize>, seed: u64) -> Result<Self> {
        let agent_steps = if episodes.is_some() { 0 } else { paper.agent_steps };
        let mut trials = Self { world, all: Vec::new(), agent_steps, seed };
        let mut add = |text: String, metric: Option<&str>, least: Option<usize>| {
            metric.map(|metric| world.spec().metric_place(metric)).transpose()?;
            trials.add(&text, episodes.or(least).unwrap_or(paper.episodes)).at(format_args!("trial `{text}`"))
        };
        for figure in &paper.figures {
            let table = paper.tables.iter().find(|table| table.name == figure.table);
            add(figure.trial.clone(), Some(&figure.metric), table.and_then(|table| table.episodes))?;
        }
        for check in paper.claims.iter().flat_map(|claim| &claim.checks) {
            if check.trials.len() < check.test.fewest_trials() {
                let why = format!("a check of `{}` has too few trials to fail", check.metric);
                return Err(Error::failure(why));
            }
            for trial in &check.trials {
                add(format!("{} {trial}", check.with), Some(&check.metric), None)?;
            }
        }
        for panel in paper.plots.iter().flat_map(|plot| &plot.panels) {
            for trial in panel.trials.iter().map(|trial| format!("{} {trial}", panel.with)) {
                match &panel.kind {
                    PanelKind::Sweep { metric, vary, values } => {
                        for value in values {
                            add(format!("{trial} {vary}={value}"), Some(metric), None)?;
                        }
                    }
                    PanelKind::Rows { metric } => add(trial, Some(metric), None)?,
                    PanelKind::Tally { .. } => add(trial, None, None)?,
                }
            }
        }
        let count = trials.all.len();
        match episodes.filter(|episodes| (count * episodes) as u64 > MAX_BATCH) {
            Some(episodes) => Err(Error::input(format!(
                "{count} trials × {episodes} episodes is above the limit of {MAX_BATCH}; lower --episodes"
            ))),
            None => Ok(trials),
        }
    }

    fn add(&mut self, text: &str, episodes: usize) -> Result<()> {
        let trial = parse_trial(self.world, text)?;
        match self.all.iter_mut().find(|one| one.trial == trial) {
            Some(one) => one.episodes = one.episodes.max(episodes),
            None => self.all.push(TrialEpisodes {
                text: label(text.trim()),
                trial,
                episodes,
                metrics: Vec::new(),
                agent_steps: 0,
                error: None,
            }),
        }
        Ok(())
    }

    /// Plays each trial's least number of episodes, and then more of the short ones.
    pub fn play(&mut self, evaluator: &Evaluator, partial: &PartialResults) -> Result<()> {
        let name = self.world.spec().name;
        self.play_missing(&format!("reproducing {name}"), evaluator, partial)?;
        for one in &mut self.all {
            let times = (self.agent_steps / one.agent_steps.max(1)).clamp(1, MAX_EXTENSION);
            one.episodes *= times as usize;
        }
        self.play_missing(&format!("reproducing {name}: more of the short episodes"), evaluator, partial)
    }

    fn play_missing(&mut self, task: &str, evaluator: &Evaluator, partial: &PartialResults) -> Result<()> {
        let world = self.world.spec().name;
        for (number, one) in self.all.iter_mut().enumerate() {
            if let Some(kept) = partial.get(&one.key(world, number)).filter(|_| one.missing() > 0) {
                one.extend(kept);
            }
        }
        let missing: usize = self.all.iter().map(TrialEpisodes::missing).sum();
        evaluator.progress().begin(task, Goal::Episodes(missing as u64));
        for (number, one) in self.all.iter_mut().enumerate().filter(|(_, one)| one.missing() > 0) {
            let first = one.metrics.len();
            let seeds = Seeds::new(self.seed, Purpose::Study, 0, one.episodes).part(first, one.missing());
            match evaluator.try_play(&[one.trial.pairing()], seeds, None)? {
                Ok(played) => {
                    let present = |&value: &f64| (!value.is_nan()).then_some(value);
                    let episodes =
                        played.metrics.rows().into_iter().map(|row| row.iter().map(present).collect());
                    let kept: KeptEpisodes = (played.agent_steps.sum(), episodes.collect());
                    partial.add(&one.key(world, number), &kept)?;
                    one.extend(kept);
                }
                Err(failure) => {
                    let error = Failure { episode: first + failure.episode, ..failure }.in_episode();
                    evaluator.progress().note(&format!("trial `{}` of {world} failed: {error}", one.text));
                    (one.episodes, one.metrics, one.error) = (0, Vec::new(), Some(error.to_string()));
                }
            }
        }
        Ok(())
    }

    /// A trial, and the seeds that it was played on.
    pub fn trial(&self, text: &str) -> Result<(&Trial, Seeds)> {
        let one = self.find(text)?;
        Ok((&one.trial, Seeds::new(self.seed, Purpose::Study, 0, one.episodes)))
    }

    /// A metric of a trial, by seed.
    pub fn series(&self, text: &str, metric: &str) -> Result<Vec<f64>> {
        let place = self.world.spec().metric_place(metric)?;
        Ok(self.find(text)?.metrics.iter().map(|episode| episode[place].unwrap_or(f64::NAN)).collect())
    }

    pub fn estimate(&self, text: &str, metric: &str) -> Result<Estimate> {
        Ok(Estimate::within(self.series(text, metric)?, self.metric(metric)?.range))
    }

    pub fn metric(&self, name: &str) -> Result<Metric> {
        let spec = self.world.spec();
        Ok(spec.metrics[spec.metric_place(name)?])
    }

    /// A trial's place among them all.
    pub fn number(&self, trial: &Trial) -> usize {
        self.all.iter().take_while(|one| one.trial != *trial).count()
    }

    pub fn has_failed(&self, text: &str) -> bool {
        self.find(text).is_ok_and(|one| one.error.is_some())
    }

    pub fn failed(&self) -> Vec<FailedTrial> {
        let failed =
            |one: &TrialEpisodes| Some(FailedTrial { trial: one.text.clone(), error: one.error.clone()? });
        self.all.iter().filter_map(failed).collect()
    }

    fn find(&self, text: &str) -> Result<&TrialEpisodes> {
        let trial = parse_trial(self.world, text)?;
        let one = self.all.iter().find(|one| one.trial == trial);
        one.ok_or_else(|| Error::failure(format!("trial `{text}` was not played")))
    }
}
