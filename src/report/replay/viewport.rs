//! The part of a world that recordings show, and how fast they play.

use crate::simd::Point3;
use crate::study::Recording;

/// A deeper world is squeezed, so that its side view is at most this share of its width.
const MOST_DEPTH: f32 = 0.5;
const MARGIN: f32 = 0.02;
/// A fast agent crosses the view in this time.
const CROSSING_SECONDS: f32 = 6.0;
/// A trail is as long as this share of the view, for a fast agent.
const TRAIL_SHARE: f32 = 0.12;
/// A removal stays marked for as long as this many trails.
const MARK_TRAILS: u32 = 40;

/// It is the same for recordings that play side by side.
pub struct Viewport {
    /// The corners, once [fitted](Viewport::fit).
    pub low: Point3,
    pub high: Point3,
    /// What heights are multiplied by.
    pub squeeze: f32,
    /// The steps in which a fast agent crosses it.
    crossing: f32,
    /// The first and the last step that any recording shows.
    pub steps: [u32; 2],
    /// The steps of the longest episode, shown or not.
    pub length: u32,
    /// The most steps between two frames.
    pub stride: u32,
}

impl Viewport {
    pub fn of(recordings: &[Recording]) -> Self {
        let scene_spec = &recordings[0].scene_spec;
        let [low, high] = scene_spec.extent;
        let size = high - low;
        let agents =
            recordings.iter().flat_map(|recording| &recording.frames).flat_map(|frame| &frame.scene.agents);
        let (lowest, highest) = agents.fold((low, high), |(lowest, highest), agent| {
            (lowest.inf(&agent.position), highest.sup(&agent.position))
        });
        let overhang = size * scene_spec.overhang();
        let (mut low, mut high) = (lowest.sup(&(low - overhang)), highest.inf(&(high + overhang)));
        let squeeze = (MOST_DEPTH * size.x / size.z).min(1.0);
        (low.z, high.z) = (low.z * squeeze, high.z * squeeze);
        let margin = size.map(|length| if length > 0.0 { size.x * MARGIN } else { 0.0 });
        // A recording that ended before the window has only its last frame, which is earlier than the others' first.
        let most = |of: fn(&Recording) -> u32| recordings.iter().map(of).max().unwrap_or(0);
        Self {
            low: low - margin,
            high: high + margin,
            squeeze,
            crossing: (size.x / scene_spec.speed).max(1.0),
            steps: [most(|one| one.frames[0].step), most(|one| one.last_shown().step)],
            length: most(|one| one.end.step),
            stride: most(|one| one.stride),
        }
    }

    /// A point of the world, as it is shown.
    pub fn fit(&self, point: Point3) -> Point3 {
        Point3::new(point.x, point.y, point.z * self.squeeze)
    }

    /// The inverse of [`Viewport::fit`].
    pub fn unfit(&self, point: Point3) -> Point3 {
        Point3::new(point.x, point.y, point.z / self.squeeze)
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

    pub fn mark_steps(&self) -> u32 {
        self.trail_steps().saturating_mul(MARK_TRAILS)
    }
}
