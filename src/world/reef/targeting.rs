//! Which prey a predator goes for: the nearest that it has identified, or else the nearest that it has noticed.

use super::body::Body;
use super::genes::PredatorLanes;
use super::network::PREY_TOP_SPEED;
use super::tracks::Tracks;
use crate::policy::Preference;
use crate::world::prelude::*;

block! {
    /// The track that a predator attends to. Without one, all is zero.
    pub struct Target<S> {
        pub exists: Mask<S>,
        pub identified: Mask<S>,
        /// Of the prey that it follows.
        pub number: U32<S>,
        /// From the predator to the track.
        pub offset: Vec3<S>,
        pub velocity: Vec3<S>,
        misjudgement: F32<S>,
    }
}

impl<S: Simd> Target<S> {
    /// Of the `tracks` of the better kind, the one that a `preference` makes seem nearest to the `body`. Of two
    /// that are equally near, it takes the first.
    #[inline(always)]
    pub fn nearest(
        tracks: &[Tracks<S>],
        misjudgements: &[F32<S>],
        body: &Body<S>,
        preference: &Preference<S>,
        layout: Layout,
    ) -> Self {
        let simd = body.speed.simd();
        let mut knows_one = Mask::zero(simd);
        for tracks in tracks {
            knows_one |= tracks.identified;
        }
        let knows_one = layout.any(knows_one);
        let (mut target, mut least) = (Target::zero(simd), F32::splat(simd, f32::INFINITY));
        for (block, (tracks, &misjudgement)) in tracks.iter().zip(misjudgements).enumerate() {
            let exists = knows_one.select(tracks.identified, tracks.exists);
            if !exists.any() {
                continue;
            }
            let offset = tracks.position - body.position;
            let mut square = offset.length_squared();
            if preference.exists() {
                let direction = offset.unit();
                let Vec3 { x, y, .. } = LocalAxes3::facing(body.heading).local(direction);
                square *= preference
                    .factor(Vec2 { x, y }, direction.dot(tracks.velocity) * (-1.0 / PREY_TOP_SPEED));
            }
            let (square, number) = (exists.pick(square, f32::INFINITY), layout.numbers(simd, block));
            let nearest = layout.least(square);
            let nearer = nearest.of(&square).lt(least);
            let candidate = Target { number, offset, velocity: tracks.velocity, misjudgement, ..target };
            (target, least) = (nearer.select(nearest.of(&candidate), target), least.min(nearest.of(&square)));
        }
        Target { exists: least.lt(f32::INFINITY), identified: knows_one, ..target }
    }

    /// How far off it seems.
    #[inline(always)]
    pub fn estimate(&self) -> F32<S> {
        self.misjudgement * self.offset.length()
    }

    /// A network scales each distance that starts or ends a chase by `reach`.
    #[inline(always)]
    pub fn is_worth_chasing(&self, was_chasing: Mask<S>, genes: &PredatorLanes<S>, reach: F32<S>) -> Mask<S> {
        let estimate = self.estimate();
        let recedes = self.velocity.dot(self.offset.unit()).gt(genes.recede_speed);
        let strikes =
            estimate.lt(genes.strike_distance * reach) | (recedes & estimate.lt(genes.recede_range * reach));
        self.identified & estimate.lt(genes.give_up * reach) & (was_chasing | strikes)
    }
}
