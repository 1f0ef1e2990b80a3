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
    /// A solid polygon.
    Patch(Vec<Point>, Colour),
    /// A solid box, by its top left and bottom right corners.
    Tile([Point; 2], Colour),
    Dot {
        centre: Point,
        radius: f64,
        colour: Colour,
    },
    Ring {
        centre: Point,
        radius: f64,
        pen: Pen,
    },
    Text(Text),
}

impl Shape {
    pub fn shaded_box((left, top): Point, (right, bottom): Point, colour: Colour) -> Self {
        Self::Shade(vec![(left, top), (right, top), (right, bottom), (left, bottom)], colour)
    }

    pub fn outline((left, top): Point, (right, bottom): Point, pen: Pen) -> Self {
        Self::Line(vec![(left, top), (right, top), (right, bottom), (left, bottom), (left, top)], pen)
    }

    /// A shaded box with an edge.
    pub fn outlined_box(corner: Point, opposite: Point, pen: Pen) -> [Self; 2] {
        [Self::shaded_box(corner, opposite, pen.colour), Self::outline(corner, opposite, pen)]
    }

    pub fn moved(mut self, (right, down): Point) -> Self {
        let points = match &mut self {
            Self::Line(points, _) | Self::Shade(points, _) | Self::Patch(points, _) => &mut points[..],
            Self::Tile(corners, _) => corners,
            Self::Dot { centre: at, .. } | Self::Ring { centre: at, .. } | Self::Text(Text { at, .. }) => {
                std::slice::from_mut(at)
            }
        };
        for (x, y) in points {
            (*x, *y) = (*x + right, *y + down);
        }
        self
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
    pub colour: Colour,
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
