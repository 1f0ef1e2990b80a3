//! `redqueen plot`

use std::path::PathBuf;

use clap::Args;

use super::output::tell;
use crate::error::Result;
use crate::report::{draw_exhibits, draw_fitness};
use crate::run::PLOTS;

/// Draw the fitness curves of one run or several, even while they are going
#[derive(Args)]
#[command(after_help = "Examples:
  redqueen plot runs/night
  redqueen plot runs/night runs/night-2 --out nights.png")]
pub struct Plot {
    /// Run folders
    #[arg(value_name = "DIR", required = true)]
    folders: Vec<PathBuf>,
    /// The picture to write [default: DIR/fitness.svg and .png for one run, ./fitness.svg for several]
    #[arg(long, value_name = "FILE.svg|FILE.png")]
    out: Option<PathBuf>,
}

impl Plot {
    pub fn run(self) -> Result<()> {
        let pictures = match (self.out.clone(), &self.folders[..]) {
            (Some(path), _) => vec![path],
            (None, [folder]) => PLOTS.map(|name| folder.join(name)).to_vec(),
            (None, _) => vec![PLOTS[0].into()],
        };
        draw_fitness(&self.folders, &pictures)?;
        for path in pictures {
            tell(&format!("Wrote {}", path.display()));
        }
        if let (None, [folder]) = (&self.out, &self.folders[..]) {
            draw_exhibits(folder)?.iter().for_each(|path| tell(&format!("Wrote {}", path.display())));
        }
        Ok(())
    }
}
