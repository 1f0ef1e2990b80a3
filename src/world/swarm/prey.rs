//! What prey sense, and how they steer.

use super::body::{Bodies, Body, Boid, Neighbours, limit_speed, mean};
use super::genes::{ON, PreyGenes};
use super::network::{PreyAction, PreyObservation};
use super::obstacles::{self, Fields, Obstacle, TARGET};
use super::streams::Purpose;
use crate::policy::Inference;
use crate::random::CounterRng;
use crate::simd::{Crowd, F32, Lanes, Mask, Point, Simd, Vec2, block};

/// Added to the squared distance from the middle, so that an explosion is finite there.
const SOFTENING: f32 = 0.05;
/// The halves of a split flock repel each other within this distance.
const SPLIT_RANGE: f32 = 50.0;
/// † Prey numbered below this do not repel the other half.
const FIRST_REPELLENT: u32 = 2;

block! {
    struct Memory<S> {
        saw_predator: Mask<S>,
        /// Steps since it first saw a predator, or 0 if it has not.
        alarmed_for: F32<S>,
        rng: CounterRng<S>,
    }
}

/// What each prey senses. A part that its genes would ignore is left at zero.
pub struct Percept<S: Simd> {
    pub neighbours: Neighbours<S>,
    pub to_target: Vec2<S>,
    sees_predator: Mask<S>,
    /// The sum of the offsets to the predators in sight.
    to_predators: Vec2<S>,
    to_middle: Vec2<S>,
    to_other_half: Vec2<S>,
    pub fields: Fields<S>,
}

pub struct Prey<S: Simd> {
    pub bodies: Bodies<S>,
    /// In the same lanes as the boids.
    memories: Crowd<S, Memory<S>>,
    genes: PreyGenes,
    pub network: Option<Inference<S>>,
    pub sight: f32,
    /// The cosine and sine of `steer_away`.
    swerve: Point,
    seed: u64,
}

impl<S: Simd> Prey<S> {
    #[inline(always)]
    pub fn new(simd: S, boids: Vec<Boid>, genes: PreyGenes, sight: f32, seed: u64) -> Self {
        let mut memories = Crowd::<S, Memory<S>>::with_capacity(boids.len());
        let mut stream = (genes.jump > 0.0).then(|| Purpose::CounterRng.stream(seed));
        for _ in &boids {
            let (memory, lane) = memories.push(simd);
            if let Some(stream) = &mut stream {
                memory.rng.seed_lane(lane, stream);
            }
        }
        let mut bodies = Bodies::new(simd, &boids);
        if genes.split > 0.0 {
            bodies.form_groups(2);
        }
        let swerve = Point::at_radians(genes.steer_away.to_radians());
        Self { bodies, memories, genes, network: None, sight, swerve, seed }
    }

    /// Whether a prey has a predator in sight, and genes that react to one.
    pub fn is_alarmed(&self, number: u32) -> bool {
        let (memory, lane) = self.memories.at(number as usize);
        memory.saw_predator.get(lane)
    }

    /// Sets every prey's course.
    #[inline(always)]
    pub fn steer(&mut self, simd: S, predators: &Bodies<S>, obstacles: &[Obstacle], step: u32) {
        let middle = if self.genes.explode > 0.0 {
            mean(self.bodies.boids().map(|boid| boid.position))
        } else {
            Point::ZERO
        };
        for index in 0..self.bodies.crowd.len() {
            let (body, memory) = (&self.bodies.crowd[index], &self.memories[index]);
            // First, as it need not wait for the predators' move.
            let neighbours = self.bodies.neighbours(simd, body, self.sight);
            let (sees_predator, to_predators) = self.watch(simd, body, predators);
            let percept = Percept {
                neighbours,
                to_target: body.position.to(TARGET),
                sees_predator,
                to_predators,
                to_middle: body.position.to(middle),
                to_other_half: self.other_half(simd, body, step),
                fields: obstacles::fields(simd, obstacles, body, self.genes.directed >= ON),
            };
            let mut desired = self.desired(body, memory, &percept);
            if let Some(network) = &mut self.network {
                let action: PreyAction<S> =
                    network.run(simd, &PreyObservation::of(simd, body, &percept, predators, self.sight));
                desired = action.correct(desired, body, &percept, &self.genes);
            }
            let course = limit_speed(self.steer_away(simd, body, desired, obstacles));
            self.bodies.crowd[index].course = self.jump(course, memory, percept.sees_predator, step);
            self.memories[index].note(percept.sees_predator);
        }
    }

