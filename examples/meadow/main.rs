//! The whole `redqueen` program, with a small spatial world in it.
//!
//!     cargo run --example meadow -- replay --world meadow --prey wary+careless --out meadow.html
//!     cargo run --example meadow -- evolve examples/meadow/neural.toml
//!     cargo run --example meadow -- reproduce meadow

mod world;

use std::process::ExitCode;

use redqueen::{Registry, Result};

fn main() -> Result<ExitCode> {
    Ok(redqueen::command_line(&Registry::default().with(&world::Meadow)?))
}
