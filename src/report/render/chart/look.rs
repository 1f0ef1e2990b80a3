//! The one look of all charts. Lengths are in pixels.

pub type Colour = plotters::style::RGBColor;

/// As in `#0072b2`.
pub fn css(colour: Colour) -> String {
    format!("#{:02x}{:02x}{:02x}", colour.0, colour.1, colour.2)
}

const fn hex(rgb: u32) -> Colour {
    let [_, red, green, blue] = rgb.to_be_bytes();
    plotters::style::RGBColor(red, green, blue)
}

pub const INK: Colour = hex(0x222222);
pub const WHITE: Colour = hex(0xFFFFFF);
pub const GREY: Colour = hex(0x6E6E6E);
pub const PALE: Colour = hex(0xD2D2D2);
pub const GRID: Colour = hex(0xEAEAEA);
pub const BLUE: Colour = hex(0x0072B2);
pub const ORANGE: Colour = hex(0xE69F00);
pub const GREEN: Colour = hex(0x009E73);
pub const PINK: Colour = hex(0xCC79A7);
pub const SKY: Colour = hex(0x56B4E9);
/// Vermilion: the colour of the evolved policy, which no preset has.
pub const CHAMPION: Colour = hex(0xD55E00);

/// The named hues are Okabe and Ito's for colour-blind readers. The violet, indigo and brown
/// were chosen to be far from them and from each other, under simulated protanopia, deuteranopia and tritanopia.
const PRESETS: [Colour; 6] = [BLUE, ORANGE, GREEN, PINK, SKY, hex(0x9977FF)];
const EVOLVED: [Colour; 4] = [CHAMPION, hex(0x003399), hex(0x774444), INK];
const NEUTRAL: [Colour; 2] = [INK, hex(0x999999)];

/// Evenly spaced colours of van der Walt and Smith's viridis, which grows lighter for colour-blind readers too.
const VIRIDIS: [u32; 9] =
    [0x440154, 0x472D7B, 0x3B528B, 0x2C728E, 0x21908C, 0x27AD81, 0x5DC863, 0xAADC32, 0xFDE725];

/// The colour of a value that lies this share of the way up a heat map's scale.
pub fn heat(share: f64) -> Colour {
    let place = share.clamp(0.0, 1.0) * (VIRIDIS.len() - 1) as f64;
    let below = (place as usize).min(VIRIDIS.len() - 2);
    let (from, to, onward) = (hex(VIRIDIS[below]), hex(VIRIDIS[below + 1]), place - below as f64);
    let blend = |from: u8, to: u8| (f64::from(from) * (1.0 - onward) + f64::from(to) * onward).round() as u8;
    plotters::style::RGBColor(blend(from.0, to.0), blend(from.1, to.1), blend(from.2, to.2))
}

/// For each round of a palette: the lengths of a dash and of the gap after it, and the shape of a marker.
const ROUNDS: [(Option<[f64; 2]>, Mark); 3] =
    [(None, Mark::Round), (Some([6.0, 4.0]), Mark::Square), (Some([1.0, 3.5]), Mark::Diamond)];

pub const BAND_OPACITY: f64 = 0.18;

pub const TITLE_SIZE: f64 = 16.0;
pub const LABEL_SIZE: f64 = 14.0;
pub const SMALL_SIZE: f64 = 12.0;
/// The space between a label and the thing that it names.
pub const GAP: f64 = 8.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Weight {
    Hair,
    Thin,
    Bold,
}

impl Weight {
    pub(super) fn width(self) -> f64 {
        match self {
            Self::Hair => 1.0,
            Self::Thin => 1.5,
            Self::Bold => 2.75,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Mark {
    Round,
    Square,
    Diamond,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pen {
    pub colour: Colour,
    pub weight: Weight,
    pub mark: Mark,
    pub(super) dash: Option<[f64; 2]>,
}

impl Pen {
    /// The pen of reference lines.
    pub const RULE: Self = Self { dash: Some([6.0, 6.0]), ..Self::solid(GREY, Weight::Hair) };

    pub const fn solid(colour: Colour, weight: Weight) -> Self {
        Self { colour, weight, mark: Mark::Round, dash: None }
    }

    /// When the colours run out, they come again with other dashes and markers.
    fn among(palette: &[Colour], place: usize) -> Self {
        let (dash, mark) = ROUNDS[place / palette.len() % ROUNDS.len()];
        Self { colour: palette[place % palette.len()], weight: Weight::Thin, mark, dash }
    }

    /// The pen of the preset at this place among its side's. Predators start one colour on, so that the two sides'
    /// defaults differ.
    pub fn preset(place: usize, is_predator: bool) -> Self {
        Self {
            colour: PRESETS[(place + usize::from(is_predator)) % PRESETS.len()],
            ..Self::among(&PRESETS, place)
        }
    }

    /// The pen of one of several evolved policies.
    pub fn evolved(place: usize) -> Self {
        Self::among(&EVOLVED, place)
    }

    /// The pen of one of several things that could be taken for policies, and are none.
    pub fn neutral(place: usize) -> Self {
        Self::among(&NEUTRAL, place)
    }

    pub fn weighing(self, weight: Weight) -> Self {
        Self { weight, ..self }
    }

    pub fn marking(self, mark: Mark) -> Self {
        Self { mark, ..self }
    }

    /// A pale hairline of the same hue, for a curve that belongs with this one and matters less.
    pub fn faint(self) -> Self {
        let pale = |channel: u8| channel + (u8::MAX - channel) / 3;
        let plotters::style::RGBColor(red, green, blue) = self.colour;
        let colour = plotters::style::RGBColor(pale(red), pale(green), pale(blue));
        Self { colour, weight: Weight::Hair, ..self }
    }
}
