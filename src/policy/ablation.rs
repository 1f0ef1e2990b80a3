//! A policy without one of its observations or outputs.

use super::controller::Controller;
use super::policy::Policy;
use super::rules::{Rules, RulesText};

impl Policy {
    /// How many of its role's outputs it has. A network without `targeting` has no preference among prey.
    pub(crate) fn output_count(&self) -> usize {
        let actions = self.role.species.network_spec.map_or(0, |spec| spec.actions.len());
        match &self.controller {
            Controller::Factors => 0,
            Controller::Network(network) => network.shape().outputs(actions) - network.shape().memory,
            Controller::Rules(rules) => rules.output_count(),
        }
    }

    /// Whether an agent's actions can depend on what it observed in earlier steps.
    pub(crate) fn remembers(&self) -> bool {
        self.shape().is_some_and(|shape| shape.memory > 0) || self.rules().is_some_and(Rules::remembers)
    }

    /// The same, as if the observation at this `place` always had this `value`.
    pub(crate) fn holding(self, place: usize, value: f64) -> Self {
        match self.network().cloned() {
            Some(network) => self.with_network(network.holding(place, value)),
            None => self.with_changed_rules(|text| text.held.push((place, value))),
        }
    }

    /// The same, with the output at this `place` always at zero. It is one that it [has](Self::output_count).
    pub(crate) fn silencing(self, place: usize) -> Self {
        let name = self.role.outputs()[place].name;
        match self.network().cloned() {
            Some(network) => self.with_network(network.silencing(place)),
            None => self.with_changed_rules(|text| text.rules.retain(|(action, _)| action != name)),
        }
    }

    fn with_changed_rules(self, change: impl FnOnce(&mut RulesText)) -> Self {
        let Some(mut text) = self.rules().map(Rules::text) else { return self };
        change(&mut text);
        let rules = Rules::new(self.role, text).expect("the change adds no name");
        self.with_rules(rules)
    }
}
