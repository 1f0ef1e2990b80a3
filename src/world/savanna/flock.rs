//! The stimuli that prey get from each other. They are ours, and off in the paper's prey.

use super::compass::Compass;
use super::parameters::PreyGenes;
use super::prey::Prey;
use crate::simd::{Crowd, F32, Lanes, Point, Simd, Vec2};

/// Mates within this distance repel.
const PERSONAL_SPACE: f32 = 3.0;

#[derive(Clone, Copy)]
struct Mate {
    position: Point,
    stride: Point,
}

/// Sums over the mates in sight.
struct Survey<S: Simd> {
    offsets: Vec2<S>,
    strides: Vec2<S>,
    close_offsets: Vec2<S>,
}

/// Every prey as it stands in this step: those with even numbers, and those with odd.
pub struct Flock {
    halves: [Vec<Mate>; 2],
    sight: f32,
}

impl Flock {
    /// `None` if the genes ignore mates.
    pub fn new(genes: &PreyGenes, prey: usize, sight: f32) -> Option<Self> {
        let interest = genes.cohesion + genes.alignment + genes.separation + genes.split + genes.explode;
        (interest > 0.0).then(|| Self { halves: [0, 1].map(|_| Vec::with_capacity(prey.div_ceil(2))), sight })
    }

    #[inline(always)]
    pub fn muster<S: Simd>(&mut self, herd: &Crowd<S, Prey<S>>) {
        self.halves.iter_mut().for_each(Vec::clear);
        for (prey, lane) in herd.agents() {
            let mate = Mate { position: prey.body.position.get(lane), stride: prey.body.stride.get(lane) };
            self.halves[prey.number.get(lane) as usize % 2].push(mate);
        }
    }

    #[inline(always)]
    pub fn stimulate<S: Simd>(&self, simd: S, prey: &Prey<S>, genes: &PreyGenes, compass: &mut Compass<S>) {
        let even = self.survey(simd, prey.body.position, &self.halves[0]);
        let odd = self.survey(simd, prey.body.position, &self.halves[1]);
        let (present, is_odd, all) = (prey.body.present, prey.number.is_odd(), even.offsets + odd.offsets);
        let (group, strides) = if genes.split > 0.0 {
            (is_odd.select(odd.offsets, even.offsets), is_odd.select(odd.strides, even.strides))
        } else {
            (all, even.strides + odd.strides)
        };
        compass.pull(present, group, F32::splat(simd, genes.cohesion));
        // A survey includes the prey itself, which adds nothing to the offsets but does add its stride.
        compass.pull(present, strides - prey.body.stride, F32::splat(simd, genes.alignment));
        compass.pull(present, -(even.close_offsets + odd.close_offsets), F32::splat(simd, genes.separation));
        compass.pull(present, -is_odd.select(even.offsets, odd.offsets), F32::splat(simd, genes.split));
        compass.pull(present & prey.burst.gt(0.0), -all, F32::splat(simd, genes.explode));
    }

    #[inline(always)]
    fn survey<S: Simd>(&self, simd: S, position: Vec2<S>, mates: &[Mate]) -> Survey<S> {
        let zero = Vec2::zero(simd);
        let mut sums = Survey { offsets: zero, strides: zero, close_offsets: zero };
        let close = PERSONAL_SPACE.min(self.sight);
        for mate in mates {
            let offset = position.to(mate.position);
            let square = offset.length_squared();
            let in_sight = square.le(self.sight * self.sight);
            sums.offsets.add_where(in_sight, offset);
            sums.strides.add_where(in_sight, Vec2::splat(simd, mate.stride));
            sums.close_offsets.add_where(square.le(close * close), offset);
        }
        sums
    }
}
