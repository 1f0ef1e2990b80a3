//! Which prey a predator goes for, and for how long.

use super::body::{Body, BodySpec};
use super::predators::Predator;
use super::prey::Prey;
use super::sight::Occluder;
use super::simulation::Simulation;
use super::streams;
use crate::world::prelude::*;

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

block! {
    /// What each locked predator steers at.
    pub struct Aim<S> {
        pub point: Vec2<S>,
        /// Its target's movement in this step.
        pub drift: Vec2<S>,
    }
}

/// A prey that a predator sees.
#[derive(Clone, Copy)]
pub struct Sighting {
    place: usize,
    position: Point,
    /// What the predator's preference multiplies the square of its distance by.
    factor: f32,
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
    /// Lets each predator of a block keep its target or pick a new one, and alarms the prey that are picked.
    #[inline(always)]
    pub fn choose_targets(&mut self, index: usize, recorder: &mut Recorder<'_>) -> Aim<S> {
        let (looking, keep_target) = (self.looking(index), self.predator_team.genes(index).keep_target);
        let Body { alive, rng, .. } = self.predators[index].body;
        let keeping =
            self.targets_in_cone(index, rng.uniform(self.now.key(streams::KEEP_TARGET)).lt(keep_target));
        let picks = rng.uniform(self.now.key(streams::PICK_TARGET));
        let (mut locked, mut aim, sight) =
            (Mask::zero(self.simd), Aim::zero(self.simd), self.config.prey_sight);
        for lane in alive.lanes() {
            let number = self.predators.place(index, lane);
            let target = if looking.get(lane) {
                self.target(number, keeping.get(lane), picks.get(lane))
            } else {
                None
            };
            self.update_lock(number, target, recorder);
            let Some(place) = target else { continue };
            let herd_aim = self.predator_team.genes_of(number).herd_aim;
            let (center, eye) = ((herd_aim > 0.0).then(|| self.center_of_sightings()), self.eye(number));
            let (prey, prey_lane) = self.prey.at_mut(place);
            let position = prey.body.position.get(prey_lane);
            // † This overwrites the alarm of an earlier predator.
            prey.alarmed.set(prey_lane, (position - eye.position).length_squared() < sight * sight);
            locked.set(lane, true);
            aim.point.set(lane, center.map_or(position, |center| position + (center - position) * herd_aim));
            aim.drift.set(lane, prey.body.stride.get(prey_lane));
        }
        self.predators[index].locked = locked;
        aim
    }

    /// Ends the lock of predator `number`, if it has one.
    #[inline(always)]
    fn release(&mut self, number: usize, recorder: &mut Recorder<'_>) {
        if let Some(lock) = self.locks[number].take() {
            self.counts.lock_ended(lock.steps, recorder);
        }
    }

    #[inline(always)]
    pub fn eye(&self, number: usize) -> Eye {
        let (predator, lane) = self.predators.at(number);
        Eye { position: predator.body.position.get(lane), heading: predator.body.heading.get(lane) }
    }

    /// The predators that are neither resting nor blind from straying too far.
    #[inline(always)]
    fn looking(&self, index: usize) -> Mask<S> {
        let Predator { body, locked, .. } = &self.predators[index];
        // Below a tenth of the range the chance is far less than the smallest draw, and its powers would underflow.
        let strayed = (body.position.length() * (1.0 / RANGE)).max(0.1);
        let cube = strayed * strayed * strayed;
        let blindness = (cube * cube) * (cube * cube) * cube;
        let sees = body.rng.uniform(self.now.key(streams::BLINDNESS)).ge(blindness);
        sees & (*locked | body.stamina.ge(self.predator_team.genes(index).rest))
    }

