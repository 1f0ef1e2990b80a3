//! What the built-in worlds are written with.

pub(super) use super::catches::{CATCHES, Catches};
pub(super) use super::controller::Controller;
pub(super) use super::decision::{Control, Decides, OfPredators, OfPrey, places};
pub(super) use super::declare::{genes, metrics, parameters, ratio};
pub(super) use super::odometer::Odometer;
pub(super) use super::play::{Setup, Stepped, Vectorised, play};
pub(super) use super::setting_spec::body_setting;
pub(super) use super::{Agents, Episode, Metric, Outcome, Recorder, Setting, Settings, Spec, World};
pub(super) use crate::error::{Error, Result};
pub(super) use crate::policy::Origin::{Fitted, Ours};
pub(super) use crate::policy::{
    LocalAxes, LocalAxes3, Nearby, NetworkSpec, NetworkState, Preference, Preset, Side, Species, champions,
    gain, nearness, signals,
};
pub(super) use crate::random::{CounterRng, Now, RngKey, Stream, StreamId};
pub(super) use crate::simd::{
    Crowd, F32, Lanes, Mask, Point, Point3, Simd, TINY, U32, Vec2, Vec3, block, unit,
};
