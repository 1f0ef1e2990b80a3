//! Reading which sides evolve, from where, against whom and to what end.

use super::entries::Entry;
use super::evolving_side::EvolvingSide;
use super::read::Reader;
use crate::error::{Error, Result};
use crate::input::{Value, listing, split_paths};
use crate::policy::{CONTROLLERS, Network, Policy, Role, Side, hidden_sizes};
use crate::random::mix;
use crate::search::{ALGORITHMS, Algorithm, Columns};
use crate::world::{Objective, Spec};

const MAX_OPPONENTS: usize = 100;
const DEFAULT_HIDDEN: [usize; 1] = [16];
/// A new network is the same in every run, as the genes of the start are.
const NETWORK_SEED: u64 = 1;
const SIDES: [&str; 3] = ["prey", "predator", "both"];

pub struct SideReader<'a> {
    pub reader: &'a Reader<'a>,
    pub spec: &'static Spec,
    pub algorithm: &'static Algorithm,
}

impl SideReader<'_> {
    pub fn sides(&self) -> Result<Vec<EvolvingSide>> {
        let sides = self.evolving_sides()?;
        // `hidden` shapes each new network, and a start that has a network keeps it.
        self.get("hidden", |entry| {
            let (hidden, mut networks) = (
                hidden_sizes(&entry.value)?,
                sides.iter().filter_map(|evolving| evolving.ancestor.network()),
            );
            match networks.clone().next() {
                _ if networks.any(|network| network.hidden() == hidden) => Ok(()),
                Some(network) => {
                    Err(Error::input(format!("`hidden` must be {:?}, as in the start", network.hidden())))
                }
                None => Err(Error::input(
                    "`hidden` is for a network; set `controller = \"neural\"`, or remove it",
                )),
            }
        })?;
        Ok(sides)
    }

    fn evolving_sides(&self) -> Result<Vec<EvolvingSide>> {
        let chosen = self.get("side", |entry| entry.value.choice("side", SIDES))?.unwrap_or(0);
        let (side, both) = Side::BOTH.get(chosen).map_or((Side::Prey, true), |&side| (side, false));
        let (role, other) = (self.spec.role(side), self.spec.role(side.other()));
        let start = self.get("start", |entry| role.find(entry.value.text("start")?, &entry.folder))?;
        let start = start.unwrap_or_else(|| role.first_preset());
        let against = self.get("against", |entry| opponents(entry, other, both))?;
        let mut against = against.unwrap_or_else(|| vec![other.first_preset()]);
        if !both {
            for key in ["predator_fitness", "predator_frozen"] {
                self.reader.refuse("evolve", key, "is for `side = \"both\"`; remove it")?;
            }
            return Ok(vec![self.evolving(start, against, "")?]);
        }
        if self.algorithm.columns != Columns::OneObjective {
            let fix = format!(
                "is `{}`, which cannot coevolve; use {}",
                self.algorithm.name,
                taking(Columns::OneObjective)
            );
            self.reader.refuse("search", "algorithm", &fix)?;
        }
        let mut prey = self.evolving(start, Vec::new(), "")?;
        let mut predators = self.evolving(against.swap_remove(0), Vec::new(), "predator_")?;
        if prey.ancestor.controller() != predators.ancestor.controller() {
            self.reader.refuse(
                "evolve",
                "side",
                "is `both`, and only one start is neural; set `controller = \"neural\"`",
            )?;
        }
        (prey.against, predators.against) = (predators.benchmarks(), prey.benchmarks());
        Ok(vec![prey, predators])
    }

    fn get<T>(&self, key: &str, read: impl FnOnce(&Entry) -> Result<T>) -> Result<Option<T>> {
        self.reader.get("evolve", key, read)
    }

    /// `prefix` begins the keys of this side's fitness and frozen genes.
    fn evolving(&self, start: Policy, against: Vec<Policy>, prefix: &str) -> Result<EvolvingSide> {
        let ancestor = self.ancestor(&start)?;
        if ancestor.genome().is_empty() {
            let Role { side, world, .. } = start.role();
            return Err(Error::input(format!(
                "the {side} of {world} has no genes, so nothing can evolve; set `side` to the other side"
            )));
        }
        let objectives = self.get(&format!("{prefix}fitness"), |entry| self.objectives(entry))?;
        if objectives.is_none() && self.algorithm.columns == Columns::SeveralObjectives {
            self.reader.refuse(
                "search",
                "algorithm",
                "needs several objectives; list them in [evolve] as `fitness`",
            )?;
        }
        Ok(EvolvingSide {
            objectives: objectives
                .map_or_else(|| self.spec.fitness(start.role().side).map(|only| vec![only]), Ok)?,
            descriptors: self.descriptors()?,
            frozen: self
                .get(&format!("{prefix}frozen"), |entry| frozen(entry, &ancestor))?
                .unwrap_or_default(),
            start,
            ancestor,
            against,
        })
    }

    /// The start, with a network added if the experiment asks for one.
    fn ancestor(&self, start: &Policy) -> Result<Policy> {
        let controller = self.get("controller", |entry| {
            let controller = CONTROLLERS[entry.value.choice("controller", CONTROLLERS)?];
            if controller == start.controller() {
                Ok(None)
            } else if start.network().is_none() {
                start.role().network_spec().map(Some)
            } else {
                Err(Error::input(format!(
                    "`{}` is neural, so only its network can evolve; use `neural`",
                    start.name()
                )))
            }
        })?;
        let Some(network_spec) = controller.flatten() else { return Ok(start.clone()) };
        let silent = |hidden: &[usize]| {
            Network::silent(network_spec, hidden, mix(NETWORK_SEED, start.role().side as u64))
        };
        let network = self.get("hidden", |entry| silent(&hidden_sizes(&entry.value)?))?;
        Ok(start.clone().with_network(network.map_or_else(|| silent(&DEFAULT_HIDDEN), Ok)?))
    }

    fn objectives(&self, entry: &Entry) -> Result<Vec<Objective>> {
        let objectives = self.distinct_metrics(entry)?;
        let (count, name) = (objectives.len(), self.algorithm.name);
        let fix = match (self.algorithm.columns, count) {
            (Columns::SeveralObjectives, 2..) | (Columns::OneObjective | Columns::Mapped, 1) => {
                return Ok(objectives);
            }
            (Columns::SeveralObjectives, _) => "takes several; list two or more".to_owned(),
            _ => format!("takes one; give one, or use {}", taking(Columns::SeveralObjectives)),
        };
        Err(Error::input(format!("`{}` names {count} metrics, and `{name}` {fix}", entry.key)))
    }

    fn descriptors(&self) -> Result<Vec<Objective>> {
        if self.algorithm.columns != Columns::Mapped {
            self.reader.refuse(
                "search",
                "descriptors",
                &format!("is for {}; remove it", taking(Columns::Mapped)),
            )?;
            return Ok(Vec::new());
        }
        let descriptors =
            self.reader.get("search", "descriptors", |entry| match self.distinct_metrics(entry)? {
                two if two.len() == 2 && two.iter().all(|metric| !metric.minimise) => Ok(two),
                _ => Err(Error::input(format!(
                    "`descriptors` is {}; list two metrics, without signs",
                    entry.value
                ))),
            })?;
        if descriptors.is_none() {
            self.reader.refuse(
                "search",
                "algorithm",
                "needs two metrics to map; list them in [search] as `descriptors`",
            )?;
        }
        Ok(descriptors.unwrap_or_default())
    }

    fn distinct_metrics(&self, entry: &Entry) -> Result<Vec<Objective>> {
        let mut metrics: Vec<Objective> = Vec::new();
        for text in entry.value.texts(&entry.key)? {
            let objective = self.spec.objective(text)?;
            if metrics.iter().any(|other| other.place == objective.place) {
                return Err(Error::input(format!(
                    "`{}` names `{}` twice; keep one",
                    entry.key, objective.metric.name
                )));
            }
            metrics.push(objective);
        }
        Ok(metrics)
    }
}

