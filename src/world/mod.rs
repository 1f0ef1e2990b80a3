//! Worlds: simulations with two sides, which declare all else about themselves as data.

mod agents;
mod arena;
mod bodies;
mod catches;
mod clocks;
mod conditions;
mod decision;
pub(crate) mod declare;
mod distinct;
mod episode;
mod key;
mod layout;
mod objective;
mod odometer;
mod play;
mod prelude;
mod registry;
pub(crate) mod scene;
mod setting_spec;
mod settings;
mod side_by_side;
mod spec;
#[cfg(feature = "python")]
pub(crate) mod stepper;
mod tally;
mod team_lanes;
#[cfg(test)]
mod testing;

mod pack;
mod reef;
mod savanna;
mod shoal;
mod swarm;

pub use arena::{Arena, Snapshot};
pub(crate) use conditions::{Assignment, Conditions};
pub(crate) use distinct::Likeness;
pub(crate) use episode::{Calibration, CalibrationResult};
pub use episode::{Episode, Outcome};
pub(crate) use key::Key;
pub(crate) use objective::Objective;
#[cfg(test)]
pub(crate) use objective::Source;
pub use registry::Registry;
#[cfg(feature = "python")]
pub(crate) use registry::stepped;
pub use setting_spec::Setting;
pub(crate) use setting_spec::{Kind, show_all};
pub use settings::Settings;
pub(crate) use side_by_side::SideBySide;
pub(crate) use spec::PaperFiles;
pub use spec::{Agents, Metric, Spec};
pub(crate) use tally::{Recorder, Tally};

use crate::error::Result;

/// A simulation with prey and predators.
pub trait World: Sync {
    /// Its name, settings, genes, presets and metrics.
    fn spec(&self) -> &'static Spec;

    /// Plays one episode. The outcome must depend on nothing but `episode`.
    fn play(&self, episode: &mut Episode<'_>) -> Result<Outcome>;

    /// Refuses settings that are each within bounds but cannot work together.
    fn check(&self, _settings: &Settings) -> Result<()> {
        Ok(())
    }

    /// Only for the built-in worlds.
    #[doc(hidden)]
    fn side_by_side(&self) -> Option<SideBySide> {
        None
    }
}
