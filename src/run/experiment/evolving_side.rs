//! One evolving side of an experiment.

use std::path::PathBuf;

use ndarray::{Array1, ArrayView1};

use super::scoring::IndividualSelection;
use super::stages::NetworkPlan;
use crate::error::{Error, Result};
use crate::grouping::group_by;
use crate::policy::{Gene, Policy, Role, Side, Team};
use crate::search::Space;
use crate::world::{Likeness, Objective, Settings};

/// How far the search strays from a network's start, as a share of a weight's bounds. Weights that are all drawn
/// anew give actions that are always at their limits.
const NETWORK_REACH: f64 = 0.06;

#[derive(Clone, Debug)]
pub struct EvolvingSide {
    /// The policy that the champion is measured against first.
    pub start: Policy,
    /// More policies for the first generation.
    pub other_starts: Vec<Policy>,
    /// A run whose last population is yet to be added to them.
    pub population_of: Option<PathBuf>,
    /// What every genome is a variant of. At first it is the start, with a silent network if one evolves at once.
    pub ancestor: Policy,
    /// `None` if only genes evolve.
    pub network: Option<NetworkPlan>,
    /// The fixed opponents: the panel, or in coevolution the other side's start and the paper's policies.
    pub against: Vec<Team>,
    /// The presets that were left out of them, because each plays like an earlier one.
    pub left_out: Vec<Team>,
    /// The side's own presets, of which those that play alike count once.
    pub presets: Vec<Policy>,
    /// At least one. The first is the fitness.
    pub objectives: Vec<Objective>,
    pub descriptors: Vec<Objective>,
    /// `None` unless individuals are selected.
    pub individuals: Option<IndividualSelection>,
    /// The ancestor's genes and own settings, with the bounds of the search.
    pub traits: Vec<Gene>,
    /// Places among them.
    pub frozen: Vec<usize>,
    pub aggregate: Aggregate,
}

/// How a genome's scores against several opponents, or in several sets of settings, become one.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Aggregate {
    Mean,
    /// Its lead over the start, where that is least.
    WorstLead,
}

impl Aggregate {
    pub const NAMES: [&str; 2] = ["mean", "worst-lead"];
}

impl EvolvingSide {
    pub fn role(&self) -> Role {
        self.start.role()
    }

    pub fn side(&self) -> Side {
        self.role().side
    }

    pub fn fitness(&self) -> Objective {
        self.objectives[0].clone()
    }

    /// What the optimiser is told of each episode.
    pub fn columns(&self) -> Vec<Objective> {
        [&self.objectives[..], &self.descriptors].concat()
    }

