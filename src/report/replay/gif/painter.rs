//! One frame as SVG, in pixels. `page/painter.js` draws the same marks in the same order.

use maud::{Markup, html};

use crate::report::render::chart::{PALE, css};
use crate::report::replay::marks::{Mark, Marks, body_mark};
use crate::report::replay::plan::Up;
use crate::report::replay::viewport::Viewport;
use crate::simd::{Point, Point3};
use crate::study::{Frame, Recording, Removal};
use crate::world::scene::{Agent, on_floor};

/// A smaller mark could not be seen, and its outline's width would overflow.
const LEAST_PIXELS: f32 = 0.1;

pub struct Painter<'a> {
    marks: &'a Marks,
    viewport: &'a Viewport,
    up: Up,
    /// Pixels in a unit of length.
    scale: f32,
    /// The picture's width and height.
    pub size: [usize; 2],
}

impl<'a> Painter<'a> {
    pub fn new(marks: &'a Marks, viewport: &'a Viewport, up: Up, width: usize) -> Self {
        let scale = width as f32 / viewport.size().x;
        let height = (viewport.size()[up as usize] * scale).ceil() as usize;
        Self { marks, viewport, up, scale, size: [width, height] }
    }

    /// The last of `frames`, with trails through the others.
    pub fn paint(&self, frames: &[Frame], Recording { removals, scene_spec, .. }: &Recording) -> Markup {
        let frame = &frames[frames.len() - 1];
        let marked = frame.step.saturating_sub(self.viewport.mark_steps())..=frame.step;
        let marks = |agent: &Agent| &self.marks.sides[agent.side as usize];
        let own = |mark: &Mark, agent: &Agent| marks(agent).for_agent(mark, scene_spec, agent);
        let strength = |step: u32| 1.0 - (frame.step - step) as f32 / self.viewport.mark_steps() as f32;
        html! {
            @for region in &self.marks.regions {
                @let mark = if self.up == Up::Y { &region.top } else { &region.side };
                (self.mark(mark, self.fitted_pixel(region.centre.into()), 0.0))
            }
            @for agent in &frame.scene.agents {
                @for sense in &marks(agent).senses { (self.facing(sense, agent)) }
            }
            @for &item in &frame.scene.food { (self.mark(&self.marks.food, self.pixel(on_floor(item)), 0.0)) }
            @for Removal { agent, fate, step } in removals.iter().filter(|removal| marked.contains(&removal.step)) {
                (self.mark(&own(&marks(agent).fates[*fate], agent).faded(strength(*step)), self.pixel(agent.position), 0.0))
            }
            @for agent in &frame.scene.agents {
                (self.line(&own(&marks(agent).trail, agent), self.trail(agent, frames)))
                @if let Some(target) = agent.target.and_then(|id| frame.find(agent.side.other(), id)) {
                    (self.line(&own(&marks(agent).target, agent), [agent, target].into_iter()))
                }
            }
            @for agent in &frame.scene.agents {
                (self.facing(&marks(agent).states[body_mark(scene_spec, agent)], agent))
                @if let (Some(leader), 0) = (&marks(agent).leader, agent.id) { (self.facing(leader, agent)) }
            }
            rect x="0.5" y="0.5" width=(self.size[0] - 1) height=(self.size[1] - 1) fill="none" stroke=(css(PALE)) {}
        }
    }

    fn pixel(&self, point: Point3) -> Point {
        self.fitted_pixel(self.viewport.fit(point))
    }

    fn fitted_pixel(&self, point: Point3) -> Point {
        let up = self.up as usize;
        Point::new(point.x - self.viewport.low.x, self.viewport.high[up] - point[up]) * self.scale
    }

    fn mark(&self, mark: &Mark, centre: Point, bearing: f32) -> Markup {
        mark.svg(centre, bearing, (mark.radius * self.scale).max(mark.least).max(LEAST_PIXELS))
    }

    /// A mark on an agent, turned the way that it faces.
    fn facing(&self, mark: &Mark, agent: &Agent) -> Markup {
        let bearing = libm::atan2f(-agent.heading[self.up as usize], agent.heading.x);
        self.mark(mark, self.pixel(agent.position), bearing)
    }

    fn line<'b>(&self, mark: &Mark, through: impl Iterator<Item = &'b Agent>) -> Markup {
        let corners =
            through.map(|agent| self.pixel(agent.position)).map(|Point { x, y }| format!(" {x} {y}"));
        mark.svg_along(&format!("M{}", corners.collect::<String>()))
    }

    /// The agent in the last few `frames`, the latest first.
    fn trail<'b>(&self, agent: &'b Agent, frames: &'b [Frame]) -> impl Iterator<Item = &'b Agent> {
        let oldest = frames[frames.len() - 1].step.saturating_sub(self.viewport.trail_steps());
        let recent = frames.iter().rev().take_while(move |frame| frame.step >= oldest);
        recent.map_while(|frame| frame.find(agent.side, agent.id))
    }
}
