//! The locks that `cautious` prey imagine. They are as frequent and as long as the real locks on `intention` prey.

use super::genes::Senses;
use super::metrics::{LOCK_LENGTHS, Metrics};
use super::prey::Prey;
use super::streams;
use crate::policy::Team;
use crate::world::prelude::*;
use crate::world::{Calibration, CalibrationResult};

/// Episodes from which the locks are recorded.
const EPISODES: usize = 100;
/// Ours, close to the authors': the noise, in steps, that smooths the recorded lengths.
const BANDWIDTH: f32 = 1.0;

pub fn calibration(prey: &Team, predator: &Team) -> Option<Calibration> {
    prey.alternatives().any(|member| Senses::named(member.senses()) == Senses::Cautious).then(|| {
        Calibration {
            prey: prey.role().first_preset().into(),
            predator: predator.clone(),
            episodes: EPISODES,
        }
    })
}

pub struct ImaginedLocks {
    rate: f32,
    /// Each recorded length, with the number of locks no longer than it.
    lengths: Vec<(u32, u64)>,
}

impl ImaginedLocks {
    /// `None` if no lock was recorded.
    pub fn new(CalibrationResult { means, tally }: &CalibrationResult) -> Option<Self> {
        let rate = means[Metrics::TABLE.iter().position(|metric| metric.name == "lock_rate")?]? as f32;
        let mut locks = 0;
        let running = tally.series(LOCK_LENGTHS).map(|(length, count)| {
            locks += count as u64;
            (length, locks)
        });
        Some(Self { rate, lengths: running.collect() }).filter(|this| !this.lengths.is_empty())
    }

    /// Counts down each prey's imagined lock, or ends it and perhaps starts another. Only those in `lanes` start one.
    #[inline(always)]
    pub fn update<S: Simd>(&self, prey: &mut Prey<S>, lanes: Mask<S>, predators: usize, now: Now) {
        prey.imagining = prey.imagined_for.gt(0.0);
        prey.imagined_for = (prey.imagined_for - 1.0).max(0.0);
        let begins = prey.body.rng.uniform(now.key(streams::IMAGINE)).lt(self.rate);
        for lane in (lanes & prey.body.alive & !prey.imagining & begins).lanes() {
            let mut stream = now.agent_stream(streams::IMAGINED_LOCK, prey.number.get(lane));
            prey.imagining.set(lane, true);
            prey.imagined_hunter.set(lane, stream.below(predators as u64) as u32);
            prey.imagined_for.set(lane, self.draw_length(&mut stream));
        }
    }

    fn draw_length(&self, stream: &mut Stream) -> f32 {
        let drawn = stream.below(self.lengths[self.lengths.len() - 1].1);
        let (length, _) = self.lengths[self.lengths.partition_point(|&(_, locks)| locks <= drawn)];
        ((length as f32 + BANDWIDTH * stream.normal() - 1.0).abs() + 1.0).floor()
    }
}
