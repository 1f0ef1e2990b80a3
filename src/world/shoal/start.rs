//! Where everything is when an episode starts.

use super::body::{BodySpec, NewFish};
use super::simulation::Simulation;
use super::streams;
use super::targeting::HUNGRY_BELOW;
use crate::world::prelude::*;

impl BodySpec {
    pub fn founder(&self, number: usize, founder_age: f64, stream: &mut Stream) -> NewFish {
        NewFish {
            position: Point::new(stream.uniform(), stream.uniform()) * self.side,
            velocity: stream.direction() * self.top_speed,
            age: (f64::from(stream.uniform()) * founder_age * f64::from(self.life.lifespan)) as u32,
            ancestors: 0,
            founder: number as u32,
        }
    }
}

impl<S: Simd> Simulation<S> {
    #[inline(always)]
    pub fn populate(&mut self) {
        let mut stream = self.now.stream(streams::PREY);
        for number in 0..self.config.prey {
            self.add_prey(self.prey_spec.founder(number, self.config.founder_age, &mut stream), None);
        }
        let mut stream = self.now.stream(streams::PREDATORS);
        for number in 0..self.config.predators {
            let food = HUNGRY_BELOW + (1.0 - HUNGRY_BELOW) * f64::from(stream.uniform());
            self.add_predator(
                self.predator_spec.founder(number, self.config.founder_age, &mut stream),
                None,
                food,
            );
        }
    }
}
