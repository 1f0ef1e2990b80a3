//! What prey and predators have in common: flocking, moving and leaving.

use crate::simd::TrueLanes;
use crate::world::prelude::*;

pub const PREY_RADIUS: f32 = 0.5;
pub const PREDATOR_RADIUS: f32 = 0.25;
/// Of both sides.
pub const TOP_SPEED: f32 = 1.0;
/// A prey and a predator that are nearer than this touch.
pub const TOUCH: f32 = PREY_RADIUS + PREDATOR_RADIUS;
/// Neighbours within this distance repel.
const PERSONAL_SPACE: f32 = 3.0;

block! {
    pub struct Body<S> {
        /// False once it has left, even for home.
        pub alive: Mask<S>,
        pub position: Vec2<S>,
        pub velocity: Vec2<S>,
        /// The velocity that it has chosen. The others see the old one until all have chosen.
        pub course: Vec2<S>,
        /// Of those that it may flock with alone.
        pub group: U32<S>,
        /// Whether it is about to be removed with an enemy that it touches.
        pub collides: Mask<S>,
        pub network_state: NetworkState<S>,
        /// Its [`Exit`], once it has left.
        exit: U32<S>,
    }
}

/// Why an agent left.
#[derive(Clone, Copy, PartialEq)]
pub enum Exit {
    /// Into an obstacle, or a predator into the target.
    Crashed,
    /// With one of the other side.
    Collided,
    Home,
}

/// One agent, as the others see it.
#[derive(Clone, Copy)]
pub struct Boid {
    pub number: u32,
    pub group: u32,
    pub position: Point,
    pub velocity: Point,
}

impl Boid {
    pub fn new(number: u32, position: Point, velocity: Point) -> Self {
        Self { number, group: 0, position, velocity }
    }
}

/// One side. A rule about pairs takes one block of the `crowd`, and goes through the [`Bodies::boids`] one by one.
pub struct Bodies<S: Simd> {
    /// Every agent, at the place of its number, even after it has left.
    pub crowd: Crowd<S, Body<S>>,
    /// Of those alive.
    count: u32,
    groups: u32,
    pub odometer: Odometer<S>,
}

/// The agents that are alive, in order.
pub struct Boids<'a, S: Simd> {
    block: &'a Body<S>,
    lanes: TrueLanes,
    first_number: u32,
    later_blocks: std::slice::Iter<'a, Body<S>>,
}

impl<S: Simd> Iterator for Boids<'_, S> {
    type Item = Boid;

    #[inline(always)]
    fn next(&mut self) -> Option<Boid> {
        loop {
            if let Some(lane) = self.lanes.next() {
                let Body { group, position, velocity, .. } = self.block;
                let number = self.first_number + lane as u32;
                return Some(Boid {
                    number,
                    group: group.get(lane),
                    position: position.get(lane),
                    velocity: velocity.get(lane),
                });
            }
            self.block = self.later_blocks.next()?;
            self.lanes = self.block.alive.lanes();
            self.first_number += F32::<S>::WIDTH as u32;
        }
    }
}

/// What each boid senses of its neighbours. With none, all is zero†.
pub struct Neighbours<S: Simd> {
    pub mean_offset: Vec2<S>,
    mean_velocity: Vec2<S>,
    /// The sum of the offsets to those in its personal space.
    pub crowding: Vec2<S>,
}

impl<S: Simd> Body<S> {
    /// The lanes whose agent is within `range` of `point`.
    #[inline(always)]
    pub fn within(&self, range: f32, point: Point) -> Mask<S> {
        self.alive & self.position.within(range, point)
    }

    /// The lanes whose agent touches one of the other side.
    #[inline(always)]
    pub fn touching(&self, simd: S, enemies: &Bodies<S>) -> Mask<S> {
        let mut nearest = F32::splat(simd, f32::INFINITY);
        for enemy in enemies.boids() {
            nearest = nearest.min(self.position.to(enemy.position).length_squared());
        }
        self.alive & nearest.lt(TOUCH * TOUCH)
    }

    /// Its velocity with Reynolds's three terms added.
    #[inline(always)]
    pub fn flocking(
        &self,
        neighbours: &Neighbours<S>,
        cohesion: F32<S>,
        alignment: F32<S>,
        separation: F32<S>,
    ) -> Vec2<S> {
        self.velocity
            + neighbours.mean_offset * cohesion
            + (neighbours.mean_velocity - self.velocity) * alignment
            - neighbours.crowding * separation
    }
}

