//! An agent of either side, and flocking.

use redqueen::Policy;

use crate::plain::chance::Chance;
use crate::plain::vector::Vector;

#[derive(Clone, Copy)]
pub struct Boid {
    pub number: usize,
    pub position: Vector,
    pub velocity: Vector,
}

impl Boid {
    /// Somewhere in the square of side 8 whose lowest corner is `corner`.
    pub fn near(number: usize, corner: Vector, chance: &mut Chance) -> Self {
        Self { number, position: corner + in_unit_square(chance) * 8.0, velocity: in_unit_square(chance) }
    }

    pub fn fly(&mut self, velocity: Vector) {
        self.velocity = velocity;
        self.position = self.position + velocity;
    }
}

pub struct Flocking {
    pub sight: f64,
    cohesion: f64,
    alignment: f64,
    separation: f64,
}

impl Flocking {
    pub fn new(policy: &Policy, sight: f64) -> Self {
        let gene = |name| policy.gene(name).expect(name);
        Self {
            sight,
            cohesion: gene("cohesion"),
            alignment: gene("alignment"),
            separation: gene("separation"),
        }
    }

    /// The change in velocity, when its `side` is dealt into `teams` by number.
    pub fn pull(&self, me: &Boid, side: &[Boid], teams: usize) -> Vector {
        let neighbours = side.iter().filter(|other| {
            other.number != me.number
                && other.number % teams == me.number % teams
                && other.position.is_within(self.sight, me.position)
        });
        let offsets = neighbours.clone().map(|other| other.position - me.position);
        let crowding: Vector = offsets.clone().filter(|offset| offset.length() <= 3.0).sum();
        mean(offsets) * self.cohesion
            + (mean(neighbours.map(|other| other.velocity)) - me.velocity) * self.alignment
            - crowding * self.separation
    }
}

/// The zero vector if there are none.
pub fn mean(vectors: impl Iterator<Item = Vector>) -> Vector {
    let mut count = 0.0_f64;
    vectors.inspect(|_| count += 1.0).sum::<Vector>() * (1.0 / count.max(1.0))
}

pub fn limit_speed(velocity: Vector) -> Vector {
    if velocity.length() > 1.0 { velocity * (1.0 / velocity.length()) } else { velocity }
}

pub fn in_unit_square(chance: &mut Chance) -> Vector {
    Vector { x: chance.uniform(), y: chance.uniform() }
}
