//! The whole `redqueen` program, with a world in it that mixed teams can play.
//!
//!     cargo run --example commons -- invade --world commons --among selfish,half,helper

mod world;

use std::process::ExitCode;

use redqueen::{Registry, Result};

fn main() -> Result<ExitCode> {
    Ok(redqueen::command_line(&Registry::default().with(&world::Commons)?))
}
