//! The neural controller: a small network that corrects what a policy's genes would do.

mod egocentric;
pub(super) mod file;
mod inference;
mod names;
mod options;
mod shape;
mod signals;
mod state;
mod weights;

pub use egocentric::{LocalAxes, LocalAxes3, Nearby, nearness};
pub use inference::{Inference, gain};
pub use names::{SignalNames, is_lateral};
pub use options::{NetworkOption, OPTIONS, OptionKind};
pub use shape::{HiddenLayers, MAX_MEMORY, NetworkSpec, Shape};
pub(crate) use signals::signals;
pub use signals::{Signal, Signals, flatten};
pub use state::{NetworkState, PREFERENCES, Preference};
pub use weights::{Network, WEIGHT};
