//! Finding the policy to explain, and the conditions in which it evolved.

use std::path::Path;

use crate::error::{At, Error, Result};
use crate::input::looks_like_path;
use crate::policy::median::median_replicate;
use crate::policy::{Policy, PolicyFile, Side, Team, champion_path};
use crate::run::job::lookup::{enclosing_run, experiment_of};
use crate::run::store::paths::factors_champion_file;
use crate::world::{Objective, Registry, World};

const NEURAL: &str = "this is a `neural` policy, whose weights have no names and no paper's values to go back to; \
                      give a `factors` policy, or measure this one with `redqueen compare`";

/// A policy, with its run's opponents and fitness if it is from a run, and otherwise its world's defaults.
pub struct Subject {
    pub policy: Policy,
    pub world: &'static dyn World,
    pub against: Vec<Team>,
    pub objective: Objective,
}

impl Subject {
    /// Reads a policy file, a run folder or a built-in champion. `world` and `side` stand in for what a file leaves out.
    pub fn read(path: &Path, world: Option<&str>, side: Option<Side>, registry: &Registry) -> Result<Self> {
        if !path.exists() {
            return Self::built_in(path, world, side, registry);
        }
        // Of a staged run's two champions, only this one has genes that say all that it does.
        let factors_in = |folder: &Path| {
            [side, None]
                .into_iter()
                .map(|side| folder.join(factors_champion_file(side)))
                .find(|file| file.exists())
        };
        let label = factors_in(path).as_deref().unwrap_or(path).display().to_string();
        let factors = factors_in(path).or_else(|| factors_in(&median_replicate(path, side)?.0));
        let file = if path.is_dir() {
            factors.map_or_else(|| champion_path(path, side), Ok)?
        } else {
            path.to_owned()
        };
        let header = PolicyFile::read(&file)?;
        let unnamed = |key| Error::input(format!("it names no `{key}`; give --{key}")).at(file.display());
        let world = match (world, header.world) {
            (Some(name), _) => registry.find(name).at("--world")?,
            (None, Some(name)) => registry.find(name.get_ref()).at(file.display())?,
            (None, None) => return Err(unnamed("world")),
        };
        let side = match (side, header.side) {
            (Some(side), _) => side,
            (None, Some(name)) => Side::named(name.get_ref()).at(file.display())?,
            (None, None) => return Err(unnamed("side")),
        };
        let (spec, role) = (world.spec(), world.spec().role(side));
        let mut subject = Self::with_defaults(role.read(&label, path, &file)?, world)?;
        if path.is_dir() || enclosing_run(path).is_some() {
            let experiment = experiment_of(path, registry)?;
            if let Some(evolving) = experiment.evolving(side).filter(|it| it.role().world == spec.name) {
                subject.against = evolving.against.clone();
                subject.objective = evolving.fitness();
            }
        }
        Ok(subject)
    }

    fn built_in(path: &Path, world: Option<&str>, side: Option<Side>, registry: &Registry) -> Result<Self> {
        let name = path.to_str().filter(|name| !looks_like_path(name));
        let (Some(name), Some(world), Some(side)) = (name, world, side) else {
            let why = "no such file or run folder; for a built-in champion, give both --world and --side";
            return Err(Error::input(why).at(path.display()));
        };
        let world = registry.find(world).at("--world")?;
        let policy = world.spec().role(side).built_in(name)?;
        Self::with_defaults(policy, world)
    }

    fn with_defaults(policy: Policy, world: &'static dyn World) -> Result<Self> {
        if policy.controller().corrects() {
            return Err(Error::input(NEURAL).at(policy.name()));
        }
        let (spec, side) = (world.spec(), policy.role().side);
        let against = vec![spec.role(side.other()).first_preset().into()];
        Ok(Self { policy, world, against, objective: spec.fitness(side)? })
    }
}
