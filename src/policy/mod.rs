//! Genes, genomes and policies: what decides how one side behaves.

#[cfg(feature = "mpi")]
mod bare;
mod champion;
mod egocentric;
mod file;
mod gene;
mod inference;
mod json;
mod network;
mod role;
mod species;

#[cfg(feature = "mpi")]
pub(crate) use bare::BarePolicy;
pub(crate) use champion::{Champion, champions};
pub(crate) use egocentric::{LocalAxes, Nearby, nearness};
pub(crate) use file::{CONTROLLERS, PolicyFile, champion_file, champion_path, read_header};
pub use gene::Gene;
pub(crate) use inference::{Inference, Signals, gain, signals};
pub(crate) use network::{Network, NetworkSpec, Signal, hidden_sizes};
pub use role::Role;
pub use species::{Origin, Preset, Side, Species};

use crate::error::Result;
use crate::input::Value;

/// How one side behaves: the senses of a preset, a value for each gene, and perhaps a network that corrects them.
///
/// A paper's policy and an evolved one are the same kind of thing, and the same code runs both.
#[derive(Clone, Debug)]
pub struct Policy {
    name: String,
    role: Role,
    base: &'static Preset,
    genes: Vec<f64>,
    network: Option<Network>,
}

impl Policy {
    /// What tables call it.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The senses of the preset that it derives from.
    pub fn senses(&self) -> &'static str {
        self.base.senses
    }

    /// The genes, in the order in which the world declares its genes.
    pub fn genes(&self) -> &[f64] {
        &self.genes
    }

    /// The value of the gene of this name.
    pub fn gene(&self, name: &str) -> Option<f64> {
        self.role.gene_place(name).ok().map(|place| self.genes[place])
    }

    /// The same policy under another name.
    pub fn named(self, name: impl Into<String>) -> Self {
        Self { name: name.into(), ..self }
    }

    /// The same policy with one gene changed.
    pub fn with_gene(mut self, name: &str, value: f64) -> Result<Self> {
        self.assign(name, &Value::word(value))?;
        Ok(self)
    }

    pub(crate) fn assign(&mut self, name: &str, value: &Value) -> Result<()> {
        let place = self.role.gene_place(name)?;
        let gene = &self.role.species.genes[place];
        self.genes[place] = value.real(gene.name, gene.bounds())?;
        Ok(())
    }

    pub(crate) fn network(&self) -> Option<&Network> {
        self.network.as_ref()
    }

    pub(crate) fn with_network(self, network: Network) -> Self {
        Self { network: Some(network), ..self }
    }

    pub(crate) fn controller(&self) -> &'static str {
        CONTROLLERS[usize::from(self.network.is_some())]
    }

    /// What evolves: the network's weights if it has one, and otherwise the genes.
    pub(crate) fn genome(&self) -> &[f64] {
        self.network.as_ref().map_or(&self.genes, |network| &network.weights)
    }

    /// The bounds and scale of each part of the genome.
    pub(crate) fn genome_layout(&self) -> Vec<Gene> {
        let weights = |network: &Network| vec![network::WEIGHT; network.weights.len()];
        self.network.as_ref().map_or_else(|| self.role.species.genes.to_vec(), weights)
    }

    /// The same with a genome that the caller has kept within bounds.
    pub(crate) fn with_genome(&self, genome: Vec<f64>) -> Self {
        let mut policy = self.clone();
        *policy.network.as_mut().map_or(&mut policy.genes, |network| &mut network.weights) = genome;
        policy
    }

    pub(crate) fn role(&self) -> Role {
        self.role
    }

    /// The preset that it derives from.
    pub(crate) fn base(&self) -> Self {
        self.role.policy(self.base)
    }

    /// The preset that this is, if no gene was changed.
    pub(crate) fn as_preset(&self) -> Option<&'static Preset> {
        (*self == self.base()).then_some(self.base)
    }
}

/// Policies are equal if they behave alike, whatever they are called.
impl PartialEq for Policy {
    fn eq(&self, other: &Self) -> bool {
        (self.role.world, self.role.side, self.senses())
            == (other.role.world, other.role.side, other.senses())
            && (&self.genes, &self.network) == (&other.genes, &other.network)
    }
}
