//! Genes, genomes and policies: what decides how one side behaves.

mod built_in_champions;
mod egocentric;
mod file;
mod find;
mod gene;
mod inference;
mod network;
mod network_file;
mod origin;
#[cfg(feature = "mpi")]
mod packed;
#[expect(clippy::module_inception)]
mod policy;
mod role;
mod side;
mod signals;
mod species;

pub(crate) use built_in_champions::{BuiltInChampion, champions};
pub(crate) use egocentric::{LocalAxes, LocalAxes3, Nearby, nearness};
pub(crate) use file::PolicyFile;
pub(crate) use find::{champion_file, champion_path};
pub use gene::Gene;
pub(crate) use inference::{Inference, gain};
pub(crate) use network::{HiddenLayers, Network, NetworkSpec, Signal};
pub use origin::Origin;
#[cfg(feature = "mpi")]
pub(crate) use packed::PackedPolicy;
pub(crate) use policy::CONTROLLERS;
pub use policy::Policy;
pub use role::Role;
pub use side::Side;
pub(crate) use signals::{Signals, flatten, signals};
pub use species::{Preset, Species};
