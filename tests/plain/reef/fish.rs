//! What both sides have: a body, two senses and tracks.

use redqueen::Settings;

use super::{Boundary, Rules, Vector, is_in_forest, outward, unit};
use crate::plain::chance::Chance;

pub struct Body {
    pub position: Vector,
    pub velocity: Vector,
    pub heading: Vector,
}

impl Body {
    pub fn swim(&mut self, desired: Vector, acceleration: f64, rules: &Rules) {
        let change = desired - self.velocity;
        self.velocity += change * (acceleration * rules.dt / change.norm()).min(1.0);
        self.position += self.velocity * rules.dt;
        if self.position.z < 0.0 || self.position.z > rules.height {
            self.position.z = self.position.z.clamp(0.0, rules.height);
            self.velocity.z = 0.0;
        }
    }

    pub fn is_beyond_wall(&self, rules: &Rules) -> bool {
        rules.boundary != Boundary::None && self.position.xy().norm() > rules.radius
    }

    pub fn put_back(&mut self, rules: &Rules) {
        let normal = outward(self.position);
        self.position = normal * rules.radius + Vector::z() * self.position.z;
        self.velocity -= normal * self.velocity.dot(&normal).max(0.0);
        self.velocity *= rules.wall_drag;
    }

    pub fn face_forward(&mut self) {
        if self.velocity.norm() > 0.05 {
            self.heading = unit(self.velocity);
        }
    }
}

pub struct Senses {
    has_vision: bool,
    has_line: bool,
    /// The cosine of each half-angle, and its range.
    cones: [(f64, f64); 2],
    radii: [f64; 3],
}

impl Senses {
    pub fn new(settings: &Settings, side: &str, cones: [(f64, f64); 2], radii: [f64; 3]) -> Self {
        let is_on = |sense| settings.get(&format!("{side}_{sense}")).expect(sense) != 0.0;
        let cones = cones.map(|(degrees, range)| (libm::cos(degrees.to_radians()), range));
        Self { has_vision: is_on("vision"), has_line: is_on("line"), cones, radii }
    }

    pub fn sight(&self, observer: &Body, target: &Body, rules: &Rules) -> u8 {
        let offset = target.position - observer.position;
        let (distance, ahead) = (offset.norm(), offset.dot(&observer.heading));
        let containing =
            self.cones.iter().filter(|(cosine, _)| self.has_vision && ahead >= distance * cosine);
        let Some(range) = containing.map(|cone| cone.1).reduce(f64::max) else { return 0 };
        let cover = if is_in_forest(target.position) { rules.cover } else { 1.0 };
        let score = distance / (range * cover * (0.6 + 0.4 * (target.velocity.norm() / 2.0).min(1.0)));
        if score < rules.tau1 { 2 } else { u8::from(score < rules.tau2) }
    }

    pub fn line(&self, observer: &Body, target: &Body, rules: &Rules) -> u8 {
        let distance = (target.position - observer.position).norm();
        let moving = u8::from(target.velocity.norm() > rules.moving_speed);
        let zone = self.radii.iter().position(|&radius| self.has_line && distance < radius);
        zone.map_or(0, |zone| [2, 1 + moving, moving][zone])
    }
}

#[derive(Clone, Copy, Default)]
pub struct Track {
    pub position: Vector,
    pub velocity: Vector,
    pub identified: bool,
    uncertainty: f64,
}

/// A fish's tracks, by the number of the opponent.
pub struct Memory {
    pub tracks: Vec<Option<Track>>,
    pub forget: f64,
}

impl Memory {
    pub fn update(&mut self, opponent: usize, stimulus: u8, target: &Body, dt: f64, chance: &mut Chance) {
        let slot = &mut self.tracks[opponent];
        if stimulus >= 2 {
            let &Body { position, velocity, .. } = target;
            *slot = Some(Track { position, velocity, identified: true, uncertainty: 0.0 });
        } else if stimulus == 1 {
            let track = slot.get_or_insert_default();
            track.position = target.position + Vector::from_fn(|_, _| 2.0 * chance.uniform() - 1.0);
            track.uncertainty = 2.0;
        } else if let Some(track) = slot {
            track.position += track.velocity * dt;
            track.uncertainty += (0.5 + 0.5 * track.velocity.norm()) * dt;
            if track.uncertainty > self.forget {
                *slot = None;
            }
        }
    }

    /// The opponent's number, its track and its distance.
    pub fn nearest(&self, to: Vector, is_wanted: fn(&Track) -> bool) -> Option<(usize, Track, f64)> {
        (self.tracks.iter().enumerate())
            .filter_map(|(opponent, track)| Some((opponent, track.filter(is_wanted)?)))
            .map(|(opponent, track)| (opponent, track, (track.position - to).norm()))
            .min_by(|a, b| a.2.total_cmp(&b.2))
    }
}
