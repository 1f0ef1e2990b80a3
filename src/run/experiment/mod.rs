//! An experiment, with every default filled in and every name resolved.

mod budget;
mod end;
pub mod evolving_side;
mod file;
mod fingerprint;
pub mod grid;
mod read;
mod scoring;
pub(crate) mod stages;
pub mod templates;
pub mod test_plan;
mod write;

use std::path::PathBuf;

pub use self::budget::{Budget, DEFAULT_GENERATIONS, MAX_GENERATIONS};
pub use self::end::StopRules;
use self::evolving_side::EvolvingSide;
pub use self::file::Override;
pub use self::read::MAX_STARTS;
pub use self::scoring::{IndividualSelection, SELECTIONS};
use crate::error::Result;
use crate::eval::{MAX_SEED, Purpose, Seeds};
use crate::policy::{Gene, Policy, Side, Team, champion_file};
use crate::random::mix;
use crate::search::{Algorithm, Task};
use crate::world::{Conditions, Key, Setting, Settings};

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
    pub(crate) stop: StopRules,
    /// Whether every genome is logged.
    pub(crate) records_genomes: bool,
    pub(crate) parent: Option<Parent>,
}

/// The run whose whole search a new run takes up.
#[derive(Clone, Debug)]
pub struct Parent {
    /// As the experiment names it.
    pub name: String,
    /// Its folder, or a run's copy of its state.
    pub path: PathBuf,
}

impl Experiment {
    pub(crate) fn is_coevolution(&self) -> bool {
        self.sides.len() > 1
    }

    /// Each set of settings that is played.
    pub(crate) fn settings_sets(&self) -> &[Settings] {
        if self.across.is_empty() { std::slice::from_ref(&self.settings) } else { &self.across }
    }

    pub(crate) fn conditions(&self) -> Conditions {
        let fixed = self
            .sides
            .iter()
            .flat_map(|side| side.against.iter().flat_map(Team::members).chain([&side.start]));
        Conditions::across(self.settings_sets()).with_bodies(fixed)
    }

    /// What a new run should be told before it begins.
    pub(crate) fn warnings(&self) -> Vec<String> {
        let mut warnings = Vec::new();
        for side in &self.sides {
            if !side.left_out.is_empty() && !self.is_coevolution() {
                let names = Vec::from_iter(side.left_out.iter().map(Team::name)).join(", ");
                warnings.push(format!(
                    "these opponents play exactly like an earlier one in these settings, and so are left out: {names}"
                ));
            }
            let is_counted = |name| side.columns().iter().any(|column| column.reads(Key::Setting(name)));
            for (_, Gene { name, .. }) in
                side.free_settings().filter(|(_, setting)| !is_counted(setting.name))
            {
                warnings.push(format!(
                    "`{name}` evolves, and the fitness does not name it. Unless the world itself punishes it, it has no cost, and will \
                     go to a bound or drift. To give it one, write something like `fitness = \"{} - 0.1 * {name}\"`",
                    side.fitness().text()
                ));
            }
        }
        warnings
    }

    /// `None` if this side does not evolve.
    pub(crate) fn evolving(&self, side: Side) -> Option<&EvolvingSide> {
        self.sides.iter().find(|evolving| evolving.side() == side)
    }

    /// Whether a calibration depends on the genomes that evolve. Training uses the start's, so its scores are then
    /// approximate.
    pub(crate) fn is_training_approximate(&self, evolving: &EvolvingSide) -> bool {
        let (EvolvingSide { start, against, .. }, side) = (evolving, evolving.side());
        let start = &Team::from(start.clone());
        against.iter().any(|opponent| {
            let (prey, predator) = side.arrange(start, opponent);
            (self.settings.world().spec().calibrate)(prey, predator).is_some_and(|calibration| {
                let (own, other) = side.arrange(&calibration.prey, &calibration.predator);
                own == start || self.is_coevolution() && other == opponent
            })
        })
    }

    /// Whether the validation curve plays new seeds in each generation, and more of them as generations grow. Then
    /// its scores are independent, and their mean over many generations can tell whether a search has stalled.
    pub(crate) fn has_fresh_curve(&self) -> bool {
        self.algorithm.chooses_sizes || self.sides[0].has_stages()
    }

    /// Whether it is left on `ga` and `factors`, and could use `auto` and `staged`.
    pub(crate) fn could_be_staged(&self) -> bool {
        let [evolving] = &self.sides[..] else { return false };
        self.algorithm.name == "ga"
            && evolving.network.is_none()
            && evolving.individuals.is_none()
            && evolving.role().network_spec().is_ok()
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

    /// For the first stage.
    pub(crate) fn task(&self, evolving: &EvolvingSide) -> Task<'_> {
        let place = self.sides.iter().position(|other| other.side() == evolving.side()).unwrap_or(0);
        Task {
            start: evolving.space().start(),
            other_starts: evolving.other_points(),
            reach: evolving.reach(),
            population: self.budget().population,
            episodes: self.budget().episodes,
            options: &self.options,
            seed: self.seeds(Purpose::Search, 0, self.sides.len()).get(place),
        }
    }

    pub(crate) fn champion_file(&self, evolving: &EvolvingSide) -> String {
        champion_file(self.is_coevolution().then(|| evolving.side()))
    }

    /// The agents of a side, in the set of settings that has most.
    pub(crate) fn most_agents(&self, evolving: &EvolvingSide) -> usize {
        let sets = self.settings_sets().iter().flat_map(|settings| settings.agents(evolving.side()));
        sets.map(|(_, agents)| agents).max().unwrap_or(0)
    }

    /// Whether mixed teams can play a side in every set of settings.
    pub(crate) fn can_mix(&self, side: Side) -> bool {
        self.settings_sets().iter().all(|settings| settings.several_agents(side).is_ok())
    }

    /// Gives each side's starts, and the members of its opponents, the names that `rename` has for them.
    pub(crate) fn rename_policies(
        &mut self,
        mut rename: impl FnMut(&Policy) -> Result<String>,
    ) -> Result<()> {
        for EvolvingSide { start, against, other_starts, .. } in &mut self.sides {
            *start = start.clone().named(rename(start)?);
            against.iter_mut().try_for_each(|team| team.rename_members(&mut rename))?;
            for other in other_starts {
                *other = other.clone().named(rename(other)?);
            }
        }
        Ok(())
    }
}

fn assign(table: &[Setting], values: &mut [f64], key: &str, value: f64) {
    table.iter().zip(values).filter(|(setting, _)| setting.name == key).for_each(|(_, slot)| *slot = value);
}
