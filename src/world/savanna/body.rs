//! What prey and predators have in common: stamina, speed, delayed movement and solidity.

use super::streams;
use crate::world::prelude::*;

/// Everything is placed within this distance of the centre.
pub const HOME_RADIUS: f32 = 36.75;
/// The walls are this far from the centre.
pub const WALL: f32 = 125.0;
/// † The share of its speed that the authors' physics engine left to a body.
pub const GRIP: f32 = 0.703;
/// Stamina gained in a step at rest.
const RECOVERY: f32 = 0.01;
/// Stamina lost in a step at twice the easy speed.
const EXERTION: f32 = 0.0025;
/// An agent tires at this stamina.
const EXHAUSTED: f32 = 0.2;

/// The fixed measures of one kind of agent.
#[derive(Clone, Copy)]
pub struct BodySpec {
    pub radius: f32,
    pub top_speed: f32,
    /// † Distance lost in each step.
    drag: f32,
    pub full_stamina: f32,
}

impl BodySpec {
    pub const PREY: Self = Self { radius: 0.5, top_speed: 0.3125, drag: 0.0085, full_stamina: 1.5 };

    pub fn predator(speed_fraction: f32) -> Self {
        Self {
            radius: 1.0,
            top_speed: speed_fraction * Self::PREY.top_speed,
            drag: 0.0043,
            full_stamina: 1.0,
        }
    }
}

block! {
    pub struct Body<S> {
        pub alive: Mask<S>,
        pub position: Vec2<S>,
        pub heading: Vec2<S>,
        pub speed: F32<S>,
        /// The displacement that it is committed to in this step.
        pub stride: Vec2<S>,
        pub stamina: F32<S>,
        pub tired: Mask<S>,
        pub rng: CounterRng<S>,
        /// How far its neighbours are about to push it.
        push: Vec2<S>,
    }
}

/// A block of agents, each of which has a [`Body`].
pub trait Embodied<S: Simd>: Lanes<S> {
    fn body(&self) -> &Body<S>;
    fn body_mut(&mut self) -> &mut Body<S>;
}

impl<S: Simd> Body<S> {
    #[inline(always)]
    pub fn enter(&mut self, lane: usize, position: Point, spec: BodySpec, stream: &mut Stream) {
        self.alive.set(lane, true);
        self.position.set(lane, position);
        self.heading.set(lane, stream.direction());
        self.stamina.set(lane, spec.full_stamina);
        self.rng.seed_lane(lane, stream);
    }

    /// Stamina rises below `easy_speed` and falls above it.
    #[inline(always)]
    pub fn update_stamina(&mut self, spec: BodySpec, easy_speed: F32<S>) {
        let ease = 1.0 - self.speed / easy_speed;
        let change = ease * ease.ge(0.0).pick(RECOVERY, EXERTION);
        self.stamina = (self.stamina + change).clamp(0.0, spec.full_stamina);
        self.tired = (self.tired | self.stamina.le(EXHAUSTED)) & self.stamina.lt(spec.full_stamina);
    }

    /// † Fixes this step's movement, so that a decision takes effect one step later.
    #[inline(always)]
    pub fn commit(&mut self, spec: BodySpec) {
        self.stride = self.heading * (self.speed * GRIP - spec.drag).max(0.0);
    }

    /// The share of the top speed that it may use.
    #[inline(always)]
    pub fn speed_share(&self) -> F32<S> {
        self.tired.pick(1.0 / 3.0, 1.0)
    }

    /// A noisy speed halfway from the current one to `effort` × the top speed.
    #[inline(always)]
    pub fn ordinary_speed(&self, spec: BodySpec, effort: F32<S>, now: Now) -> F32<S> {
        let mean = (effort * spec.top_speed + self.speed) * 0.5;
        let noise = self.rng.normal(now.key(streams::SPEED)) * (spec.top_speed / 6.0);
        (mean + noise).abs().min(self.speed_share() * spec.top_speed)
    }

