//! How predators eat, pick targets and steer.

use super::body::{Body, Embodied, GRIP, TINY, first_within};
use super::luck::Purpose;
use super::sight::Cover;
use super::simulation::Simulation;
use crate::simd::{F32, Lanes, Mask, Point, Simd, Vec2, block};
use crate::world::Episode;

/// † A predator eats a prey this near.
const REACH: f32 = 1.42;
/// A predator this far from the centre sees nothing, and so turns back.
pub const RANGE: f32 = 52.5;
/// The chasing speed, as a share of the top speed.
pub const CHASE: f32 = 2.0 / 3.0;
/// Ours. The sine of the widest angle by which a predator leads its target.
const MAX_LEAD: f32 = 0.7;

/// Out of any sight.
const NOWHERE: Point = Point::new(1e9, 1e9);

block! {
    pub struct Predator<S> {
        pub body: Body<S>,
        /// Whether it has a [`Lock`].
        pub locked: Mask<S>,
    }
}

impl<S: Simd> Embodied<S> for Predator<S> {
    #[inline(always)]
    fn body(&self) -> &Body<S> {
        &self.body
    }

    #[inline(always)]
    fn body_mut(&mut self) -> &mut Body<S> {
        &mut self.body
    }
}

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
struct Eye {
    position: Point,
    heading: Point,
}

impl<S: Simd> Simulation<S> {
    #[inline(always)]
    pub fn hunt(&mut self) {
        for prey in self.herd.iter_mut() {
            prey.alarmed = Mask::zero(self.simd);
        }
        let top_speed = self.predator_build.top_speed;
        for predator in self.pride.iter_mut() {
            // † A chase tires it from a lower speed.
            predator
                .body
                .breathe(self.predator_build, predator.locked.pick(top_speed / 3.0, top_speed / 2.0));
            predator.body.commit(self.predator_build);
        }
        for number in 0..self.pride.count() {
            let position = self.eye(number).position;
            while let Some(place) = first_within(&self.herd, REACH, position) {
                let (prey, lane) = self.herd.at(place);
                self.ledger.eaten(prey.number.get(lane), self.now.step);
                self.remove_prey(place);
            }
        }
    }

    #[inline(always)]
    pub fn predators_decide(&mut self, episode: &mut Episode<'_>) {
        for index in 0..self.pride.len() {
            let looking = self.looking(index);
            let Body { present, dice, .. } = self.pride[index].body;
            let keeping = dice.uniform(self.now.occasion(Purpose::KeepTarget)).lt(self.tactics.keep_target);
            let keeping = self.targets_in_cone(index, keeping);
            let picks = dice.uniform(self.now.occasion(Purpose::PickTarget));
            let (mut locked, mut aim, mut drift) =
                (Mask::zero(self.simd), Vec2::zero(self.simd), Vec2::zero(self.simd));
            for lane in present.lanes() {
                let number = self.pride.place(index, lane);
                let target = if looking.get(lane) {
                    self.target(number, keeping.get(lane), picks.get(lane))
                } else {
                    None
                };
                self.update_lock(number, target, episode);
                let Some(place) = target else { continue };
                let herd_center = self.herd_center();
                let eye = self.eye(number);
                let (prey, prey_lane) = self.herd.at_mut(place);
                let position = prey.body.position.get(prey_lane);
                // † This overwrites the alarm of an earlier predator.
                let sight = self.config.prey_sight;
                prey.alarmed.set(prey_lane, (position - eye.position).length_squared() < sight * sight);
                locked.set(lane, true);
                aim.set(
                    lane,
                    herd_center
                        .map_or(position, |center| position + (center - position) * self.tactics.herd_aim),
                );
                drift.set(lane, prey.body.stride.get(prey_lane));
            }
            self.pride[index].locked = locked;
            self.wander(index, present & !locked);
            self.chase(index, aim, drift);
            self.correct_predators(index, aim, drift);
        }
    }

    /// Ends the lock of predator `number`, if it has one.
    #[inline(always)]
    pub fn release(&mut self, number: usize, episode: &mut Episode<'_>) {
        if let Some(lock) = self.locks[number].take() {
            self.ledger.lock_ended(lock.steps, episode);
        }
    }

    #[inline(always)]
    fn eye(&self, number: usize) -> Eye {
        let (predator, lane) = self.pride.at(number);
        Eye { position: predator.body.position.get(lane), heading: predator.body.heading.get(lane) }
    }

    /// The predators that are neither blinded by straying nor resting.
    #[inline(always)]
    fn looking(&self, index: usize) -> Mask<S> {
        let Predator { body, locked } = &self.pride[index];
        // Below a tenth of the range the chance is far less than the dice can show, and its powers would underflow.
        let strayed = (body.position.length() * (1.0 / RANGE)).max(0.1);
        let cube = strayed * strayed * strayed;
        let blindness = (cube * cube) * (cube * cube) * cube;
        let sees = body.dice.uniform(self.now.occasion(Purpose::Blindness)).ge(blindness);
        sees & (*locked | body.stamina.ge(self.tactics.rest))
    }

