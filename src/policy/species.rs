//! What a world declares about each of its sides.

use super::built_in_champions::BuiltInChampion;
use super::gene::Gene;
use super::network::{NetworkSpec, Signal};
use super::origin::Origin;

/// The genes, presets and goal of one side.
#[derive(Clone, Copy, Debug)]
pub struct Species {
    pub(crate) genes: &'static [Gene],
    pub(crate) body: &'static [Gene],
    pub(crate) presets: &'static [Preset],
    pub(crate) champions: &'static [BuiltInChampion],
    pub(crate) fitness: &'static str,
    pub(crate) network_spec: Option<NetworkSpec>,
    /// Whether its rules know the option `steering`.
    pub(crate) can_steer: bool,
}

impl Species {
    /// The first preset is the side's default. `fitness` is a metric, or `-metric` to minimise it.
    pub const fn new(genes: &'static [Gene], presets: &'static [Preset], fitness: &'static str) -> Self {
        Self { genes, body: &[], presets, champions: &[], fitness, network_spec: None, can_steer: false }
    }

    /// Names the settings that belong to the side's own body, each by [`Setting::as_gene`](crate::Setting::as_gene).
    /// They can then evolve, and a policy can carry its own values of them.
    pub const fn body(self, body: &'static [Gene]) -> Self {
        Self { body, ..self }
    }

    pub(crate) const fn champions(self, champions: &'static [BuiltInChampion]) -> Self {
        Self { champions, ..self }
    }

    /// Lets the side have a network, which is told these `observations` and answers with these `actions`. The world
    /// gets each agent's from [`Policy::agent_network`](crate::Policy::agent_network).
    pub const fn network(self, observations: &'static [Signal], actions: &'static [Signal]) -> Self {
        self.network_spec(NetworkSpec { observations, actions })
    }

    pub(crate) const fn network_spec(self, network_spec: NetworkSpec) -> Self {
        Self { network_spec: Some(network_spec), ..self }
    }

    pub(crate) const fn steerable(self) -> Self {
        Self { can_steer: true, ..self }
    }
}

/// A named policy.
#[derive(Clone, Copy, Debug)]
pub struct Preset {
    pub(crate) name: &'static str,
    pub(crate) about: &'static str,
    pub(crate) origin: Origin,
    pub(crate) senses: &'static str,
    pub(crate) changes: &'static [(&'static str, f64)],
}

impl Preset {
    /// A policy of the paper's, whose genes have their defaults apart from `changes`.
    pub const fn new(name: &'static str, changes: &'static [(&'static str, f64)]) -> Self {
        Self { name, about: "", origin: Origin::Paper, senses: "", changes }
    }

    /// Describes it, for `redqueen list`.
    pub const fn about(self, about: &'static str) -> Self {
        Self { about, ..self }
    }

    /// Says whose it is, if not the paper's.
    pub const fn origin(self, origin: Origin) -> Self {
        Self { origin, ..self }
    }

    /// Names its senses, in a world that has several kinds. Evolution keeps them.
    pub const fn senses(self, senses: &'static str) -> Self {
        Self { senses, ..self }
    }
}
