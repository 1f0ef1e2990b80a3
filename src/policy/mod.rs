//! Genes, genomes and policies: what decides how one side behaves.

mod file;
mod gene;
mod role;
mod species;

pub(crate) use file::{CHAMPION, CONTROLLER, PolicyFile};
pub use gene::Gene;
pub use role::Role;
pub use species::{Origin, Preset, Side, Species};

use crate::error::Result;
use crate::input::Value;

/// How one side behaves: the senses of a preset, and a value for each gene.
///
/// A paper's policy and an evolved one are the same kind of thing, and the same code runs both.
#[derive(Clone, Debug)]
pub struct Policy {
    name: String,
    role: Role,
    base: &'static Preset,
    genes: Vec<f64>,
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

    /// The genome, in the order in which the world declares its genes.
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

    /// The same senses with a genome that the caller has kept within bounds.
    pub(crate) fn with_genome(&self, genes: Vec<f64>) -> Self {
        Self { name: self.name.clone(), genes, ..*self }
    }

    pub(crate) fn role(&self) -> Role {
        self.role
    }

    /// The preset that this is, if no gene was changed.
    pub(crate) fn as_preset(&self) -> Option<&'static Preset> {
        (*self == self.role.policy(self.base)).then_some(self.base)
    }
}

/// Policies are equal if they behave alike, whatever they are called.
impl PartialEq for Policy {
    fn eq(&self, other: &Self) -> bool {
        (self.role.world, self.role.side, self.senses())
            == (other.role.world, other.role.side, other.senses())
            && self.genes == other.genes
    }
}
