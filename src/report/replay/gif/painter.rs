//! One frame of a recording, as a GIF shows it. `painter.js` draws the same for the page.

use super::canvas::{Canvas, circle, line, polygon, rectangle};
use crate::policy::Side;
use crate::report::render::chart::{Colour, INK, PALE};
use crate::report::replay::legend::Mark;
use crate::report::replay::marks::{
    FOOD, FOOD_SIZE, LEAST_RADIUS, MOST_SENSING, fate_colour, region_colour, state_colour,
};
use crate::report::replay::viewport::Viewport;
use crate::simd::{Point, Point3};
use crate::study::{Frame, Recording};
use crate::world::scene::{Agent, Sense, Shape, on_floor};

/// The corners of the polygon that stands for the arc of a sense.
const ARC_CORNERS: u8 = 32;
/// A removal stays marked for this many trails' time.
const MARK_TRAILS: u32 = 40;

/// The axis of the world that points up in a picture.
#[derive(Clone, Copy, PartialEq)]
pub enum Up {
    Y = 1,
    Z = 2,
}

pub struct Painter<'a> {
    recording: &'a Recording,
    view: &'a Viewport,
    up: Up,
    /// Pixels in a unit of length.
    scale: f32,
    regions: Canvas,
}

impl<'a> Painter<'a> {
    pub fn new(recording: &'a Recording, view: &'a Viewport, up: Up, width: f32) -> Self {
        let scale = width / view.size().x;
        let height = (view.size()[up as usize] * scale).ceil();
        let mut this = Self { recording, view, up, scale, regions: Canvas::new(width, height) };
        for region in &recording.scene_spec.regions {
            let (colour, opacity) = region_colour(region.effect);
            let [low, high] = region.shape.extent().map(|corner| this.place(corner));
            let outline = match region.shape {
                Shape::Cylinder { radius, .. } if up == Up::Y => circle((low + high) * 0.5, radius * scale),
                _ => rectangle(low, high),
            };
            this.regions.fill(&outline, colour, opacity);
            this.regions.stroke(&outline, colour, 0.6, 1.0);
        }
        this.regions.stroke(
            &rectangle(Point::new(0.5, 0.5), Point::new(width - 0.5, height - 0.5)),
            PALE,
            1.0,
            1.0,
        );
        this
    }

    pub fn height(&self) -> f32 {
        self.regions.pixels.height() as f32
    }

    /// The last of `frames`, with trails through the others.
    pub fn paint(&self, frames: &[Frame]) -> Canvas {
        let (mut canvas, frame) = (self.regions.clone(), &frames[frames.len() - 1]);
        let are_few = self.recording.frames[0].count(Side::Predator) <= MOST_SENSING;
        for agent in &frame.scene.agents {
            if agent.side == Side::Predator && are_few {
                let senses = &self.recording.scene_spec.side(agent.side).senses;
                senses.iter().for_each(|&sense| self.sense(&mut canvas, agent, sense));
            }
        }
        for &item in &frame.scene.food {
            mark(&mut canvas, Mark::Square, FOOD, self.place(on_floor(item)));
        }
        let oldest = frame.step.saturating_sub(self.view.trail_steps().saturating_mul(MARK_TRAILS));
        for gone in self.recording.removals.iter().filter(|gone| (oldest..=frame.step).contains(&gone.step)) {
            mark(
                &mut canvas,
                Mark::of_fate(gone.fate),
                fate_colour(gone.fate),
                self.place(gone.agent.position),
            );
        }
        for agent in &frame.scene.agents {
            self.trail(&mut canvas, agent, frames);
            if let Some(target) = agent.target.and_then(|id| frame.find(agent.side.other(), id)) {
                let ends = [agent.position, target.position].map(|end| self.place(end));
                canvas.stroke(&line(ends), state_colour(agent.side, 1), 0.8, 1.0);
            }
        }
        frame.scene.agents.iter().for_each(|agent| self.agent(&mut canvas, agent));
        canvas
    }

    fn place(&self, point: Point3) -> Point {
        let up = self.up as usize;
        Point::new(point.x - self.view.low.x, self.view.high[up] - self.view.fit(point)[up]) * self.scale
    }

    fn bearing(&self, agent: &Agent) -> f32 {
        libm::atan2f(-agent.heading[self.up as usize], agent.heading.x)
    }

    fn sense(&self, canvas: &mut Canvas, agent: &Agent, sense: Sense) {
        let (centre, bearing) = (self.place(agent.position), self.bearing(agent));
        let arc = (0..=ARC_CORNERS).map(|corner| {
            let turn = sense.degrees.to_radians() * (f32::from(corner) / f32::from(ARC_CORNERS) - 0.5);
            centre + Point::at_radians(bearing + turn) * (sense.range * self.scale)
        });
        // Only the edge: the palette has no blends of two colours.
        let edge = polygon(arc.chain((sense.degrees < 360.0).then_some(centre)));
        canvas.stroke(&edge, state_colour(agent.side, 0), 0.3, 1.0);
    }

    fn trail(&self, canvas: &mut Canvas, agent: &Agent, frames: &[Frame]) {
        let oldest = frames[frames.len() - 1].step.saturating_sub(self.view.trail_steps());
        let recent = frames.iter().rev().take_while(|frame| frame.step >= oldest);
        let places = recent.map_while(|frame| Some(self.place(frame.find(agent.side, agent.id)?.position)));
        canvas.stroke(&line(places), state_colour(agent.side, 0), 0.5, 1.0);
    }

    fn agent(&self, canvas: &mut Canvas, agent: &Agent) {
        let (agent_spec, centre) = (self.recording.scene_spec.side(agent.side), self.place(agent.position));
        let radius = (agent_spec.radius * self.scale).max(LEAST_RADIUS);
        canvas.fill(
            &body(agent.side, centre, radius, self.bearing(agent)),
            state_colour(agent.side, agent.state),
            1.0,
        );
        if agent_spec.leader.is_some() && agent.id == 0 {
            canvas.stroke(&circle(centre, 2.0 * radius), INK, 1.0, 1.0);
        }
    }
}

fn body(side: Side, centre: Point, radius: f32, bearing: f32) -> Option<tiny_skia::Path> {
    let corner = |(turn, reach)| centre + Point::at_radians(bearing + turn) * (radius * reach);
    match side {
        Side::Prey => circle(centre, radius),
        Side::Predator => polygon([(0.0, 2.0), (2.3, 1.5), (-2.3, 1.5)].map(corner)),
    }
}

pub fn mark(canvas: &mut Canvas, mark: Mark, colour: Colour, centre: Point) {
    let [corner, other] = [1.0, -1.0].map(|y| Point::new(1.0, y) * LEAST_RADIUS);
    match mark {
        Mark::Agent(side) => canvas.fill(&body(side, centre, LEAST_RADIUS + 0.5, 0.0), colour, 1.0),
        Mark::Line => {
            canvas.stroke(&line([centre - corner - other, centre + corner + other]), colour, 1.0, 1.0)
        }
        Mark::Square => {
            let half = Point::new(FOOD_SIZE, FOOD_SIZE) * 0.5;
            canvas.fill(&rectangle(centre - half, centre + half), colour, 1.0);
        }
        Mark::Ring(opacity) => {
            let ring = circle(centre, LEAST_RADIUS + 1.0);
            canvas.fill(&ring, colour, opacity);
            canvas.stroke(&ring, colour, 1.0, 1.0);
        }
        Mark::Cross => {
            for arm in [corner, other] {
                canvas.stroke(&line([centre - arm, centre + arm]), colour, 1.0, 1.0);
            }
        }
    }
}
