//! The names behind the numbers that a run stores, so that it outlives new genes and signals in its world.

use serde::{Deserialize, Serialize};

use crate::error::Result;
use crate::policy::{Controller, Gene, Policy, Role, Shape, SignalNames};

/// The genes, body settings and signals that one side had when a run began, in the order of its stored genomes. A gene that
/// is not among them keeps the start's value, and such a signal keeps weights of zero.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Layout {
    pub genes: Vec<String>,
    pub settings: Vec<String>,
    /// `None` if the side could have no network.
    pub signals: Option<SignalNames>,
}

/// A whole policy of an evolving side, with its numbers in the order of a [`Layout`].
#[derive(Clone, Serialize, Deserialize)]
pub struct StoredPolicy {
    pub traits: Vec<f64>,
    pub network: Option<Shape>,
    pub weights: Vec<f64>,
}

impl Layout {
    /// As the world is now.
    pub fn of(role: Role) -> Self {
        let names = |genes: &[Gene]| genes.iter().map(|gene| gene.name.to_owned()).collect();
        let signals = role.species.network_spec.map(SignalNames::of);
        Self { genes: names(role.species.genes), settings: names(role.species.body), signals }
    }

    /// Refuses a name that the world no longer has.
    pub fn check(&self, role: Role) -> Result<()> {
        self.genes.iter().try_for_each(|name| role.gene_place(name).map(drop))?;
        self.settings.iter().try_for_each(|name| role.body_place(name).map(drop))?;
        self.signals.iter().try_for_each(|signals| signals.check(role.network_spec()?))
    }

    /// The place of each stored trait among the policy's traits.
    pub fn trait_places(&self, policy: &Policy) -> Vec<usize> {
        let genes = policy.role().species.genes;
        let gene = |name: &String| genes.iter().position(|gene| gene.name == name);
        let constants = genes.len()..policy.all_genes().count();
        let setting = |name: &String| {
            Some(constants.end + policy.own_settings().position(|(own, _)| own.name == name)?)
        };
        let genes = self.genes.iter().filter_map(gene).chain(constants.clone());
        genes.chain(self.settings.iter().filter_map(setting)).collect()
    }

    /// The place of each stored weight among the policy's weights.
    pub fn weight_places(&self, policy: &Policy) -> Vec<usize> {
        match (&self.signals, policy.role().species.network_spec, policy.network()) {
            (Some(signals), Some(spec), Some(network)) => signals.weight_places(spec, network.shape()),
            _ => Vec::from_iter(0..policy.weights().len()),
        }
    }

    pub fn store(&self, policy: &Policy) -> StoredPolicy {
        StoredPolicy {
            traits: gather(&policy.trait_values(), &self.trait_places(policy)),
            network: policy.shape().cloned(),
            weights: gather(policy.weights(), &self.weight_places(policy)),
        }
    }

    /// The inverse of [`Self::store`], for a policy with the senses, the body and any rules of `like`. `None` if it does not fit.
    pub fn restore(&self, stored: &StoredPolicy, like: &Policy) -> Option<Policy> {
        let places = Some(self.trait_places(like)).filter(|places| places.len() == stored.traits.len())?;
        let traits = scatter(like.trait_values(), &places, &stored.traits);
        let policy = like.clone().with_traits(&traits);
        let policy = match &stored.network {
            None if like.network().is_some() => policy.with_controller(Controller::Factors),
            None => policy,
            Some(shape) => {
                let spec = like.role().species.network_spec?;
                let network = self.signals.as_ref()?.network(spec, shape.clone(), &stored.weights).ok();
                policy.with_network(network.filter(|network| network.fits(spec))?)
            }
        };
        let is_sound = policy.traits().all(|(gene, value)| gene.bounds().contains(&value));
        is_sound.then_some(policy)
    }
}

/// The items at these `places`.
pub fn gather<T: Copy>(all: &[T], places: &[usize]) -> Vec<T> {
    places.iter().map(|&place| all[place]).collect()
}

/// `all`, with the `values` at these `places`.
pub fn scatter(mut all: Vec<f64>, places: &[usize], values: &[f64]) -> Vec<f64> {
    places.iter().zip(values).for_each(|(&place, &value)| all[place] = value);
    all
}