    /// The strength of the centre's pull, for each unit of the `center` gene.
    #[inline(always)]
    pub fn center_pull(&self) -> F32<S> {
        let square = self.position.length_squared() * (1.0 / (HOME_RADIUS * HOME_RADIUS));
        square * square
    }

    #[inline(always)]
    pub fn axes(&self) -> LocalAxes<S> {
        LocalAxes::facing(self.heading)
    }

    /// From −1 when empty to 1 when full.
    #[inline(always)]
    pub fn stamina_signal(&self, spec: BodySpec) -> F32<S> {
        self.stamina * (2.0 / spec.full_stamina) - 1.0
    }

    /// The lanes whose agent is within `range` of `point`.
    #[inline(always)]
    pub fn within(&self, range: f32, point: Point) -> Mask<S> {
        self.alive & self.position.within(range, point)
    }
}

/// Whether any agent is within `range` of any of the `points`. That is rare, and this finds it out with a single branch.
#[inline(always)]
pub fn any_within<S: Simd, B: Embodied<S>>(
    simd: S,
    crowd: &[B],
    range: f32,
    points: impl Iterator<Item = Point> + Clone,
) -> bool {
    let mut within = Mask::zero(simd);
    for block in crowd {
        let (body, mut least) = (block.body(), F32::splat(simd, f32::INFINITY));
        for point in points.clone() {
            least = least.min(body.position.to(point).length_squared());
        }
        within |= body.alive & least.le(range * range);
    }
    within.any()
}

/// The place of the first agent within `range` of `point`.
#[inline(always)]
pub fn first_within<S: Simd, B: Embodied<S>>(crowd: &Crowd<S, B>, range: f32, point: Point) -> Option<usize> {
    for (index, block) in crowd.iter().enumerate() {
        if let Some(lane) = block.body().within(range, point).lanes().next() {
            return Some(crowd.place(index, lane));
        }
    }
    None
}

/// Moves a crowd, † pushes each overlapping pair apart by half of the overlap each, and clamps to the walls.
#[inline(always)]
pub fn advance<S: Simd, B: Embodied<S>>(
    simd: S,
    crowd: &mut Crowd<S, B>,
    spec: BodySpec,
    odometer: &mut Odometer<S>,
) {
    for block in crowd.iter_mut() {
        let body = block.body_mut();
        odometer.add(body.alive, body.stride.length());
        body.position += body.stride;
    }
    let diameter = 2.0 * spec.radius;
    let has_overlap = has_overlap(simd, crowd, diameter);
    for index in 0..crowd.len() {
        let Body { position, alive, .. } = *crowd[index].body();
        let mut push = Vec2::zero(simd);
        if has_overlap {
            for (other, lane) in crowd.agents() {
                let offset = position.to(other.body().position.get(lane));
                let square = offset.length_squared();
                let overlaps = alive & square.lt(diameter * diameter) & square.gt(TINY * TINY);
                if overlaps.any() {
                    push.add_where(overlaps, offset * (0.5 - spec.radius / square.sqrt()));
                }
            }
        }
        crowd[index].body_mut().push = push;
    }
    for block in crowd.iter_mut() {
        let body = block.body_mut();
        let Vec2 { x, y } = body.position + body.push;
        body.position = Vec2 { x: x.clamp(-WALL, WALL), y: y.clamp(-WALL, WALL) };
    }
}

/// Whether any two agents are nearer than a `diameter`. That is rare, and counting them takes no branch.
#[inline(always)]
fn has_overlap<S: Simd, B: Embodied<S>>(simd: S, crowd: &[B], diameter: f32) -> bool {
    let mut overlaps = Mask::zero(simd);
    for (index, block) in crowd.iter().enumerate() {
        // Each agent counts itself. Its pairs with earlier blocks have been counted.
        let (body, mut near) = (block.body(), U32::zero(simd));
        for others in &crowd[index..] {
            for lane in others.body().alive.lanes() {
                near += body.position.nearer_than(diameter, others.body().position.get(lane)).ones();
            }
        }
        overlaps |= body.alive & !near.lt(2);
    }
    overlaps.any()
}