    /// The place of the prey that predator `number` goes for. `keeping` says that it holds on to a target in its cone, and
    /// `pick` is a uniform draw.
    #[inline(always)]
    fn target(&mut self, number: usize, keeping: bool, pick: f32) -> Option<usize> {
        let eye = self.eye(number);
        let held = self.locks[number].filter(|_| keeping).and_then(|lock| self.places[lock.prey as usize]);
        let kept = match held {
            Some(place) if !self.is_hidden(eye, self.prey_position(place)) => held,
            _ => None,
        };
        // In most steps the target is kept, and then the rest of the herd matters only to `herd_aim`.
        if kept.is_none() || self.tactics.herd_aim > 0.0 {
            self.look_around(eye);
        }
        kept.or_else(|| draw_by_nearness(&mut self.sightings, eye.position, self.tactics.nearness, pick))
    }

    /// Those of some `lanes` of a block whose target is alive and in their cone.
    #[inline(always)]
    fn targets_in_cone(&self, index: usize, lanes: Mask<S>) -> Mask<S> {
        let Predator { body, locked } = &self.pride[index];
        let (mut targets, lanes) = (Vec2::zero(self.simd), lanes & *locked);
        for lane in lanes.lanes() {
            let place =
                self.locks[self.pride.place(index, lane)].and_then(|lock| self.places[lock.prey as usize]);
            targets.set(lane, place.map_or(NOWHERE, |place| self.prey_position(place)));
        }
        lanes & self.cone.holds(targets - body.position, body.heading)
    }

    #[inline(always)]
    fn prey_position(&self, place: usize) -> Point {
        let (prey, lane) = self.herd.at(place);
        prey.body.position.get(lane)
    }

    #[inline(always)]
    fn is_hidden(&self, eye: Eye, prey: Point) -> bool {
        Cover::PREY_BY_PREY.hides(self.simd, &self.herd, eye.position, prey)
            | Cover::PREY_BY_PREDATOR.hides(self.simd, &self.pride, eye.position, prey)
    }

    /// Fills `sightings`.
    #[inline(always)]
    fn look_around(&mut self, eye: Eye) {
        self.sightings.clear();
        for (index, prey) in self.herd.iter().enumerate() {
            let offset = prey.body.position - Vec2::splat(self.simd, eye.position);
            for lane in
                (prey.body.present & self.cone.holds(offset, Vec2::splat(self.simd, eye.heading))).lanes()
            {
                let position = prey.body.position.get(lane);
                if !self.is_hidden(eye, position) {
                    self.sightings.push(Sighting {
                        place: self.herd.place(index, lane),
                        position,
                        running_weight: 0.0,
                    });
                }
            }
        }
    }

    /// The mean position of the `sightings`, if the predators care for it.
    #[inline(always)]
    fn herd_center(&self) -> Option<Point> {
        (self.tactics.herd_aim > 0.0).then(|| {
            let sum = self.sightings.iter().fold(Point::ZERO, |sum, sighting| sum + sighting.position);
            sum * (1.0 / self.sightings.len() as f32)
        })
    }

    #[inline(always)]
    fn update_lock(&mut self, number: usize, target: Option<usize>, episode: &mut Episode<'_>) {
        let target = target.map(|place| self.herd.at(place)).map(|(prey, lane)| prey.number.get(lane));
        match &mut self.locks[number] {
            Some(lock) if Some(lock.prey) == target => lock.steps += 1,
            _ => {
                self.release(number, episode);
                self.locks[number] = target.map(|prey| Lock { prey, steps: 1 });
            }
        }
    }

    #[inline(always)]
    fn wander(&mut self, index: usize, lanes: Mask<S>) {
        if !lanes.any() {
            return;
        }
        let body = &mut self.pride[index].body;
        self.compass.pull(lanes, -body.position, body.homesickness() * self.tactics.center);
        self.compass.add(lanes, body.heading, F32::splat(self.simd, self.tactics.heading));
        let choice = self.compass.choose(self.simd, body.dice, self.now);
        let speed = body.ordinary_speed(self.predator_build, choice.share.max(self.tactics.cruise), self.now);
        body.speed = lanes.select(speed, body.speed);
        body.heading = lanes.select(choice.heading, body.heading);
    }

    /// Steers each locked predator at `aim`, leading a target that moves by `drift`.
    #[inline(always)]
    fn chase(&mut self, index: usize, aim: Vec2<S>, drift: Vec2<S>) {
        let Predator { body, locked } = &mut self.pride[index];
        let speed = body.vigour().min(self.tactics.chase) * (CHASE * self.predator_build.top_speed);
        let offset = aim - body.position;
        let distance = offset.length();
        let toward = offset * (1.0 / distance.max(TINY));
        let sin = (toward.cross(drift) * (self.tactics.lead / (speed * GRIP))).clamp(-MAX_LEAD, MAX_LEAD);
        let heading = toward.turned((1.0 - sin * sin).sqrt(), sin);
        body.speed = locked.select(speed, body.speed);
        body.heading = (*locked & distance.ge(TINY)).select(heading, body.heading);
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
