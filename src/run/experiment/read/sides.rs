//! Reading which sides evolve, from which start, against whom and for which fitness.

use std::path::{Path, PathBuf};

use super::objectives::{ObjectiveReader, algorithms_for};
use super::space::SpaceReader;
use super::stages::{network_plan, refuse_unused_keys};
use crate::error::{Error, Result};
use crate::input::{Given, InputFile, Names, choose, locate, same_name, shown};
use crate::policy::{Policy, Role, Side, Team};
use crate::run::experiment::evolving_side::EvolvingSide;
use crate::run::experiment::file::ExperimentFile;
use crate::search::{Algorithm, Columns};
use crate::world::Spec;

const MAX_OPPONENTS: usize = 100;
pub const MAX_STARTS: usize = 1000;
/// After a run's folder and a colon, it asks for that run's last population.
const POPULATION: &str = "population";

/// The side that evolves, or else both.
pub fn evolving_sides(input: &InputFile<'_>, file: &ExperimentFile) -> Result<Vec<Side>> {
    let chosen =
        input.read(&file.evolve.side, |name| choose(name, ["prey", "predator", "both"], "side", ""))?;
    Ok(Side::BOTH.get(chosen.unwrap_or(0)).map_or(Side::BOTH.to_vec(), |&side| vec![side]))
}

pub struct SideReader<'a> {
    pub input: &'a InputFile<'a>,
    pub file: &'a ExperimentFile,
    pub spec: &'static Spec,
    pub algorithm: &'static Algorithm,
    pub space: &'a SpaceReader<'a>,
    pub measures: &'a ObjectiveReader<'a>,
}

