//! The one look of all charts. Lengths are in pixels.

pub type Colour = plotters::style::RGBColor;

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
pub const VERMILION: Colour = hex(0xD55E00);
/// The colour of the evolved policy, which no preset has.
pub const CHAMPION: Colour = VERMILION;

/// Okabe and Ito's colours for colour-blind readers, without the yellow, which is faint on white.
const PALETTE: [Colour; 7] = [BLUE, ORANGE, GREEN, PINK, SKY, VERMILION, INK];
const PRESETS: [Colour; 5] = [BLUE, ORANGE, GREEN, PINK, SKY];
const EVOLVED: [Colour; 3] = [CHAMPION, INK, hex(0x882255)];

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

/// The lengths of a dash and of the gap after it, for each round of the palette.
const DASHES: [Option<[f64; 2]>; 3] = [None, Some([6.0, 4.0]), Some([1.0, 3.5])];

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
pub struct Pen {
    pub colour: Colour,
    pub weight: Weight,
    pub(super) dash: Option<[f64; 2]>,
}

impl Pen {
    /// The pen of reference lines.
    pub const RULE: Self = Self { colour: GREY, weight: Weight::Hair, dash: Some([6.0, 6.0]) };

    pub const fn solid(colour: Colour, weight: Weight) -> Self {
        Self { colour, weight, dash: None }
    }

    /// The pen for one of several like things. When the colours run out, they come again with dashes.
    pub fn nth(index: usize, weight: Weight) -> Self {
        let dash = DASHES[index / PALETTE.len() % DASHES.len()];
        Self { colour: PALETTE[index % PALETTE.len()], weight, dash }
    }

    /// The pen of the preset at this place among its side's. Predators start one colour on, so that the two sides'
    /// defaults differ.
    pub fn preset(place: usize, is_predator: bool) -> Self {
        let colour = PRESETS[(place + usize::from(is_predator)) % PRESETS.len()];
        Self { colour, weight: Weight::Thin, dash: DASHES[place / PRESETS.len() % DASHES.len()] }
    }

    /// The pen of one of several evolved policies.
    pub fn evolved(place: usize) -> Self {
        let dash = DASHES[place / EVOLVED.len() % DASHES.len()];
        Self { colour: EVOLVED[place % EVOLVED.len()], weight: Weight::Thin, dash }
    }

    /// A pale hairline of the same hue, for a curve that belongs with this one and matters less.
    pub fn faint(self) -> Self {
        let pale = |channel: u8| channel + (u8::MAX - channel) / 3;
        let plotters::style::RGBColor(red, green, blue) = self.colour;
        let colour = plotters::style::RGBColor(pale(red), pale(green), pale(blue));
        Self { colour, weight: Weight::Hair, ..self }
    }
}
