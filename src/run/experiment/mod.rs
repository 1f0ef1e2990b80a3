//! An experiment, with every default filled in and every name resolved.

mod ancestors;
mod budget;
mod cases;
mod end;
pub mod evolving_side;
mod file;
mod fingerprint;
mod genome;
pub mod layout;
pub mod plan;
mod read;
pub(crate) mod rules_template;
pub mod scoring;
pub mod source;
mod stages;
mod task;
pub mod templates;
pub mod test_plan;
mod variation;
mod write;

use std::path::PathBuf;

pub use self::budget::Budget;
pub use self::end::{DEFAULT_GENERATIONS, End, MAX_GENERATIONS};
use self::evolving_side::EvolvingSide;
pub use self::file::{MAX_KILOBYTES, Override, is_same_key};
use self::layout::Layout;
pub use self::read::MAX_STARTS;
use crate::error::{Error, Result};
use crate::eval::{MAX_SEED, Purpose, Seeds};
use crate::policy::{Policy, Side, Team};
use crate::random::mix;
use crate::search::Algorithm;
use crate::world::{Conditions, Setting, Settings};

/// What to evolve, against whom, and with how much effort. `docs/files.md` lists its keys.
#[derive(Clone, Debug)]
pub struct Experiment {
    pub(crate) seed: u64,
    pub(crate) settings: Settings,
    /// Other sets of settings to play in its place, if any.
    pub(crate) across: Vec<Settings>,
    /// Further sets, which only training plays.
    pub(crate) wide_sets: Vec<Settings>,
    /// The side that evolves, or else the prey and then the predators.
    pub(crate) sides: Vec<EvolvingSide>,
    /// The prey's and the predators', whether they evolve or not.
    pub(crate) layouts: [Layout; 2],
    pub(crate) algorithm: &'static Algorithm,
    /// The values of [`Budget::TABLE`].
    pub(crate) budget: Vec<f64>,
    /// The values of the algorithm's options.
    pub(crate) options: Vec<f64>,
    pub(crate) end: End,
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

/// The sizes of one generation.
#[derive(Clone, Copy)]
pub struct Sizes {
    pub population: usize,
    /// For each genome, opponent and set of settings.
    pub episodes: usize,
}

impl Experiment {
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

    /// `None` if this side does not evolve.
    pub(crate) fn evolving(&self, side: Side) -> Option<&EvolvingSide> {
        self.sides.iter().find(|evolving| evolving.side() == side)
    }

    /// The same experiment, for a run that began when its world had these genes and signals.
    pub(crate) fn with_layouts(mut self, layouts: [Layout; 2]) -> Result<Self> {
        let spec = self.settings.world().spec();
        Side::BOTH.into_iter().try_for_each(|side| layouts[side as usize].check(spec.role(side)))?;
        for side in &mut self.sides {
            side.layout = layouts[side.side() as usize].clone();
            if let Some(network) = side.in_first_stage(&side.start)?.network() {
                side.ancestor = side.ancestor.clone().with_network(network.clone());
            }
            if side.space().start().is_empty() {
                return Err(Error::input("it names no gene that evolves; restore it from a copy"));
            }
        }
        Ok(Self { layouts, ..self })
    }

    /// Whether a calibration depends on the genomes that evolve. Training uses the start's, so its scores are then
    /// approximate.
    pub(crate) fn is_training_approximate(&self, evolving: &EvolvingSide) -> bool {
        let side = evolving.side();
        let start = &Team::from(evolving.start.clone());
        evolving.against.iter().any(|opponent| {
            let (prey, predator) = side.arrange(start, opponent);
            (self.settings.world().spec().calibrate)(prey, predator).is_some_and(|calibration| {
                let (own, other) = side.arrange(&calibration.prey, &calibration.predator);
                own == start || self.evolving(side.other()).is_some() && other == opponent
            })
        })
    }

    pub(crate) fn budget(&self) -> Budget {
        Budget::read(&self.budget)
    }

    pub(crate) fn set_budget(&mut self, key: &str, value: usize) {
        assign(Budget::TABLE, &mut self.budget, key, value as f64);
    }

    /// Those of the first generation. An algorithm that chooses its sizes needs two episodes to measure noise.
    pub(crate) fn first_sizes(&self) -> Sizes {
        let Budget { population, episodes, .. } = self.budget();
        Sizes { population, episodes: episodes.max(1 + usize::from(self.algorithm.chooses_sizes)) }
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

    /// The agents of a side in each set of settings.
    pub(crate) fn agents(&self, evolving: &EvolvingSide) -> impl Iterator<Item = usize> {
        self.settings_sets()
            .iter()
            .flat_map(|settings| settings.agents(evolving.side()))
            .map(|(_, agents)| agents)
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
