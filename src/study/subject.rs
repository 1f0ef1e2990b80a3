//! Finding the policy that a study is about, and the conditions in which it evolved.

use std::path::Path;

use crate::error::{At, Error, Result};
use crate::input::looks_like_path;
use crate::policy::median::{median_replicate, replicate_folders};
use crate::policy::{Policy, PolicyFile, Side, Team, champion_path};
use crate::run::experiment::Experiment;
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
    /// That of its run.
    pub experiment: Option<Experiment>,
}

/// Reads policy files, run folders and built-in policies.
#[derive(Clone, Copy)]
pub struct SubjectReader<'a> {
    /// These two stand in for what a file leaves out.
    pub world: Option<&'a str>,
    pub side: Option<Side>,
    pub registry: &'a Registry,
}

impl SubjectReader<'_> {
    /// The policy at a `path`, or the champion of every replicate there.
    pub fn champions(self, path: &Path) -> Result<Vec<Subject>> {
        let replicates = Some(replicate_folders(path)).filter(|all| !all.is_empty());
        let runs = replicates.unwrap_or_else(|| vec![path.to_owned()]);
        runs.iter().map(|run| self.read(run, None, &run.display().to_string())).collect()
    }

    /// A policy whose genes say all that it does. Of a staged run's two champions, that is the one without a network.
    pub fn factors(self, path: &Path) -> Result<Subject> {
        let factors_in = |folder: &Path| {
            let files = [self.side, None].map(|side| folder.join(factors_champion_file(side)));
            files.into_iter().find(|file| file.exists())
        };
        let label = factors_in(path).as_deref().unwrap_or(path).display().to_string();
        let file = factors_in(path).or_else(|| factors_in(&median_replicate(path, self.side)?.0));
        let subject = self.read(path, file.as_deref(), &label)?;
        subject.policy.require_single("`explain`")?;
        if subject.policy.controller().corrects() {
            return Err(Error::input(NEURAL).at(subject.policy.name()));
        }
        Ok(subject)
    }

    /// Within a folder, the policy is in this `file`, or else it is the champion.
    fn read(self, path: &Path, file: Option<&Path>, label: &str) -> Result<Subject> {
        let Self { world, side, registry } = self;
        let file = match file {
            _ if !path.exists() => return self.built_in(path),
            Some(file) => file.to_owned(),
            None if path.is_dir() => champion_path(path, side)?,
            None => path.to_owned(),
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
        let mut subject = Subject::with_defaults(role.read(label, path, &file)?, world)?;
        if path.is_dir() || enclosing_run(path).is_some() {
            let experiment = experiment_of(path, registry)?;
            if let Some(evolving) = experiment.evolving(side).filter(|it| it.role().world == spec.name) {
                subject.against = evolving.against.clone();
                subject.objective = evolving.fitness();
                subject.experiment = Some(experiment);
            }
        }
        Ok(subject)
    }

    fn built_in(self, path: &Path) -> Result<Subject> {
        let Self { world, side, registry } = self;
        let name = path.to_str().filter(|name| !looks_like_path(name));
        let (Some(name), Some(world), Some(side)) = (name, world, side) else {
            let why = "no such file or run folder; for a built-in champion, give both --world and --side";
            return Err(Error::input(why).at(path.display()));
        };
        let world = registry.find(world).at("--world")?;
        let policy = world.spec().role(side).built_in(name)?;
        Subject::with_defaults(policy, world)
    }
}

impl Subject {
    fn with_defaults(policy: Policy, world: &'static dyn World) -> Result<Self> {
        let (spec, side) = (world.spec(), policy.role().side);
        let against = vec![spec.role(side.other()).first_preset().into()];
        Ok(Self { policy, world, against, objective: spec.fitness(side)?, experiment: None })
    }
}
