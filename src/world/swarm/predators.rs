//! What predators sense, and how they steer.

use super::body::{Bodies, Body, Boid, Neighbours, TOP_SPEED};
use super::clusters::Clustering;
use super::genes::{ON, PredatorGenes, PredatorLanes};
use super::network::{CLOSE, FAR, PredatorAction, PredatorObservation, extra, pushed};
use super::obstacles::{self, Obstacle};
use super::targeting::{Quarry, nearest_prey};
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
    clustering: Clustering<S>,
}

impl<S: Simd> Predators<S> {
    #[inline(always)]
    pub fn new(
        simd: S,
        boids: &[Boid],
        team_lanes: TeamLanes<S, PredatorGenes>,
        sight: f32,
        prey: usize,
    ) -> Self {
        // Ours. All share one set of clusters, so the first predator's gene holds for a mixed team.
        let clustering = Clustering::new(simd, team_lanes.genes_of(0).clusters.round() as usize, prey);
        Self { bodies: Bodies::new(simd, boids), team_lanes, sight, clustering }
    }

    /// Gives each group of predators a cluster of the `prey`, of which there must be some.
    #[inline(always)]
    pub fn share_out(&mut self, simd: S, prey: &Bodies<S>) {
        if self.bodies.count() > 0 {
            self.clustering.split(simd, prey.boids());
            self.bodies.form_groups(self.clustering.clusters.len() as u32);
        }
    }

    #[inline(always)]
    pub fn sense(&self, simd: S, block: usize, obstacles: &[Obstacle]) -> Percept<S> {
        let body = &self.bodies.crowd[block];
        Percept {
            quarry: Quarry::of(simd, body, &self.clustering.clusters),
            neighbours: self.bodies.neighbours(Mask::splat(simd, true), body, self.sight),
            repulsion: obstacles::repulsion(simd, obstacles, body),
        }
    }

    #[inline(always)]
    pub fn set_course(&mut self, block: usize, percept: &Percept<S>, control: Control<S, PredatorAction<S>>) {
        let (body, genes) = (&mut self.bodies.crowd[block], self.team_lanes.genes(block));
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
