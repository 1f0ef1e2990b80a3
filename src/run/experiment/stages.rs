//! What evolves in each stage of a run.

use crate::policy::Shape;

/// By default there is one stage, in which the genes evolve.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Stages {
    /// The shape of the first network, if one evolves.
    pub network: Option<Shape>,
    /// Whether that network waits until the genes alone have stalled.
    pub is_staged: bool,
    /// Whether the genes evolve along with its weights, or with the constants of rules.
    pub evolves_genes: bool,
    /// Whether a network that has stalled gets more hidden units.
    pub grows: bool,
}

impl Stages {
    /// Whether a run may change what evolves as it goes.
    pub fn are_several(&self) -> bool {
        self.is_staged || self.grows
    }
}
