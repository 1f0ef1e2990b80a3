//! The numbers of a policy that evolve, and the search space that they span.

use ndarray::{Array1, ArrayView1};

use super::evolving_side::EvolvingSide;
use super::layout::{gather, scatter};
use crate::error::{Error, Result};
use crate::policy::{Gene, Policy};
use crate::search::Space;

impl EvolvingSide {
    /// Whether the traits are a part of the genome.
    pub fn evolves_genes(&self) -> bool {
        self.ancestor.network().is_none() || self.stages.evolves_genes
    }

    /// The traits that evolve in the present stage, each with its place.
    pub fn free_traits(&self) -> impl Iterator<Item = (usize, &Gene)> {
        let places = self.genome_places().0.into_iter().filter(|place| !self.frozen.contains(place));
        places.map(|place| (place, &self.traits[place]))
    }

    /// Those of them that are settings of its body.
    pub fn free_settings(&self) -> impl Iterator<Item = (usize, &Gene)> {
        self.free_traits().filter(|(place, _)| *place >= self.ancestor.all_genes().count())
    }

    /// Where the genome's traits lie among a policy's, and where its weights do.
    fn genome_places(&self) -> (Vec<usize>, Vec<usize>) {
        let traits = if self.evolves_genes() { self.layout.trait_places(&self.ancestor) } else { Vec::new() };
        (traits, self.layout.weight_places(&self.ancestor))
    }

    /// The number of weights in a genome, which tells one stage from another.
    pub fn weight_count(&self) -> usize {
        self.genome_places().1.len()
    }

    /// What evolves of a policy that is like the ancestor: its traits, its weights, or both in that order.
    pub fn genome(&self, policy: &Policy) -> Vec<f64> {
        let (traits, weights) = self.genome_places();
        [gather(&policy.trait_values(), &traits), gather(policy.weights(), &weights)].concat()
    }

    /// The inverse of [`Self::genome`], for genomes that it [admits](Self::admits).
    pub fn to_policy(&self) -> impl Fn(&[f64]) -> Policy + Sync {
        let (trait_places, weight_places) = self.genome_places();
        move |genome| {
            let (traits, weights) = genome.split_at(trait_places.len());
            let traits = scatter(self.ancestor.trait_values(), &trait_places, traits);
            let weights = scatter(self.ancestor.weights().to_vec(), &weight_places, weights);
            self.ancestor.clone().with_traits(&traits).with_weights(&weights)
        }
    }

    /// The policy at each of these points of the [space](Self::space).
    pub fn policies_at<'a>(&self, points: impl IntoIterator<Item = ArrayView1<'a, f64>>) -> Vec<Policy> {
        let (space, policy) = (self.space(), self.to_policy());
        points.into_iter().map(|point| policy(&space.genome(point))).collect()
    }

    /// The bounds and scale of each part of the genome.
    fn genes(&self) -> Vec<Gene> {
        let (traits, weights) = self.genome_places();
        [gather(&self.traits, &traits), gather(&self.ancestor.controller().parameter_genes(), &weights)]
            .concat()
    }

    pub fn space(&self) -> Space {
        let traits = self.genome_places().0;
        let frozen = Vec::from_iter((0..traits.len()).filter(|&place| self.frozen.contains(&traits[place])));
        Space::new(&self.genes(), &self.genome(&self.ancestor), &frozen)
    }

    /// Whether a genome from a file has the right length and is within its bounds.
    pub fn admits(&self, genome: &[f64]) -> bool {
        let genes = self.genes();
        genome.len() == genes.len()
            && genes.iter().zip(genome).all(|(gene, value)| gene.bounds().contains(value))
    }

    /// Whether a `preset` has the start's senses and frozen genes, and lies within the bounds of the search.
    pub fn could_evolve(&self, preset: &Policy) -> bool {
        let is_reachable = |(place, (gene, value)): (usize, (&Gene, &f64))| match self.frozen.contains(&place)
        {
            true => *value == self.start.genes()[place],
            false => gene.bounds().contains(value),
        };
        preset.has_senses_of(&self.start)
            && self.start.rules().is_none()
            && self.traits.iter().zip(preset.genes()).enumerate().all(is_reachable)
    }

    /// Adds another start, unless no genome could stand for it.
    pub fn add_start(&mut self, policy: Policy) -> Result<()> {
        let differs = match self.like_ancestor(&policy) {
            _ if !policy.has_senses_of(&self.start) => {
                "has other senses than the first start; give starts of one `base`"
            }
            _ if !policy.has_formulas_of(&self.start) => {
                "does not have the first start's rules; give starts that differ only in their constants and genes"
            }
            None => "does not have the first start's network; give starts whose networks have one shape",
            Some(_) if !self.evolves_genes() && policy.trait_values() != self.start.trait_values() => {
                "has other genes than the first start, and only weights evolve; set `evolve_genes = true`"
            }
            Some(_) => {
                let values = policy.trait_values();
                for &place in &self.unbounded {
                    let Gene { min, max, .. } = &mut self.traits[place];
                    (*min, *max) = (min.min(values[place]), max.max(values[place]));
                }
                self.other_starts.push(policy);
                return Ok(());
            }
        };
        Err(Error::input(format!("`{}` {differs}", policy.name())))
    }

    /// The other starts, as points of the [space](Self::space).
    pub fn other_points(&self) -> Vec<Array1<f64>> {
        let space = self.space();
        let policies = self.other_starts.iter().filter_map(|one| self.like_ancestor(one));
        policies.map(|policy| space.point(&self.genome(&policy))).collect()
    }

    /// The point of a `policy` of this or an earlier stage. `None` if the present stage has no network that can hold its own.
    pub fn point_of(&self, policy: &Policy) -> Option<Array1<f64>> {
        let grown =
            self.through_stages(policy.clone()).find(|grown| grown.shape() == self.ancestor.shape())?;
        Some(self.space().point(&self.genome(&grown)))
    }

    /// The policy with the units and the settings that the start was given. `None` if its network is not like the start's.
    fn like_ancestor(&self, policy: &Policy) -> Option<Policy> {
        let policy = Some(policy.clone().with_traits_like(&self.ancestor))
            .filter(|own| own.shape() == self.start.shape())?;
        self.in_first_stage(&policy).ok()
    }
}
