//! The colours of all pictures.

pub type Colour = plotters::style::RGBColor;

pub const INK: Colour = hex(0x222222);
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
pub const PRESETS: [Colour; 6] = [BLUE, ORANGE, GREEN, PINK, SKY, hex(0x9977FF)];
pub const EVOLVED: [Colour; 4] = [CHAMPION, hex(0x003399), hex(0x774444), INK];
pub const NEUTRAL: [Colour; 2] = [INK, hex(0x999999)];

const fn hex(rgb: u32) -> Colour {
    let [_, red, green, blue] = rgb.to_be_bytes();
    plotters::style::RGBColor(red, green, blue)
}

/// As in `#0072b2`.
pub fn css(colour: Colour) -> String {
    format!("#{:02x}{:02x}{:02x}", colour.0, colour.1, colour.2)
}
