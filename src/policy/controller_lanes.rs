//! A network or rules inside a kernel.

use super::controller::Controller;
use super::network::{Inference, NetworkState};
use super::rules::{Moment, RuleLanes};
use crate::simd::{F32, Simd};

/// Controllers that differ only in their weights or constants, so that each lane can have its own.
pub enum ControllerLanes<S: Simd> {
    Network(Inference<S>),
    Rules(RuleLanes<S>),
}

impl<S: Simd> ControllerLanes<S> {
    /// `None` if there is nothing to run.
    pub fn new(simd: S, controller: &Controller) -> Option<Self> {
        match controller {
            Controller::Factors => None,
            Controller::Network(network) => Some(Self::Network(Inference::new(simd, network))),
            Controller::Rules(rules) => Some(Self::Rules(RuleLanes::new(simd, rules))),
        }
    }

    /// The place that a `controller` has, or now gets, among those that this runs. `None` if it cannot run beside them.
    pub fn admit(&mut self, controller: &Controller) -> Option<usize> {
        match (self, controller) {
            (Self::Network(inference), Controller::Network(network)) => inference.admit(network),
            (Self::Rules(lanes), Controller::Rules(rules)) => lanes.admit(rules),
            _ => None,
        }
    }

    /// Has a `lane` of a `block` run the controller at `place`.
    #[inline(always)]
    pub fn set_lane(&mut self, block: usize, lane: usize, place: usize) {
        match self {
            Self::Network(inference) => inference.set_lane(block, lane, place),
            Self::Rules(lanes) => lanes.set_lane(block, lane, place),
        }
    }

    /// Whether they have `steering`.
    #[inline(always)]
    pub fn steers(&self) -> bool {
        match self {
            Self::Network(inference) => inference.steers(),
            Self::Rules(lanes) => lanes.steers(),
        }
    }

    /// Whether their actions steer alone.
    pub fn is_direct(&self) -> bool {
        matches!(self, Self::Rules(lanes) if lanes.is_direct())
    }

    pub fn reads_moment(&self) -> bool {
        matches!(self, Self::Rules(lanes) if lanes.reads_moment())
    }

    /// It begins with the room for the observations, which are written before each [run](Self::run).
    #[inline(always)]
    pub fn inputs(&mut self) -> &mut [F32<S>] {
        match self {
            Self::Network(inference) => inference.inputs(),
            Self::Rules(lanes) => lanes.inputs(),
        }
    }

    /// The outputs in each lane of a `block`, from −1 to 1. They begin with so many `actions`.
    #[inline(always)]
    pub fn run(
        &mut self,
        block: usize,
        actions: usize,
        moment: &Moment<S>,
        state: &mut NetworkState<S>,
    ) -> &[F32<S>] {
        match self {
            Self::Network(inference) => inference.run(block, actions, state),
            Self::Rules(lanes) => lanes.run(block, actions, moment, state),
        }
    }
}
