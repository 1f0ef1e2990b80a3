//! The points of a scatter plot, and finding room for their names. Lengths are in pixels.

use std::f64::consts::TAU;

use super::axis::Scale;
use super::layout::AXIS_PEN;
use super::look::SMALL_SIZE;
use super::scene::{Anchor, Point, Shape};
use super::{Pen, Style, drawable, drawable_band, marker, text};

const MAX_LABEL_WIDTH: f64 = 150.0;
/// The room around a dot, and around a name, that other things keep out of.
const DOT_ROOM: f64 = 7.0;
const LABEL_ROOM: f64 = 2.0;
/// A name is tried in this many directions at each of this many distances, a step apart.
const DIRECTIONS: u32 = 16;
const DISTANCES: u32 = 12;
const STEP: f64 = 11.0;
/// How many steps further out a name will go to keep clear of a dot or another name's line, and of an error bar.
const DOT_COST: usize = 8;
const BAR_COST: usize = 2;

/// A point with an error bar each way.
#[derive(Clone, Debug)]
pub struct Spot {
    pub pen: Pen,
    /// Filled or hollow.
    pub style: Style,
    /// Along x, and along y.
    pub at: [f64; 2],
    pub intervals: [Option<[f64; 2]>; 2],
    /// Written beside it, unless the panel has no room left.
    pub label: Option<String>,
}

impl Spot {
    /// What it needs of the x axis (0) or the y axis (1).
    pub(super) fn values(&self, axis: usize) -> impl Iterator<Item = f64> {
        drawable(self.at[axis]).into_iter().chain(drawable_band(self.intervals[axis]).into_iter().flatten())
    }
}

/// An upright box.
#[derive(Clone, Copy)]
struct Area {
    centre: Point,
    reach: (f64, f64),
}

impl Area {
    fn spanning([a, b]: [Point; 2]) -> Self {
        let reach = ((a.0 - b.0).abs() / 2.0, (a.1 - b.1).abs() / 2.0);
        Self { centre: ((a.0 + b.0) / 2.0, (a.1 + b.1) / 2.0), reach }
    }

    fn touches(self, other: Self) -> bool {
        (self.centre.0 - other.centre.0).abs() < self.reach.0 + other.reach.0
            && (self.centre.1 - other.centre.1).abs() < self.reach.1 + other.reach.1
    }

    fn holds(self, other: Self) -> bool {
        (self.centre.0 - other.centre.0).abs() + other.reach.0 <= self.reach.0
            && (self.centre.1 - other.centre.1).abs() + other.reach.1 <= self.reach.1
    }
}

/// What a panel holds so far.
struct Room {
    panel: Area,
    labels: Vec<Area>,
    /// Each with the cost of covering it.
    marks: Vec<(Area, usize)>,
}

impl Room {
    /// Takes the cheapest place for a name of this reach, and gives its centre and the line to it.
    ///
    /// The line starts in the middle of the dot, since dots may overlap.
    fn take(&mut self, dot: Point, reach: (f64, f64)) -> Option<(Point, [Point; 2])> {
        let candidate = |(steps, direction): (u32, u32)| {
            let (sin, cos) = libm::sincos(TAU * f64::from(direction) / f64::from(DIRECTIONS));
            let along = |distance: f64| (dot.0 + distance * cos, dot.1 - distance * sin);
            let end = along(STEP * f64::from(steps));
            // The line ends at the middle of a side of the name, or at a corner.
            let outwards = |share: f64| (2.0 * share).round().clamp(-1.0, 1.0);
            let centre = (end.0 + outwards(cos) * reach.0, end.1 - outwards(sin) * reach.1);
            (steps, Area { centre, reach }, [dot, end])
        };
        let cost = |&(steps, area, leader): &(u32, Area, [Point; 2])| {
            let covered = self.marks.iter().filter(|(mark, _)| mark.touches(area)).map(|(_, cost)| cost);
            let crossed = self.labels.iter().filter(|label| label.touches(Area::spanning(leader)));
            steps as usize + covered.sum::<usize>() + crossed.count() * DOT_COST
        };
        let (_, area, leader) = (1..=DISTANCES)
            .flat_map(|steps| (0..DIRECTIONS).map(move |direction| (steps, direction)))
            .map(candidate)
            .filter(|&(_, area, _)| self.panel.holds(area) && !self.labels.iter().any(|at| at.touches(area)))
            .min_by_key(cost)?;
        self.labels.push(area);
        self.marks.push((Area::spanning(leader), DOT_COST));
        Some((area.centre, leader))
    }
}

pub(super) fn shapes(spots: &[Spot], x: Scale, y: Scale) -> Vec<Shape> {
    let place = |spot: &Spot| Some((x.pixel(drawable(spot.at[0])?), y.pixel(drawable(spot.at[1])?)));
    let placed: Vec<_> = spots.iter().filter_map(|spot| Some((spot, place(spot)?))).collect();
    let panel = Area::spanning([(x.from, y.from), (x.to, y.to)]);
    let (mut shapes, mut room) = (Vec::new(), Room { panel, labels: Vec::new(), marks: Vec::new() });
    for &(spot, centre) in &placed {
        let [across, up] = spot.intervals.map(drawable_band);
        let across = across.map(|ends| ends.map(|end| (x.pixel(end), centre.1)));
        for bar in across.into_iter().chain(up.map(|ends| ends.map(|end| (centre.0, y.pixel(end))))) {
            shapes.extend(marker::error_bar(bar, spot.pen.faint()));
            room.marks.push((Area::spanning(bar), BAR_COST));
        }
        room.marks.push((Area { centre, reach: (DOT_ROOM, DOT_ROOM) }, DOT_COST));
    }
    shapes.extend(placed.iter().map(|&(spot, centre)| marker::dot(centre, spot.pen, spot.style)));
    for (words, dot) in placed.iter().filter_map(|&(spot, centre)| Some((spot.label.as_ref()?, centre))) {
        let label = text::fit(words, SMALL_SIZE, MAX_LABEL_WIDTH);
        let reach = (text::width(&label.words, SMALL_SIZE) / 2.0 + LABEL_ROOM, SMALL_SIZE / 2.0 + LABEL_ROOM);
        if let Some((centre, leader)) = room.take(dot, reach) {
            shapes.push(Shape::Line(leader.to_vec(), AXIS_PEN));
            shapes.push(label.at(centre, Anchor::Middle));
        }
    }
    shapes
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ten_names_for_one_corner_all_find_room_apart_and_inside_the_panel() {
        let panel = Area::spanning([(0.0, 0.0), (400.0, 300.0)]);
        let mut room = Room { panel, labels: Vec::new(), marks: Vec::new() };
        let places: Vec<_> = (0..10).map(|_| room.take((10.0, 290.0), (30.0, 8.0)).unwrap().0).collect();
        for (index, &(x, y)) in places.iter().enumerate() {
            assert!((30.0..=370.0).contains(&x) && (8.0..=292.0).contains(&y));
            assert!(places[..index].iter().all(|at| (at.0 - x).abs() >= 60.0 || (at.1 - y).abs() >= 16.0));
        }
    }
}
