//! What prey sense, and how they steer.

use super::body::{Bodies, Body, Boid, Neighbours, TOP_SPEED};
use super::genes::{ON, PreyGenes, PreyLanes};
use super::network::{CLOSE, FAR, PreyAction, PreyObservation, extra, pushed};
use super::obstacles::{self, Fields, Obstacle, TARGET};
use super::settings::Config;
use super::streams;
use crate::world::prelude::*;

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
    neighbours: Neighbours<S>,
    to_target: Vec2<S>,
    sees_predator: Mask<S>,
    /// The sum of the offsets to the predators in sight.
    to_predators: Vec2<S>,
    to_middle: Vec2<S>,
    to_other_half: Vec2<S>,
    fields: Fields<S>,
}

pub struct Prey<S: Simd> {
    pub bodies: Bodies<S>,
    /// In the same lanes as the boids.
    memories: Vec<Memory<S>>,
    pub team_lanes: TeamLanes<S, PreyGenes>,
    pub sight: f32,
    /// Whether any prey may explode.
    explodes: bool,
    /// Of all prey, if one may explode.
    middle: Vec2<S>,
}

impl<S: Simd> Prey<S> {
    #[inline(always)]
    pub fn new(simd: S, layout: Layout, config: &Config, team_lanes: TeamLanes<S, PreyGenes>) -> Self {
        let bodies = Bodies::new(simd, layout, config.prey as usize);
        let memories = vec![Memory::zero(simd); bodies.blocks.len()];
        let explodes = team_lanes.all_genes().any(|genes| genes.explode > 0.0);
        Self { bodies, memories, team_lanes, sight: config.prey_sight, explodes, middle: Vec2::zero(simd) }
    }

    /// Puts `boids` into an empty `slot`, as the two halves of a flock.
    #[inline(always)]
    pub fn enter(&mut self, slot: usize, boids: &[Boid], now: Now) {
        self.bodies.enter(slot, boids);
        self.bodies.form_groups(slot, 2);
        let (simd, mut stream) = (self.middle.x.simd(), now.stream(streams::AGENT_SEEDS));
        for number in 0..boids.len() {
            let (block, lane) = self.bodies.layout.place::<S>(slot, number);
            let memory = &mut self.memories[block];
            *memory = Mask::only(simd, lane).select(Memory::zero(simd), *memory);
            memory.rng.seed_lane(lane, &mut stream);
        }
    }

    /// Whether a prey of a lone episode has a predator in sight, and genes that react to one.
    pub fn is_alarmed(&self, number: u32) -> bool {
        let (block, lane) = self.bodies.layout.place::<S>(0, number as usize);
        self.memories[block].saw_predator.get(lane)
    }

    #[inline(always)]
    pub fn find_middle(&mut self) {
        if self.explodes {
            [self.middle, _] = self.bodies.mean();
        }
    }

    #[inline(always)]
    pub fn sense(
        &self,
        block: usize,
        predators: &Bodies<S>,
        obstacles: &[Obstacle<S>],
        steps: U32<S>,
    ) -> Percept<S> {
        let (body, genes) = (&self.bodies.blocks[block], self.team_lanes.genes(block));
        // This comes first because the CPU can do it while the predators' last move is still being computed.
        let neighbours = self.bodies.neighbours(genes.split.gt(0.0), body, self.sight);
        let (sees_predator, to_predators) = self.watch(genes, body, predators);
        Percept {
            neighbours,
            to_target: body.position.to(TARGET),
            sees_predator,
            to_predators,
            to_middle: self.middle - body.position,
            to_other_half: self.other_half(genes, body, steps),
            fields: obstacles::fields(obstacles, body, genes.directed.ge(ON)),
        }
    }

    #[inline(always)]
    pub fn set_course(
        &mut self,
        block: usize,
        percept: &Percept<S>,
        control: Control<S, PreyAction<S>>,
        obstacles: &[Obstacle<S>],
        clocks: &Clocks<S>,
    ) {
        let (body, memory, genes) =
            (&mut self.bodies.blocks[block], &mut self.memories[block], self.team_lanes.genes(block));
        let mut desired = desired(genes, body, memory, percept);
        if let Some(action) = control.action {
            desired = correct(genes, desired, action, body, percept);
        }
        let course = steer_away(genes, body, desired, obstacles).limit(TOP_SPEED);
        body.course = jump(genes, course, memory, percept.sees_predator, clocks);
        if let Some(action) = control.direct_action() {
            let course = pushed(body.velocity, body.velocity, action.push).limit(TOP_SPEED);
            body.course = control.direct.select(course, body.course);
        }
        memory.note(percept.sees_predator);
    }

