//! What prey and predators have in common: flocking, moving and leaving.

use crate::simd::{Crowd, F32, Lanes, Mask, Point, Simd, TrueLanes, U32, Vec2, block};

pub const PREY_RADIUS: f32 = 0.5;
pub const PREDATOR_RADIUS: f32 = 0.25;
/// Of both sides.
pub const TOP_SPEED: f32 = 1.0;
/// Neighbours within this distance repel.
const PERSONAL_SPACE: f32 = 3.0;

block! {
    pub struct Boid<S> {
        pub present: Mask<S>,
        pub position: Vec2<S>,
        pub velocity: Vec2<S>,
        /// The velocity that it has chosen. The others see the old one until all have chosen.
        pub course: Vec2<S>,
        /// It flocks only with its own team.
        pub team: U32<S>,
        /// Whether it is about to be removed with an enemy that it touches.
        pub collides: Mask<S>,
        /// Its [`Exit`], once it has left.
        exit: U32<S>,
    }
}

/// Why an agent left.
#[derive(Clone, Copy)]
pub enum Exit {
    /// Into an obstacle, or a predator into the target.
    Crashed,
    /// With one of the other side.
    Collided,
    Home,
}

/// One agent, as the others see it.
#[derive(Clone, Copy)]
pub struct Member {
    pub number: u32,
    pub team: u32,
    pub position: Point,
    pub velocity: Point,
}

impl Member {
    pub fn new(number: u32, position: Point, velocity: Point) -> Self {
        Self { number, team: 0, position, velocity }
    }
}

/// One side. A rule about pairs takes a vector of `boids`, and meets the [`Flock::members`] one by one.
pub struct Flock<S: Simd> {
    /// Every agent, at the place of its number, even after it has left.
    pub boids: Crowd<S, Boid<S>>,
    /// Those present.
    count: u32,
    teams: u32,
}

/// The agents that are present, in order.
#[derive(Clone)]
pub struct Members<'a, S: Simd> {
    block: &'a Boid<S>,
    lanes: TrueLanes,
    first_number: u32,
    later_blocks: std::slice::Iter<'a, Boid<S>>,
}

