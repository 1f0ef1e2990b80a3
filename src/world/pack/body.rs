//! What wolves and prey have in common: a body, a state and a direction to wander in.

use crate::world::prelude::*;

/// Of a wolf and of a prey, in metres.
pub const BODY_RADIUS: f32 = 0.1;
/// The distance between the centres of two bodies that touch.
pub const TOUCHING: f32 = 2.0 * BODY_RADIUS;

/// A dead prey has no state: it leaves its crowd.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum State {
    Wander,
    // A wolf's.
    Formation,
    Stalk,
    Hunt,
    Eat,
    // A prey's.
    Collect,
    Store,
    Escape,
}

block! {
    pub struct Body<S> {
        pub alive: Mask<S>,
        /// Its place on its side at the start. The alpha is wolf 0.
        pub number: U32<S>,
        pub position: Vec2<S>,
        /// Its last move, by the second.
        pub velocity: Vec2<S>,
        /// A unit vector.
        pub wander: Vec2<S>,
        /// The move that it has decided on, as a share of its top speed.
        pub command: Vec2<S>,
        /// The steps that a wolf still has to eat for.
        pub timer: F32<S>,
        pub network_state: NetworkState<S>,
        state: U32<S>,
        rng: CounterRng<S>,
    }
}

pub type Bodies<S> = Crowd<S, Body<S>>;

impl<S: Simd> Body<S> {
    /// One agent at each of `spots`, at rest in Wander.
    #[inline(always)]
    pub fn crowd(simd: S, spots: &[Point], stream: &mut Stream) -> Bodies<S> {
        let mut crowd = Bodies::with_capacity(simd, spots.len());
        for (number, &spot) in spots.iter().enumerate() {
            let (agent, lane) = crowd.push();
            agent.alive.set(lane, true);
            agent.number.set(lane, number as u32);
            agent.position.set(lane, spot);
            agent.wander.set(lane, stream.direction());
            agent.rng.seed_lane(lane, stream);
        }
        crowd
    }

    #[inline(always)]
    pub fn is(&self, state: State) -> Mask<S> {
        self.state.eq(state as u32)
    }

    #[inline(always)]
    pub fn is_beta(&self) -> Mask<S> {
        self.alive & !self.number.eq(0)
    }

    /// Puts the agents in `lanes` into `state`.
    #[inline(always)]
    pub fn enter(&mut self, lanes: Mask<S>, state: State) {
        self.state = lanes.select(U32::splat(lanes.simd(), state as u32), self.state);
    }

    /// Gives each a new wander direction, with probability `chance`.
    #[inline(always)]
    pub fn turn_at_random(&mut self, chance: f32, whether: RngKey, which_way: RngKey) {
        let turning = self.alive & self.rng.uniform(whether).lt(chance);
        if turning.any() {
            self.wander = turning.select(Vec2::at_turns(self.rng.uniform(which_way)), self.wander);
        }
    }
}

/// `line` turned by a right angle, to the side on which `toward` lies, or else anticlockwise.
#[inline(always)]
pub fn across<S: Simd>(line: Vec2<S>, toward: Vec2<S>) -> Vec2<S> {
    let left = Vec2 { x: -line.y, y: line.x };
    line.cross(toward).lt(0.0).select(-left, left)
}
