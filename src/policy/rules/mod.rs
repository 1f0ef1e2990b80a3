//! The rules controller: a formula for each action, over the side's named observations.

mod compile;
mod constants;
pub(super) mod file;
mod lanes;
mod program;
mod scope;
#[cfg(test)]
mod tests;
mod text;

use std::sync::Arc;

pub use self::constants::Constant;
pub use self::lanes::{Moment, RuleLanes};
use self::program::Program;
use self::text::RuleFault;
pub use self::text::RulesText;
use super::gene::Gene;
use super::role::Role;

/// Compiled rules, and the value of each of their constants. Policies that differ only in those share the rest.
#[derive(Clone, Debug, PartialEq)]
pub struct Rules {
    code: Arc<Code>,
    pub(super) constants: Vec<f64>,
}

#[derive(Debug)]
struct Code {
    /// The values of its constants are those that it was compiled with, and may not be the policy's.
    text: RulesText,
    genes: Vec<Gene>,
    program: Program,
}

/// Rules that play alike are equal, however they are spelled or bounded.
impl PartialEq for Code {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
            || self.program == other.program
                && self.genes.iter().map(|gene| gene.name).eq(other.genes.iter().map(|gene| gene.name))
    }
}

impl Rules {
    pub fn new(role: Role, text: RulesText) -> Result<Self, RuleFault> {
        let text = text.checked(role)?;
        let program = compile::compile(role, &text)?;
        let constants = text.constants.iter().map(|constant| constant.value).collect();
        let genes = text.constants.iter().map(Constant::as_gene).collect();
        Ok(Self { code: Arc::new(Code { text, genes, program }), constants })
    }

    /// What compiles to these rules.
    pub fn text(&self) -> RulesText {
        let mut text = self.code.text.clone();
        text.constants.iter_mut().zip(&self.constants).for_each(|(constant, &value)| constant.value = value);
        text
    }

    /// One for each constant, in the order of their names.
    pub fn genes(&self) -> &[Gene] {
        &self.code.genes
    }

    /// Its actions, and the parts of a preference among prey if it has a rule for any.
    pub fn output_count(&self) -> usize {
        self.code.program.outputs.len()
    }

    pub fn remembers(&self) -> bool {
        !self.code.program.kept.is_empty()
    }

    /// It tells these rules from others, apart from the values of their constants.
    pub fn checksum(&self) -> u32 {
        let RulesText { rules, values, is_direct, steers, .. } = &self.code.text;
        let unspaced = serde_json::json!([rules, values, is_direct, steers]).to_string().replace(' ', "");
        crc32fast::hash(unspaced.as_bytes())
    }

    /// Whether both are the same apart from the values of their constants.
    pub fn has_formulas_of(&self, other: &Self) -> bool {
        self.code == other.code
    }
}
