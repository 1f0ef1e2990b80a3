//! Each world against its plain version, its paper, and its own past results.

mod corners;
mod mixed_teams;
mod pack;
#[path = "../plain/mod.rs"]
mod plain;
mod reef;
mod savanna;
mod shoal;
mod side_by_side;
mod support;
mod swarm;
