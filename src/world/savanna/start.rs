//! Where everything is when an episode starts.

use super::body::{BodySpec, HOME_RADIUS, first_within};
use super::food;
use super::simulation::Simulation;
use super::streams;
use crate::world::prelude::*;

/// Ours. Draws after which a spot is taken not to exist.
const PLACEMENT_TRIES: usize = 100_000;

impl<S: Simd> Simulation<S> {
    #[inline(always)]
    pub fn populate(&mut self) -> Result<()> {
        let mut stream = self.now.agent_stream(streams::START, 0);
        for number in 0..self.config.prey() {
            let spot = self.free_spot(BodySpec::PREY.radius, &mut stream)?;
            let (prey, lane) = self.prey.push();
            prey.body.enter(lane, spot, BodySpec::PREY, &mut stream);
            prey.number.set(lane, number as u32);
            prey.satiety.set(lane, 1.0);
        }
        for _ in 0..self.config.predators {
            let spot = self.free_spot(self.predator_spec.radius, &mut stream)?;
            let (predator, lane) = self.predators.push();
            predator.body.enter(lane, spot, self.predator_spec, &mut stream);
        }
        Ok(())
    }

    /// A spot in the home disc where a body of this `radius` touches no other.
    #[inline(always)]
    pub fn free_spot(&self, radius: f32, stream: &mut Stream) -> Result<Point> {
        for _ in 0..PLACEMENT_TRIES {
            let spot = stream.in_disc(HOME_RADIUS);
            if first_within(&self.prey, radius + BodySpec::PREY.radius, spot).is_none()
                && first_within(&self.predators, radius + self.predator_spec.radius, spot).is_none()
                && self.food.iter().all(|&item| (item - spot).length() > radius + food::RADIUS)
            {
                return Ok(spot);
            }
        }
        Err(Error::input("the savanna has no room for another body; lower `ratio` or `predators`"))
    }
}
