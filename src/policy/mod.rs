//! Genes, policies and teams: what decides how one side behaves.

mod ablation;
mod agent;
mod built_in_champions;
mod controller;
mod controller_lanes;
mod file;
mod find;
mod find_team;
mod gene;
mod listener;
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
mod rules;
mod side;
mod source;
mod species;
mod team;
mod traits;

pub use agent::AgentNetwork;
pub(crate) use built_in_champions::{BuiltInChampion, champions};
pub(crate) use controller::Controller;
pub(crate) use controller_lanes::ControllerLanes;
pub(crate) use file::{PolicyFile, is_toml};
pub(crate) use find::{champion_file, champion_path};
pub use gene::Gene;
pub(crate) use listener::Listener;
pub use network::Signal;
pub(crate) use network::{
    HiddenLayers, Inference, LocalAxes, LocalAxes3, MAX_MEMORY, Nearby, Network, NetworkOption, NetworkSpec,
    NetworkState, OPTIONS, OptionKind, Preference, Shape, SignalNames, Signals, WEIGHT, flatten, gain,
    is_lateral, nearness, signals,
};
pub use origin::Origin;
#[cfg(feature = "mpi")]
pub(crate) use packed::PackedTeam;
pub use policy::Policy;
pub use role::Role;
pub(crate) use rules::{Constant, Moment, Rules, RulesText};
pub use side::Side;
#[cfg(feature = "python")]
pub(crate) use source::PolicySource;
pub(crate) use source::SettingChanges;
pub use species::{Preset, Species};
pub use team::Team;
