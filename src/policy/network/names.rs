//! The signals that a stored network was laid out by, which may be fewer than its world has now.

use serde::{Deserialize, Serialize};

use super::shape::{NetworkSpec, Shape, weight_count};
use super::signals::Signal;
use super::state::PREFERENCES;
use super::weights::Network;
use crate::error::{Error, Result};
use crate::input::{choose, listing, position, shown};

/// Some of a side's observations and actions, in any order.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SignalNames {
    pub observations: Vec<String>,
    pub actions: Vec<String>,
}

impl SignalNames {
    /// All that a side has, in its own order.
    pub fn of(spec: NetworkSpec) -> Self {
        let names = |signals: &[Signal]| signals.iter().map(|signal| signal.name.to_owned()).collect();
        Self { observations: names(spec.observations), actions: names(spec.actions) }
    }

    /// Refuses an empty list, a name that the side lacks, and a name that comes twice.
    pub fn check(&self, spec: NetworkSpec) -> Result<()> {
        check_list("observation", &self.observations, spec.observations)?;
        check_list("action", &self.actions, spec.actions)
    }

    /// For each weight of a network that is laid out by these names, its place in one that has all of the side's
    /// signals. [Check](Self::check) the names first, since an unknown one gets no places.
    pub fn weight_places(&self, spec: NetworkSpec, shape: &Shape) -> Vec<usize> {
        let sizes = shape.layer_sizes(spec.observations.len(), spec.actions.len());
        let units = |layer: usize| match layer {
            0 => unit_places(&self.observations, spec.observations, sizes[layer]),
            _ if layer == sizes.len() - 1 => unit_places(&self.actions, spec.actions, sizes[layer]),
            _ => Vec::from_iter(0..sizes[layer]),
        };
        let mut places = Vec::new();
        for layer in 1..sizes.len() {
            let inputs = units(layer - 1);
            for unit in units(layer) {
                let bias = weight_count(&sizes[..layer]) + unit * (sizes[layer - 1] + 1);
                places.push(bias);
                places.extend(inputs.iter().map(|input| bias + 1 + input));
            }
        }
        places
    }

    /// The network that has these `weights`, laid out by these names, and zero for every other signal.
    pub fn network(&self, spec: NetworkSpec, shape: Shape, weights: &[f64]) -> Result<Network> {
        self.check(spec)?;
        let sizes = shape.sizes(spec)?;
        let places = self.weight_places(spec, &shape);
        if weights.len() != places.len() {
            let listed = self.layer_sizes(&shape);
            let why =
                format!("there are {} `weights`; layers of {listed:?} take {}", weights.len(), places.len());
            return Err(Error::input(why));
        }
        let mut all = vec![0.0; weight_count(&sizes)];
        places.into_iter().zip(weights).for_each(|(place, &weight)| all[place] = weight);
        Ok(Network { shape, sizes, weights: all })
    }

    /// [`Network::silent`] as a side with only these signals would draw it, with zero for every other signal.
    pub fn silent(&self, spec: NetworkSpec, shape: Shape, seed: u64) -> Result<Network> {
        let narrow = self.narrow_silent(spec, shape, seed)?;
        self.network(spec, narrow.shape, &narrow.weights)
    }

    /// Likewise for [`Network::extended`]. It drops any weight that the `network` has for another signal.
    pub fn extended(&self, network: &Network, spec: NetworkSpec, shape: Shape, seed: u64) -> Result<Network> {
        let larger = self.narrow_silent(spec, shape, seed)?;
        let places = self.weight_places(spec, &network.shape);
        let narrow = Network {
            shape: network.shape.clone(),
            sizes: self.layer_sizes(&network.shape),
            weights: places.into_iter().map(|place| network.weights[place]).collect(),
        };
        let larger = narrow.copied_into(larger);
        self.network(spec, larger.shape, &larger.weights)
    }

    /// For each weight of a linear layer with the options of this `shape`, whether it treats left and right alike. It does
    /// if a mirror would change the signs of both its input and its output, or of neither.
    pub fn symmetric_weights(&self, shape: &Shape) -> Vec<bool> {
        let preferences = PREFERENCES[..shape.preferences()].iter().map(|signal| signal.name);
        let memory = || std::iter::repeat_n(false, shape.memory);
        let observations = self.observations.iter().map(|name| is_lateral(name));
        let inputs = Vec::from_iter([false].into_iter().chain(observations).chain(memory()));
        let outputs =
            self.actions.iter().map(String::as_str).chain(preferences).map(is_lateral).chain(memory());
        outputs.flat_map(|output| inputs.iter().map(move |&input| input == output)).collect()
    }

