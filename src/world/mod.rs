//! Worlds: simulations with two sides, which declare all else about themselves as data.

mod conditions;
mod distinct;
mod episode;
mod kernel;
mod key;
mod objective;
mod prelude;
mod registry;
mod spec;

mod pack;
mod reef;
mod savanna;
mod shoal;
mod swarm;

pub(crate) use conditions::{Assignment, Conditions};
pub(crate) use distinct::Likeness;
pub use episode::arena::{Arena, Snapshot};
pub(crate) use episode::episode::{Calibration, CalibrationResult};
pub use episode::episode::{Episode, Outcome};
pub(crate) use episode::scene;
pub(crate) use episode::tally::{Recorder, Tally};
pub(crate) use kernel::side_by_side::SideBySide;
#[cfg(feature = "python")]
pub(crate) use kernel::stepper;
pub(crate) use key::Key;
pub(crate) use objective::{Objective, Quantity, Source};
pub use registry::Registry;
#[cfg(feature = "python")]
pub(crate) use registry::stepped;
pub(crate) use spec::declare;
pub use spec::setting_spec::Setting;
pub(crate) use spec::setting_spec::{Kind, as_typed, show_all};
pub use spec::settings::Settings;
pub(crate) use spec::spec::PaperFiles;
pub use spec::spec::{Agents, Metric, Spec};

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
