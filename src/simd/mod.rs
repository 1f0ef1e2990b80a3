//! Vector maths that gives the same bits on every instruction set.
//!
//! A kernel is written once, generic over [`Simd`], with one agent in each lane. Vectors have the CPU's own
//! width, so a result must not depend on which agents share a vector. Three rules keep it so:
//!
//! - Nothing sums across lanes. To sum over other agents, loop over them in order and add to every lane.
//! - Work that is skipped when no lane needs it must leave a lane that does not need it unchanged.
//! - A lane's random numbers come from its [`CounterRng`](crate::random::CounterRng), which has no state to advance.
//!
//! The types here offer only operations that IEEE 754 rounds exactly: no fused multiply-add and no approximate
//! reciprocal. Mark every function that touches a vector `#[inline(always)]`, and keep vector operations out of
//! closures: code that is not inlined into [`Kernel::run`] or [`outlined`] is compiled without the wide
//! instructions.

mod baseline;
mod block;
mod crowd;
mod dispatch;
mod lanes;
mod math;
mod plane;
mod space;
mod vector;

pub use baseline::{Baseline, baseline};
pub(crate) use block::block;
pub(crate) use crowd::Crowd;
pub(crate) use dispatch::{InstructionSet, Kernel, outlined};
pub(crate) use fearless_simd::Simd;
pub(crate) use lanes::{F32, Lanes, MOST_LANES, Mask, Operand, TrueLanes, U32};
pub(crate) use plane::{Point, TINY, Vec2};
pub(crate) use space::{Point3, Vec3, unit};
