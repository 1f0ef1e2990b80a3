//! Recordings side by side as a GIF. Lengths are in pixels.

mod canvas;
mod painter;

use std::collections::HashMap;

use super::legend::legend;
use super::marks::all_colours;
use super::viewport::Viewport;
use super::{span, title};
use crate::error::{Error, Result};
use crate::policy::Side;
use crate::report::render::chart::{GREY, INK};
use crate::report::render::table::count;
use crate::simd::Point;
use crate::study::{Budget, Frame, Recording};
use canvas::Canvas;
use painter::{Painter, Up, mark};

/// From 125 to 250 frames, or fewer of a large crowd.
pub const GIF_BUDGET: Budget = Budget { frames: 250, items: 80_000 };

const PANE_WIDTH: f32 = 400.0;
const MOST_COLUMNS: usize = 3;
const GAP: f32 = 10.0;
const TEXT_SIZE: f32 = 14.0;
const LINE: f32 = 18.0;
/// In hundredths of a second: the least and the most time for a frame, and the time for the last.
const DELAYS: [f32; 2] = [5.0, 12.0];
const LAST_DELAY: u16 = 200;
/// The shades of each colour on the way to white.
const SHADES: u16 = 20;
/// The index of a pixel that is as it was in the frame before.
const UNCHANGED: u8 = u8::MAX;

pub fn gif(recordings: &[Recording]) -> Result<Vec<u8>> {
    encode(recordings).map_err(|cause| Error::failure(format!("cannot make the GIF: {cause}")))
}

fn encode(recordings: &[Recording]) -> Result<Vec<u8>, gif::EncodingError> {
    let view = Viewport::of(recordings);
    let layout = Layout::new(recordings, &view);
    let (width, height) = (layout.ground.pixels.width() as u16, layout.ground.pixels.height() as u16);
    let mut palette = Palette::new();
    let mut encoder = gif::Encoder::new(Vec::new(), width, height, palette.colours.as_flattened())?;
    encoder.set_repeat(gif::Repeat::Infinite)?;
    let ([first, last], stride) =
        (span(recordings), recordings.iter().map(|recording| recording.stride).max().unwrap_or(1));
    let delay = (100.0 * stride as f32 / view.steps_per_second()).clamp(DELAYS[0], DELAYS[1]) as u16;
    let mut before: Option<Canvas> = None;
    for step in (first..last).step_by(stride as usize).chain([last]) {
        let canvas = layout.at(step);
        let old = before.as_ref().map(|before| before.pixels.pixels());
        let indices = canvas.pixels.pixels().iter().enumerate().map(|(place, pixel)| {
            let is_same = old.is_some_and(|old| old[place] == *pixel);
            if is_same { UNCHANGED } else { palette.nearest([pixel.red(), pixel.green(), pixel.blue()]) }
        });
        let mut frame =
            gif::Frame::from_indexed_pixels(width, height, Vec::from_iter(indices), Some(UNCHANGED));
        frame.delay = if step == last { LAST_DELAY } else { delay };
        encoder.write_frame(&frame)?;
        before = Some(canvas);
    }
    encoder.into_inner()
}

/// The panes, with all that stays the same drawn once.
struct Layout<'a> {
    panes: Vec<Pane<'a>>,
    ground: Canvas,
}

struct Pane<'a> {
    recording: &'a Recording,
    corner: Point,
    /// From the top, and in a deep world also from the side.
    painters: Vec<Painter<'a>>,
}