/// The algorithms that take these columns.
fn taking(columns: Columns) -> String {
    listing(
        ALGORITHMS.iter().filter(|algorithm| algorithm.columns == columns).map(|algorithm| algorithm.name),
    )
}

fn opponents(entry: &Entry, role: Role, both: bool) -> Result<Vec<Policy>> {
    let names = match &entry.value {
        Value::Word(word) => split_paths(word.trim(), &entry.folder),
        list => list.texts("against")?,
    };
    let (most, fix) = if both {
        (1, "when both sides evolve it is the predators' start, so list")
    } else {
        (MAX_OPPONENTS, "list at most")
    };
    if names.len() > most {
        return Err(Error::input(format!("`against` has {} policies; {fix} {most}", names.len())));
    }
    let policies =
        names.into_iter().map(|name| role.find(name, &entry.folder)).collect::<Result<Vec<_>>>()?;
    role.check_policies(&policies)?;
    Ok(policies)
}

fn frozen(entry: &Entry, ancestor: &Policy) -> Result<Vec<usize>> {
    let (names, role) = (entry.value.texts(&entry.key)?, ancestor.role());
    let mut places = names.into_iter().map(|name| role.gene_place(name)).collect::<Result<Vec<_>>>()?;
    places.sort_unstable();
    places.dedup();
    let fix = match ancestor.network() {
        Some(_) if !places.is_empty() => "names genes, but under a network no gene evolves; empty it",
        None if places.len() == role.species.genes.len() => {
            "names every gene, so nothing can evolve; leave one out"
        }
        _ => return Ok(places),
    };
    Err(Error::input(format!("`{}` {fix}", entry.key)))
}
