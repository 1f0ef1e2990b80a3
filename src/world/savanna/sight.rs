//! What a predator's cone holds, and what bodies hide.

use super::body::{BodySpec, Embodied};
use super::settings::Config;
use crate::world::prelude::*;

/// A factor that is far more than any rounding error.
const MARGIN: f32 = 1.001;

/// † How one kind of body hides one kind of thing.
#[derive(Clone, Copy)]
pub struct Occluder {
    thing_radius: f32,
    half_width: f32,
}

impl Occluder {
    pub const FOOD_BY_PREY: Self = Self { thing_radius: 0.25, half_width: 0.5 };
    pub const PREY_BY_PREY: Self = Self { thing_radius: 0.5, half_width: 0.4 };
    pub const PREY_BY_PREDATOR: Self = Self { thing_radius: 0.5, half_width: 0.95 };

    /// Whether any of `bodies` hides `thing` from `looker`.
    #[inline(always)]
    pub fn hides<S: Simd, B: Embodied<S>>(self, simd: S, bodies: &[B], looker: Point, thing: Point) -> bool {
        // Both offsets below are scaled by the distance. `along` is exactly 0 for the looker itself and exactly
        // `square` for the thing, so neither needs leaving out.
        let (line, looker) = (Vec2::splat(simd, thing - looker), Vec2::splat(simd, looker));
        let square = line.length_squared();
        for block in bodies {
            let offset = block.body().position - looker;
            let (along, across) = (offset.dot(line), offset.cross(line));
            // Few bodies are near the line at all, and finding those takes no root.
            let is_near = (across * across).le(square * (self.half_width * self.half_width * MARGIN));
            let between = block.body().alive & along.gt(0.0) & along.lt(square) & is_near;
            if between.any() {
                // This keeps the compiler from taking the root before the loop, where it is seldom needed.
                let distance = std::hint::black_box(square).sqrt();
                let (taper, width) = (self.thing_radius / distance, self.half_width * distance);
                if (between & (across.abs() + along * taper).lt(width)).any() {
                    return true;
                }
            }
        }
        false
    }
}

/// A predator's field of view. † A prey is in it if any part of its body is.
#[derive(Clone, Copy)]
pub struct Cone {
    range_squared: f32,
    /// The cosine and sine of half of the cone's angle.
    edge: Point,
    /// A cone wider than a half turn catches some part of a prey this near, whatever its bearing.
    all_round_squared: f32,
}

impl Cone {
    const RADIUS: f32 = BodySpec::PREY.radius;

    pub fn new(config: &Config) -> Self {
        let range = config.predator_sight + Self::RADIUS;
        let edge = Point::at_radians((config.predator_angle / 2.0).to_radians());
        let all_round = if edge.x < 0.0 { Self::RADIUS / edge.y } else { 0.0 };
        Self { range_squared: range * range, edge, all_round_squared: all_round * all_round }
    }

    /// Whether a prey at each `offset` is in view. None may be as near as its own radius: it would have been eaten.
    #[inline(always)]
    pub fn holds<S: Simd>(&self, offset: Vec2<S>, heading: Vec2<S>) -> Mask<S> {
        let square = offset.length_squared();
        // distance × cos(half angle + asin(radius / distance)), by the cosine of a sum.
        let least = (square - Self::RADIUS * Self::RADIUS).sqrt() * self.edge.x - Self::RADIUS * self.edge.y;
        let ahead = offset.dot(heading).ge(least) | square.le(self.all_round_squared);
        square.le(self.range_squared) & ahead
    }
}
