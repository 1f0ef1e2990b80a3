//! The colours and sizes of a replay, for the page and the GIF alike. Lengths are in pixels.

use plotters::style::RGBColor;

use crate::policy::Side;
use crate::report::render::chart::{Colour, GREEN, GREY, INK, ORANGE, SKY};
use crate::world::scene::{Effect, Fate};

/// Prey are cool and round, and predators warm and pointed. A side's states differ in lightness as well as in hue.
const PREY: [Colour; 5] =
    [SKY, RGBColor(0, 52, 110), RGBColor(142, 107, 191), RGBColor(160, 168, 176), GREEN];
const PREDATORS: [Colour; 5] =
    [ORANGE, RGBColor(178, 34, 0), RGBColor(128, 96, 64), INK, RGBColor(226, 208, 48)];

pub const FOOD: Colour = GREEN;
pub const FOOD_SIZE: f32 = 4.0;
/// An agent is drawn at its true size, but with no smaller a radius than this.
pub const LEAST_RADIUS: f32 = 3.0;
/// The senses of a side with more agents than this would hide the scene.
pub const MOST_SENSING: usize = 12;

pub fn state_colour(side: Side, state: usize) -> Colour {
    side.arrange(PREY, PREDATORS).0[state]
}

/// Its colour, and the opacity of its inside.
pub fn region_colour(effect: Effect) -> (Colour, f32) {
    match effect {
        Effect::Encloses => (GREY, 0.0),
        Effect::Blocks => (GREY, 0.7),
        Effect::Hides => (GREEN, 0.1),
        Effect::Attracts => (RGBColor(0, 114, 178), 0.15),
    }
}

/// Of the mark where an agent left: a cross for a death, and otherwise a ring.
pub fn fate_colour(fate: Fate) -> Colour {
    match fate {
        Fate::Killed(_) => PREDATORS[1],
        Fate::Died(_) => GREY,
        Fate::Left(_) => PREY[1],
    }
}

/// Every colour above, with the ink.
pub fn all_colours() -> impl Iterator<Item = Colour> {
    PREY.into_iter().chain(PREDATORS).chain([GREY, region_colour(Effect::Attracts).0])
}
