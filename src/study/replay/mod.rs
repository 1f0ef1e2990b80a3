//! One episode of a comparison, played again and recorded.

mod frame;
mod recording;

use std::ops::RangeInclusive;

pub use frame::{Frame, Removal};
pub use recording::{Recording, SizeLimit};

use crate::error::{Error, Result};
use crate::eval::{Evaluator, Pairing, Purpose, Seeds};
use crate::policy::{Policy, Side};
use crate::world::scene::SceneSpec;
use crate::world::{Assignment, Conditions, Outcome, Settings};
use frame::FrameStream;
use recording::RecordingBuilder;

/// More would be too small to watch side by side.
const MAX_PAIRS: usize = 6;

/// Each prey against each predator, in the episode of that number which `compare` plays with that seed.
pub struct Replay {
    pub settings: Settings,
    pub prey: Vec<Policy>,
    pub predators: Vec<Policy>,
    /// The genes that were changed in every policy of a side.
    pub genes: Vec<Assignment>,
    pub seed: u64,
    /// From 0.
    pub episode: usize,
    /// The steps to show. The whole episode is played all the same.
    pub window: RangeInclusive<u32>,
}

impl Replay {
    /// All of the first episode of seed 1.
    pub fn new(settings: Settings, prey: Vec<Policy>, predators: Vec<Policy>) -> Self {
        Self { settings, prey, predators, genes: Vec::new(), seed: 1, episode: 0, window: 0..=u32::MAX }
    }

    pub fn conditions(&self) -> Conditions {
        Conditions::of(&self.settings).with_genes(&self.genes)
    }

    pub fn check(&self) -> Result<()> {
        self.settings.check()?;
        for (side, policies) in Side::BOTH.into_iter().zip([&self.prey, &self.predators]) {
            self.settings.world().spec().role(side).check_policies(policies)?;
        }
        let (pairs, (from, to)) = (self.pairings().count(), self.window.clone().into_inner());
        if pairs > MAX_PAIRS {
            return Err(Error::input(format!(
                "{pairs} pairs are too many to watch side by side; name at most {MAX_PAIRS}"
            )));
        }
        if from > to {
            return Err(Error::input(format!("--from {from} is after --to {to}; swap them")));
        }
        Ok(())
    }

    pub fn pairings(&self) -> impl Iterator<Item = Pairing<'_>> {
        self.prey.iter().flat_map(|prey| {
            self.predators.iter().map(|predator| Pairing::new(&self.settings, prey, predator))
        })
    }

    /// A recording of each pair. Together they keep to the `limit`.
    pub fn recordings(&self, limit: SizeLimit, evaluator: &Evaluator) -> Result<Vec<Recording>> {
        self.check()?;
        let share = SizeLimit { items: limit.items / self.pairings().count(), ..limit };
        let recording = |pairing: Pairing<'_>| {
            let mut builder = RecordingBuilder::new(share, *self.window.start());
            let (scene_spec, last, outcome) = self.play(&pairing, evaluator, &mut |_, frame| {
                builder.add(frame);
                Ok(())
            })?;
            Ok(builder.finish(&pairing, scene_spec, last, outcome))
        };
        let recordings = self.pairings().map(recording).collect::<Result<Vec<_>>>()?;
        self.check_reached(recordings.iter().map(|recording| recording.length))?;
        Ok(recordings)
    }

    /// Gives every frame of each pair in turn, and keeps none.
    pub fn stream(
        &self,
        evaluator: &Evaluator,
        take: &mut dyn FnMut(&Pairing<'_>, &SceneSpec, &Frame) -> Result<()>,
    ) -> Result<()> {
        self.check()?;
        let length = |pairing: Pairing<'_>| {
            let mut take = |scene_spec: &SceneSpec, frame: &Frame| {
                if self.window.contains(&frame.step) { take(&pairing, scene_spec, frame) } else { Ok(()) }
            };
            Ok(self.play(&pairing, evaluator, &mut take)?.1.step)
        };
        self.check_reached(self.pairings().map(length).collect::<Result<Vec<_>>>()?.into_iter())
    }

    /// Hands `take` the frames up to the end of the window, and returns the last frame of the episode with its outcome.
    fn play(
        &self,
        pairing: &Pairing<'_>,
        evaluator: &Evaluator,
        take: &mut dyn FnMut(&SceneSpec, &Frame) -> Result<()>,
    ) -> Result<(SceneSpec, Frame, Outcome)> {
        let mut take = |scene_spec: &SceneSpec, frame: &Frame| {
            if frame.step <= *self.window.end() { take(scene_spec, frame) } else { Ok(()) }
        };
        let mut stream = FrameStream::new(&mut take);
        let seed = Seeds::new(self.seed, Purpose::Study, 0, self.episode + 1).get(self.episode);
        let outcome = evaluator.show(pairing, seed, &mut stream)?;
        let (scene_spec, last) = stream.finish()?.ok_or_else(|| {
            let world = self.settings.world().spec().name;
            Error::input(format!(
                "the world `{world}` describes no scene, so it has no replays; use `compare`"
            ))
        })?;
        Ok((scene_spec, last, outcome))
    }

    fn check_reached(&self, lengths: impl Iterator<Item = u32>) -> Result<()> {
        match (lengths.max().unwrap_or(0), *self.window.start()) {
            (end, from) if end < from => {
                Err(Error::input(format!("--from {from} is after the end, at step {end}; lower it")))
            }
            _ => Ok(()),
        }
    }
}
