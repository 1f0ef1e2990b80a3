//! What wolves and prey have in common: a body, a state and a direction to wander in.

use crate::world::prelude::*;

/// Of a wolf and of a prey, in metres.
pub const BODY_RADIUS: f32 = 0.1;
/// The distance between the centres of two bodies that touch.
pub const TOUCHING: f32 = 2.0 * BODY_RADIUS;

/// A dead prey is left in Wander.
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

/// The agents of one side. One that dies keeps its lane.
pub struct Bodies<S: Simd> {
    pub blocks: Vec<Body<S>>,
    layout: Layout,
}

impl<S: Simd> Bodies<S> {
    #[inline(always)]
    pub fn new(simd: S, layout: Layout, count: usize) -> Self {
        let mut blocks = Vec::with_capacity(layout.blocks::<S>(count));
        for block in 0..layout.blocks::<S>(count) {
            blocks.push(Body { number: layout.numbers(simd, block), ..Body::zero(simd) });
        }
        Self { blocks, layout }
    }

    /// Puts an agent of the episode in a `slot` at each of `spots`, at rest in Wander.
    #[inline(always)]
    pub fn enter(&mut self, slot: usize, spots: &[Point], stream: &mut Stream) {
        for (number, &spot) in spots.iter().enumerate() {
            let (block, lane) = self.layout.place::<S>(slot, number);
            let agent = &mut self.blocks[block];
            let simd = agent.alive.simd();
            *agent = Mask::only(simd, lane).select(Body { number: agent.number, ..Body::zero(simd) }, *agent);
            agent.alive.set(lane, true);
            agent.position.set(lane, spot);
            agent.wander.set(lane, stream.direction());
            agent.rng.seed_lane(lane, stream);
        }
    }

    /// The living agents of a `block`, in order.
    #[inline(always)]
    pub fn turns(&self, block: &Body<S>) -> impl Iterator<Item = Turn> + use<S> {
        self.layout.turns(block.alive)
    }

    /// The position and the velocity of agent 0.
    #[inline(always)]
    pub fn first(&self) -> [Vec2<S>; 2] {
        self.layout.turn(0).of(&[self.blocks[0].position, self.blocks[0].velocity])
    }
}

impl<S: Simd> Body<S> {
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

    #[inline(always)]
    pub fn remove(&mut self, lanes: Mask<S>) {
        self.alive &= !lanes;
        self.enter(lanes, State::Wander);
    }

    /// Gives each a new wander direction, with probability `chance`.
    #[inline(always)]
    pub fn turn_at_random(&mut self, chance: f32, whether: LaneKeys<S>, which_way: LaneKeys<S>) {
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

#[inline(always)]
pub fn are_nearer<S: Simd>(one: Vec2<S>, other: Vec2<S>, than: f32) -> Mask<S> {
    (other - one).length_squared().lt(than * than)
}
