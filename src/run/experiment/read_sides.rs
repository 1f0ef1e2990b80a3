//! Reading which sides evolve, from which start, against whom and for which fitness.

use super::evolving_side::EvolvingSide;
use super::file::ExperimentFile;
use crate::error::{Error, Result};
use crate::input::{Given, InputFile, Names, choose, listing};
use crate::policy::{CONTROLLERS, Network, Policy, Role, Side};
use crate::random::mix;
use crate::search::{ALGORITHMS, Algorithm, Columns};
use crate::world::{Objective, Spec};

const MAX_OPPONENTS: usize = 100;
const DEFAULT_HIDDEN: [usize; 1] = [16];
/// A new network is the same in every run, as the genes of the start are.
const NETWORK_SEED: u64 = 1;

pub struct SideReader<'a> {
    pub input: &'a InputFile<'a>,
    pub file: &'a ExperimentFile,
    pub spec: &'static Spec,
    pub algorithm: &'static Algorithm,
}

impl SideReader<'_> {
    pub fn sides(&self) -> Result<Vec<EvolvingSide>> {
        let (input, evolve) = (self.input, &self.file.evolve);
        let chosen =
            input.read(&evolve.side, |name| choose(name, ["prey", "predator", "both"], "side", ""))?;
        let sides = match Side::BOTH.get(chosen.unwrap_or(0)) {
            Some(&side) => vec![self.one_side(side)?],
            None => self.both_sides()?,
        };
        // `hidden` shapes each new network, and a start that has a network keeps it.
        let networks: Vec<_> = sides.iter().filter_map(|side| side.ancestor.network()).collect();
        input.read(&evolve.hidden, |hidden| {
            let why = match networks.first() {
                _ if networks.iter().any(|network| network.hidden() == hidden.0) => return Ok(()),
                Some(network) => format!("`hidden` must be {:?}, as in the start", network.hidden()),
                None => "`hidden` is for a network; set `controller = \"neural\"`, or remove it".to_owned(),
            };
            Err(Error::input(why))
        })?;
        Ok(sides)
    }

    fn one_side(&self, side: Side) -> Result<EvolvingSide> {
        let evolve = &self.file.evolve;
        let start = self.start(side)?;
        let against = self.against(side.other(), MAX_OPPONENTS, "list at most")?;
        let why = |key| format!("`{key}` is for `side = \"both\"`; remove it");
        self.input.refuse(&evolve.predator_fitness, why("predator_fitness"))?;
        self.input.refuse(&evolve.predator_frozen, why("predator_frozen"))?;
        Ok(EvolvingSide { against, ..self.side_from(start, &evolve.fitness, &evolve.frozen)? })
    }

    fn both_sides(&self) -> Result<Vec<EvolvingSide>> {
        let evolve = &self.file.evolve;
        let prey_start = self.start(Side::Prey)?;
        let fix = "when both sides evolve it is the predators' start, so list";
        let predator_start = self.against(Side::Predator, 1, fix)?.swap_remove(0);
        if self.algorithm.columns != Columns::OneObjective {
            let others = algorithms_for(Columns::OneObjective);
            self.refuse_algorithm(&format!("cannot coevolve; use {others}"))?;
        }
        let mut prey = self.side_from(prey_start, &evolve.fitness, &evolve.frozen)?;
        let mut predators =
            self.side_from(predator_start, &evolve.predator_fitness, &evolve.predator_frozen)?;
        if prey.ancestor.controller() != predators.ancestor.controller() {
            let why = "`side` is `both`, and only one start is neural; set `controller = \"neural\"`";
            self.input.refuse(&evolve.side, why)?;
        }
        (prey.against, predators.against) = (predators.benchmarks(), prey.benchmarks());
        Ok(vec![prey, predators])
    }

    fn start(&self, side: Side) -> Result<Policy> {
        let (role, start) = (self.spec.role(side), &self.file.evolve.start);
        let policy = self.input.read(start, |name| role.find(name, self.input.folder(start)))?;
        Ok(policy.unwrap_or_else(|| role.first_preset()))
    }

    /// From one to `most` policies of `side`. In an error, `fix` comes before that number.
    fn against(&self, side: Side, most: usize, fix: &str) -> Result<Vec<Policy>> {
        let (role, against) = (self.spec.role(side), &self.file.evolve.against);
        let folder = self.input.folder(against);
        let policies = self.input.read(against, |names| {
            let names = names.paths(folder);
            if names.len() > most {
                return Err(Error::input(format!("`against` has {} policies; {fix} {most}", names.len())));
            }
            let policies = names.iter().map(|name| role.find(name, folder)).collect::<Result<Vec<_>>>()?;
            role.check_policies(&policies).map(|()| policies)
        })?;
        Ok(policies.unwrap_or_else(|| vec![role.first_preset()]))
    }

    /// A side that has no opponents yet.
    fn side_from(
        &self,
        start: Policy,
        fitness: &Given<Names>,
        frozen: &Given<Names>,
    ) -> Result<EvolvingSide> {
        let (ancestor, Role { side, world, .. }) = (self.ancestor(&start)?, start.role());
        if ancestor.genome().is_empty() {
            return Err(Error::input(format!(
                "the {side} of {world} has no genes, so nothing can evolve; set `side` to the other side"
            )));
        }
        Ok(EvolvingSide {
            objectives: self.objectives(fitness, side)?,
            descriptors: self.descriptors()?,
            frozen: self.input.read(frozen, |genes| frozen_places(genes, &ancestor))?.unwrap_or_default(),
            start,
            ancestor,
            against: Vec::new(),
        })
    }

    /// The start, with a network added if the experiment asks for one.
    fn ancestor(&self, start: &Policy) -> Result<Policy> {
        let new_network = self.input.read(&self.file.evolve.controller, |name| {
            if CONTROLLERS[choose(name, CONTROLLERS, "controller", "")?] == start.controller() {
                Ok(None)
            } else if start.network().is_none() {
                start.role().network_spec().map(Some)
            } else {
                let name = start.name();
                Err(Error::input(format!("`{name}` is neural, so only its network can evolve; use `neural`")))
            }
        })?;
        let Some(spec) = new_network.flatten() else { return Ok(start.clone()) };
        let silent =
            |hidden: &[usize]| Network::silent(spec, hidden, mix(NETWORK_SEED, start.role().side as u64));
        let network = self.input.read(&self.file.evolve.hidden, |hidden| silent(&hidden.0))?;
        Ok(start.clone().with_network(network.map_or_else(|| silent(&DEFAULT_HIDDEN), Ok)?))
    }

    fn objectives(&self, fitness: &Given<Names>, side: Side) -> Result<Vec<Objective>> {
        let takes_several = self.algorithm.columns == Columns::SeveralObjectives;
        let objectives = self.input.read(fitness, |names| {
            let objectives = self.distinct_metrics(names)?;
            let fix = match (takes_several, objectives.len()) {
                (true, 2..) | (false, 1) => return Ok(objectives),
                (true, _) => "takes several; list two or more".to_owned(),
                (false, _) => {
                    format!("takes one; give one, or use {}", algorithms_for(Columns::SeveralObjectives))
                }
            };
            let (count, name) = (objectives.len(), self.algorithm.name);
            Err(Error::input(format!("the fitness names {count} metrics, and `{name}` {fix}")))
        })?;
        if objectives.is_none() && takes_several {
            self.refuse_algorithm("needs several objectives; list them in [evolve] as `fitness`")?;
        }
        objectives.map_or_else(|| Ok(vec![self.spec.fitness(side)?]), Ok)
    }

    fn descriptors(&self) -> Result<Vec<Objective>> {
        let descriptors = &self.file.search.descriptors;
        if self.algorithm.columns != Columns::Mapped {
            let why = format!("`descriptors` is for {}; remove it", algorithms_for(Columns::Mapped));
            self.input.refuse(descriptors, why)?;
        } else if descriptors.is_none() {
            self.refuse_algorithm("needs two metrics to map; list them in [search] as `descriptors`")?;
        }
        let metrics = self.input.read(descriptors, |names| {
            let why = format!("`descriptors` is {:?}; list two metrics, without signs", names.to_vec());
            let metrics = self.distinct_metrics(names)?;
            let is_valid = metrics.len() == 2 && metrics.iter().all(|metric| !metric.minimise);
            if is_valid { Ok(metrics) } else { Err(Error::input(why)) }
        })?;
        Ok(metrics.unwrap_or_default())
    }

    fn distinct_metrics(&self, names: &Names) -> Result<Vec<Objective>> {
        let mut metrics: Vec<Objective> = Vec::new();
        for name in names.to_vec() {
            let objective = self.spec.objective(name)?;
            if metrics.iter().any(|other| other.place == objective.place) {
                let name = objective.metric.name;
                return Err(Error::input(format!("the list names `{name}` twice; keep one")));
            }
            metrics.push(objective);
        }
        Ok(metrics)
    }

    /// The default algorithm fits every experiment, so one that does not was given and has a place.
    fn refuse_algorithm(&self, why: &str) -> Result<()> {
        self.input.refuse(&self.file.search.algorithm, format!("`{}` {why}", self.algorithm.name))
    }
}

fn algorithms_for(columns: Columns) -> String {
    let suitable = ALGORITHMS.iter().filter(|algorithm| algorithm.columns == columns);
    listing(suitable.map(|algorithm| algorithm.name))
}

fn frozen_places(genes: &Names, ancestor: &Policy) -> Result<Vec<usize>> {
    let role = ancestor.role();
    let mut places = genes.to_vec().iter().map(|name| role.gene_place(name)).collect::<Result<Vec<_>>>()?;
    places.sort_unstable();
    places.dedup();
    match ancestor.network() {
        Some(_) if !places.is_empty() => {
            Err(Error::input("genes are frozen, but under a network no gene evolves; empty the list"))
        }
        None if places.len() == role.species.genes.len() => {
            Err(Error::input("every gene is frozen, so nothing can evolve; leave one out"))
        }
        _ => Ok(places),
    }
}
