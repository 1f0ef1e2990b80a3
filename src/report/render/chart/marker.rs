//! Markers and their error bars.

use plotters::prelude::{Circle, Color, PathElement, Polygon};

use super::pen::{MarkerShape, Pen, Style, Weight};
use super::svg::{Drawn, PX, Position, SvgArea};

const DOT_RADIUS: i32 = 7 * PX / 2;
/// Half the length of the cap on an error bar.
const CAP_REACH: i32 = 3 * PX;

pub fn dot(area: &SvgArea<'_>, (x, y): Position, pen: Pen, style: Style) -> Drawn {
    let (radius, paint) = match style {
        Style::Hollow => (DOT_RADIUS * 3 / 2, Pen::solid(pen.colour, Weight::Thin).into()),
        _ => (DOT_RADIUS, pen.colour.filled()),
    };
    // These make a square and a diamond look as large as the circle.
    let (side, tip) = (radius * 9 / 10, radius * 5 / 4);
    let corners = match pen.shape {
        MarkerShape::Round => return area.draw(&Circle::new((x, y), radius, paint)),
        MarkerShape::Square => [(-side, -side), (side, -side), (side, side), (-side, side)],
        MarkerShape::Diamond => [(0, -tip), (tip, 0), (0, tip), (-tip, 0)],
    };
    let outline = [0, 1, 2, 3, 0].map(|corner| (x + corners[corner].0, y + corners[corner].1));
    if paint.filled {
        area.draw(&Polygon::new(outline, paint))
    } else {
        area.draw(&PathElement::new(outline, paint))
    }
}

/// A level or upright bar with a cap at each end. Plotters' `ErrorBar` adds a circle, which would fill a hollow marker.
pub fn error_bar(area: &SvgArea<'_>, [from, to]: [Position; 2], pen: Pen) -> Drawn {
    if from == to {
        return Ok(());
    }
    let (across, down) = if from.0 == to.0 { (CAP_REACH, 0) } else { (0, CAP_REACH) };
    let cap = |(x, y): Position| [(x, y), (x - across, y - down), (x + across, y + down), (x, y)];
    area.draw(&PathElement::new([cap(from), cap(to)].concat(), Pen::solid(pen.colour, Weight::Hair)))
}
