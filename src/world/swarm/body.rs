//! What prey and predators have in common: flocking, moving and leaving.

use crate::world::prelude::*;

pub const PREY_RADIUS: f32 = 0.5;
pub const PREDATOR_RADIUS: f32 = 0.25;
/// Of both sides.
pub const TOP_SPEED: f32 = 1.0;
/// A prey and a predator that are nearer than this touch.
pub const TOUCH: f32 = PREY_RADIUS + PREDATOR_RADIUS;
/// Neighbours within this distance repel.
const PERSONAL_SPACE: f32 = 3.0;
/// An agent that has left is put here, out of every range. So a rule about near agents need not ask who is alive.
const NOWHERE: Point = Point::new(1e9, 1e9);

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

/// One agent of one episode.
#[derive(Clone, Copy)]
pub struct Boid {
    pub number: u32,
    pub position: Point,
    pub velocity: Point,
}

/// One agent of each episode, as the others see it. It is in every lane of its episode.
#[derive(Clone, Copy)]
pub struct Other<S: Simd> {
    pub alive: Mask<S>,
    pub number: u32,
    pub group: U32<S>,
    pub position: Vec2<S>,
    pub velocity: Vec2<S>,
}

/// One side. A rule about pairs takes one of the `blocks`, and goes through [each](Bodies::each) agent in turn.
pub struct Bodies<S: Simd> {
    pub layout: Layout,
    /// Every agent, at the place of its number, even after it has left.
    pub blocks: Vec<Body<S>>,
    /// The number of agents with which an episode starts.
    agents: usize,
    /// The number that are alive in each lane's episode.
    pub count: U32<S>,
    /// The number of groups in each lane's episode.
    pub groups: U32<S>,
    pub odometer: Odometer<S>,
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
    pub fn touching(&self, enemies: &Bodies<S>) -> Mask<S> {
        let mut nearest = F32::splat(self.alive.simd(), f32::INFINITY);
        enemies.each(
            #[inline(always)]
            |enemy| nearest = nearest.min((enemy.position - self.position).length_squared()),
        );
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
    /// With room for so many `agents` of each episode, and none alive.
    #[inline(always)]
    pub fn new(simd: S, layout: Layout, agents: usize) -> Self {
        let absent = Body { position: Vec2::splat(simd, NOWHERE), ..Body::zero(simd) };
        Self {
            layout,
            blocks: vec![absent; layout.blocks::<S>(agents)],
            agents,
            count: U32::zero(simd),
            groups: U32::splat(simd, 1),
            odometer: Odometer::new(simd, TOP_SPEED),
        }
    }

    /// Puts `boids` into an empty `slot`, all in one group.
    #[inline(always)]
    pub fn enter(&mut self, slot: usize, boids: &[Boid]) {
        let simd = self.count.simd();
        for boid in boids {
            let (block, lane) = self.layout.place::<S>(slot, boid.number as usize);
            let (position, velocity) = (Vec2::splat(simd, boid.position), Vec2::splat(simd, boid.velocity));
            let new = Body { alive: Mask::splat(simd, true), position, velocity, ..Body::zero(simd) };
            self.blocks[block] = Mask::only(simd, lane).select(new, self.blocks[block]);
        }
        let lanes = self.layout.lanes(simd, slot);
        self.count = lanes.select(U32::splat(simd, boids.len() as u32), self.count);
        self.groups = lanes.select(U32::splat(simd, 1), self.groups);
        self.odometer.clear(lanes);
    }

    /// Visits the agents in the order of their numbers. Some that have left may be among them.
    ///
    /// Unlike a loop over [`Layout::turns`], it asks for the layout only once, since these loops are most of a step.
    #[inline(always)]
    pub fn each(&self, mut visit: impl FnMut(Other<S>)) {
        if self.layout == Layout::Episodes {
            for (number, &Body { alive, group, position, velocity, .. }) in (0..).zip(&self.blocks) {
                visit(Other { alive, number, group, position, velocity });
            }
            return;
        }
        for (block, body) in self.blocks.iter().enumerate() {
            for lane in body.alive.lanes() {
                visit(Other {
                    alive: Mask::splat(body.alive.simd(), true),
                    number: (block * F32::<S>::WIDTH + lane) as u32,
                    group: body.group.of_lane(lane),
                    position: body.position.of_lane(lane),
                    velocity: body.velocity.of_lane(lane),
                });
            }
        }
    }

    /// The block and lane of an agent of the episode in a `slot`.
    #[inline(always)]
    fn at(&self, slot: usize, number: usize) -> (&Body<S>, usize) {
        let (block, lane) = self.layout.place::<S>(slot, number);
        (&self.blocks[block], lane)
    }

    /// Those that are alive in a `slot`, in order.
    #[inline(always)]
    pub fn boids(&self, slot: usize) -> impl Iterator<Item = Boid> {
        (0..self.agents).filter_map(
            #[inline(always)]
            move |number| {
                let (body, lane) = self.at(slot, number);
                let (position, velocity) = (body.position.get(lane), body.velocity.get(lane));
                body.alive.get(lane).then_some(Boid { number: number as u32, position, velocity })
            },
        )
    }

    /// Puts agent i of the episode in a `slot` in group i mod `groups`.
    #[inline(always)]
    pub fn form_groups(&mut self, slot: usize, groups: u32) {
        if self.groups.get(slot) != groups {
            let simd = self.groups.simd();
            self.groups = self.layout.lanes(simd, slot).select(U32::splat(simd, groups), self.groups);
            for number in 0..self.agents {
                let (block, lane) = self.layout.place::<S>(slot, number);
                self.blocks[block].group.set(lane, number as u32 % groups);
            }
        }
    }

    /// Those in the lanes that keep `apart` sense only their own group.
    #[inline(always)]
    pub fn neighbours(&self, apart: Mask<S>, body: &Body<S>, sight: f32) -> Neighbours<S> {
        if apart.any() {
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
        // The loop includes the boid itself, which is taken off the velocities before it and off the count after it.
        let (mut velocities, mut count) = (-body.velocity, U32::zero(simd));
        self.each(
            #[inline(always)]
            |other| {
                let offset = other.position - body.position;
                let mut square = offset.length_squared();
                if IN_GROUPS {
                    // One of another group counts as out of sight.
                    square += estrangement.only(!body.group.eq(other.group));
                }
                let in_sight = square.le(sight * sight);
                offsets.add_where(in_sight, offset);
                velocities.add_where(in_sight, other.velocity);
                count += in_sight.ones();
                crowding.add_where(square.le(close * close), offset);
            },
        );
        let share = 1.0 / (count.to_real() - 1.0).max(1.0);
        Neighbours { mean_offset: offsets * share, mean_velocity: velocities * share, crowding }
    }

    /// The mean position of each episode's living agents, and their mean velocity.
    #[inline(always)]
    pub fn mean(&self) -> [Vec2<S>; 2] {
        let [mut positions, mut velocities] = [Vec2::zero(self.count.simd()); 2];
        self.each(
            #[inline(always)]
            |other| {
                positions.add_where(other.alive, other.position);
                velocities.add_where(other.alive, other.velocity);
            },
        );
        let share = 1.0 / self.count.to_real().max(1.0);
        [positions * share, velocities * share]
    }

    /// Moves every agent along its course.
    #[inline(always)]
    pub fn advance(&mut self) {
        for body in &mut self.blocks {
            body.velocity = body.course.only(body.alive);
            body.position += body.velocity;
            self.odometer.add(body.alive, body.velocity.length());
        }
    }

    /// `None` if that agent of the episode in a `slot` is alive.
    pub fn exit(&self, slot: usize, number: usize) -> Option<Exit> {
        let (body, lane) = self.at(slot, number);
        (!body.alive.get(lane))
            .then(|| [Exit::Crashed, Exit::Collided, Exit::Home][body.exit.get(lane) as usize])
    }

    /// Removes some `lanes` of a block, which must be alive.
    #[inline(always)]
    pub fn remove(&mut self, block: usize, lanes: Mask<S>, exit: Exit) {
        if lanes.any() {
            let (body, simd) = (&mut self.blocks[block], lanes.simd());
            body.alive &= !lanes;
            body.position = lanes.select(Vec2::splat(simd, NOWHERE), body.position);
            body.exit = lanes.select(U32::splat(simd, exit as u32), body.exit);
            self.count -= self.layout.count(lanes);
        }
    }
}
