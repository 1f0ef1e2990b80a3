//! Picture files: SVG and PNG.

use std::path::{Path, PathBuf};

use super::figure::Drawing;
use crate::error::{Error, Result};
use crate::files;
use crate::report::render::raster;

/// A PNG has this many pixels for each of the SVG's, so that it is sharp in print and on a fine screen.
const PNG_SCALE: f32 = 2.0;

/// Where a chart goes, and in which format.
#[derive(Clone, Debug)]
pub struct Picture {
    path: PathBuf,
    format: Format,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Format {
    Svg,
    Png,
}

impl Picture {
    /// The extension chooses the format.
    pub fn at(path: &Path) -> Result<Self> {
        let format = match path.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
            Some("svg") => Format::Svg,
            Some("png") => Format::Png,
            _ => {
                let why = "cannot tell the picture's format; give a file name that ends in .svg or .png";
                return Err(Error::input(why).at(path.display()));
            }
        };
        Ok(Self { path: path.to_owned(), format })
    }
}

impl Drawing {
    pub fn save(&self, Picture { path, format }: &Picture) -> Result<()> {
        match format {
            Format::Svg => files::write(path, self.svg()?),
            Format::Png => files::write(path, raster::png(&self.svg()?, PNG_SCALE)?),
        }
    }

    /// Writes `STEM.svg` and `STEM.png` into `folder`, and gives their paths.
    pub fn save_both(&self, folder: &Path, stem: &str) -> Result<[PathBuf; 2]> {
        let paths = ["svg", "png"].map(|extension| folder.join(format!("{stem}.{extension}")));
        paths.iter().try_for_each(|path| self.save(&Picture::at(path)?))?;
        Ok(paths)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::error::ErrorKind;

    #[test]
    fn the_extension_chooses_the_format_in_any_case() {
        assert_eq!(Picture::at(Path::new("a.png.SVG")).unwrap().format, Format::Svg);
        assert_eq!(Picture::at(Path::new("a.svg/b.Png")).unwrap().format, Format::Png);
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
