//! An experiment, with every default filled in and every name resolved.

use std::fmt::Write;
use std::path::Path;

use serde_json::{Map, Value, json};

use super::entries::{Entry, SECTIONS};
use super::reader;
use crate::error::Result;
use crate::eval::{Purpose, Seeds};
use crate::input::read_text;
use crate::policy::{CONTROLLER, Policy, Role, Side};
use crate::search::{Algorithm, Space, Task};
use crate::world::declare::parameters;
use crate::world::{Objective, Registry, Setting, Settings, show_all};

pub const MAX_GENERATIONS: u32 = 1_000_000_000;
const MAX_EPISODES: u32 = crate::eval::MAX_EPISODES as u32;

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
    }
}

/// What to evolve, against whom, and with how much effort. `docs/files.md` lists its keys.
#[derive(Clone, Debug)]
pub struct Experiment {
    pub(super) seed: u64,
    pub(super) settings: Settings,
    pub(super) start: Policy,
    pub(super) against: Vec<Policy>,
    pub(super) objective: Objective,
    /// Places in the genome.
    pub(super) frozen: Vec<usize>,
    pub(super) algorithm: &'static Algorithm,
    /// The values of [`Budget::TABLE`].
    pub(super) budget: Vec<f64>,
    /// The values of the algorithm's options.
    pub(super) options: Vec<f64>,
}

impl Experiment {
    /// Reads an experiment file.
    pub fn read(path: &Path, registry: &Registry) -> Result<Self> {
        Self::read_with(path, Vec::new(), registry)
    }

    /// Reads the text of an experiment file. Paths in it start from the working folder.
    pub fn parse(text: &str, registry: &Registry) -> Result<Self> {
        let path = Path::new("experiment");
        reader::read(&Entry::all_in(text, path)?, path, registry)
    }

    /// Reads an experiment file, with `overrides` in place of what it says.
    pub(crate) fn read_with(path: &Path, overrides: Vec<Entry>, registry: &Registry) -> Result<Self> {
        let mut entries = Entry::all_in(&read_text(path)?, path)?;
        entries.extend(overrides);
        reader::read(&entries, path, registry)
    }

    pub(super) fn role(&self) -> Role {
        self.start.role()
    }

    pub(super) fn side(&self) -> Side {
        self.role().side
    }

    pub(super) fn budget(&self) -> Budget {
        Budget::read(&self.budget)
    }

    pub(super) fn set_generations(&mut self, generations: u64) {
        let named = Budget::TABLE.iter().zip(&mut self.budget);
        named.filter(|(key, _)| key.name == "generations").for_each(|(_, value)| *value = generations as f64);
    }

    pub(super) fn seeds(&self, purpose: Purpose, generation: u64, count: usize) -> Seeds {
        Seeds::new(self.seed, purpose, generation, count)
    }

    pub(super) fn space(&self) -> Space {
        Space::new(self.role().species.genes, self.start.genes(), &self.frozen)
    }

    pub(super) fn task(&self) -> Task<'_> {
        let seed = self.seeds(Purpose::Search, 0, 1).get(0);
        Task {
            start: self.space().start(),
            reach: 1.0,
            population: self.budget().population,
            options: &self.options,
            seed,
        }
    }

    pub(super) fn policies_mut(&mut self) -> impl Iterator<Item = &mut Policy> {
        std::iter::once(&mut self.start).chain(&mut self.against)
    }

    /// The keys of the top, and then of each of [`SECTIONS`].
    fn tables(&self) -> [Map<String, Value>; 4] {
        let table = |value: Value| if let Value::Object(map) = value { map } else { Map::new() };
        let genes = self.role().species.genes;
        let evolve = json!({
            "side": self.side(),
            "controller": CONTROLLER,
            "start": self.start.name(),
            "against": self.against.iter().map(Policy::name).collect::<Vec<_>>(),
            "fitness": self.objective.to_string(),
            "frozen": self.frozen.iter().map(|&place| genes[place].name).collect::<Vec<_>>(),
        });
        let mut search = table(json!({ "algorithm": self.algorithm.name }));
        search.extend(show_all(Budget::TABLE, &self.budget));
        search.extend(show_all(self.algorithm.options, &self.options));
        [
            table(json!({ "world": self.role().world, "seed": self.seed })),
            self.settings.shown(),
            table(evolve),
            search,
        ]
    }

    /// A file that reads back as this experiment.
    pub(super) fn to_toml(&self) -> String {
        let mut text = String::new();
        for (section, table) in [None].into_iter().chain(SECTIONS.map(Some)).zip(self.tables()) {
            text.extend(section.map(|section| format!("\n[{section}]\n")));
            for (key, value) in table {
                // For these numbers, switches, names and lists, JSON is also TOML.
                let _ = writeln!(text, "{key} = {value}");
            }
        }
        text
    }

    /// All that the generations depend on, by dotted key. A run's length is not part of it.
    pub(super) fn fingerprint(&self) -> Map<String, Value> {
        let mut all = Map::new();
        for (section, table) in [""].into_iter().chain(SECTIONS).zip(self.tables()) {
            let dot = if section.is_empty() { "" } else { "." };
            all.extend(table.into_iter().map(|(key, value)| (format!("{section}{dot}{key}"), value)));
        }
        all.shift_remove("search.generations");
        for policy in std::iter::once(&self.start).chain(&self.against) {
            let (name, side) = (policy.name(), policy.role().side);
            all.insert(format!("senses of {side} {name}"), policy.senses().into());
            let genes = policy.role().species.genes.iter().zip(policy.genes());
            all.extend(genes.map(|(gene, &value)| (format!("{} of {side} {name}", gene.name), value.into())));
        }
        all
    }
}