    #[inline(always)]
    pub fn observe(&self, body: &Body<S>, percept: &Percept<S>, predators: &Bodies<S>) -> PreyObservation<S> {
        let (simd, sight, axes) = (body.alive.simd(), self.sight, LocalAxes::along(body.velocity));
        let (mut threats, mut close, reach) = (Nearby::new(simd), Nearby::new(simd), CLOSE.min(sight));
        predators.each(
            #[inline(always)]
            |predator| {
                let offset = predator.position - body.position;
                threats.add(body.alive & offset.length_squared().le(sight * sight), offset, sight);
                close.add(body.alive & offset.length_squared().le(reach * reach), offset, reach);
            },
        );
        PreyObservation {
            speed: body.velocity.length(),
            target: nearness(percept.to_target.length(), FAR),
            to_target: axes.local(percept.to_target.unit()),
            threat: threats.nearest,
            to_threat: axes.local(threats.direction()),
            close: close.nearest,
            to_close: axes.local(close.direction()),
            mates: axes.local(percept.neighbours.mean_offset * (1.0 / sight.max(TINY))),
            obstacle: axes.local(percept.fields.outward.limit(1.0)),
        }
    }

    /// Which prey see a predator, and the sum of the offsets to those that they see.
    #[inline(always)]
    fn watch(&self, genes: &PreyLanes<S>, body: &Body<S>, predators: &Bodies<S>) -> (Mask<S>, Vec2<S>) {
        let (simd, watching) = (body.alive.simd(), body.alive & genes.heeds_predators);
        let (mut sees_any, mut offsets) = (Mask::zero(simd), Vec2::zero(simd));
        if watching.any() {
            predators.each(
                #[inline(always)]
                |predator| {
                    let offset = predator.position - body.position;
                    let sees = offset.length_squared().le(self.sight * self.sight);
                    sees_any |= sees;
                    offsets.add_where(sees, offset);
                },
            );
        }
        (sees_any & watching, offsets)
    }

    /// The mean offset to the prey of the other half, while the halves push apart.
    #[inline(always)]
    fn other_half(&self, genes: &PreyLanes<S>, body: &Body<S>, steps: U32<S>) -> Vec2<S> {
        let (simd, splitting) =
            (body.alive.simd(), genes.split.gt(0.0) & genes.split_steps.ge(steps.to_real()));
        let (mut offsets, mut count) = (Vec2::zero(simd), F32::zero(simd));
        if !splitting.any() {
            return offsets;
        }
        self.bodies.each(
            #[inline(always)]
            |other| {
                let offset = other.position - body.position;
                let is_near = offset.length_squared().le(SPLIT_RANGE * SPLIT_RANGE);
                let repels = is_near & !body.group.eq(other.group) & (other.number >= FIRST_REPELLENT);
                offsets.add_where(repels, offset);
                count.add_where(repels, 1.0);
            },
        );
        offsets.only(splitting) * (1.0 / count.max(1.0))
    }
}

/// Its velocity with every pull and push added.
#[inline(always)]
fn desired<S: Simd>(
    genes: &PreyLanes<S>,
    body: &Body<S>,
    memory: &Memory<S>,
    percept: &Percept<S>,
) -> Vec2<S> {
    let explodes = memory.alarmed_for.gt(0.0) & memory.alarmed_for.le(genes.explode_steps);
    let explosion = (genes.explode / (percept.to_middle.length_squared() + SOFTENING)).only(explodes);
    let goals = percept.to_target * genes.target
        - percept.to_middle * explosion
        - percept.to_other_half * genes.split;
    let dangers = percept.fields.outward * genes.outward + percept.fields.spiral * genes.spiral
        - percept.to_predators * genes.evasive;
    body.flocking(&percept.neighbours, genes.cohesion, genes.alignment, genes.separation) + goals + dangers
}

#[inline(always)]
fn correct<S: Simd>(
    genes: &PreyLanes<S>,
    desired: Vec2<S>,
    action: PreyAction<S>,
    body: &Body<S>,
    percept: &Percept<S>,
) -> Vec2<S> {
    let desired = desired + percept.to_target * extra(genes.target, action.target)
        - percept.neighbours.crowding * extra(genes.separation, action.separation);
    pushed(desired, body.velocity, action.push)
}

#[inline(always)]
fn steer_away<S: Simd>(
    genes: &PreyLanes<S>,
    body: &Body<S>,
    course: Vec2<S>,
    obstacles: &[Obstacle<S>],
) -> Vec2<S> {
    if obstacles.is_empty() || !genes.steer_away.gt(0.0).any() {
        return course;
    }
    let in_line = obstacles::in_line(obstacles, body, course);
    in_line.select(course.turned(genes.swerve.x, genes.swerve.y), course)
}

/// † A jump always goes toward higher x and y. It may break the speed limit.
#[inline(always)]
fn jump<S: Simd>(
    genes: &PreyLanes<S>,
    mut course: Vec2<S>,
    memory: &Memory<S>,
    sees_predator: Mask<S>,
    clocks: &Clocks<S>,
) -> Vec2<S> {
    let jumps = sees_predator & !memory.saw_predator & genes.jump.gt(0.0);
    if jumps.any() {
        let x = memory.rng.uniform(clocks.keys(streams::JUMP_X));
        let y = memory.rng.uniform(clocks.keys(streams::JUMP_Y));
        course.add_where(jumps, Vec2 { x, y }.unit() * genes.jump);
    }
    course
}

impl<S: Simd> Memory<S> {
    #[inline(always)]
    fn note(&mut self, sees_predator: Mask<S>) {
        self.saw_predator = sees_predator;
        self.alarmed_for = (self.alarmed_for + 1.0).only(sees_predator | self.alarmed_for.gt(0.0));
    }
}
