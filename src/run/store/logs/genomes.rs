//! The rows of `genomes.csv`: every genome of every generation, with its fitness and its parents.

use super::population::{header_line, logged_traits};
use crate::digits::exact;
use crate::policy::Policy;
use crate::run::experiment::evolving_side::EvolvingSide;
use crate::run::experiment::layout::StoredPolicy;
use crate::search::Parents;

/// About what a row takes without its genome, and what each gene or weight adds.
const ROW_BYTES: u64 = 70;
const NUMBER_BYTES: u64 = 20;

pub struct GenomeRow {
    pub id: u64,
    pub parents: Parents,
    /// On its generation's seeds.
    pub fitness: Option<f64>,
    /// It has the numbers that were played.
    pub policy: StoredPolicy,
}

impl GenomeRow {
    pub fn header(evolving: &EvolvingSide) -> String {
        let names = ["generation", "genome", "parent", "other_parent", "fitness"].into_iter();
        header_line(
            names
                .chain(logged_traits(evolving).map(|(_, gene)| gene.name))
                .chain(["weights"])
                .map(str::to_owned),
        )
    }

    /// A letter begins each id, so that no spreadsheet takes it for a number. Weights share one field, since their
    /// number changes from stage to stage.
    pub fn line(&self, generation: u64) -> String {
        let [own, parent, other] = [Some(self.id), self.parents[0], self.parents[1]]
            .map(|id| id.map_or_else(String::new, |id| format!("g{id:014x}")));
        let fitness = self.fitness.map_or_else(String::new, exact);
        let traits = String::from_iter(self.policy.traits.iter().map(|&value| exact(value) + ","));
        let weights = Vec::from_iter(self.policy.weights.iter().copied().map(exact)).join(" ");
        let weights = if weights.is_empty() { weights } else { format!("[{weights}]") };
        format!("{generation},{own},{parent},{other},{fitness},{traits}{weights}")
    }

    /// About the length of the row of a policy like this one.
    pub fn bytes(policy: &Policy) -> u64 {
        ROW_BYTES + NUMBER_BYTES * (policy.traits().count() + policy.weights().len()) as u64
    }
}
