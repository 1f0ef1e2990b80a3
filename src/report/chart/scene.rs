//! A laid-out picture: shapes in pixels, with y pointing down.

use super::look::{Colour, Pen};

pub type Point = (f64, f64);

pub struct Scene {
    pub width: f64,
    pub height: f64,
    /// Later ones cover earlier ones.
    pub shapes: Vec<Shape>,
}

#[derive(Debug)]
pub enum Shape {
    Line(Vec<Point>, Pen),
    /// A translucent polygon.
    Shade(Vec<Point>, Colour),
    Dot {
        centre: Point,
        radius: f64,
        colour: Colour,
    },
    Text(Text),
}

impl Shape {
    pub fn shaded_box((left, top): Point, (right, bottom): Point, colour: Colour) -> Self {
        Self::Shade(vec![(left, top), (right, top), (right, bottom), (left, bottom)], colour)
    }
}

/// One line of text, made by [`super::text::fit`].
#[derive(Debug)]
pub struct Text {
    pub words: String,
    /// Level with the middle of the capitals.
    pub at: Point,
    pub size: f64,
    pub anchor: Anchor,
}

/// Which part of a text is at its point.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Anchor {
    Start,
    Middle,
    End,
    /// The middle, with the text reading upwards.
    Upright,
}

impl Text {
    pub fn at(self, at: Point, anchor: Anchor) -> Shape {
        Shape::Text(Self { at, anchor, ..self })
    }
}
