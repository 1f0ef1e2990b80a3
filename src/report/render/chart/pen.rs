//! How a line or a marker looks.

use plotters::style::{Color, RGBColor, ShapeStyle};

use super::colour::{Colour, EVOLVED, GREY, GRID, NEUTRAL, PRESETS};
use super::svg::{DASHED, DOTTED, EVENLY_DASHED};

const SOLID: f64 = 1.0;
/// When the colours of a palette run out, they come again with other dashes and markers.
const ROUNDS: [(f64, MarkerShape); 3] =
    [(SOLID, MarkerShape::Round), (DASHED, MarkerShape::Square), (DOTTED, MarkerShape::Diamond)];
const SHADE_OPACITY: f64 = 0.18;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Style {
    /// A line, broken where a value is missing. A sample with no neighbour shows as a dot.
    Line,
    /// A line on which each value holds until the next sample.
    Steps,
    /// Steps that are filled down to zero. A sample is a bin's left edge, and the last bin is as wide as the one before.
    Histogram,
    /// Dots that are not joined.
    Filled,
    /// Rings, each wide enough to show around a filled dot.
    Hollow,
}

/// The width of a line, in tenths of a pixel.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Weight {
    Hair = 10,
    Thin = 15,
    Bold = 28,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum MarkerShape {
    Round,
    Square,
    Diamond,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pen {
    pub colour: Colour,
    pub weight: Weight,
    pub shape: MarkerShape,
    /// The opacity that stands for its pattern of dashes.
    pub dash: f64,
}

impl Pen {
    /// The pen of reference lines.
    pub const RULE: Self = Self { dash: EVENLY_DASHED, ..Self::AXIS };
    /// The pen of the lines that mark places on the x axis.
    pub const MARK: Self = Self { dash: DOTTED, ..Self::solid(GREY, Weight::Thin) };
    pub(super) const AXIS: Self = Self::solid(GREY, Weight::Hair);
    pub(super) const GRID: Self = Self::solid(GRID, Weight::Hair);

    pub const fn solid(colour: Colour, weight: Weight) -> Self {
        Self { colour, weight, shape: MarkerShape::Round, dash: SOLID }
    }

    fn among(palette: &[Colour], place: usize) -> Self {
        let (dash, shape) = ROUNDS[place / palette.len() % ROUNDS.len()];
        Self { colour: palette[place % palette.len()], weight: Weight::Thin, shape, dash }
    }

    /// The pen of the preset at this place among its side's. Predators start one colour on, so that the two sides'
    /// defaults differ.
    pub fn preset(place: usize, is_predator: bool) -> Self {
        let colour = PRESETS[(place + usize::from(is_predator)) % PRESETS.len()];
        Self { colour, ..Self::among(&PRESETS, place) }
    }

    /// The pen of one of several evolved policies.
    pub fn evolved(place: usize) -> Self {
        Self::among(&EVOLVED, place)
    }

    /// The pen of an evolved policy that two things tell apart: one by colour, and one by dashes and markers. `None` if
    /// there are too few of either for so many `kinds`.
    pub fn evolved_by([colour, dashes]: [usize; 2], kinds: [usize; 2]) -> Option<Self> {
        (kinds[0] <= EVOLVED.len() && kinds[1] <= ROUNDS.len())
            .then(|| Self::evolved(dashes * EVOLVED.len() + colour))
    }

    /// The pen of one of several things that could be taken for policies, and are none.
    pub fn neutral(place: usize) -> Self {
        Self::among(&NEUTRAL, place)
    }

    /// A pale hairline of the same hue, for a curve that belongs with this one and matters less.
    pub fn faint(self) -> Self {
        let pale = |channel: u8| channel + (u8::MAX - channel) / 3;
        let RGBColor(red, green, blue) = self.colour;
        Self { colour: RGBColor(pale(red), pale(green), pale(blue)), weight: Weight::Hair, ..self }
    }

    /// The translucent fill of a band.
    pub(super) fn shade(self) -> ShapeStyle {
        self.colour.mix(SHADE_OPACITY).filled()
    }
}

impl From<Pen> for ShapeStyle {
    fn from(pen: Pen) -> Self {
        pen.colour.mix(pen.dash).stroke_width(pen.weight as u32)
    }
}