    /// Which prey see a predator, and the sum of the offsets to those that they see.
    #[inline(always)]
    fn watch(&self, simd: S, body: &Body<S>, predators: &Bodies<S>) -> (Mask<S>, Vec2<S>) {
        let (mut sees_any, mut offsets) = (Mask::zero(simd), Vec2::zero(simd));
        if self.genes.evasive + self.genes.explode + self.genes.jump > 0.0 {
            for predator in predators.boids() {
                let offset = body.position.to(predator.position);
                let sees = offset.length_squared().le(self.sight * self.sight);
                sees_any |= sees;
                offsets.add_where(sees, offset);
            }
        }
        (sees_any & body.alive, offsets)
    }

    /// The mean offset to the prey of the other half, while the halves push apart.
    #[inline(always)]
    fn other_half(&self, simd: S, body: &Body<S>, step: u32) -> Vec2<S> {
        let (mut offsets, mut count) = (Vec2::zero(simd), F32::zero(simd));
        if self.genes.split == 0.0 || step as f32 > self.genes.split_steps {
            return offsets;
        }
        for other in self.bodies.boids().filter(|other| other.number >= FIRST_REPELLENT) {
            let repels = !body.group.eq(other.group) & body.within(SPLIT_RANGE, other.position);
            offsets += body.position.to(other.position).only(repels);
            count += repels.pick(1.0, 0.0);
        }
        offsets * (1.0 / count.max(1.0))
    }

    /// Its velocity with every pull and push added.
    #[inline(always)]
    fn desired(&self, body: &Body<S>, memory: &Memory<S>, percept: &Percept<S>) -> Vec2<S> {
        let genes = &self.genes;
        let explodes = memory.alarmed_for.gt(0.0) & memory.alarmed_for.le(genes.explode_steps);
        let explosion = (genes.explode / (percept.to_middle.length_squared() + SOFTENING)).only(explodes);
        let goals = percept.to_target * genes.target
            - percept.to_middle * explosion
            - percept.to_other_half * genes.split;
        let dangers = percept.fields.outward * genes.outward + percept.fields.spiral * genes.spiral
            - percept.to_predators * genes.evasive;
        body.flocking(&percept.neighbours, genes.cohesion, genes.alignment, genes.separation)
            + goals
            + dangers
    }

    #[inline(always)]
    fn steer_away(&self, simd: S, body: &Body<S>, course: Vec2<S>, obstacles: &[Obstacle]) -> Vec2<S> {
        if obstacles.is_empty() || self.genes.steer_away == 0.0 {
            return course;
        }
        let in_line = obstacles::in_line(simd, obstacles, body, course);
        in_line.select(course.turned(self.swerve.x, self.swerve.y), course)
    }

    /// † A jump always goes toward higher x and y. It may break the speed limit.
    #[inline(always)]
    fn jump(&self, mut course: Vec2<S>, memory: &Memory<S>, sees_predator: Mask<S>, step: u32) -> Vec2<S> {
        let startled = sees_predator & !memory.saw_predator;
        if self.genes.jump > 0.0 && startled.any() {
            let x = memory.rng.uniform(Purpose::JumpX.key(self.seed, step));
            let y = memory.rng.uniform(Purpose::JumpY.key(self.seed, step));
            course.add_where(startled, Vec2 { x, y }.unit() * self.genes.jump);
        }
        course
    }
}

impl<S: Simd> Memory<S> {
    #[inline(always)]
    fn note(&mut self, sees_predator: Mask<S>) {
        self.saw_predator = sees_predator;
        self.alarmed_for = (self.alarmed_for + 1.0).only(sees_predator | self.alarmed_for.gt(0.0));
    }
}
