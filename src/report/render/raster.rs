//! Turning an SVG into pixels, or into a PDF.

use resvg::tiny_skia::{Color, Pixmap, Transform};
use resvg::usvg::{Options, Tree};

use super::fonts::with_fonts;
use crate::error::{Error, Result};

/// Of an SVG.
pub const PIXELS_AN_INCH: f32 = 96.0;

/// The picture as shapes, with its text laid out.
pub fn shapes(svg: &str) -> Result<Tree> {
    let (svg, fontdb) = with_fonts(svg);
    Tree::from_str(&svg, &Options { fontdb, ..Options::default() }).map_err(cannot_draw)
}

/// The picture on white, with `scale` pixels for each of the SVG's own.
pub fn pixels(svg: &str, scale: f32) -> Result<Pixmap> {
    let tree = shapes(svg)?;
    let size = tree.size().to_int_size().scale_by(scale);
    let pixels = size.and_then(|size| Pixmap::new(size.width(), size.height()));
    let mut pixels = pixels.ok_or_else(|| cannot_draw("it is too large"))?;
    pixels.fill(Color::WHITE);
    resvg::render(&tree, Transform::from_scale(scale, scale), &mut pixels.as_mut());
    Ok(pixels)
}

/// The [`pixels`] as a PNG file. One that `has_size` says how large it is on paper.
pub fn png(svg: &str, scale: f32, has_size: bool) -> Result<Vec<u8>> {
    let (pixels, mut bytes) = (pixels(svg, scale)?, Vec::new());
    // `Pixmap::encode_png` has no settings, and its files are up to six times as large.
    let mut encoder = png::Encoder::new(&mut bytes, pixels.width(), pixels.height());
    encoder.set_color(png::ColorType::Rgba);
    encoder.set_compression(png::Compression::Default);
    encoder.set_filter(png::FilterType::NoFilter);
    let dots = (scale * PIXELS_AN_INCH / 0.0254).round() as u32;
    encoder.set_pixel_dims(has_size.then_some(png::PixelDimensions {
        xppu: dots,
        yppu: dots,
        unit: png::Unit::Meter,
    }));
    // By this a later command knows the picture for one that it may replace.
    encoder.add_text_chunk("Software".to_owned(), "redqueen".to_owned()).map_err(cannot_draw)?;
    encoder.write_header().and_then(|mut file| file.write_image_data(pixels.data())).map_err(cannot_draw)?;
    Ok(bytes)
}

/// One page of the picture's size, whose text is text in an embedded font.
pub fn pdf(svg: &str) -> Result<Vec<u8>> {
    let page = svg2pdf::PageOptions { dpi: PIXELS_AN_INCH };
    svg2pdf::to_pdf(&shapes(svg)?, svg2pdf::ConversionOptions::default(), page).map_err(cannot_draw)
}

pub(super) fn cannot_draw(cause: impl std::fmt::Display) -> Error {
    Error::failure(format!("cannot draw the picture: {cause}"))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn svg(content: &str) -> String {
        format!(r#"<svg xmlns="http://www.w3.org/2000/svg" width="20" height="10">{content}</svg>"#)
    }

    #[test]
    fn a_png_has_the_scaled_size_and_is_white_where_nothing_is_drawn() {
        let png = png(&svg(r#"<rect width="10" height="10" fill="red"/>"#), 2.0, false).unwrap();
        let pixels = Pixmap::decode_png(&png).unwrap();
        assert_eq!((pixels.width(), pixels.height()), (40, 20));
        assert_eq!(pixels.data()[19 * 4..21 * 4], [255, 0, 0, 255, 255, 255, 255, 255]);
    }

    #[test]
    fn text_of_any_family_is_drawn_in_the_embedded_font() {
        let draw = |family| pixels(&svg(&format!(r#"<text y="9" font-family="{family}">H</text>"#)), 1.0);
        let embedded = draw("DejaVu Sans").unwrap();
        assert!(embedded.data().iter().any(|&channel| channel < 128));
        assert_eq!(draw("sans-serif").unwrap(), embedded);
    }
}
