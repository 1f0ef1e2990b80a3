//! Genes, policies and teams: what decides how one side behaves.

mod built_in_champions;
mod controller;
mod file;
mod find;
mod find_team;
mod gene;
pub(crate) mod median;
mod mixture;
mod mixture_file;
mod network;
mod origin;
#[cfg(feature = "mpi")]
mod packed;
#[expect(clippy::module_inception)]
mod policy;
mod role;
mod side;
mod source;
mod species;
mod team;
mod traits;

pub(crate) use built_in_champions::{BuiltInChampion, champions};
pub(crate) use controller::Controller;
pub(crate) use file::PolicyFile;
pub(crate) use find::{champion_file, champion_path};
pub use gene::Gene;
#[cfg(test)]
pub(crate) use network::Network;
pub use network::{AgentNetwork, Signal};
pub(crate) use network::{
    HiddenLayers, Inference, LocalAxes, LocalAxes3, Nearby, NetworkOption, NetworkSpec, NetworkState,
    OPTIONS, OptionKind, PREFERENCES, Preference, Shape, SignalNames, Signals, WEIGHT, flatten, gain,
    nearness, signals,
};
pub use origin::Origin;
#[cfg(feature = "mpi")]
pub(crate) use packed::PackedTeam;
pub use policy::Policy;
pub use role::Role;
pub use side::Side;
#[cfg(feature = "python")]
pub(crate) use source::PolicySource;
pub(crate) use source::SettingChanges;
pub use species::{Preset, Species};
pub use team::Team;
