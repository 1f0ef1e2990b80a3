//! What predators sense, and how they steer.

use super::body::{Boid, Flock, Member, Neighbours, limit_speed};
use super::clusters::Clustering;
use super::genes::{ON, PredatorGenes};
use super::network::{PredatorAction, PredatorObservation};
use super::obstacles::{self, Obstacle};
use super::targeting::Quarry;
use crate::policy::Inference;
use crate::simd::{Simd, Vec2};

/// What each predator senses.
pub struct Senses<S: Simd> {
    pub neighbours: Neighbours<S>,
    pub quarry: Quarry<S>,
    pub repulsion: Vec2<S>,
}

pub struct Predators<S: Simd> {
    pub flock: Flock<S>,
    genes: PredatorGenes,
    pub network: Option<Inference<S>>,
    pub sight: f32,
    clustering: Clustering<S>,
}

impl<S: Simd> Predators<S> {
    #[inline(always)]
    pub fn new(simd: S, members: Vec<Member>, genes: PredatorGenes, sight: f32, prey: usize) -> Self {
        let clustering = Clustering::new(simd, genes.clusters.round() as usize, prey);
        Self { flock: Flock::new(simd, &members), genes, network: None, sight, clustering }
    }

    /// Sets every predator's course. There must be some `prey`.
    #[inline(always)]
    pub fn steer(&mut self, simd: S, prey: &Flock<S>, obstacles: &[Obstacle]) {
        if self.flock.count() == 0 {
            return;
        }
        let clusters = self.clustering.split(simd, prey.members());
        self.flock.form_teams(clusters.len() as u32);
        for index in 0..self.flock.boids.len() {
            let boid = &self.flock.boids[index];
            let senses = Senses {
                quarry: Quarry::of(simd, boid, clusters),
                neighbours: self.flock.neighbours(simd, boid, self.sight),
                repulsion: obstacles::repulsion(simd, obstacles, boid),
            };
            let mut wish = wish(&self.genes, boid, &senses);
            if let Some(network) = &mut self.network {
                let action: PredatorAction<S> =
                    network.think(simd, &PredatorObservation::of(simd, boid, &senses, prey, self.sight));
                wish = action.correct(wish, boid, &senses, &self.genes);
            }
            self.flock.boids[index].course = limit_speed(wish);
        }
    }
}

/// Its velocity with every pull and push added.
#[inline(always)]
fn wish<S: Simd>(genes: &PredatorGenes, boid: &Boid<S>, senses: &Senses<S>) -> Vec2<S> {
    let wish = boid.flocking(&senses.neighbours, genes.cohesion, genes.alignment, genes.separation)
        + senses.repulsion * genes.avoid
        + senses.quarry.offset * genes.pursuit;
    if genes.navigation == 0.0 {
        return wish;
    }
    wish + navigate(genes, &senses.quarry) * genes.navigation
}

/// Proportional navigation: the line of sight, turned to meet a quarry that flies straight to the target.
#[inline(always)]
fn navigate<S: Simd>(genes: &PredatorGenes, quarry: &Quarry<S>) -> Vec2<S> {
    let lead = genes.lead * quarry.drift;
    // † The author's lead has no sign.
    let sin = if genes.lead_signed >= ON { lead } else { lead.abs() }.clamp(-1.0, 1.0);
    quarry.line_of_sight.turned((1.0 - sin * sin).sqrt(), sin)
}
