//! The ground of a world as a plan, on which tracks and maps are drawn.

use std::f32::consts::TAU;

use super::marks::region_colour;
use crate::report::render::chart::{Axis, LegendKey, Pen, Plan, Style, Weight};
use crate::simd::{Point, Point3};
use crate::world::scene::{Region, SceneSpec, Shape};

/// The corners of the outline of a circle.
const CORNERS: u16 = 48;

/// The axis of the world that points up in a picture.
#[derive(Clone, Copy, PartialEq)]
pub enum Up {
    Y = 1,
    Z = 2,
}

impl Up {
    /// A view from above, and of a deep world one from the side too.
    pub fn all(scene_spec: &SceneSpec) -> &'static [Self] {
        if scene_spec.is_flat() { &[Self::Y] } else { &[Self::Y, Self::Z] }
    }

    pub fn project(self, point: Point3) -> [f64; 2] {
        [point.x, point[self as usize]].map(f64::from)
    }
}

/// With the axes and the outline of each region.
pub fn ground(scene_spec: &SceneSpec, extent: [Point3; 2], up: Up) -> Plan {
    Plan {
        x: Axis::new("x", scene_spec.unit),
        y: Axis::new(if up == Up::Y { "y" } else { "z" }, scene_spec.unit),
        extent: extent.map(|corner| up.project(corner)),
        lines: scene_spec.regions.iter().map(|region| (pen(region), outline(region.shape, up))).collect(),
        ..Plan::default()
    }
}

pub fn region_keys(scene_spec: &SceneSpec) -> impl Iterator<Item = LegendKey> {
    scene_spec.regions.iter().map(|region| LegendKey::new(region.term.name, pen(region), Style::Line))
}

fn pen(region: &Region) -> Pen {
    Pen { colour: region_colour(region.effect), weight: Weight::Thin, ..Pen::RULE }
}

fn outline(shape: Shape, up: Up) -> Vec<[f64; 2]> {
    if let (Shape::Cylinder { centre, radius, .. }, Up::Y) = (shape, up) {
        let corner =
            |corner| centre + Point::at_radians(TAU * f32::from(corner) / f32::from(CORNERS)) * radius;
        return (0..=CORNERS).map(corner).map(|Point { x, y }| [x.into(), y.into()]).collect();
    }
    let [[left, bottom], [right, top]] = shape.extent().map(|corner| up.project(corner));
    vec![[left, bottom], [right, bottom], [right, top], [left, top], [left, bottom]]
}
