//! An experiment, with every default filled in and every name resolved.

pub mod cost;
pub mod entries;
pub mod evolving_side;
pub mod read;
pub mod read_sides;
pub mod templates;
pub mod test_plan;
pub mod write;

use std::path::Path;

use self::entries::Entry;
use self::evolving_side::EvolvingSide;
use crate::error::{Error, Result};
use crate::eval::{MAX_SEED, Purpose, Seeds};
use crate::input::{read_text, same_name};
use crate::policy::{Policy, Side, champion_file};
use crate::random::mix;
use crate::search::{Algorithm, Misfit, Task};
use crate::world::declare::parameters;
use crate::world::{Conditions, Registry, Setting, Settings};

pub const MAX_GENERATIONS: u32 = 1_000_000_000;
const MAX_EPISODES: u32 = crate::eval::MAX_EPISODES as u32;
/// Parsing TOML can take 300 times its length in memory.
const MAX_KILOBYTES: usize = 256;

parameters! {
    /// The keys of `[search]` that every algorithm has.
    pub struct Budget: Setting {
        population: usize = whole(32, 2, 100_000),
        generations: u64 = whole(30, 1, MAX_GENERATIONS),
        episodes: usize = whole(4, 1, MAX_EPISODES),
        shortlist: usize = whole(8, 1, 1000),
        curve_episodes: usize = whole(16, 1, MAX_EPISODES),
        validation_episodes: usize = whole(64, 1, MAX_EPISODES),
        test_episodes: usize = whole(400, 1, MAX_EPISODES),
        replicates: usize = whole(1, 1, 1000),
        opponents: usize = whole(3, 1, 100),
        hall_of_fame: usize = whole(10, 2, 100),
    }
}

/// What to evolve, against whom, and with how much effort. `docs/files.md` lists its keys.
#[derive(Clone, Debug)]
pub struct Experiment {
    pub(crate) seed: u64,
    pub(crate) settings: Settings,
    /// Other sets of settings to play in its place, if any.
    pub(crate) across: Vec<Settings>,
    /// The side that evolves, or else the prey and then the predators.
    pub(crate) sides: Vec<EvolvingSide>,
    pub(crate) algorithm: &'static Algorithm,
    /// The values of [`Budget::TABLE`].
    pub(crate) budget: Vec<f64>,
    /// The values of the algorithm's options.
    pub(crate) options: Vec<f64>,
}

impl Experiment {
    /// Reads an experiment file.
    pub fn read(path: &Path, registry: &Registry) -> Result<Self> {
        Self::read_with(path, Vec::new(), registry)
    }

    /// Reads the text of an experiment file. Paths in it start from the working folder.
    pub fn parse(text: &str, registry: &Registry) -> Result<Self> {
        let path = Path::new("experiment");
        Self::admit(&entries_in(text, path)?, path, registry)
    }

    /// Reads an experiment file, with `overrides` in place of what it says.
    pub(crate) fn read_with(path: &Path, overrides: Vec<Entry>, registry: &Registry) -> Result<Self> {
        let mut entries = entries_in(&read_text(path)?, path)?;
        entries.extend(overrides);
        Self::admit(&entries, path, registry)
    }

    /// Reads the experiment in a run's folder. The run has begun, so its options stand even if they misfit.
    pub(crate) fn read_stored(path: &Path, registry: &Registry) -> Result<Self> {
        read::read(&entries_in(&read_text(path)?, path)?, path, registry)
    }

    /// An option that the algorithm cannot honour is refused if it was given. A default gives way.
    fn admit(entries: &[Entry], path: &Path, registry: &Registry) -> Result<Self> {
        let mut this = read::read(entries, path, registry)?;
        let misfit = this.sides.iter().find_map(|evolving| (this.algorithm.misfit)(&this.task(evolving)));
        if let Some(Misfit { option, nearest, why }) = misfit {
            if let Some(given) =
                entries.iter().rfind(|entry| same_name(&entry.key, option) && entry.section == "search")
            {
                return Err(Error::input(format!("`{option}` {why}")).at(&given.place));
            }
            assign(this.algorithm.options, &mut this.options, option, nearest);
        }
        Ok(this)
    }

    pub(crate) fn is_coevolution(&self) -> bool {
        self.sides.len() > 1
    }

    /// Each set of settings that is played.
    pub(crate) fn settings_sets(&self) -> &[Settings] {
        if self.across.is_empty() { std::slice::from_ref(&self.settings) } else { &self.across }
    }

    pub(crate) fn conditions(&self) -> Conditions {
        Conditions::across(self.settings_sets())
    }

    /// `None` if this side does not evolve.
    pub(crate) fn evolving(&self, side: Side) -> Option<&EvolvingSide> {
        self.sides.iter().find(|evolving| evolving.side() == side)
    }

    pub(crate) fn budget(&self) -> Budget {
        Budget::read(&self.budget)
    }

    pub(crate) fn set_budget(&mut self, key: &str, value: u64) {
        assign(Budget::TABLE, &mut self.budget, key, value as f64);
    }

    /// The single run with this `number`. Experiments with different seeds share no replicate.
    pub(crate) fn replicate(&self, number: usize) -> Self {
        let mut replicate = Self { seed: mix(mix(self.seed, 0), number as u64) & MAX_SEED, ..self.clone() };
        replicate.set_budget("replicates", 1);
        replicate
    }

    pub(crate) fn seeds(&self, purpose: Purpose, generation: u64, count: usize) -> Seeds {
        Seeds::new(self.seed, purpose, generation, count)
    }

    pub(crate) fn task(&self, evolving: &EvolvingSide) -> Task<'_> {
        let place = self.sides.iter().position(|other| other.side() == evolving.side()).unwrap_or(0);
        Task {
            start: evolving.space().start(),
            reach: evolving.reach(),
            population: self.budget().population,
            options: &self.options,
            seed: self.seeds(Purpose::Search, 0, self.sides.len()).get(place),
        }
    }

    pub(crate) fn champion_file(&self, evolving: &EvolvingSide) -> String {
        champion_file(self.is_coevolution().then(|| evolving.side()))
    }

    pub(crate) fn policies_mut(&mut self) -> impl Iterator<Item = &mut Policy> {
        self.sides
            .iter_mut()
            .flat_map(|evolving| std::iter::once(&mut evolving.start).chain(&mut evolving.against))
    }
}

fn entries_in(text: &str, path: &Path) -> Result<Vec<Entry>> {
    if text.len() > MAX_KILOBYTES << 10 {
        let why = format!("it is larger than {MAX_KILOBYTES} kB; check that it is the right file");
        return Err(Error::input(why).at(path.display()));
    }
    Entry::all_in(text, path)
}

fn assign(table: &[Setting], values: &mut [f64], key: &str, value: f64) {
    table.iter().zip(values).filter(|(setting, _)| setting.name == key).for_each(|(_, slot)| *slot = value);
}
