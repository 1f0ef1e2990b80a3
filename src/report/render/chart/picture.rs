//! Picture files: SVG and PNG.

use std::path::{Path, PathBuf};

use plotters::prelude::BitMapBackend;

use super::Drawing;
use super::paint::{self, UNITS_PER_PIXEL};
use super::scene::Scene;
use crate::error::{Error, Result};
use crate::files;

/// A PNG's dot is the mean of a square of this many units a side, as plotters does not smooth wide lines.
const UNITS_PER_DOT: usize = 2;
const CHANNELS: usize = 3;

type Encoded<T> = Result<T, Box<dyn std::error::Error>>;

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

    pub(super) fn save(&self, drawing: &Drawing) -> Result<()> {
        let bytes = match self.format {
            Format::Svg => Ok(drawing.svg()?.into_bytes()),
            Format::Png => png(&drawing.scene),
        };
        let failed = |cause| Error::failure(format!("cannot draw {}: {cause}", self.path.display()));
        files::write(&self.path, bytes.map_err(failed)?)
    }
}

pub(super) fn png(scene: &Scene) -> Encoded<Vec<u8>> {
    const { assert!((UNITS_PER_PIXEL as usize).is_multiple_of(UNITS_PER_DOT)) };
    let (width, height) = paint::size(scene);
    let mut units = vec![0; width as usize * height as usize * CHANNELS];
    paint::paint(scene, BitMapBackend::with_buffer(&mut units, (width, height)))?;
    let dots = shrink(&units, width as usize);
    drop(units);

    let mut bytes = Vec::new();
    let mut encoder =
        png::Encoder::new(&mut bytes, width / UNITS_PER_DOT as u32, height / UNITS_PER_DOT as u32);
    encoder.set_color(png::ColorType::Rgb);
    // Flat colours gain nothing from a filter, and little from a longer search.
    encoder.set_deflate_compression(png::DeflateCompression::Level(3));
    encoder.set_filter(png::Filter::NoFilter);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(&dots)?;
    writer.finish()?;
    Ok(bytes)
}

fn shrink(units: &[u8], width: usize) -> Vec<u8> {
    const SQUARE: u16 = (UNITS_PER_DOT * UNITS_PER_DOT) as u16;
    let mut dots = Vec::with_capacity(units.len() / usize::from(SQUARE));
    let mut sums = vec![[0; CHANNELS]; width / UNITS_PER_DOT];
    for rows in units.as_chunks::<CHANNELS>().0.chunks_exact(width * UNITS_PER_DOT) {
        sums.fill([0; CHANNELS]);
        for row in rows.chunks_exact(width) {
            for (sum, run) in sums.iter_mut().zip(row.as_chunks::<UNITS_PER_DOT>().0) {
                for (channel, sum) in sum.iter_mut().enumerate() {
                    *sum += run.iter().map(|unit| u16::from(unit[channel])).sum::<u16>();
                }
            }
        }
        dots.extend(sums.as_flattened().iter().map(|sum| (sum / SQUARE) as u8));
    }
    dots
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
