//! A recording as the 16-bit words that `unpacking.js` reads.
//!
//! A frame is its step in two words, its numbers of agents and of food items, six words for each agent, and two
//! for each item. A removal is its step, an agent, and its fate.

use std::f32::consts::TAU;

use base64::prelude::{BASE64_STANDARD, Engine};

use crate::policy::Side;
use crate::report::replay::marks::body_mark;
use crate::report::replay::viewport::Viewport;
use crate::simd::Point3;
use crate::study::Recording;
use crate::world::scene::{Agent, on_floor};

/// A coordinate's word spans this many widths of the view, around its middle.
pub const WIDTHS_SPANNED: f32 = 4.0;
/// Ids are kept modulo this, which also stands for no target.
const NOBODY: u32 = u16::MAX as u32;

pub struct Packer<'a> {
    viewport: &'a Viewport,
    bytes: Vec<u8>,
}

impl<'a> Packer<'a> {
    pub fn frames(recording: &Recording, viewport: &'a Viewport) -> String {
        let mut packer = Self { viewport, bytes: Vec::new() };
        for frame in &recording.frames {
            packer.step(frame.step);
            packer.words([frame.scene.agents.len() as u32, frame.scene.food.len() as u32]);
            frame.scene.agents.iter().for_each(|agent| packer.agent(agent, recording));
            for &item in &frame.scene.food {
                let [x, y, _] = packer.place(on_floor(item));
                packer.words([x, y]);
            }
        }
        BASE64_STANDARD.encode(packer.bytes)
    }

    pub fn removals(recording: &Recording, viewport: &'a Viewport) -> String {
        let mut packer = Self { viewport, bytes: Vec::new() };
        for removal in &recording.removals {
            packer.step(removal.step);
            packer.agent(&removal.agent, recording);
            packer.words([removal.fate as u32]);
        }
        BASE64_STANDARD.encode(packer.bytes)
    }

    fn step(&mut self, step: u32) {
        self.words([step, step >> 16]);
    }

    /// The last word holds, from the top: 1 bit of side, 4 of state, 7 of bearing and 4 of climb.
    fn agent(&mut self, agent: &Agent, recording: &Recording) {
        let parts =
            |angle: f32, parts: i32| ((angle / TAU * parts as f32).round() as i32).rem_euclid(parts) as u32;
        let bearing = parts(libm::atan2f(agent.heading.y, agent.heading.x), 128);
        // A climb is at most a quarter turn either way, which is 7 of 28 parts.
        let climb = parts(libm::atan2f(agent.heading.z, agent.heading.xy().norm()) + TAU / 4.0, 28);
        let pose = u32::from(agent.side == Side::Predator) << 15
            | (body_mark(&recording.scene_spec, agent) as u32) << 11
            | bearing << 4
            | climb;
        let [x, y, z] = self.place(agent.position);
        self.words([agent.id % NOBODY, agent.target.map_or(NOBODY, |target| target % NOBODY), x, y, z, pose]);
    }

    fn place(&self, point: Point3) -> [u32; 3] {
        let offset = self.viewport.fit(point) - (self.viewport.low + self.viewport.high) / 2.0;
        let word =
            |offset: f32| (offset / (self.viewport.size().x * WIDTHS_SPANNED) + 0.5) * f32::from(u16::MAX);
        offset.map(|offset| u32::from(word(offset).round() as u16)).into()
    }

    fn words<const N: usize>(&mut self, words: [u32; N]) {
        self.bytes.extend(words.into_iter().flat_map(|word| (word as u16).to_le_bytes()));
    }
}