impl<'a> Layout<'a> {
    fn new(recordings: &'a [Recording], view: &'a Viewport) -> Self {
        let ups = if recordings[0].scene_spec.is_flat() { &[Up::Y][..] } else { &[Up::Y, Up::Z] };
        let painters = |recording| {
            ups.iter().map(|&up| Painter::new(recording, view, up, PANE_WIDTH)).collect::<Vec<_>>()
        };
        let columns = if recordings.len() == 4 { 2 } else { recordings.len().min(MOST_COLUMNS) };
        let pictures: f32 = painters(&recordings[0]).iter().map(|painter| painter.height() + GAP).sum();
        let pitch = Point::new(PANE_WIDTH + GAP, 2.0 * LINE + GAP + pictures);
        let pane = |(place, recording)| Pane {
            recording,
            corner: Point::new(GAP + (place % columns) as f32 * pitch.x, (place / columns) as f32 * pitch.y),
            painters: painters(recording),
        };
        let panes: Vec<_> = recordings.iter().enumerate().map(pane).collect();

        let (width, ruler) = (GAP + columns as f32 * pitch.x, Canvas::new(0.0, 0.0));
        let mut pen = Point::new(GAP, recordings.len().div_ceil(columns) as f32 * pitch.y + GAP);
        let mut entries = Vec::new();
        for entry in legend(recordings) {
            let length = LINE + ruler.text_width(&entry.label, TEXT_SIZE) + GAP;
            if pen.x + length > width {
                pen = Point::new(GAP, pen.y + LINE);
            }
            entries.push((pen, entry));
            pen.x += length;
        }
        let mut ground = Canvas::new(width, pen.y + GAP);
        for (start, entry) in entries {
            mark(&mut ground, entry.mark, entry.colour, start + Point::new(7.0, -4.0));
            ground.write(&entry.label, start + Point::new(LINE, 0.0), TEXT_SIZE, width, INK);
        }
        for pane in &panes {
            ground.write(
                &title(pane.recording),
                pane.corner + Point::new(0.0, LINE),
                TEXT_SIZE + 2.0,
                PANE_WIDTH,
                INK,
            );
        }
        Self { panes, ground }
    }

    fn at(&self, step: u32) -> Canvas {
        let mut canvas = self.ground.clone();
        for Pane { recording, corner, painters } in &self.panes {
            let frames =
                &recording.frames[..recording.frames.partition_point(|frame| frame.step <= step).max(1)];
            let mut pen = *corner + Point::new(0.0, 2.0 * LINE);
            canvas.write(&counts(recording, &frames[frames.len() - 1]), pen, TEXT_SIZE, PANE_WIDTH, GREY);
            for painter in painters {
                pen.y += GAP;
                canvas.paste(&painter.paint(frames), pen);
                pen.y += painter.height();
            }
        }
        canvas
    }
}

fn counts(recording: &Recording, frame: &Frame) -> String {
    let [prey, predators] = Side::BOTH.map(|side| frame.count(side));
    let end = if frame.step == recording.length { " (the end)" } else { "" };
    format!("step {}{end}: {prey} prey, {}", frame.step, count(predators as u64, "predator"))
}

/// One table for all frames, so that nothing flickers.
struct Palette {
    colours: Vec<[u8; 3]>,
    known: HashMap<[u8; 3], u8>,
}

impl Palette {
    fn new() -> Self {
        let shade = |channel: u8, share: u16| u8::MAX - (u16::from(u8::MAX - channel) * share / SHADES) as u8;
        let shades = all_colours().flat_map(|colour| {
            (1..=SHADES).map(move |share| [colour.0, colour.1, colour.2].map(|one| shade(one, share)))
        });
        let mut colours: Vec<_> = shades.collect();
        assert!(colours.len() < usize::from(UNCHANGED), "white and UNCHANGED need an index each");
        colours.resize(usize::from(UNCHANGED) + 1, [u8::MAX; 3]);
        Self { colours, known: HashMap::new() }
    }

    fn nearest(&mut self, colour: [u8; 3]) -> u8 {
        let distance =
            |other: [u8; 3]| (0..3).map(|at| u32::from(colour[at].abs_diff(other[at])).pow(2)).sum::<u32>();
        let search =
            || (0..UNCHANGED).min_by_key(|&index| distance(self.colours[usize::from(index)])).unwrap_or(0);
        *self.known.entry(colour).or_insert_with(search)
    }
}
