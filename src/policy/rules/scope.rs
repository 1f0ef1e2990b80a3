//! What a name in a rule stands for.

use std::collections::HashMap;

use super::text::RulesText;
use crate::error::Result;
use crate::input::{Expression, choose, fold};
use crate::policy::network::NetworkSpec;

pub(super) const STEP: &str = "step";
pub(super) const NOISE: &str = "noise";
/// Before the name of a value, it gives what that was in the agent's last step.
pub(super) const LAST: &str = "last_";

/// Each has its place among those of its kind.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Variable {
    Observation(usize),
    Constant(usize),
    Value(usize),
    Last(usize),
    Step,
    Noise,
}

pub(super) struct Scope {
    /// In the order in which an error lists them.
    names: Vec<String>,
    variables: HashMap<String, Variable>,
}

impl Scope {
    pub fn new(spec: NetworkSpec, text: &RulesText) -> Self {
        let observations = spec.observations.iter().map(|signal| signal.name.to_owned());
        let constants = text.constants.iter().map(|constant| constant.name.clone());
        let values =
            |prefix: &'static str| text.values.iter().map(move |(name, _)| format!("{prefix}{name}"));
        let mut all = Vec::from_iter(observations.zip((0..).map(Variable::Observation)));
        all.extend(constants.zip((0..).map(Variable::Constant)));
        all.extend(values("").zip((0..).map(Variable::Value)));
        all.extend(values(LAST).zip((0..).map(Variable::Last)));
        all.extend([(STEP.to_owned(), Variable::Step), (NOISE.to_owned(), Variable::Noise)]);
        Self {
            // Of two with one name, the earlier wins, so a world may have its own `noise`.
            variables: all.iter().rev().map(|(name, variable)| (fold(name), *variable)).collect(),
            names: all.into_iter().map(|(name, _)| name).collect(),
        }
    }

    pub fn parse(&self, formula: &str) -> Result<Expression<Variable>> {
        Expression::parse(formula, 0, |name| match self.variables.get(&fold(name)) {
            Some(&variable) => Ok(variable),
            None => choose(name, self.names.iter().map(String::as_str), "name", "")
                .map(|place| self.variables[&fold(&self.names[place])]),
        })
    }
}