impl<S: Simd> Iterator for Members<'_, S> {
    type Item = Member;

    #[inline(always)]
    fn next(&mut self) -> Option<Member> {
        loop {
            if let Some(lane) = self.lanes.next() {
                let Boid { team, position, velocity, .. } = self.block;
                let number = self.first_number + lane as u32;
                return Some(Member {
                    number,
                    team: team.get(lane),
                    position: position.get(lane),
                    velocity: velocity.get(lane),
                });
            }
            self.block = self.later_blocks.next()?;
            self.lanes = self.block.present.lanes();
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

impl<S: Simd> Boid<S> {
    /// The lanes whose agent is within `range` of `point`.
    #[inline(always)]
    pub fn within(&self, range: f32, point: Point) -> Mask<S> {
        self.present & self.position.to(point).length_squared().le(range * range)
    }

    /// The lanes whose agent touches one of the other side.
    #[inline(always)]
    pub fn touching(&self, simd: S, enemies: &Flock<S>) -> Mask<S> {
        const TOUCH: f32 = PREY_RADIUS + PREDATOR_RADIUS;
        let mut nearest = F32::splat(simd, f32::INFINITY);
        for enemy in enemies.members() {
            nearest = nearest.min(self.position.to(enemy.position).length_squared());
        }
        self.present & nearest.lt(TOUCH * TOUCH)
    }

    /// Its velocity with Reynolds's three terms added.
    #[inline(always)]
    pub fn flocking(
        &self,
        neighbours: &Neighbours<S>,
        cohesion: f32,
        alignment: f32,
        separation: f32,
    ) -> Vec2<S> {
        self.velocity
            + neighbours.mean_offset * cohesion
            + (neighbours.mean_velocity - self.velocity) * alignment
            - neighbours.crowding * separation
    }
}

impl<S: Simd> Flock<S> {
    /// `members` are numbered from 0.
    #[inline(always)]
    pub fn new(simd: S, members: &[Member]) -> Self {
        let mut boids = Crowd::<S, Boid<S>>::with_capacity(members.len());
        for member in members {
            let (boid, lane) = boids.push(simd);
            boid.present.set(lane, true);
            boid.position.set(lane, member.position);
            boid.velocity.set(lane, member.velocity);
        }
        // An empty flock keeps an empty block, so that there always is a first.
        if members.is_empty() {
            boids.push(simd);
        }
        Self { boids, count: members.len() as u32, teams: 1 }
    }

    #[inline(always)]
    pub fn count(&self) -> u32 {
        self.count
    }

    #[inline(always)]
    pub fn members(&self) -> Members<'_, S> {
        let block = &self.boids[0];
        Members { block, lanes: block.present.lanes(), first_number: 0, later_blocks: self.boids[1..].iter() }
    }

    /// Puts agent i in team i mod `teams`.
    #[inline(always)]
    pub fn form_teams(&mut self, teams: u32) {
        if std::mem::replace(&mut self.teams, teams) != teams {
            for number in 0..self.boids.count() {
                let (boid, lane) = self.boids.at_mut(number);
                boid.team.set(lane, number as u32 % teams);
            }
        }
    }

    #[inline(always)]
    pub fn neighbours(&self, simd: S, boid: &Boid<S>, sight: f32) -> Neighbours<S> {
        if self.teams > 1 {
            self.survey::<true>(simd, boid, sight)
        } else {
            self.survey::<false>(simd, boid, sight)
        }
    }

    #[inline(always)]
    fn survey<const IN_TEAMS: bool>(&self, simd: S, boid: &Boid<S>, sight: f32) -> Neighbours<S> {
        let close = PERSONAL_SPACE.min(sight);
        let (mut offsets, mut crowding) = (Vec2::zero(simd), Vec2::zero(simd));
        // A boid meets itself too, so these start by taking it off.
        let (mut velocities, mut count) = (-boid.velocity, F32::splat(simd, -1.0));
        for other in self.members() {
            let offset = boid.position.to(other.position);
            let mut square = offset.length_squared();
            if IN_TEAMS {
                // One of another team is as good as out of sight.
                square = boid.team.eq(other.team).pick(square, f32::INFINITY);
            }
            let in_sight = square.le(sight * sight);
            offsets.add_where(in_sight, offset);
            velocities.add_where(in_sight, Vec2::splat(simd, other.velocity));
            count.add_where(in_sight, 1.0);
            crowding.add_where(square.le(close * close), offset);
        }
        let share = 1.0 / count.max(1.0);
        Neighbours { mean_offset: offsets * share, mean_velocity: velocities * share, crowding }
    }

    /// Moves every agent along its course.
    #[inline(always)]
    pub fn advance(&mut self) {
        for boid in self.boids.iter_mut() {
            boid.velocity = boid.course.only(boid.present);
            boid.position += boid.velocity;
        }
    }

    /// Of an agent that has left.
    pub fn exit(&self, number: u32) -> Exit {
        let (boid, lane) = self.boids.at(number as usize);
        [Exit::Crashed, Exit::Collided, Exit::Home][boid.exit.get(lane) as usize]
    }

    /// Removes some `lanes` of a block, which must be present, and returns their number.
    #[inline(always)]
    pub fn remove(&mut self, block: usize, lanes: Mask<S>, exit: Exit) -> u32 {
        if !lanes.any() {
            return 0;
        }
        let (boid, count) = (&mut self.boids[block], lanes.count());
        boid.present &= !lanes;
        boid.exit = lanes.select(U32::splat(lanes.simd(), exit as u32), boid.exit);
        self.count -= count;
        count
    }
}

/// The mean of one or more points.
#[inline(always)]
pub fn mean(points: impl Iterator<Item = Point>) -> Point {
    let (mut sum, mut count) = (Point::ZERO, 0_u32);
    for point in points {
        (sum, count) = (sum + point, count + 1);
    }
    sum * (1.0 / count as f32)
}

#[inline(always)]
pub fn limit_speed<S: Simd>(velocity: Vec2<S>) -> Vec2<S> {
    velocity.limit(TOP_SPEED)
}
