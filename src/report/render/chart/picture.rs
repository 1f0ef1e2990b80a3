//! Picture files: SVG, PNG and PDF.

use std::path::{Path, PathBuf};

use super::figure::{Figure, PRINT_PIXELS_AN_INCH};
use crate::error::{At, Error, Result};
use crate::files;
use crate::report::render::{fonts, raster};

/// A PNG has this many pixels for each of the SVG's, so that it is sharp in print and on a fine screen.
const PNG_SCALE: f32 = 2.0;
/// The same for a figure of a given width, whose PNG then has 460 dots an inch.
const PRINT_PNG_SCALE: f32 = 4.0;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Format {
    Svg,
    Png,
    Pdf,
}

/// Where a figure goes, and in which format.
#[derive(Clone, Debug)]
pub struct Picture {
    path: PathBuf,
    format: Format,
}

impl Picture {
    /// The extension chooses the format.
    pub fn at(path: &Path) -> Result<Self> {
        let format = match path.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
            Some("svg") => Format::Svg,
            Some("png") => Format::Png,
            Some("pdf") => Format::Pdf,
            _ => {
                let why =
                    "cannot tell the picture's format; give a file name that ends in .pdf, .svg or .png";
                return Err(Error::input(why).at(path.display()));
            }
        };
        Ok(Self { path: path.to_owned(), format })
    }
}

impl Figure {
    pub fn save(&self, picture: &Picture) -> Result<()> {
        let svg = self.svg_for(picture.format).at(picture.path.display())?;
        let printed = self.printed_width();
        let scale = printed
            .map_or(PNG_SCALE, |_| PRINT_PNG_SCALE * PRINT_PIXELS_AN_INCH as f32 / raster::PIXELS_AN_INCH);
        let bytes = match picture.format {
            Format::Svg => svg.into(),
            Format::Png => raster::png(&svg, scale, printed.is_some())?,
            Format::Pdf => raster::pdf(&svg)?,
        };
        files::write(&picture.path, bytes)
    }

    /// A PNG that nobody styled spells out what no font can draw, so that no name makes a run fail at its end.
    fn svg_for(&self, format: Format) -> Result<String> {
        let svg = self.svg()?;
        // The fonts of an SVG are those of whoever opens it.
        let missing = if format == Format::Svg { None } else { fonts::first_missing(&svg) };
        match missing {
            None => Ok(svg),
            Some(_) if format == Format::Png && !self.is_exact() => {
                self.clone().with_texts(fonts::spelled_out).svg()
            }
            Some(character) => Err(Error::input(format!(
                "cannot draw `{character}` ({}), since no font on this machine has it; install a font that has, write an \
                 .svg, or give another text with --label or --title",
                fonts::code_point(character)
            ))),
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
        let formats =
            ["a.png.SVG", "a.svg/b.Png", "a.pdf"].map(|name| Picture::at(Path::new(name)).unwrap().format);
        assert_eq!(formats, [Format::Svg, Format::Png, Format::Pdf]);
    }

    #[test]
    fn another_extension_is_refused_with_the_fix() {
        for name in ["curves.eps", "svg"] {
            let error = Picture::at(Path::new(name)).unwrap_err();
            assert_eq!(error.kind(), ErrorKind::Input);
            assert!(error.to_string().starts_with(name) && error.to_string().ends_with(".svg or .png"));
        }
    }
}
