//! `redqueen status`

use std::path::PathBuf;

use clap::Args;

use crate::cli::output::Output;
use crate::error::Result;
use crate::report::views::status::Status;
use crate::run::job::record::JobRecord;
use crate::world::Registry;

/// Say which runs are done, going, waiting or failed, how good their best is, and when they will end
#[derive(Args)]
#[command(after_help = "Examples:
  redqueen status runs/night
  redqueen status runs/night runs/night-2 --format json")]
pub struct StatusArgs {
    /// Folders of a run, of replicates or of a grid
    #[arg(value_name = "DIR", required = true)]
    folders: Vec<PathBuf>,
    #[command(flatten)]
    output: Output,
}

impl StatusArgs {
    pub fn run(self, registry: &Registry) -> Result<()> {
        let records = self
            .folders
            .iter()
            .map(|folder| JobRecord::read(folder, registry))
            .collect::<Result<Vec<_>>>()?;
        self.output.print(&Status::new(&records))
    }
}