impl SideReader<'_> {
    pub fn sides(&self) -> Result<Vec<EvolvingSide>> {
        let (input, evolve) = (self.input, &self.file.evolve);
        let sides = match self.space.sides[..] {
            [side] => vec![self.one_side(side)?],
            _ => self.both_sides()?,
        };
        self.measures.refuse_unused_constants(&sides)?;
        let plans: Vec<_> = sides.iter().filter_map(|side| side.network.as_ref()).collect();
        refuse_unused_keys(input, evolve, &plans)?;
        let why = match self.algorithm.columns {
            _ if sides.len() > 1 => {
                "cannot be used when both sides evolve, since neither side's scores then stall"
            }
            Columns::OneObjective => return Ok(sides),
            _ => "needs an algorithm that seeks one best genome, such as `auto`",
        };
        if plans.iter().any(|plan| plan.is_staged) {
            input.refuse(&evolve.controller, format!("`staged` {why}; use `factors` or `neural`"))?;
        } else if plans.iter().any(|plan| plan.grows) {
            input.refuse(&evolve.grow, format!("`grow` {why}; remove it"))?;
        }
        Ok(sides)
    }

    fn one_side(&self, side: Side) -> Result<EvolvingSide> {
        let evolve = &self.file.evolve;
        let starts = self.starts(side)?;
        let against = self.against(side.other(), MAX_OPPONENTS, "list at most", Role::find_team)?;
        let why = |key| format!("`{key}` is for `side = \"both\"`; remove it");
        self.input.refuse(&evolve.predator_fitness, why("predator_fitness"))?;
        self.input.refuse(&evolve.predator_frozen, why("predator_frozen"))?;
        Ok(EvolvingSide { against, ..self.side_from(starts, [&evolve.fitness, &evolve.frozen], false)? })
    }

    fn both_sides(&self) -> Result<Vec<EvolvingSide>> {
        let evolve = &self.file.evolve;
        let prey_starts = self.starts(Side::Prey)?;
        let fix = "when both sides evolve it is the predators' start, so list";
        let predator_start = self.against(Side::Predator, 1, fix, Role::find)?.swap_remove(0);
        if self.algorithm.columns != Columns::OneObjective {
            let others = algorithms_for(Columns::OneObjective);
            self.measures.refuse_algorithm(&format!("cannot coevolve; use {others}"))?;
        }
        let mut prey = self.side_from(prey_starts, [&evolve.fitness, &evolve.frozen], true)?;
        let mut predators = self.side_from(
            vec![(predator_start, None)],
            [&evolve.predator_fitness, &evolve.predator_frozen],
            true,
        )?;
        if prey.controller() != predators.controller() {
            let why = "`side` is `both`, and only one start is neural; set `controller = \"neural\"`";
            self.input.refuse(&evolve.side, why)?;
        }
        (prey.against, predators.against) =
            [&predators, &prey].map(|side| side.benchmarks().into_iter().map(Team::from).collect()).into();
        Ok(vec![prey, predators])
    }

    /// At least one, each with the run whose population it stands for, if it does.
    fn starts(&self, side: Side) -> Result<Vec<(Policy, Option<PathBuf>)>> {
        let (role, start) = (self.spec.role(side), &self.file.evolve.start);
        let folder = self.input.folder(start);
        let find = |name: &&str| match name.rsplit_once(':') {
            Some((run, word)) if same_name(word, POPULATION) && !locate(name, folder).exists() => {
                let why =
                    format!("`{}` is no folder; write a run's folder before `:{POPULATION}`", shown(run));
                let path = Some(locate(run, folder)).filter(|path| path.is_dir()).ok_or(Error::input(why))?;
                Ok((role.find(run, folder)?, Some(path)))
            }
            _ => Ok((role.find(name, folder)?, None)),
        };
        let starts = self.input.read(start, |names| match names.paths(folder) {
            names if names.is_empty() => role.check_policies(&[]).map(|()| Vec::new()),
            names if names.len() > MAX_STARTS => {
                Err(Error::input(format!("`start` has {} policies; list at most {MAX_STARTS}", names.len())))
            }
            names => names.iter().map(find).collect(),
        })?;
        Ok(starts.unwrap_or_else(|| vec![(role.first_preset(), None)]))
    }

    /// From one to `most` policies or teams of `side`, as `find` has them. In an error, `fix` comes before that number.
    fn against<T: From<Policy>>(
        &self,
        side: Side,
        most: usize,
        fix: &str,
        find: fn(Role, &str, &Path) -> Result<T>,
    ) -> Result<Vec<T>> {
        let (role, against) = (self.spec.role(side), &self.file.evolve.against);
        let folder = self.input.folder(against);
        let policies = self.input.read(against, |names| {
            let names = names.paths(folder);
            if names.len() > most {
                return Err(Error::input(format!("`against` has {} policies; {fix} {most}", names.len())));
            }
            if names.is_empty() {
                role.check_policies(&[])?;
            }
            names.iter().map(|name| find(role, name, folder)).collect()
        })?;
        Ok(policies.unwrap_or_else(|| vec![role.first_preset().into()]))
    }

    /// A side that has no opponents yet. There is at least one of the `starts`.
    fn side_from(
        &self,
        mut starts: Vec<(Policy, Option<PathBuf>)>,
        [fitness, frozen]: [&Given<Names>; 2],
        is_coevolution: bool,
    ) -> Result<EvolvingSide> {
        let ((start, population_of), evolve) = (starts.remove(0), &self.file.evolve);
        let side = start.role().side;
        let opponent = is_coevolution.then(|| self.spec.role(side.other()));
        let network = network_plan(self.input, evolve, &start, opponent)?;
        let ancestor = match &network {
            Some(plan) if !plan.is_staged || start.network().is_some() => plan.fitted_to(&start)?,
            _ => start.clone(),
        };
        let mut evolving = EvolvingSide {
            objectives: self.measures.objectives(fitness, side)?,
            descriptors: self.measures.descriptors()?,
            aggregate: self.measures.aggregate(is_coevolution)?,
            traits: Vec::new(),
            individuals: None,
            frozen: Vec::new(),
            presets: start.role().presets().collect(),
            start,
            other_starts: Vec::new(),
            population_of,
            ancestor,
            network,
            against: Vec::new(),
            left_out: Vec::new(),
        };
        self.space.apply(frozen, &mut evolving)?;
        self.input.read(&evolve.start, |_| {
            starts.into_iter().try_for_each(|(policy, population)| match population {
                Some(_) => Err(Error::input("a run's population must come first in `start`, and only one")),
                None => evolving.add_start(policy),
            })
        })?;
        Ok(evolving)
    }
}