    /// A silent network that has no other signals than these.
    fn narrow_silent(&self, spec: NetworkSpec, shape: Shape, seed: u64) -> Result<Network> {
        self.check(spec)?;
        // The limits come before anything is allocated.
        shape.sizes(spec)?;
        Ok(Network::drawn(self.layer_sizes(&shape), shape, seed))
    }

    fn layer_sizes(&self, shape: &Shape) -> Vec<usize> {
        shape.layer_sizes(self.observations.len(), self.actions.len())
    }
}

/// Whether a mirror changes the sign of the signal with this name.
pub fn is_lateral(name: &str) -> bool {
    name == "turn" || name.rsplit('_').next() == Some("left")
}

/// `kind` is `observation` or `action`.
pub(super) fn check_list(kind: &str, listed: &[String], signals: &[Signal]) -> Result<()> {
    let known = Signal::names(signals);
    if listed.is_empty() {
        return Err(Error::input(format!("`{kind}s` is []; list at least one of {}", listing(known))));
    }
    let mut is_listed = vec![false; known.len()];
    for name in listed {
        let place = choose(name, known.iter().copied(), kind, "for this side")?;
        if std::mem::replace(&mut is_listed[place], true) {
            return Err(Error::input(format!("`{kind}s` has `{}` twice; keep one", shown(name))));
        }
    }
    Ok(())
}

/// The places in a layer of this `size` of the `listed` signals, and then of the units that options add.
fn unit_places(listed: &[String], signals: &[Signal], size: usize) -> Vec<usize> {
    let known = || signals.iter().map(|signal| signal.name);
    // A league asks many times in each generation, and nearly every name is spelt exactly.
    let place = |name: &String| known().position(|known| known == name).or_else(|| position(name, known()));
    listed.iter().filter_map(place).chain(signals.len()..size).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    const A: Signal = Signal::new("a", "");
    const B: Signal = Signal::new("b", "");
    const NEW: Signal = Signal::new("new", "");
    const BEFORE: NetworkSpec = NetworkSpec { observations: &[B, A], actions: &[A] };
    const NOW: NetworkSpec = NetworkSpec { observations: &[A, NEW, B], actions: &[NEW, A] };

    #[test]
    fn each_weight_goes_to_the_place_of_its_signals() {
        // A row is the bias, `a`, `new`, `b` and the memory. The rows are those of `new`, `a` and the memory.
        let shape = Shape { memory: 1, ..Shape::default() };
        assert_eq!(SignalNames::of(BEFORE).weight_places(NOW, &shape), [5, 8, 6, 9, 10, 13, 11, 14]);
        assert_eq!(SignalNames::of(NOW).weight_places(NOW, &shape), Vec::from_iter(0..15));
    }

    #[test]
    fn new_networks_are_those_of_the_smaller_world_and_zero_elsewhere() {
        let names = SignalNames::of(BEFORE);
        let assert_holds = |wide: &Network, narrow: &Network| {
            let mut rest = wide.weights.clone();
            let places = names.weight_places(NOW, &wide.shape);
            let taken = Vec::from_iter(places.iter().map(|&place| std::mem::take(&mut rest[place])));
            assert_eq!(taken, narrow.weights);
            assert!(wide.fits(NOW) && rest.iter().all(|&weight| weight == 0.0));
        };
        for (hidden, grown) in [(vec![], vec![]), (vec![3], vec![6]), (vec![2, 3], vec![4, 6])] {
            let small = Shape { memory: 1, ..Shape::plain(hidden) };
            let large = Shape { memory: 2, targeting: true, ..Shape::plain(grown) };
            let narrow = Network::silent(BEFORE, small.clone(), 7).unwrap();
            let wide = names.silent(NOW, small, 7).unwrap();
            assert_holds(&wide, &narrow);
            let extended = names.extended(&wide, NOW, large.clone(), 8).unwrap();
            assert_holds(&extended, &narrow.extended(BEFORE, large, 8).unwrap());
        }
    }

    #[test]
    fn an_unknown_or_repeated_name_is_refused() {
        let refusal = |names: SignalNames| names.check(BEFORE).unwrap_err().to_string();
        assert_eq!(refusal(SignalNames::of(NOW)), "unknown observation `new` for this side; use `b` or `a`");
        let twice = SignalNames { actions: vec!["a".into(), "A".into()], ..SignalNames::of(BEFORE) };
        assert_eq!(refusal(twice), "`actions` has `A` twice; keep one");
    }
}
