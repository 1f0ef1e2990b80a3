//! Picture files: SVG and PNG.

use std::path::{Path, PathBuf};

use super::figure::Figure;
use crate::error::{Error, Result};
use crate::files;
use crate::report::render::raster;

/// A PNG has this many pixels for each of the SVG's, so that it is sharp in print and on a fine screen.
const PNG_SCALE: f32 = 2.0;

/// Where a figure goes, and in which format.
#[derive(Clone, Debug)]
pub struct Picture {
    path: PathBuf,
    is_png: bool,
}

impl Picture {
    /// The extension chooses the format.
    pub fn at(path: &Path) -> Result<Self> {
        let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
        if extension != "svg" && extension != "png" {
            let why = "cannot tell the picture's format; give a file name that ends in .svg or .png";
            return Err(Error::input(why).at(path.display()));
        }
        Ok(Self { path: path.to_owned(), is_png: extension == "png" })
    }

    fn write(&self, svg: &str) -> Result<()> {
        files::write(&self.path, if self.is_png { raster::png(svg, PNG_SCALE)? } else { svg.into() })
    }
}

impl Figure {
    pub fn save(&self, picture: &Picture) -> Result<()> {
        picture.write(&self.svg()?)
    }

    /// Writes `STEM.svg` and `STEM.png` into `folder`, and gives their paths.
    pub fn save_both(&self, folder: &Path, stem: &str) -> Result<[PathBuf; 2]> {
        let svg = self.svg()?;
        let paths = ["svg", "png"].map(|extension| folder.join(format!("{stem}.{extension}")));
        paths.iter().try_for_each(|path| Picture::at(path)?.write(&svg))?;
        Ok(paths)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::error::ErrorKind;

    #[test]
    fn the_extension_chooses_the_format_in_any_case() {
        assert!(!Picture::at(Path::new("a.png.SVG")).unwrap().is_png);
        assert!(Picture::at(Path::new("a.svg/b.Png")).unwrap().is_png);
    }

    #[test]
    fn another_extension_is_refused_with_the_fix() {
        for name in ["curves.pdf", "svg"] {
            let error = Picture::at(Path::new(name)).unwrap_err();
            assert_eq!(error.kind(), ErrorKind::Input);
            assert!(error.to_string().starts_with(name) && error.to_string().ends_with(".svg or .png"));
        }
    }
}
