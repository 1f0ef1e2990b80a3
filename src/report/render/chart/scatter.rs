//! The points of a scatter plot, with names that avoid each other and the points.

use std::f64::consts::TAU;

use plotters::prelude::PathElement;

use super::axes::Axes;
use super::marker;
use super::pen::{Pen, Style};
use super::scale::{drawable, drawable_band};
use super::svg::{Drawn, PX, Position};
use super::text::{Anchor, Label, SMALL};

const MAX_LABEL_WIDTH: i32 = 150 * PX;
/// The room around a dot that names keep out of.
const DOT_ROOM: i32 = 7 * PX;
/// A name is tried in this many directions at each of this many distances, a step apart.
const DIRECTIONS: i32 = 16;
const DISTANCES: i32 = 12;
const STEP: i32 = 11 * PX;
/// How many steps further out a name will go to keep clear of a dot or another name's line, and of an error bar.
const DOT_COST: i32 = 8;
const BAR_COST: i32 = 2;

/// A point with an error bar each way.
#[derive(Clone, Debug)]
pub struct ScatterPoint {
    pub pen: Pen,
    /// Filled or hollow.
    pub style: Style,
    /// Along x, and along y.
    pub at: [f64; 2],
    pub intervals: [Option<[f64; 2]>; 2],
    /// Written beside it, unless the names of earlier points have left no room.
    pub label: Option<String>,
}

impl ScatterPoint {
    /// What it needs of the x axis (0) or the y axis (1).
    pub(super) fn values(&self, axis: usize) -> impl Iterator<Item = f64> {
        self.intervals[axis].into_iter().flatten().chain([self.at[axis]])
    }
}

/// A box, by two opposite corners.
type Corners = [Position; 2];

fn around((x, y): Position, (across, down): (i32, i32)) -> Corners {
    [(x - across, y - down), (x + across, y + down)]
}

fn touch([a, b]: Corners, [c, d]: Corners) -> bool {
    let overlap = |a: i32, b: i32, c: i32, d: i32| a.min(b) < c.max(d) && c.min(d) < a.max(b);
    overlap(a.0, b.0, c.0, d.0) && overlap(a.1, b.1, c.1, d.1)
}

pub fn draw(points: &[ScatterPoint], axes: &Axes<'_>) -> Drawn {
    let area = &axes.area;
    let points = points.iter().filter(|point| point.at.iter().all(|&value| drawable(value).is_some()));
    let points: Vec<_> = points.map(|point| (point, axes.position(point.at[0], point.at[1]))).collect();
    let mut taken = Taken::default();
    for &(point @ &ScatterPoint { at: [x, y], .. }, dot) in &points {
        let across = drawable_band(point.intervals[0]).map(|ends| ends.map(|end| axes.position(end, y)));
        let up = drawable_band(point.intervals[1]).map(|ends| ends.map(|end| axes.position(x, end)));
        for bar in across.into_iter().chain(up) {
            marker::error_bar(area, bar, point.pen.faint())?;
            taken.marks.push((bar, BAR_COST));
        }
        taken.marks.push((around(dot, (DOT_ROOM, DOT_ROOM)), DOT_COST));
    }
    points.iter().try_for_each(|&(point, dot)| marker::dot(area, dot, point.pen, point.style))?;
    for (name, dot) in points.iter().filter_map(|&(point, dot)| Some((point.label.as_ref()?, dot))) {
        let label = Label::new(name, SMALL, MAX_LABEL_WIDTH, 2);
        if let Some((centre, end)) = taken.place(&label, dot, axes) {
            // The line starts in the middle of the dot, since dots may overlap.
            area.draw(&PathElement::new([dot, end], Pen::AXIS))?;
            label.draw(area, centre, Anchor::Middle)?;
        }
    }
    Ok(())
}

/// What a chart holds so far.
#[derive(Default)]
struct Taken {
    names: Vec<Corners>,
    /// Each with the cost of covering it.
    marks: Vec<(Corners, i32)>,
}

impl Taken {
    /// Takes the cheapest free place for a dot's name, and gives its centre and the end of the line to it.
    fn place(&mut self, name: &Label, dot: Position, axes: &Axes<'_>) -> Option<(Position, Position)> {
        let reach = (name.width / 2 + 2 * PX, name.height / 2);
        let candidate = |steps: i32, direction: i32| {
            let (sin, cos) = libm::sincos(TAU * f64::from(direction) / f64::from(DIRECTIONS));
            let distance = f64::from(STEP * steps);
            let end = (dot.0 + (distance * cos) as i32, dot.1 - (distance * sin) as i32);
            // The line ends at the middle of a side of the name, or at a corner.
            let outwards = |share: f64| (2.0 * share).round().clamp(-1.0, 1.0) as i32;
            (steps, (end.0 + outwards(cos) * reach.0, end.1 - outwards(sin) * reach.1), end)
        };
        let is_free = |name @ [(left, top), (right, bottom)]: Corners| {
            let is_inside = axes.left <= left && right <= axes.right && 0 <= top && bottom <= axes.bottom;
            is_inside && !self.names.iter().any(|&other| touch(other, name))
        };
        let cost = |&(steps, centre, end): &(i32, Position, Position)| {
            let covered = self.marks.iter().filter(|mark| touch(mark.0, around(centre, reach)));
            let crossed = self.names.iter().filter(|&&other| touch(other, [dot, end]));
            steps + covered.map(|mark| mark.1).sum::<i32>() + crossed.count() as i32 * DOT_COST
        };
        let (_, centre, end) = (1..=DISTANCES)
            .flat_map(|steps| (0..DIRECTIONS).map(move |direction| candidate(steps, direction)))
            .filter(|&(_, centre, _)| is_free(around(centre, reach)))
            .min_by_key(cost)?;
        self.names.push(around(centre, reach));
        self.marks.push(([dot, end], DOT_COST));
        Some((centre, end))
    }
}
