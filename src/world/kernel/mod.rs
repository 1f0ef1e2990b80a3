//! What the rules of the built-in worlds are built from.

pub(super) mod catches;
pub(super) mod clocks;
pub(super) mod decision;
pub(super) mod layout;
pub(super) mod odometer;
pub(super) mod play;
pub(super) mod side_by_side;
#[cfg(feature = "python")]
pub(crate) mod stepper;
pub(super) mod team_lanes;
#[cfg(test)]
pub(super) mod testing;
