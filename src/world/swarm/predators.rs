//! What predators sense, and how they steer.

use super::body::{Bodies, Body, Boid, Neighbours, limit_speed};
use super::clusters::Clustering;
use super::genes::{ON, PredatorGenes};
use super::network::{PredatorAction, PredatorObservation};
use super::obstacles::{self, Obstacle};
use super::targeting::Quarry;
use crate::policy::Inference;
use crate::simd::{Simd, Vec2};

/// What each predator senses.
pub struct Percept<S: Simd> {
    pub neighbours: Neighbours<S>,
    pub quarry: Quarry<S>,
    pub repulsion: Vec2<S>,
}

pub struct Predators<S: Simd> {
    pub bodies: Bodies<S>,
    genes: PredatorGenes,
    pub network: Option<Inference<S>>,
    pub sight: f32,
    clustering: Clustering<S>,
}

impl<S: Simd> Predators<S> {
    #[inline(always)]
    pub fn new(simd: S, boids: Vec<Boid>, genes: PredatorGenes, sight: f32, prey: usize) -> Self {
        let clustering = Clustering::new(simd, genes.clusters.round() as usize, prey);
        Self { bodies: Bodies::new(simd, &boids), genes, network: None, sight, clustering }
    }

    /// Sets every predator's course. There must be some `prey`.
    #[inline(always)]
    pub fn steer(&mut self, simd: S, prey: &Bodies<S>, obstacles: &[Obstacle]) {
        if self.bodies.count() == 0 {
            return;
        }
        let clusters = self.clustering.split(simd, prey.boids());
        self.bodies.form_groups(clusters.len() as u32);
        for index in 0..self.bodies.crowd.len() {
            let body = &self.bodies.crowd[index];
            let percept = Percept {
                quarry: Quarry::of(simd, body, clusters),
                neighbours: self.bodies.neighbours(simd, body, self.sight),
                repulsion: obstacles::repulsion(simd, obstacles, body),
            };
            let mut desired = desired(&self.genes, body, &percept);
            if let Some(network) = &mut self.network {
                let action: PredatorAction<S> =
                    network.run(simd, &PredatorObservation::of(simd, body, &percept, prey, self.sight));
                desired = action.correct(desired, body, &percept, &self.genes);
            }
            self.bodies.crowd[index].course = limit_speed(desired);
        }
    }
}

/// Its velocity with every pull and push added.
#[inline(always)]
fn desired<S: Simd>(genes: &PredatorGenes, body: &Body<S>, percept: &Percept<S>) -> Vec2<S> {
    let desired = body.flocking(&percept.neighbours, genes.cohesion, genes.alignment, genes.separation)
        + percept.repulsion * genes.avoid
        + percept.quarry.offset * genes.pursuit;
    if genes.navigation == 0.0 {
        return desired;
    }
    desired + navigate(genes, &percept.quarry) * genes.navigation
}

/// Proportional navigation: the line of sight, turned to meet a quarry that flies straight to the target.
#[inline(always)]
fn navigate<S: Simd>(genes: &PredatorGenes, quarry: &Quarry<S>) -> Vec2<S> {
    let lead = genes.lead * quarry.drift;
    // † The author's lead has no sign.
    let sin = if genes.lead_signed >= ON { lead } else { lead.abs() }.clamp(-1.0, 1.0);
    quarry.line_of_sight.turned((1.0 - sin * sin).sqrt(), sin)
}