    /// The value of the key `controller`.
    pub fn controller(&self) -> &'static str {
        if self.is_staged() { "staged" } else { self.ancestor.controller().name() }
    }

    pub fn is_staged(&self) -> bool {
        self.network.as_ref().is_some_and(|plan| plan.is_staged)
    }

    /// Whether a run may change what evolves as it goes.
    pub fn has_stages(&self) -> bool {
        self.network.as_ref().is_some_and(|plan| plan.is_staged || plan.grows)
    }

    /// The same side in a later stage, which begins from this `ancestor` alone.
    pub fn descending_from(&self, ancestor: Policy) -> Self {
        Self { ancestor, other_starts: Vec::new(), ..self.clone() }
    }

    /// The traits that evolve in its first stage, each with its place.
    pub fn free_traits(&self) -> impl Iterator<Item = (usize, &Gene)> {
        self.traits
            .iter()
            .enumerate()
            .filter(|(place, _)| self.evolves_genes() && !self.frozen.contains(place))
    }

    /// Those of them that are settings of its body.
    pub fn free_settings(&self) -> impl Iterator<Item = (usize, &Gene)> {
        self.free_traits().filter(|(place, _)| *place >= self.role().species.genes.len())
    }

    /// What its validation curve measures.
    pub fn curve_name(&self) -> String {
        match self.aggregate {
            Aggregate::Mean => self.fitness().to_string(),
            Aggregate::WorstLead => format!("worst lead in {}", self.fitness()),
        }
    }

    /// Whether the traits are a part of the genome.
    pub fn evolves_genes(&self) -> bool {
        self.ancestor.network().is_none() || self.network.as_ref().is_some_and(|plan| plan.evolves_genes)
    }

    /// What evolves of a policy that is like the ancestor: its traits, its weights, or both in that order.
    pub fn genome(&self, policy: &Policy) -> Vec<f64> {
        let mut genome = if self.evolves_genes() { policy.trait_values() } else { Vec::new() };
        genome.extend(policy.weights());
        genome
    }

    /// The inverse of [`Self::genome`], for a genome that it [admits](Self::admits).
    pub fn policy(&self, genome: &[f64]) -> Policy {
        let (genes, weights) = genome.split_at(genome.len() - self.ancestor.weights().len());
        let policy = self.ancestor.clone().with_weights(weights);
        if self.evolves_genes() { policy.with_traits(genes) } else { policy }
    }

    /// The bounds and scale of each part of the genome.
    fn layout(&self) -> Vec<Gene> {
        let genes = if self.evolves_genes() { &self.traits[..] } else { &[] };
        [genes, &self.ancestor.controller().parameter_genes()].concat()
    }

    pub fn space(&self) -> Space {
        let frozen = if self.evolves_genes() { &self.frozen[..] } else { &[] };
        Space::new(&self.layout(), &self.genome(&self.ancestor), frozen)
    }

    /// The policy at each of these points of the [space](Self::space).
    pub fn policies_at<'a>(&self, points: impl IntoIterator<Item = ArrayView1<'a, f64>>) -> Vec<Policy> {
        let space = self.space();
        points.into_iter().map(|point| self.policy(&space.genome(point))).collect()
    }

    /// Whether a genome from a file has the right length and is within its bounds.
    pub fn admits(&self, genome: &[f64]) -> bool {
        let layout = self.layout();
        genome.len() == layout.len()
            && layout.iter().zip(genome).all(|(gene, value)| gene.bounds().contains(value))
    }

    /// Adds another start, unless no genome could stand for it.
    pub fn add_start(&mut self, policy: Policy) -> Result<()> {
        let differs = match self.like_ancestor(&policy) {
            _ if policy.senses() != self.start.senses() => {
                "has other senses than the first start; give starts of one `base`"
            }
            None => "does not have the first start's network; give starts whose networks have one shape",
            Some(_) if !self.evolves_genes() && policy.trait_values() != self.start.trait_values() => {
                "has other genes than the first start, and only weights evolve; set `evolve_genes = true`"
            }
            Some(_) => {
                self.other_starts.push(policy);
                return Ok(());
            }
        };
        Err(Error::input(format!("`{}` {differs}", policy.name())))
    }

    /// The other starts, as points of the [space](Self::space).
    pub fn other_points(&self) -> Vec<Array1<f64>> {
        let (space, policies) =
            (self.space(), self.other_starts.iter().filter_map(|one| self.like_ancestor(one)));
        policies.map(|policy| space.point(&self.genome(&policy))).collect()
    }

    /// The policy with the units and the settings that the start was given. `None` if its network is not like the start's.
    fn like_ancestor(&self, policy: &Policy) -> Option<Policy> {
        let shape = |policy: &Policy| policy.network().map(|network| network.shape().clone());
        let policy = &policy.clone().with_traits_like(&self.ancestor);
        match &self.network {
            _ if shape(policy) != shape(&self.start) => None,
            Some(plan) if self.ancestor.network().is_some() => plan.fitted_to(policy).ok(),
            _ => Some(policy.clone()),
        }
    }

    pub fn reach(&self) -> f64 {
        self.ancestor.network().map_or(1.0, |_| NETWORK_REACH)
    }

    /// The paper's policies for this side.
    pub fn papers(&self) -> impl Iterator<Item = Policy> {
        self.presets.iter().filter(|preset| preset.is_papers()).cloned()
    }

    /// The start, and then the paper's other policies for this side.
    pub fn benchmarks(&self) -> Vec<Policy> {
        let others = self.papers().filter(|preset| *preset != self.start);
        std::iter::once(self.start.clone()).chain(others).collect()
    }

    /// Leaves out each of its presets that plays like another in these `sets` of settings, and unless it `keeps_alike`,
    /// each such opponent too.
    pub fn count_presets_once(&mut self, sets: &[Settings], keeps_alike: bool) {
        // Of those that are alike, one of the paper's stays, and the start if it can.
        let mut preferred = self.presets.clone();
        preferred.sort_by_key(|preset| (!preset.is_papers(), *preset != self.start));
        let kept = Likeness { sets, objectives: &self.columns() }.distinct(preferred);
        self.presets.retain(|preset| kept.iter().any(|one| one.name() == preset.name()));
        if !keeps_alike {
            self.left_out = self.alike_opponents(sets);
            self.against.retain(|team| !self.left_out.contains(team));
        }
    }

    /// The opponents that play like an earlier one. A name that is listed twice is a weight, and is not among them.
    pub fn alike_opponents(&self, sets: &[Settings]) -> Vec<Team> {
        let likeness = Likeness { sets, objectives: &self.columns() };
        let groups = group_by(&self.against, |one, other| likeness.are_alike_teams(one, other));
        groups
            .iter()
            .flat_map(|group| group.iter().filter(|team| **team != group[0]))
            .map(|&team| team.clone())
            .collect()
    }
}
