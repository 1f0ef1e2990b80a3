//! Reading which sides evolve, from which start, against whom and for which fitness.

use std::path::{Path, PathBuf};

use super::objectives::{ObjectiveReader, algorithms_for};
use super::space::SpaceReader;
use super::stages::{check_stages, stages};
use super::training::is_all;
use crate::error::{Error, Result};
use crate::grouping::unique_by;
use crate::input::{InputFile, Value, choose, locate, same_name, shown};
use crate::policy::{Policy, Role, Side, Team};
use crate::run::experiment::evolving_side::{EvolvingSide, Opponents};
use crate::run::experiment::file::ExperimentFile;
use crate::run::experiment::layout::Layout;
use crate::run::experiment::scoring::Scoring;
use crate::search::{Algorithm, Columns};
use crate::world::{Settings, Spec};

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
    pub opponents: Opponents,
    /// Each set of settings that is played.
    pub sets: &'a [Settings],
    pub measures: &'a ObjectiveReader<'a>,
}

impl SideReader<'_> {
    pub fn sides(&self, evolving: &[Side]) -> Result<Vec<EvolvingSide>> {
        let sides = match *evolving {
            [side] => vec![self.one_side(side)?],
            _ => self.both_sides()?,
        };
        self.measures.refuse_unused_constants(&sides)?;
        check_stages(self.input, &self.file.evolve, self.algorithm, &sides)?;
        Ok(sides)
    }

    fn one_side(&self, side: Side) -> Result<EvolvingSide> {
        let starts = self.starts(side)?;
        let against = self.against(side.other(), MAX_OPPONENTS, "list at most", Role::find_team)?;
        for key in ["predator_controller", "predator_fitness", "predator_frozen"] {
            self.input.refuse(
                &self.input.get::<Value>("evolve", key)?,
                format!("`{key}` is for `side = \"both\"`; remove it"),
            )?;
        }
        let space = SpaceReader::new(self.input, self.file, self.sets, vec![starts[0].0.clone()])?;
        Ok(EvolvingSide { against, ..self.side_from(0, starts, &space)? })
    }

    fn both_sides(&self) -> Result<Vec<EvolvingSide>> {
        let prey_starts = self.starts(Side::Prey)?;
        let fix = "when both sides evolve it is the predators' start, so list";
        // A league's pool begins with every preset anyway, so `all` leaves the first as the start.
        let predator_start = self.against(Side::Predator, 1, fix, Role::find)?.swap_remove(0);
        self.input.read(&self.file.evolve.against, |_| predator_start.require_single("a start"))?;
        if self.algorithm.columns != Columns::OneObjective {
            let others = algorithms_for(Columns::OneObjective);
            let why = format!(
                "cannot coevolve, since the scores that it keeps would be against other opponents; use {others}"
            );
            self.measures.refuse_algorithm(&why)?;
        }
        let starts = vec![prey_starts[0].0.clone(), predator_start.clone()];
        let space = SpaceReader::new(self.input, self.file, self.sets, starts)?;
        let mut prey = self.side_from(0, prey_starts, &space)?;
        let mut predators = self.side_from(1, vec![(predator_start, None)], &space)?;
        let fixed = |other: &EvolvingSide| {
            let ours = other.presets.iter().filter(|_| self.opponents == Opponents::League).cloned();
            unique_by(other.benchmarks().into_iter().chain(ours).map(Team::from), PartialEq::eq)
        };
        (prey.against, predators.against) = (fixed(&predators), fixed(&prey));
        Ok(vec![prey, predators])
    }

    /// At least one, each with the run whose population it stands for, if it does.
    fn starts(&self, side: Side) -> Result<Vec<(Policy, Option<PathBuf>)>> {
        let role = self.spec.role(side);
        let start = &self.file.evolve.start;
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
        let starts = starts.unwrap_or_else(|| vec![(role.first_preset(), None)]);
        self.input
            .read(start, |_| starts.iter().try_for_each(|(policy, _)| policy.require_single("a start")))?;
        Ok(starts)
    }

    /// From one to `most` policies or teams of `side`, as `find` has them. In an error, `fix` comes before that number.
    fn against<T: From<Policy>>(
        &self,
        side: Side,
        most: usize,
        fix: &str,
        find: fn(Role, &str, &Path) -> Result<T>,
    ) -> Result<Vec<T>> {
        let role = self.spec.role(side);
        let against = &self.file.evolve.against;
        let folder = self.input.folder(against);
        let policies = self.input.read(against, |names| {
            let names = names.paths(folder);
            if names.len() > most {
                return Err(Error::input(format!("`against` has {} policies; {fix} {most}", names.len())));
            }
            if names.is_empty() {
                role.check_policies(&[])?;
            }
            let found = |name: &&str| match is_all(name, role) {
                true => Ok(role.presets().map(T::from).collect()),
                false => find(role, name, folder).map(|one| vec![one]),
            };
            Ok(names.iter().map(found).collect::<Result<Vec<_>>>()?.into_iter().flatten().collect())
        })?;
        Ok(policies.unwrap_or_else(|| vec![role.first_preset().into()]))
    }

    /// The side at this `place`, with no fixed opponents yet. There is at least one of the `starts`.
    fn side_from(
        &self,
        place: usize,
        mut starts: Vec<(Policy, Option<PathBuf>)>,
        space: &SpaceReader<'_>,
    ) -> Result<EvolvingSide> {
        let evolve = &self.file.evolve;
        let (start, population_of) = starts.remove(0);
        let role = start.role();
        let predator_controller = if evolve.predator_controller.is_some() {
            &evolve.predator_controller
        } else {
            &evolve.controller
        };
        let (controller, fitness, frozen) = [
            (&evolve.controller, &evolve.fitness, &evolve.frozen),
            (predator_controller, &evolve.predator_fitness, &evolve.predator_frozen),
        ][place];
        let opponent = self.opponents.evolve().then(|| self.spec.role(role.side.other()));
        let narrows =
            frozen.is_some() || evolve.free.is_some() || self.input.entry("evolve", "bounds").is_some();
        let is_staged = self.algorithm.chooses_sizes
            && !narrows
            && role.network_spec().is_ok()
            && start.rules().is_none();
        let default = if is_staged { "staged" } else { start.controller().name() };
        let mut evolving = EvolvingSide {
            place,
            opponents: self.opponents,
            scoring: Scoring::Group,
            stages: stages(self.input, evolve, controller, default, &start, opponent)?,
            objectives: self.measures.objectives(fitness, role.side)?,
            descriptors: self.measures.descriptors()?,
            traits: Vec::new(),
            frozen: Vec::new(),
            unbounded: Vec::new(),
            layout: Layout::of(role),
            presets: role.presets().collect(),
            ancestor: start.clone(),
            start,
            other_starts: Vec::new(),
            population_of,
            against: Vec::new(),
            left_out: Vec::new(),
            wide_cases: Vec::new(),
        };
        evolving.ancestor = evolving.in_first_stage(&evolving.start)?;
        space.apply(frozen, &mut evolving)?;
        self.input.read(&evolve.start, |_| {
            starts.into_iter().try_for_each(|(policy, population)| match population {
                Some(_) => Err(Error::input("a run's population must come first in `start`, and only one")),
                None => evolving.add_start(policy),
            })
        })?;
        Ok(evolving)
    }
}
