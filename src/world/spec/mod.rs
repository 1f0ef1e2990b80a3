//! What a world declares: its settings, metrics and agents, and the values that are chosen for them.

mod agents;
mod bodies;
pub(crate) mod declare;
mod ranges;
pub(super) mod setting_spec;
pub(super) mod settings;
#[expect(clippy::module_inception)]
pub(super) mod spec;
