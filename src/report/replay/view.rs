//! The part of a world that films show, and how fast they play.

use crate::simd::Point3;
use crate::study::Film;

/// The view follows agents beyond the stage by at most this share of its size, and adds a margin.
const MOST_OVERHANG: f32 = 0.15;
const MARGIN: f32 = 0.02;
/// A fast agent crosses the view in this time.
const CROSSING_SECONDS: f32 = 6.0;
/// A trail is as long as this share of the view, for a fast agent.
const TRAIL_SHARE: f32 = 0.12;

/// It is the same for films that play side by side.
pub struct View {
    pub low: Point3,
    pub high: Point3,
    /// The steps in which a fast agent crosses it.
    crossing: f32,
}

impl View {
    pub fn of(films: &[Film]) -> Self {
        let stage = &films[0].stage;
        let [low, high] = stage.extent;
        let size = high - low;
        let agents = films.iter().flat_map(|film| &film.frames).flat_map(|frame| &frame.scene.agents);
        let (least, most) = agents.fold((low, high), |(least, most), agent| {
            (least.inf(&agent.position), most.sup(&agent.position))
        });
        let margin = size.map(|length| if length > 0.0 { size.x * MARGIN } else { 0.0 });
        Self {
            low: least.sup(&(low - size * MOST_OVERHANG)) - margin,
            high: most.inf(&(high + size * MOST_OVERHANG)) + margin,
            crossing: (size.x / stage.stride).max(1.0),
        }
    }

    pub fn size(&self) -> Point3 {
        self.high - self.low
    }

    pub fn steps_per_second(&self) -> f32 {
        self.crossing / CROSSING_SECONDS
    }

    pub fn trail_steps(&self) -> u32 {
        (self.crossing * TRAIL_SHARE).ceil() as u32
    }
}
