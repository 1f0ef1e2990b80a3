//! What the built-in worlds are written with.

pub(super) use super::catches::{CATCHES, Catches};
pub(super) use super::clocks::Clocks;
pub(super) use super::decision::{Control, Decides, OfPredators, OfPrey};
pub(super) use super::declare::{genes, metrics, parameters, ratio};
pub(super) use super::distinct::genes_where;
pub(super) use super::layout::{Layout, Turn};
pub(super) use super::odometer::Odometer;
pub(super) use super::play::{Setup, Stepped, Vectorised, play, shared_step};
pub(super) use super::setting_spec::body_setting;
pub(super) use super::side_by_side::{SideBySide, Slotted, Small};
pub(super) use super::team_lanes::TeamLanes;
pub(super) use super::{Agents, Episode, Metric, Outcome, Recorder, Setting, Settings, Spec, World};
pub(super) use crate::error::{Error, Result};
pub(super) use crate::policy::Origin::{Fitted, Ours};
pub(super) use crate::policy::{
    LocalAxes, LocalAxes3, Nearby, NetworkSpec, NetworkState, Preset, Side, Species, champions, gain,
    nearness, signals,
};
pub(super) use crate::random::{CounterRng, LaneKeys, Now, Stream, StreamId};
pub(super) use crate::simd::{
    Crowd, F32, Lanes, MOST_LANES, Mask, Point, Point3, Simd, TINY, U32, Vec2, Vec3, block, outlined, unit,
};
