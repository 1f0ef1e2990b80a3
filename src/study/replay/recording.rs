//! As many evenly spaced frames of an episode as a budget allows.

use super::{Departure, Frame};
use crate::eval::Pairing;
use crate::world::scene::Stage;
use crate::world::{Outcome, Spec};

/// Later departures are not marked. Only a shoal of thousands comes near this.
const MAX_DEPARTURES: usize = 5000;

/// How much of an episode to keep.
#[derive(Clone, Copy)]
pub struct Budget {
    pub frames: usize,
    /// Over all frames: one for each agent, for each three food items, and for the frame itself.
    pub things: usize,
}

/// One pair's episode.
pub struct Film {
    pub prey: String,
    pub predator: String,
    pub spec: &'static Spec,
    pub stage: Stage,
    /// At least one. They are `stride` steps apart, except that the last in the window is always kept.
    pub frames: Vec<Frame>,
    /// A power of two, so that two films have their frames at the same steps.
    pub stride: u32,
    pub departures: Vec<Departure>,
    /// The number of steps in the whole episode.
    pub length: u32,
    /// Of the whole episode.
    pub outcome: Outcome,
}

/// A film in the making. An episode's length is not known beforehand, so a full reel drops every other frame.
pub struct Reel {
    budget: Budget,
    first_step: u32,
    stride: u32,
    frames: Vec<Frame>,
    things: usize,
    /// The latest frame, if it falls between two that are kept.
    spare: Option<Frame>,
    departures: Vec<Departure>,
}

impl Reel {
    pub fn new(budget: Budget, first_step: u32) -> Self {
        Self {
            budget,
            first_step,
            stride: 1,
            frames: Vec::new(),
            things: 0,
            spare: None,
            departures: Vec::new(),
        }
    }

    /// Of a frame before the first step, only the departures are kept.
    pub fn add(&mut self, frame: &Frame) {
        self.departures.extend(frame.departures.iter().take(MAX_DEPARTURES - self.departures.len()));
        if frame.step < self.first_step {
            return;
        }
        let is_full = |reel: &Self| {
            reel.things + things(frame) > reel.budget.things || reel.frames.len() >= reel.budget.frames
        };
        if self.is_due(frame) && is_full(self) && self.frames.len() > 1 {
            self.stride *= 2;
            self.frames = std::mem::take(&mut self.frames).into_iter().step_by(2).collect();
            self.things = self.frames.iter().map(things).sum();
        }
        self.spare = Some(frame.clone());
        if self.is_due(frame) {
            self.things += things(frame);
            self.frames.extend(self.spare.take());
        }
    }

    /// `last` is the episode's last frame, which stands in if the episode ended before the window began.
    pub fn cut(mut self, pairing: &Pairing<'_>, stage: Stage, last: Frame, outcome: Outcome) -> Film {
        let length = last.step;
        self.frames.extend(self.spare.or(self.frames.is_empty().then_some(last)));
        Film {
            prey: pairing.prey.name().to_owned(),
            predator: pairing.predator.name().to_owned(),
            spec: pairing.settings.world().spec(),
            stage,
            frames: self.frames,
            stride: self.stride,
            departures: self.departures,
            length,
            outcome,
        }
    }

    fn is_due(&self, frame: &Frame) -> bool {
        (frame.step - self.first_step).is_multiple_of(self.stride)
    }
}

fn things(frame: &Frame) -> usize {
    frame.scene.agents.len() + frame.scene.food.len().div_ceil(3) + 1
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_full_reel_keeps_evenly_spaced_frames_and_the_latest() {
        for budget in [Budget { frames: 4, things: 100 }, Budget { frames: 100, things: 4 }] {
            let mut reel = Reel::new(budget, 10);
            (10..=23).for_each(|step| reel.add(&Frame { step, ..Frame::default() }));
            let steps: Vec<_> = reel.frames.iter().chain(&reel.spare).map(|frame| frame.step).collect();
            assert_eq!(steps, [10, 14, 18, 22, 23]);
        }
    }
}
