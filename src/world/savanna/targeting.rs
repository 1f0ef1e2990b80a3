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

block! {
    /// An unbroken run of steps in which one predator has one target.
    pub struct Lock<S> {
        pub exists: Mask<S>,
        /// The target's number.
        pub prey: U32<S>,
        pub steps: U32<S>,
    }
}

impl<S: Simd> Lock<S> {
    /// The number of the prey that the predator in a `lane` has locked on.
    #[inline(always)]
    pub fn target(&self, lane: usize) -> Option<u32> {
        self.exists.get(lane).then_some(self.prey.get(lane))
    }
}

block! {
    /// What each locked predator steers at.
    pub struct Aim<S> {
        pub point: Vec2<S>,
        /// Its target's movement in this step.
        pub drift: Vec2<S>,
    }
}

impl<S: Simd> Aim<S> {
    /// Aims the predator in a `lane` at the prey in a lane of another block.
    #[inline(always)]
    fn set(&mut self, lane: usize, prey: &Body<S>, prey_lane: usize) {
        self.point.copy_lane(lane, &prey.position, prey_lane);
        self.drift.copy_lane(lane, &prey.stride, prey_lane);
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
        let (looking, genes) = (self.looking(index), self.predator_team.genes(index));
        let (Body { rng, .. }, herd_aim) = (self.predators[index].body, genes.herd_aim);
        let (mut aim, sees_target) = self.follow_targets(index);
        let keeps = rng.uniform(self.now.key(streams::KEEP_TARGET)).lt(genes.keep_target);
        let kept = looking & sees_target & keeps;
        let (mut lock, mut herd) =
            (Lock { exists: kept, ..self.predators[index].lock }, Vec2::zero(self.simd));
        // In most steps the target is kept, and then the other prey matter only to `herd_aim`.
        for lane in (looking & (!kept | herd_aim.gt(0.0))).lanes() {
            let number = self.predators.place(index, lane);
            self.look_around(self.eye(number));
            if self.sightings.is_empty() {
                continue;
            }
            herd.set(lane, self.center_of_sightings());
            if !kept.get(lane) {
                let place = self.pick_target(number);
                let (prey, prey_lane) = self.prey.at(place);
                lock.exists.set(lane, true);
                lock.prey.set(lane, prey.number.get(prey_lane));
                aim.set(lane, &prey.body, prey_lane);
            }
        }
        self.update_locks(index, lock, recorder);
        self.raise_alarms(index, aim.point);
        aim.point = herd_aim.gt(0.0).select(aim.point + (herd - aim.point) * herd_aim, aim.point);
        lock.exists.select(aim, Aim::zero(self.simd))
    }

    /// The targets that a block had in the last step, and the predators that still see theirs.
    #[inline(always)]
    fn follow_targets(&self, index: usize) -> (Aim<S>, Mask<S>) {
        let Predator { body, lock, .. } = &self.predators[index];
        let mut aim = Aim { point: Vec2::splat(self.simd, NOWHERE), ..Aim::zero(self.simd) };
        let mut hidden = Mask::zero(self.simd);
        for lane in lock.exists.lanes() {
            let Some(place) = self.places[lock.prey.get(lane) as usize] else { continue };
            let (prey, prey_lane) = self.prey.at(place);
            aim.set(lane, &prey.body, prey_lane);
            if self.is_hidden(body.position.get(lane), prey.body.position.get(prey_lane)) {
                hidden.set(lane, true);
            }
        }
        (aim, !hidden & self.cone.holds(aim.point - body.position, body.heading))
    }

    /// Counts the locks of a block that end, and takes the `new` ones.
    #[inline(always)]
    fn update_locks(&mut self, index: usize, new: Lock<S>, recorder: &mut Recorder<'_>) {
        let old = &mut self.predators[index].lock;
        let goes_on = old.exists & new.exists & old.prey.eq(new.prey);
        for lane in (old.exists & !goes_on).lanes() {
            self.counts.lock_ended(old.steps.get(lane), recorder);
        }
        *old = Lock { steps: goes_on.select(old.steps, U32::zero(self.simd)) + 1, ..new };
    }

    /// Alarms the prey that the predators of a block have locked on, which are at these `targets`, if they are near.
    #[inline(always)]
    fn raise_alarms(&mut self, index: usize, targets: Vec2<S>) {
        let (Predator { body, lock, .. }, sight) = (&self.predators[index], self.config.prey_sight);
        let is_near = (targets - body.position).length_squared().lt(sight * sight);
        for prey in self.prey.iter_mut() {
            for lane in lock.exists.lanes() {
                // † This overwrites the alarm of an earlier predator.
                prey.alarmed =
                    prey.number.eq(lock.prey.get(lane)).select(is_near.of_lane(lane), prey.alarmed);
            }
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
        let Predator { body, lock, .. } = &self.predators[index];
        // Below a tenth of the range the chance is far less than the smallest draw, and its powers would underflow.
        let strayed = (body.position.length() * (1.0 / RANGE)).max(0.1);
        let cube = strayed * strayed * strayed;
        let blindness = (cube * cube) * (cube * cube) * cube;
        let sees = body.rng.uniform(self.now.key(streams::BLINDNESS)).ge(blindness);
        body.alive & sees & (lock.exists | body.stamina.ge(self.predator_team.genes(index).rest))
    }

    /// The place of the prey that predator `number` draws from the `sightings`, of which there must be one.
    #[inline(always)]
    fn pick_target(&mut self, number: usize) -> usize {
        let (eye, (predator, lane)) = (self.eye(number), self.predators.at(number));
        let pick = predator.body.rng.uniform(self.now.key(streams::PICK_TARGET)).get(lane);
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

    #[inline(always)]
    fn is_hidden(&self, looker: Point, prey: Point) -> bool {
        Occluder::PREY_BY_PREY.hides(self.simd, &self.prey, looker, prey)
            | Occluder::PREY_BY_PREDATOR.hides(self.simd, &self.predators, looker, prey)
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
                if !self.is_hidden(eye.position, position) {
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
}

/// The place of a sighted prey, drawn in proportion to its seeming distance to the power of −`nearness`.
fn draw_by_nearness(sightings: &mut [Sighting], looker: Point, nearness: f32, pick: f32) -> usize {
    if let [only] = sightings {
        return only.place;
    }
    let mut total = 0.0;
    for sighting in sightings.iter_mut() {
        let square = (sighting.position - looker).length_squared() * sighting.factor;
        total += libm::expf(-0.5 * nearness * libm::logf(square));
        sighting.running_weight = total;
    }
    let drawn = sightings.iter().find(|sighting| sighting.running_weight > pick * total);
    drawn.unwrap_or(&sightings[sightings.len() - 1]).place
}
