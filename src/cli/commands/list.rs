//! `redqueen list`

use clap::Args;

use crate::cli::output::Output;
use crate::error::Result;
use crate::report::views::list::{Catalogue, Index};
use crate::world::Registry;

/// Show the worlds, or one world's settings, genes, policies and metrics
#[derive(Args)]
#[command(after_help = "Examples:
  redqueen list
  redqueen list savanna")]
pub struct ListArgs {
    /// The world to show in full
    #[arg(value_name = "WORLD")]
    world: Option<String>,
    #[command(flatten)]
    output: Output,
}

impl ListArgs {
    pub fn run(self, registry: &Registry) -> Result<()> {
        match self.world {
            Some(name) => self.output.print(&Catalogue::new(registry.find(&name)?.spec())),
            None => self.output.print(&Index::new(registry.worlds().map(|world| world.spec()))),
        }
    }
}
