//! A picture that has been laid out, and can be painted any number of times.

use std::path::{Path, PathBuf};

use super::scene::Scene;
use super::{Picture, svg};
use crate::error::{Error, Result};

pub struct Drawing {
    pub(super) title: String,
    pub(super) scene: Scene,
}

impl Drawing {
    /// The width and the height, in pixels.
    pub fn size(&self) -> [f64; 2] {
        [self.scene.width, self.scene.height]
    }

    /// One `<svg>` element, with all text escaped. It has no ids, so a page can hold several.
    pub fn svg(&self) -> Result<String> {
        svg::svg(&self.scene, &self.title).map_err(|cause| Error::failure(format!("cannot draw: {cause}")))
    }

    pub fn save(&self, picture: &Picture) -> Result<()> {
        picture.save(self)
    }

    /// Writes `STEM.svg` and `STEM.png` into `folder`, and gives their paths.
    pub fn save_both(&self, folder: &Path, stem: &str) -> Result<[PathBuf; 2]> {
        let paths = ["svg", "png"].map(|extension| folder.join(format!("{stem}.{extension}")));
        paths.iter().try_for_each(|path| self.save(&Picture::at(path)?))?;
        Ok(paths)
    }
}
