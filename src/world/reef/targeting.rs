//! Which prey a predator goes for.

use super::genes::PredatorGenes;
use crate::simd::{Point3, unit};

/// One track, out of its lane.
pub struct Target {
    /// Of the prey that it follows.
    pub number: usize,
    /// From the predator to the track.
    pub offset: Point3,
    pub velocity: Point3,
    pub misjudgement: f32,
}

impl Target {
    /// How far off it seems.
    #[inline(always)]
    pub fn estimate(&self) -> f32 {
        self.misjudgement * self.offset.norm()
    }

    #[inline(always)]
    pub fn is_worth_chasing(&self, was_chasing: bool, genes: &PredatorGenes) -> bool {
        let estimate = self.estimate();
        let recedes = self.velocity.dot(&unit(self.offset)) > genes.recede_speed;
        estimate < genes.give_up
            && (was_chasing || estimate < genes.strike_distance || (recedes && estimate < genes.recede_range))
    }
}
