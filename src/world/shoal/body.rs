//! What prey and predators have in common: a body that swims, ages and comes to breed.

use super::life_history::LifeHistory;
use super::settings::Config;
use crate::world::prelude::*;

/// In pixels a step. The ratio of the two is the thesis's.
pub const PREY_SPEED: f32 = 2.0;
pub const PREDATOR_SPEED: f32 = 2.5;
/// Ours. In pixels a step², at full steering.
const ACCELERATION: f32 = 0.2;
/// Ours. The acceleration for each pixel that a fish is outside the square.
const WALL_PULL: f32 = 0.002;
/// Ours. How far from its parent a child appears.
const BIRTH_DISTANCE: f32 = 5.0;

block! {
    pub struct Body<S> {
        pub alive: Mask<S>,
        pub position: Vec2<S>,
        pub velocity: Vec2<S>,
        /// What it decided in this step. A length of 1 or more is full effort.
        pub steering: Vec2<S>,
        pub age: U32<S>,
        pub network_state: NetworkState<S>,
        /// The number of the fish of the start whose policy it has.
        pub founder: U32<S>,
        /// The age at which it has its next child.
        next_birth: U32<S>,
        ancestors: U32<S>,
    }
}

/// A fish that is about to enter the world.
#[derive(Clone, Copy)]
pub struct NewFish {
    pub position: Point,
    pub velocity: Point,
    pub age: u32,
    pub ancestors: u32,
    pub founder: u32,
}

/// How one kind of fish moves and lives, at the episode's pace.
#[derive(Clone, Copy)]
pub struct BodySpec {
    pub top_speed: f32,
    pub life: LifeHistory,
    acceleration: f32,
    wall_pull: f32,
    pub side: f32,
}

impl BodySpec {
    pub fn new(config: &Config, top_speed: f32, life: LifeHistory) -> Self {
        let pace = config.pace as f32;
        Self {
            top_speed: top_speed * pace,
            life,
            acceleration: ACCELERATION * pace * pace,
            wall_pull: WALL_PULL * pace * pace,
            side: config.side,
        }
    }
}

impl<S: Simd> Body<S> {
    /// In these `lanes`, a `push` in its own axes is all of its steering.
    #[inline(always)]
    pub fn steer_directly(&mut self, lanes: Mask<S>, push: Vec2<S>) {
        if lanes.any() {
            self.steering = lanes.select(LocalAxes::along(self.velocity).world(push), self.steering);
        }
    }

    #[inline(always)]
    pub fn enter(&mut self, lane: usize, fish: NewFish, life: &LifeHistory) {
        self.alive.set(lane, true);
        self.position.set(lane, fish.position);
        self.velocity.set(lane, fish.velocity);
        self.age.set(lane, fish.age);
        self.next_birth.set(lane, life.birth_after(fish.age));
        self.ancestors.set(lane, fish.ancestors);
        self.founder.set(lane, fish.founder);
    }

    #[inline(always)]
    pub fn swim(&mut self, spec: &BodySpec) {
        let Vec2 { x, y } = self.position;
        let inside = Vec2 { x: x.clamp(0.0, spec.side), y: y.clamp(0.0, spec.side) };
        let change = self.steering.limit(1.0) * spec.acceleration + (inside - self.position) * spec.wall_pull;
        self.velocity = (self.velocity + change).limit(spec.top_speed);
        self.position += self.velocity;
        self.age += 1;
    }

    /// For a network: its speed in top speeds, and its age from −1 at birth to 1 at its lifespan.
    #[inline(always)]
    pub fn speed_and_age(&self, spec: &BodySpec) -> (F32<S>, F32<S>) {
        let age = self.age.to_real() * (2.0 / spec.life.lifespan as f32) - 1.0;
        (self.velocity.length() * (1.0 / spec.top_speed), age)
    }

    #[inline(always)]
    pub fn at_lifespan(&self, life: &LifeHistory) -> Mask<S> {
        self.alive & !self.age.lt(life.lifespan)
    }

    #[inline(always)]
    pub fn due_to_breed(&self) -> Mask<S> {
        self.alive & self.age.eq(self.next_birth)
    }

    /// The child of the fish in `lane`.
    #[inline(always)]
    pub fn breed(&mut self, lane: usize, life: &LifeHistory, stream: &mut Stream) -> NewFish {
        self.next_birth.set(lane, life.birth_after(self.age.get(lane)));
        NewFish {
            position: self.position.get(lane) + stream.direction() * BIRTH_DISTANCE,
            velocity: self.velocity.get(lane),
            age: 0,
            ancestors: self.ancestors.get(lane) + 1,
            founder: self.founder.get(lane),
        }
    }
}