impl<S: Simd> Bodies<S> {
    /// `boids` are numbered from 0.
    #[inline(always)]
    pub fn new(simd: S, boids: &[Boid]) -> Self {
        let mut crowd = Crowd::<S, Body<S>>::with_capacity(simd, boids.len());
        for boid in boids {
            let (body, lane) = crowd.push();
            body.alive.set(lane, true);
            body.position.set(lane, boid.position);
            body.velocity.set(lane, boid.velocity);
        }
        // An empty side keeps an empty block, so that there always is a first.
        if boids.is_empty() {
            crowd.push();
        }
        Self { crowd, count: boids.len() as u32, groups: 1, odometer: Odometer::new(simd, TOP_SPEED) }
    }

    #[inline(always)]
    pub fn count(&self) -> u32 {
        self.count
    }

    #[inline(always)]
    pub fn boids(&self) -> Boids<'_, S> {
        let block = &self.crowd[0];
        Boids { block, lanes: block.alive.lanes(), first_number: 0, later_blocks: self.crowd[1..].iter() }
    }

    /// Puts agent i in group i mod `groups`.
    #[inline(always)]
    pub fn form_groups(&mut self, groups: u32) {
        if std::mem::replace(&mut self.groups, groups) != groups {
            for number in 0..self.crowd.count() {
                let (body, lane) = self.crowd.at_mut(number);
                body.group.set(lane, number as u32 % groups);
            }
        }
    }

    /// Those in the lanes that keep `apart` sense only their own group.
    #[inline(always)]
    pub fn neighbours(&self, apart: Mask<S>, body: &Body<S>, sight: f32) -> Neighbours<S> {
        if self.groups > 1 {
            self.sum_neighbours::<true>(apart, body, sight)
        } else {
            self.sum_neighbours::<false>(apart, body, sight)
        }
    }

    #[inline(always)]
    fn sum_neighbours<const IN_GROUPS: bool>(
        &self,
        apart: Mask<S>,
        body: &Body<S>,
        sight: f32,
    ) -> Neighbours<S> {
        let (simd, close, estrangement) =
            (apart.simd(), PERSONAL_SPACE.min(sight), apart.pick(f32::INFINITY, 0.0));
        let (mut offsets, mut crowding) = (Vec2::zero(simd), Vec2::zero(simd));
        // The loop includes the boid itself, so these sums start by subtracting it.
        let (mut velocities, mut count) = (-body.velocity, F32::splat(simd, -1.0));
        // Two plain loops take fewer instructions than `boids`, and this is where most of a step goes.
        for others in self.crowd.iter() {
            for lane in others.alive.lanes() {
                let offset = body.position.to(others.position.get(lane));
                let mut square = offset.length_squared();
                if IN_GROUPS {
                    // One of another group counts as out of sight.
                    square += estrangement.only(!body.group.eq(others.group.get(lane)));
                }
                let in_sight = square.le(sight * sight);
                offsets.add_where(in_sight, offset);
                velocities.add_where(in_sight, Vec2::splat(simd, others.velocity.get(lane)));
                count.add_where(in_sight, 1.0);
                crowding.add_where(square.le(close * close), offset);
            }
        }
        let share = 1.0 / count.max(1.0);
        Neighbours { mean_offset: offsets * share, mean_velocity: velocities * share, crowding }
    }

    /// Moves every agent along its course.
    #[inline(always)]
    pub fn advance(&mut self) {
        for body in self.crowd.iter_mut() {
            body.velocity = body.course.only(body.alive);
            body.position += body.velocity;
            self.odometer.add(body.alive, body.velocity.length());
        }
    }

    /// Of an agent that has left. One that has not reads as crashed.
    pub fn exit(&self, number: u32) -> Exit {
        let (body, lane) = self.crowd.at(number as usize);
        [Exit::Crashed, Exit::Collided, Exit::Home][body.exit.get(lane) as usize]
    }

    /// Removes some `lanes` of a block, which must be alive, and returns their number.
    #[inline(always)]
    pub fn remove(&mut self, block: usize, lanes: Mask<S>, exit: Exit) -> u32 {
        if !lanes.any() {
            return 0;
        }
        let (body, count) = (&mut self.crowd[block], lanes.count());
        body.alive &= !lanes;
        body.exit = lanes.select(U32::splat(lanes.simd(), exit as u32), body.exit);
        self.count -= count;
        count
    }
}
