//! The stimuli that prey get from each other. They are ours, and off in the paper's prey.

use super::body::Body;
use super::prey::Prey;
use super::simulation::Simulation;
use crate::world::prelude::*;

/// Mates within this distance repel.
const PERSONAL_SPACE: f32 = 3.0;
/// Steps for which a flock explodes.
const BURST: f32 = 50.0;

/// Sums over the mates in sight.
struct MateSums<S: Simd> {
    offsets: Vec2<S>,
    strides: Vec2<S>,
    close_offsets: Vec2<S>,
}

impl<S: Simd> Simulation<S> {
    #[inline(always)]
    pub fn follow_mates(&mut self, index: usize, sees_predator: Mask<S>) {
        let prey = &mut self.prey[index];
        let left = (prey.burst - 1.0).max(0.0);
        prey.burst = (sees_predator & !prey.saw_predator & left.le(0.0)).pick(BURST, left);
        prey.saw_predator = sees_predator;

        let (prey, genes) = (&self.prey[index], self.prey_team.genes(index));
        let (even, odd) = (self.sum_mates(prey.body.position, 0), self.sum_mates(prey.body.position, 1));
        let (alive, is_odd, all) = (prey.body.alive, prey.number.is_odd(), even.offsets + odd.offsets);
        let splits = genes.split.gt(0.0);
        let group = splits.select(is_odd.select(odd.offsets, even.offsets), all);
        let strides = splits.select(is_odd.select(odd.strides, even.strides), even.strides + odd.strides);
        let stimuli = &mut self.stimuli;
        stimuli.pull(alive, group, genes.cohesion);
        // The sums include the prey itself, which adds nothing to the offsets but does add its stride.
        stimuli.pull(alive, strides - prey.body.stride, genes.alignment);
        stimuli.pull(alive, -(even.close_offsets + odd.close_offsets), genes.separation);
        stimuli.pull(alive, -is_odd.select(even.offsets, odd.offsets), genes.split);
        stimuli.pull(alive & prey.burst.gt(0.0), -all, genes.explode);
    }

    /// Of the mates whose numbers leave this remainder when halved.
    #[inline(always)]
    fn sum_mates(&self, position: Vec2<S>, half: u32) -> MateSums<S> {
        let (sight, zero) = (self.config.prey_sight, Vec2::zero(self.simd));
        let mut sums = MateSums { offsets: zero, strides: zero, close_offsets: zero };
        let close = PERSONAL_SPACE.min(sight);
        for Prey { body: mates, number, .. } in self.prey.iter() {
            for lane in (mates.alive & (*number & 1).eq(half)).lanes() {
                let offset = position.to(mates.position.get(lane));
                let square = offset.length_squared();
                let in_sight = square.le(sight * sight);
                sums.offsets.add_where(in_sight, offset);
                sums.strides.add_where(in_sight, Vec2::splat(self.simd, mates.stride.get(lane)));
                sums.close_offsets.add_where(square.le(close * close), offset);
            }
        }
        sums
    }

    #[inline(always)]
    pub fn mean_offset_to_mates(&self, body: &Body<S>) -> Vec2<S> {
        let (mut offsets, mut count) = (Vec2::zero(self.simd), U32::zero(self.simd));
        for Prey { body: mates, .. } in self.prey.iter() {
            for lane in mates.alive.lanes() {
                let offset = body.position.to(mates.position.get(lane));
                let sees = offset.length_squared().le(self.config.prey_sight * self.config.prey_sight);
                offsets.add_where(sees, offset);
                count += sees.ones();
            }
        }
        // Each prey has found itself.
        offsets * (1.0 / (count.to_real() - 1.0).max(1.0))
    }
}
