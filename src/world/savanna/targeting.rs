//! Which prey a predator goes for, and for how long.

use super::predators::Predator;
use super::sight::Occluder;
use super::simulation::Simulation;
use super::streams::Purpose;
use crate::simd::{Lanes, Mask, Point, Simd, Vec2};
use crate::world::Episode;

/// A predator this far from the centre sees nothing, and so turns back.
pub const RANGE: f32 = 52.5;
/// Out of any sight.
const NOWHERE: Point = Point::new(1e9, 1e9);

/// An unbroken run of steps in which one predator has one target.
#[derive(Clone, Copy)]
pub struct Lock {
    /// The target's number.
    pub prey: u32,
    pub steps: u32,
}

/// A prey that a predator sees.
#[derive(Clone, Copy)]
pub struct Sighting {
    place: usize,
    position: Point,
    /// Its weight in a draw, added to those before it.
    running_weight: f32,
}

/// Where a predator stands and which way it faces.
#[derive(Clone, Copy)]
pub struct Eye {
    pub position: Point,
    heading: Point,
}

impl<S: Simd> Simulation<S> {
    /// Ends the lock of predator `number`, if it has one.
    #[inline(always)]
    pub fn release(&mut self, number: usize, episode: &mut Episode<'_>) {
        if let Some(lock) = self.locks[number].take() {
            self.counts.lock_ended(lock.steps, episode);
        }
    }

    #[inline(always)]
    pub fn eye(&self, number: usize) -> Eye {
        let (predator, lane) = self.predators.at(number);
        Eye { position: predator.body.position.get(lane), heading: predator.body.heading.get(lane) }
    }

    /// The predators that are neither blinded by straying nor resting.
    #[inline(always)]
    pub fn looking(&self, index: usize) -> Mask<S> {
        let Predator { body, locked } = &self.predators[index];
        // Below a tenth of the range the chance is far less than the counter RNG can show, and its powers would underflow.
        let strayed = (body.position.length() * (1.0 / RANGE)).max(0.1);
        let cube = strayed * strayed * strayed;
        let blindness = (cube * cube) * (cube * cube) * cube;
        let sees = body.rng.uniform(self.now.key(Purpose::Blindness)).ge(blindness);
        sees & (*locked | body.stamina.ge(self.predator_genes.rest))
    }

    /// The place of the prey that predator `number` goes for. `keeping` says that it holds on to a target in its cone, and
    /// `pick` is a uniform draw.
    #[inline(always)]
    pub fn target(&mut self, number: usize, keeping: bool, pick: f32) -> Option<usize> {
        let eye = self.eye(number);
        let held = self.locks[number].filter(|_| keeping).and_then(|lock| self.places[lock.prey as usize]);
        let kept = match held {
            Some(place) if !self.is_hidden(eye, self.prey_position(place)) => held,
            _ => None,
        };
        // In most steps the target is kept, and then the rest of the herd matters only to `herd_aim`.
        if kept.is_none() || self.predator_genes.herd_aim > 0.0 {
            self.look_around(eye);
        }
        kept.or_else(|| {
            draw_by_nearness(&mut self.sightings, eye.position, self.predator_genes.nearness, pick)
        })
    }

    /// Those of some `lanes` of a block whose target is alive and in their cone.
    #[inline(always)]
    pub fn targets_in_cone(&self, index: usize, lanes: Mask<S>) -> Mask<S> {
        let Predator { body, locked } = &self.predators[index];
        let (mut targets, lanes) = (Vec2::zero(self.simd), lanes & *locked);
        for lane in lanes.lanes() {
            let place = self.locks[self.predators.place(index, lane)]
                .and_then(|lock| self.places[lock.prey as usize]);
            targets.set(lane, place.map_or(NOWHERE, |place| self.prey_position(place)));
        }
        lanes & self.cone.holds(targets - body.position, body.heading)
    }

    #[inline(always)]
    fn prey_position(&self, place: usize) -> Point {
        let (prey, lane) = self.prey.at(place);
        prey.body.position.get(lane)
    }

    #[inline(always)]
    fn is_hidden(&self, eye: Eye, prey: Point) -> bool {
        Occluder::PREY_BY_PREY.hides(self.simd, &self.prey, eye.position, prey)
            | Occluder::PREY_BY_PREDATOR.hides(self.simd, &self.predators, eye.position, prey)
    }

    /// Fills `sightings`.
    #[inline(always)]
    fn look_around(&mut self, eye: Eye) {
        self.sightings.clear();
        for (index, prey) in self.prey.iter().enumerate() {
            let offset = prey.body.position - Vec2::splat(self.simd, eye.position);
            for lane in
                (prey.body.alive & self.cone.holds(offset, Vec2::splat(self.simd, eye.heading))).lanes()
            {
                let position = prey.body.position.get(lane);
                if !self.is_hidden(eye, position) {
                    self.sightings.push(Sighting {
                        place: self.prey.place(index, lane),
                        position,
                        running_weight: 0.0,
                    });
                }
            }
        }
    }

    /// The mean position of the `sightings`, if the predators care for it.
    #[inline(always)]
    pub fn center_of_sightings(&self) -> Option<Point> {
        (self.predator_genes.herd_aim > 0.0).then(|| {
            let sum = self.sightings.iter().fold(Point::ZERO, |sum, sighting| sum + sighting.position);
            sum * (1.0 / self.sightings.len() as f32)
        })
    }

    #[inline(always)]
    pub fn update_lock(&mut self, number: usize, target: Option<usize>, episode: &mut Episode<'_>) {
        let target = target.map(|place| self.prey.at(place)).map(|(prey, lane)| prey.number.get(lane));
        match &mut self.locks[number] {
            Some(lock) if Some(lock.prey) == target => lock.steps += 1,
            _ => {
                self.release(number, episode);
                self.locks[number] = target.map(|prey| Lock { prey, steps: 1 });
            }
        }
    }
}

/// The place of a sighted prey, drawn in proportion to its distance to the power of −`nearness`.
fn draw_by_nearness(sightings: &mut [Sighting], looker: Point, nearness: f32, pick: f32) -> Option<usize> {
    if let [] | [_] = sightings {
        return sightings.first().map(|only| only.place);
    }
    let mut total = 0.0;
    for sighting in sightings.iter_mut() {
        let square = (sighting.position - looker).length_squared();
        total += libm::expf(-0.5 * nearness * libm::logf(square));
        sighting.running_weight = total;
    }
    sightings
        .iter()
        .find(|sighting| sighting.running_weight > pick * total)
        .or(sightings.last())
        .map(|drawn| drawn.place)
}
