//! The observations and actions that are taken away together.

use serde::Serialize;

use crate::policy::{Policy, Signal};
use crate::stats::mean;
use crate::study::states::States;

/// The ends of the names of a vector's parts.
const AXES: [&str; 3] = ["ahead", "left", "up"];

/// One signal, or the parts of a vector.
#[derive(Clone, Serialize)]
pub struct SignalGroup {
    pub name: String,
    pub parts: Vec<&'static str>,
    /// The place of the first part among the side's signals.
    #[serde(skip)]
    pub first: usize,
}

impl SignalGroup {
    /// The observations of a `policy`, and then its outputs. Without a network or rules it has none.
    pub fn of(policy: &Policy) -> [Vec<Self>; 2] {
        let spec = policy.role().species.network_spec.filter(|_| policy.controller().corrects());
        let outputs = &policy.role().outputs()[..policy.output_count()];
        [spec.map_or(&[][..], |spec| spec.observations), outputs].map(Self::among)
    }

    fn among(signals: &[Signal]) -> Vec<Self> {
        let stem = |signal: &Signal| {
            let (stem, axis) = signal.name.rsplit_once('_').unwrap_or(("", signal.name));
            AXES.contains(&axis).then_some(stem)
        };
        let mut first = 0;
        let group = |parts: &[Signal]| {
            let name = match stem(&parts[0]).filter(|_| parts.len() > 1) {
                None => parts[0].name.to_owned(),
                Some("") => "push".to_owned(),
                Some(stem) if signals.iter().any(|signal| signal.name == stem) => format!("{stem} direction"),
                Some(stem) => stem.to_owned(),
            };
            first += parts.len();
            Self { name, parts: Signal::names(parts), first: first - parts.len() }
        };
        signals.chunk_by(|one, next| stem(one).is_some() && stem(one) == stem(next)).map(group).collect()
    }

    pub fn places(&self) -> std::ops::Range<usize> {
        self.first..self.first + self.parts.len()
    }

    /// The `policy` with these observations at their means over some `states`.
    pub(super) fn held(&self, policy: &Policy, states: &States) -> Policy {
        let hold = |policy: Policy, place| {
            policy.holding(place, mean(states.observations.row(place).iter().copied()).unwrap_or(0.0))
        };
        self.places().fold(policy.clone(), hold).named(format!("{} with {} held", policy.name(), self.name))
    }

    /// The `policy` with these outputs at zero.
    pub fn silenced(&self, policy: &Policy) -> Policy {
        self.places().fold(policy.clone(), Policy::silencing).named(format!(
            "{} with {} silenced",
            policy.name(),
            self.name
        ))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_parts_of_a_vector_go_together_under_a_name_of_their_own() {
        let names = [
            "food",
            "food_ahead",
            "food_left",
            "goal_ahead",
            "goal_left",
            "goal_up",
            "ahead",
            "left",
            "time_left",
        ];
        let groups = SignalGroup::among(&names.map(|name| Signal::new(name, "")));
        let found = Vec::from_iter(groups.iter().map(|group| (group.name.as_str(), group.places())));
        assert_eq!(
            found,
            [("food", 0..1), ("food direction", 1..3), ("goal", 3..6), ("push", 6..8), ("time_left", 8..9)]
        );
    }
}
