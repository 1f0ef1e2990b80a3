//! What ends a run, apart from `--for`.

use super::evolving_side::EvolvingSide;
use super::file::{Override, SearchSection};
use crate::error::{Error, Result};
use crate::input::{Given, InputFile, Value, given, same_name};
use crate::world::Settings;

/// What a run plays if nothing else ends it.
pub const DEFAULT_GENERATIONS: u64 = 30;
/// The most that may be asked for.
pub const MAX_GENERATIONS: u64 = 1_000_000_000;
/// Far more than any run plays, and still exact as a JSON number.
const MOST_EPISODES: u64 = 1 << 53;
/// The key of each side's target, by its place.
const TARGETS: [&str; 2] = ["target", "predator_target"];

/// The first of these that holds ends a run. With none of them, only time does. They decide nothing else, so they may
/// change between its invocations.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct End {
    pub generations: Option<u64>,
    /// Training episodes, over all stages and sides.
    pub max_episodes: Option<u64>,
    /// The score that the curve of each side must reach, by its place.
    pub targets: [Option<f64>; 2],
    /// Generations without progress.
    pub patience: Option<u64>,
}

impl End {
    pub const GENERATIONS: &str = "search.generations";
    /// The keys of the stop rules, which are all the others.
    pub const RULES: [&str; 4] =
        ["search.max_episodes", "search.target", "search.predator_target", "search.patience"];

    /// Whether the `change` is of a stop rule.
    pub fn is_rule(change: &Override) -> bool {
        Self::RULES.iter().any(|rule| change.sets(rule))
    }

    /// The word `none` stands for a key that is left out, which is how `--set` removes one.
    pub fn read(input: &InputFile<'_>, search: &SearchSection) -> Result<Self> {
        let set =
            |key: &Given<Value>| key.clone().filter(|value| !same_name(&value.get_ref().to_string(), "none"));
        let count = |name, key, most| input.read(&set(key), |value| value.whole(name, 1..=most));
        let target = |name, key| {
            input.read(&set(key), |value| {
                let why = format!(
                    "`{name}` is {}; give one number, with a point for decimals, such as 0.95",
                    value.quoted()
                );
                value.real(name, f64::MIN..=f64::MAX).or(Err(Error::input(why)))
            })
        };
        Ok(Self {
            generations: count("generations", &search.generations, MAX_GENERATIONS)?,
            max_episodes: count("max_episodes", &search.max_episodes, MOST_EPISODES)?,
            targets: [target(TARGETS[0], &search.target)?, target(TARGETS[1], &search.predator_target)?],
            patience: count("patience", &search.patience, MOST_EPISODES)?,
        })
    }

    /// A `[search]` that has these keys alone.
    pub fn written(self) -> SearchSection {
        let count = |count: Option<u64>| given(Value::new(count?.cast_signed()));
        let [target, predator_target] = self.targets.map(|target| given(Value::new(target?)));
        SearchSection {
            generations: count(self.generations),
            max_episodes: count(self.max_episodes),
            target,
            predator_target,
            patience: count(self.patience),
            ..SearchSection::default()
        }
    }

    /// Refuses a target that the curve of the `evolving` side cannot reach in these `sets` of settings, or cannot miss.
    pub fn check_target(
        self,
        input: &InputFile<'_>,
        evolving: &EvolvingSide,
        sets: &[Settings],
    ) -> Result<()> {
        let range = evolving.score_range(sets);
        let Some(target) = self.targets[evolving.place].filter(|&target| !range.contains(target)) else {
            return Ok(());
        };
        let fix = match range.contains(-target) {
            true => format!("write {}", -target),
            false => format!("use a number from {} to {}", range.min, range.max),
        };
        let key = TARGETS[evolving.place];
        let why =
            format!("`{key}` is {target}, which the fitness `{}` cannot be; {fix}", evolving.merit_name());
        input.refuse(&input.get::<Value>("search", key)?, why)
    }

    /// Whether only time can end the run.
    pub fn is_open(self) -> bool {
        self == Self::default()
    }

    pub fn with_generations(self, generations: Option<u64>) -> Self {
        Self { generations, ..self }
    }

    /// For a run that has no time limit, and has `reached` so many generations.
    pub fn or_default(self, reached: u64) -> Self {
        if self.is_open() { self.with_generations(Some(reached.max(DEFAULT_GENERATIONS))) } else { self }
    }

    /// Refuses fewer generations than a run has `reached`.
    pub fn check_reached(self, reached: u64) -> Result<()> {
        let Some(asked) = self.generations.filter(|&asked| asked < reached) else { return Ok(()) };
        Err(Error::input(format!(
            "`generations` is the total to reach, and is {asked}, but this run has {reached}; give --generations {reached} or more"
        )))
    }
}
