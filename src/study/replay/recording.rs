//! As many evenly spaced frames of an episode as a limit allows.

use std::collections::VecDeque;

use super::frame::{Frame, Removal};
use super::members::MemberResult;
use crate::eval::Pairing;
use crate::world::scene::SceneSpec;
use crate::world::{Outcome, Spec};

/// Only a large shoal has more.
const MAX_REMOVALS: usize = 5000;
/// A page stores the line of counts again whenever it changes, in about the space of this many agents.
const COUNTS_ITEMS: usize = 8;

/// How much of an episode to keep.
#[derive(Clone, Copy, Default)]
pub struct SizeLimit {
    pub frames: usize,
    /// Over all frames: one for each agent, for each three food items and for the frame itself, and a few for new counts.
    pub items: usize,
}

/// One pair's episode.
pub struct Recording {
    pub prey: String,
    pub predator: String,
    pub spec: &'static Spec,
    pub scene_spec: SceneSpec,
    /// At least one. They are `stride` steps apart, except that the last in the window is always kept.
    pub frames: Vec<Frame>,
    /// A power of two, so that two recordings have their frames at the same steps.
    pub stride: u32,
    /// The latest ones, up to the end of the window.
    pub removals: Vec<Removal>,
    /// The step of the last removal in the window for which there was no room.
    pub dropped_until: Option<u32>,
    /// The last frame of the whole episode, which may lie beyond the window.
    pub end: Frame,
    /// Of the whole episode.
    pub outcome: Outcome,
    /// For each side, the members of its team if that is mixed.
    pub members: [Vec<MemberResult>; 2],
}

impl Recording {
    pub fn last_shown(&self) -> &Frame {
        self.frames.last().unwrap_or(&self.end)
    }

    /// Whether the episode goes on after the window.
    pub fn is_cut(&self) -> bool {
        self.last_shown().step < self.end.step
    }
}

/// An episode's length is not known beforehand, so a recording that is full drops every other frame.
#[derive(Default)]
pub struct RecordingBuilder {
    limit: SizeLimit,
    first_step: u32,
    stride: u32,
    frames: Vec<Frame>,
    items: usize,
    /// The latest frame, if it falls between two that are kept.
    spare: Option<Frame>,
    removals: VecDeque<Removal>,
    dropped_until: Option<u32>,
}

impl RecordingBuilder {
    pub fn new(limit: SizeLimit, first_step: u32) -> Self {
        Self { limit, first_step, stride: 1, ..Self::default() }
    }

    /// Of a frame before the first step, only the removals are kept.
    pub fn add(&mut self, frame: &Frame) {
        self.removals.extend(&frame.removals);
        let excess = self.removals.len().saturating_sub(MAX_REMOVALS);
        if let Some(dropped) = self.removals.drain(..excess).next_back() {
            self.dropped_until = (dropped.step >= self.first_step).then_some(dropped.step);
        }
        if frame.step < self.first_step {
            return;
        }
        let is_full = self.items + items(self.frames.last(), frame) > self.limit.items
            || self.frames.len() >= self.limit.frames;
        if self.is_due(frame) && is_full && self.frames.len() > 1 {
            self.stride *= 2;
            self.frames = std::mem::take(&mut self.frames).into_iter().step_by(2).collect();
            let before = std::iter::once(None).chain(self.frames.iter().map(Some));
            self.items = before.zip(&self.frames).map(|(before, frame)| items(before, frame)).sum();
        }
        self.spare = Some(frame.clone());
        if self.is_due(frame) {
            self.items += items(self.frames.last(), frame);
            self.frames.extend(self.spare.take());
        }
    }

    /// `last` is the episode's last frame, which stands in if the episode ended before the window began.
    pub fn finish(
        mut self,
        pairing: &Pairing<'_>,
        scene_spec: SceneSpec,
        last: Frame,
        outcome: Outcome,
    ) -> Recording {
        self.frames.extend(self.spare.or(self.frames.is_empty().then(|| last.clone())));
        Recording {
            prey: pairing.prey.name().to_owned(),
            predator: pairing.predator.name().to_owned(),
            spec: pairing.settings.world().spec(),
            scene_spec,
            frames: self.frames,
            stride: self.stride,
            removals: self.removals.into(),
            dropped_until: self.dropped_until,
            end: last,
            outcome,
            members: Default::default(),
        }
    }

    fn is_due(&self, frame: &Frame) -> bool {
        (frame.step - self.first_step).is_multiple_of(self.stride)
    }
}

/// What a frame takes of a [`SizeLimit`], after the frame `before` it.
fn items(before: Option<&Frame>, frame: &Frame) -> usize {
    let counts = |frame: &Frame| (frame.scene.agents.len(), frame.fate_counts);
    let has_new_counts = before.is_some_and(|before| counts(before) != counts(frame));
    let lines = 1 + frame.member_fate_counts.iter().map(Vec::len).sum::<usize>();
    let for_counts = if has_new_counts { lines * COUNTS_ITEMS } else { 0 };
    frame.scene.agents.len() + frame.scene.food.len().div_ceil(3) + 1 + for_counts
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_full_recording_keeps_evenly_spaced_frames_and_the_latest() {
        for limit in [SizeLimit { frames: 4, items: 100 }, SizeLimit { frames: 100, items: 4 }] {
            let mut builder = RecordingBuilder::new(limit, 10);
            (10..=23).for_each(|step| builder.add(&Frame { step, ..Frame::default() }));
            let steps: Vec<_> = builder.frames.iter().chain(&builder.spare).map(|frame| frame.step).collect();
            assert_eq!(steps, [10, 14, 18, 22, 23]);
        }
    }
}
