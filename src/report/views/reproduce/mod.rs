//! The tables and pictures of `reproduce`.

mod pens;
mod pictures;
mod tables;

use std::path::Path;

use serde::Serialize;

use crate::error::Result;
use crate::eval::Evaluator;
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
    pub const TABLES: [&str; 3] = ["reproduce.txt", "reproduce.csv", "reproduce.json"];

    /// Writes the tables as text, CSV and JSON, and each picture as SVG and PNG.
    pub fn save(&self, folder: &Path, registry: &Registry, evaluator: &Evaluator) -> Result<()> {
        let [text, csv, json] = Self::TABLES.map(|name| folder.join(name));
        files::write(&text, self.document().to_text())?;
        files::write(&csv, self.tidy().into_csv())?;
        files::write_json(&json, self)?;
        for Reproduction { world, plots, .. } in &self.worlds {
            for (stem, plot) in plots {
                evaluator.keep_going()?;
                pictures::figure(registry.find(world)?, plot).save_both(folder, stem)?;
            }
        }
        Ok(())
    }
}