    /// The place of the prey that predator `number` goes for. With `keeping`, it holds on to a target that is
    /// in its cone. `pick` is a uniform draw.
    #[inline(always)]
    fn target(&mut self, number: usize, keeping: bool, pick: f32) -> Option<usize> {
        let eye = self.eye(number);
        let held = if keeping { self.target_place(number) } else { None };
        let kept = match held {
            Some(place) if !self.is_hidden(eye, self.prey_position(place)) => held,
            _ => None,
        };
        // In most steps the target is kept, and then the other prey matter only to `herd_aim`.
        if kept.is_none() || self.predator_team.genes_of(number).herd_aim > 0.0 {
            self.look_around(eye);
        }
        if kept.is_some() {
            return kept;
        }
        self.apply_preference(number, eye);
        draw_by_nearness(
            &mut self.sightings,
            eye.position,
            self.predator_team.genes_of(number).nearness,
            pick,
        )
    }

    /// Lets the network of predator `number` make each of the `sightings` seem nearer or further.
    #[inline(always)]
    fn apply_preference(&mut self, number: usize, eye: Eye) {
        let (simd, (predator, lane)) = (self.simd, self.predators.at(number));
        if !predator.network_state.preference.exists() {
            return;
        }
        let preference = predator.network_state.preference.of_lane(lane);
        let axes = LocalAxes::facing(Vec2::splat(simd, eye.heading));
        for sighting in &mut self.sightings {
            let (Prey { body, .. }, lane) = self.prey.at(sighting.place);
            let offset = body.position - Vec2::splat(simd, eye.position);
            let drift = body.stride * (1.0 / BodySpec::PREY.top_speed);
            sighting.factor = preference.factor_in_plane(axes, offset, drift).get(lane);
        }
    }

    /// Those of some `lanes` of a block whose target is alive and in their cone.
    #[inline(always)]
    fn targets_in_cone(&self, index: usize, lanes: Mask<S>) -> Mask<S> {
        let Predator { body, locked, .. } = &self.predators[index];
        let (mut targets, lanes) = (Vec2::zero(self.simd), lanes & *locked);
        for lane in lanes.lanes() {
            let place = self.target_place(self.predators.place(index, lane));
            targets.set(lane, place.map_or(NOWHERE, |place| self.prey_position(place)));
        }
        lanes & self.cone.holds(targets - body.position, body.heading)
    }

    /// The place of the prey that predator `number` has locked on, if that prey is alive.
    #[inline(always)]
    fn target_place(&self, number: usize) -> Option<usize> {
        self.places[self.locks[number]?.prey as usize]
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
                        factor: 1.0,
                        running_weight: 0.0,
                    });
                }
            }
        }
    }

    /// The mean position of the `sightings`.
    #[inline(always)]
    fn center_of_sightings(&self) -> Point {
        let sum = self.sightings.iter().fold(Point::ZERO, |sum, sighting| sum + sighting.position);
        sum * (1.0 / self.sightings.len() as f32)
    }

    #[inline(always)]
    fn update_lock(&mut self, number: usize, target: Option<usize>, recorder: &mut Recorder<'_>) {
        let target = target.map(|place| self.prey.at(place)).map(|(prey, lane)| prey.number.get(lane));
        match &mut self.locks[number] {
            Some(lock) if Some(lock.prey) == target => lock.steps += 1,
            _ => {
                self.release(number, recorder);
                self.locks[number] = target.map(|prey| Lock { prey, steps: 1 });
            }
        }
    }
}

/// The place of a sighted prey, drawn in proportion to its seeming distance to the power of −`nearness`.
fn draw_by_nearness(sightings: &mut [Sighting], looker: Point, nearness: f32, pick: f32) -> Option<usize> {
    if let [] | [_] = sightings {
        return sightings.first().map(|only| only.place);
    }
    let mut total = 0.0;
    for sighting in sightings.iter_mut() {
        let square = (sighting.position - looker).length_squared() * sighting.factor;
        total += libm::expf(-0.5 * nearness * libm::logf(square));
        sighting.running_weight = total;
    }
    sightings
        .iter()
        .find(|sighting| sighting.running_weight > pick * total)
        .or(sightings.last())
        .map(|drawn| drawn.place)
}
