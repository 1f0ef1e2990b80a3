//! What the built-in worlds are written with.

pub(super) use super::distinct::genes_where;
pub(super) use super::kernel::catches::{CATCHES, Catches};
pub(super) use super::kernel::clocks::Clocks;
pub(super) use super::kernel::decision::{Control, Decides, OfPredators, OfPrey, Timed};
pub(super) use super::kernel::layout::{Layout, Turn};
pub(super) use super::kernel::odometer::Odometer;
pub(super) use super::kernel::play::{Setup, Stepped, Vectorised, play, shared_step};
pub(super) use super::kernel::side_by_side::{SideBySide, Slotted, Small};
pub(super) use super::kernel::team_lanes::TeamLanes;
pub(super) use super::spec::declare::{genes, metrics, parameters, ratio};
pub(super) use super::spec::setting_spec::body_setting;
pub(super) use super::{Agents, Episode, Metric, Outcome, Recorder, Setting, Settings, Spec, World};
pub(super) use crate::error::{Error, Result};
pub(super) use crate::policy::Origin::{Fitted, Ours};
pub(super) use crate::policy::{
    LocalAxes, LocalAxes3, Nearby, NetworkSpec, NetworkState, Preset, Side, Species, champions, gain,
    nearness, signals,
};
pub(super) use crate::random::{CounterRng, LaneKeys, Now, Stream, StreamId};
pub(super) use crate::simd::{
    Crowd, F32, Lanes, MOST_LANES, Mask, Operand, Point, Point3, Simd, TINY, U32, Vec2, Vec3, block,
    outlined, unit,
};
