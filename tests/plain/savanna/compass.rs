//! From stimuli to a heading and a speed.

use std::f64::consts::TAU;
use std::sync::LazyLock;

use super::body::Body;
use super::{HOME_RADIUS, power};
use crate::plain::chance::Chance;
use crate::plain::vector::Vector;

const BINS: usize = 12;
const BIN_WIDTH: f64 = TAU / BINS as f64;

static CENTRES: LazyLock<[Vector; BINS]> =
    LazyLock::new(|| std::array::from_fn(|bin| Vector::at_angle((bin as f64 + 0.5) * BIN_WIDTH)));

#[derive(Default)]
pub struct Compass([f64; BINS]);

impl Compass {
    pub fn add(&mut self, direction: Vector, strength: f64) {
        if strength == 0.0 {
            return;
        }
        let Some(unit) = direction.unit() else { return };
        for (sum, &centre) in self.0.iter_mut().zip(&*CENTRES) {
            if unit.dot(centre) > 0.0 {
                *sum += strength / power((unit - centre).length() + 0.5, 3);
            }
        }
    }

    pub fn add_homing(&mut self, position: Vector, strength: f64) {
        self.add(-position, strength * power(position.length() / HOME_RADIUS, 4));
    }

    /// Draws a heading, and gives it with its bin's share of the total.
    pub fn draw(&self, chance: &mut Chance) -> (Vector, f64) {
        let bin = chance.weighted(&self.0);
        let heading = Vector::at_angle((bin as f64 + chance.uniform()) * BIN_WIDTH);
        (heading, self.0[bin] / self.0.iter().sum::<f64>())
    }
}

pub fn ordinary_speed(body: &Body, share: f64, cruise: f64, chance: &mut Chance) -> f64 {
    let mean = (share.max(cruise) * body.top_speed + body.speed) / 2.0;
    chance.normal(mean, body.top_speed / 6.0).abs().min(body.speed_limit())
}
