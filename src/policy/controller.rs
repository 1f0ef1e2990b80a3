//! What corrects the rules that a policy's genes weigh.

use super::gene::Gene;
use super::network::{Network, WEIGHT};
use super::rules::Rules;

/// The part of a policy that turns observations into actions.
#[derive(Clone, Debug, PartialEq)]
pub enum Controller {
    /// The genes weigh the paper's own rules, and nothing corrects them.
    Factors,
    /// A network corrects what the genes would do.
    Network(Network),
    /// Formulas correct it, or steer alone. Their constants count as genes.
    Rules(Rules),
}

impl Controller {
    /// Every [name](Self::name).
    pub const NAMES: [&str; 3] = ["factors", "neural", "rules"];

    /// What a file calls this kind.
    pub fn name(&self) -> &'static str {
        let [factors, neural, rules] = Self::NAMES;
        match self {
            Self::Factors => factors,
            Self::Network(_) => neural,
            Self::Rules(_) => rules,
        }
    }

    /// Whether it adds anything to the genes. If not, they alone say how the policy plays.
    pub fn corrects(&self) -> bool {
        *self != Self::Factors
    }

    /// The numbers that can evolve beside the genes.
    pub fn parameters(&self) -> &[f64] {
        match self {
            Self::Factors | Self::Rules(_) => &[],
            Self::Network(network) => network.weights(),
        }
    }

    /// The name of each parameter.
    #[cfg(any(test, feature = "python"))]
    pub fn parameter_names(&self) -> Vec<String> {
        let named = |(place, gene): (usize, &Gene)| format!("{}_{place}", gene.name);
        self.parameter_genes().iter().enumerate().map(named).collect()
    }

    /// The bounds and the search scale of each parameter.
    pub fn parameter_genes(&self) -> Vec<Gene> {
        match self {
            Self::Factors | Self::Rules(_) => Vec::new(),
            Self::Network(network) => vec![WEIGHT; network.weights().len()],
        }
    }

    /// Takes a value for each parameter, which the caller has kept within bounds.
    pub fn set_parameters(&mut self, values: &[f64]) {
        match self {
            Self::Factors | Self::Rules(_) => {}
            Self::Network(network) => network.weights.copy_from_slice(values),
        }
    }

    pub fn network(&self) -> Option<&Network> {
        match self {
            Self::Factors | Self::Rules(_) => None,
            Self::Network(network) => Some(network),
        }
    }

    pub fn rules(&self) -> Option<&Rules> {
        match self {
            Self::Factors | Self::Network(_) => None,
            Self::Rules(rules) => Some(rules),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::policy::network::{NetworkSpec, Shape, Signal};

    #[test]
    fn a_networks_parameters_are_its_weights_and_factors_have_none() {
        const ONE: &[Signal] = &[Signal::new("x", "")];
        let spec = NetworkSpec { observations: ONE, actions: ONE };
        let mut controller = Controller::Network(Network::silent(spec, Shape::default(), 1).unwrap());
        controller.set_parameters(&[0.5, -2.0]);
        assert_eq!(controller.network().unwrap().weights(), [0.5, -2.0]);
        assert_eq!(controller.parameter_names(), ["weight_0", "weight_1"]);
        assert!(controller.corrects());
        assert!(Controller::Factors.parameters().is_empty() && !Controller::Factors.corrects());
    }
}
