//! What predators sense, and how they steer.

use super::body::{Bodies, Body, Neighbours, TOP_SPEED};
use super::genes::{ON, PredatorGenes, PredatorLanes};
use super::network::{CLOSE, FAR, PredatorAction, PredatorObservation, extra, pushed};
use super::obstacles::{self, Obstacle};
use super::settings::Config;
use super::targeting::{Quarries, Quarry, nearest_prey};
use crate::world::prelude::*;

/// What each predator senses.
pub struct Percept<S: Simd> {
    neighbours: Neighbours<S>,
    quarry: Quarry<S>,
    repulsion: Vec2<S>,
}

pub struct Predators<S: Simd> {
    pub bodies: Bodies<S>,
    pub team_lanes: TeamLanes<S, PredatorGenes>,
    pub sight: f32,
    quarries: Quarries<S>,
}

impl<S: Simd> Predators<S> {
    #[inline(always)]
    pub fn new(simd: S, layout: Layout, config: &Config, team_lanes: TeamLanes<S, PredatorGenes>) -> Self {
        Self {
            bodies: Bodies::new(simd, layout, config.predators as usize),
            team_lanes,
            sight: config.predator_sight,
            quarries: Quarries::new(simd, config.prey as usize),
        }
    }

    /// Gives each group of predators a cluster of the `prey`.
    #[inline(always)]
    pub fn share_out(&mut self, prey: &Bodies<S>) {
        // Ours. All share one set of clusters, so the first predator's gene holds for a mixed team.
        let most = prey.layout.turn(0).of(&self.team_lanes.genes(0).clusters);
        self.quarries.share_out(most, prey, &mut self.bodies);
    }

    #[inline(always)]
    pub fn sense(&self, block: usize, obstacles: &[Obstacle<S>]) -> Percept<S> {
        let body = &self.bodies.blocks[block];
        Percept {
            quarry: self.quarries.of(body),
            neighbours: self.bodies.neighbours(!self.bodies.groups.eq(1), body, self.sight),
            repulsion: obstacles::repulsion(obstacles, body),
        }
    }

    #[inline(always)]
    pub fn set_course(&mut self, block: usize, percept: &Percept<S>, control: Control<S, PredatorAction<S>>) {
        let (body, genes) = (&mut self.bodies.blocks[block], self.team_lanes.genes(block));
        let mut desired = desired(genes, body, percept);
        if let Some(action) = control.action {
            desired = correct(genes, desired, action, body, percept);
        }
        if let Some(action) = control.direct_action() {
            desired = control.direct.select(pushed(body.velocity, body.velocity, action.push), desired);
        }
        body.course = desired.limit(TOP_SPEED);
    }

    /// There must be some `prey`.
    #[inline(always)]
    pub fn observe(&self, body: &Body<S>, percept: &Percept<S>, prey: &Bodies<S>) -> PredatorObservation<S> {
        let (sight, axes) = (self.sight, LocalAxes::along(body.velocity));
        let (to_prey, drift) = nearest_prey(body, prey);
        PredatorObservation {
            speed: body.velocity.length(),
            quarry: nearness(percept.quarry.offset.length(), FAR),
            to_quarry: axes.local(percept.quarry.line_of_sight),
            prey: nearness(to_prey.length(), CLOSE),
            to_prey: axes.local(to_prey.unit()),
            drift: axes.local(drift),
            mates: axes.local(percept.neighbours.mean_offset * (1.0 / sight.max(TINY))),
            obstacle: axes.local(percept.repulsion.limit(1.0)),
        }
    }
}

#[inline(always)]
fn correct<S: Simd>(
    genes: &PredatorLanes<S>,
    desired: Vec2<S>,
    action: PredatorAction<S>,
    body: &Body<S>,
    percept: &Percept<S>,
) -> Vec2<S> {
    let desired = desired + percept.quarry.offset * extra(genes.pursuit, action.pursuit)
        - percept.neighbours.crowding * extra(genes.separation, action.separation);
    pushed(desired, body.velocity, action.push)
}

/// Its velocity with every pull and push added.
#[inline(always)]
fn desired<S: Simd>(genes: &PredatorLanes<S>, body: &Body<S>, percept: &Percept<S>) -> Vec2<S> {
    let desired = body.flocking(&percept.neighbours, genes.cohesion, genes.alignment, genes.separation)
        + percept.repulsion * genes.avoid
        + percept.quarry.offset * genes.pursuit;
    if !genes.navigation.gt(0.0).any() {
        return desired;
    }
    desired + navigate(genes, &percept.quarry) * genes.navigation
}

/// Proportional navigation: the line of sight, turned to meet a quarry that flies straight to the target.
#[inline(always)]
fn navigate<S: Simd>(genes: &PredatorLanes<S>, quarry: &Quarry<S>) -> Vec2<S> {
    let lead = genes.lead * quarry.drift;
    // † The author's lead has no sign.
    let sin = genes.lead_signed.ge(ON).select(lead, lead.abs()).clamp(-1.0, 1.0);
    quarry.line_of_sight.turned((1.0 - sin * sin).sqrt(), sin)
}
