//! The tables and pictures of `reproduce`.

mod cast;
mod pictures;
mod tables;

use std::path::Path;

use serde::Serialize;

use crate::error::Result;
use crate::files;
use crate::report::render::presentation::Presentable;
use crate::study::reproduce::Reproduction;
use crate::world::Registry;

/// One world's reproduction, or every world's.
#[derive(Serialize)]
pub struct Reproductions {
    pub worlds: Vec<Reproduction>,
}

impl Reproductions {
    /// Writes the tables as text, CSV and JSON, and each picture as SVG and PNG.
    pub fn save(&self, folder: &Path, registry: &Registry) -> Result<()> {
        files::write(&folder.join("reproduce.txt"), self.document().to_text())?;
        files::write(&folder.join("reproduce.csv"), self.tidy().into_csv())?;
        files::write_json(&folder.join("reproduce.json"), self)?;
        for Reproduction { world, drawings, .. } in &self.worlds {
            for drawing in drawings {
                pictures::figure(registry.find(world)?, drawing)
                    .draw()
                    .save_both(folder, &format!("{world}-{}", drawing.name))?;
            }
        }
        Ok(())
    }
}
