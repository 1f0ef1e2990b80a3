//! Smooth shapes and text on a bitmap. Lengths are in pixels, with y pointing down.

use ab_glyph::{Font, FontRef, PxScale, ScaleFont};
use tiny_skia::{FillRule, LineJoin, Paint, Path, PathBuilder, Pixmap, Rect, Stroke, Transform};

use crate::report::render::chart::{Colour, font_bytes};
use crate::simd::Point;

#[derive(Clone)]
pub struct Canvas {
    pub pixels: Pixmap,
    font: FontRef<'static>,
}

impl Canvas {
    /// White, and at least a pixel each way.
    pub fn new(width: f32, height: f32) -> Self {
        let [width, height] = [width, height].map(|length| (length.ceil() as u32).max(1));
        let mut pixels = Pixmap::new(width, height).expect("the size is not zero");
        pixels.fill(tiny_skia::Color::WHITE);
        Self { pixels, font: FontRef::try_from_slice(font_bytes()).expect("the font is built in") }
    }

    pub fn fill(&mut self, path: &Option<Path>, colour: Colour, opacity: f32) {
        if let Some(path) = path.as_ref().filter(|_| opacity > 0.0) {
            self.pixels.fill_path(
                path,
                &paint(colour, opacity),
                FillRule::Winding,
                Transform::identity(),
                None,
            );
        }
    }

    pub fn stroke(&mut self, path: &Option<Path>, colour: Colour, opacity: f32, width: f32) {
        if let Some(path) = path {
            let stroke = Stroke { width, line_join: LineJoin::Bevel, ..Stroke::default() };
            self.pixels.stroke_path(path, &paint(colour, opacity), &stroke, Transform::identity(), None);
        }
    }

    /// Lays another canvas over this one.
    pub fn paste(&mut self, other: &Self, corner: Point) {
        let (row, other_row) = (self.pixels.width() as usize, other.pixels.width() as usize);
        let rows = self.pixels.pixels_mut().chunks_mut(row).skip(corner.y as usize);
        for (row, other) in rows.zip(other.pixels.pixels().chunks(other_row)) {
            row[corner.x as usize..][..other_row].copy_from_slice(other);
        }
    }

    pub fn text_width(&self, text: &str, size: f32) -> f32 {
        let font = self.font.as_scaled(PxScale::from(size));
        text.chars().map(|letter| font.h_advance(font.glyph_id(letter))).sum()
    }

    /// `start` is on the baseline. Text wider than `room` loses its middle, since paths differ at their ends.
    pub fn write(&mut self, text: &str, start: Point, size: f32, room: f32, colour: Colour) {
        let mut letters: Vec<_> = text.chars().collect();
        while letters.len() > 1 && self.text_width(&String::from_iter(&letters), size) > room {
            let middle = letters.len() / 2;
            letters.splice(middle - 1..=middle, ['…']);
        }
        let (font, mut pen) = (self.font.clone().into_scaled(size), start.x);
        for letter in letters {
            let glyph = font.glyph_id(letter).with_scale_and_position(size, (pen, start.y));
            pen += font.h_advance(glyph.id);
            let Some(outline) = font.outline_glyph(glyph) else { continue };
            let corner = outline.px_bounds().min;
            outline.draw(|x, y, cover| {
                if let Some(dot) = Rect::from_xywh(corner.x + x as f32, corner.y + y as f32, 1.0, 1.0)
                    && cover > 0.0
                {
                    self.pixels.fill_rect(dot, &paint(colour, cover), Transform::identity(), None);
                }
            });
        }
    }
}

fn paint(colour: Colour, opacity: f32) -> Paint<'static> {
    let mut paint = Paint::default();
    paint.set_color_rgba8(colour.0, colour.1, colour.2, (opacity * 255.0) as u8);
    paint
}

pub fn circle(centre: Point, radius: f32) -> Option<Path> {
    PathBuilder::from_circle(centre.x, centre.y, radius)
}

/// By two opposite corners.
pub fn rectangle(one: Point, other: Point) -> Option<Path> {
    polygon([one, Point::new(other.x, one.y), other, Point::new(one.x, other.y)])
}

pub fn line(points: impl IntoIterator<Item = Point>) -> Option<Path> {
    through(points).finish()
}

pub fn polygon(corners: impl IntoIterator<Item = Point>) -> Option<Path> {
    let mut path = through(corners);
    path.close();
    path.finish()
}

fn through(points: impl IntoIterator<Item = Point>) -> PathBuilder {
    let mut path = PathBuilder::new();
    for Point { x, y } in points {
        if path.is_empty() { path.move_to(x, y) } else { path.line_to(x, y) }
    }
    path
}
