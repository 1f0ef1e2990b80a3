//! Recordings side by side as a GIF, above their legend. Lengths are in pixels.

mod caption;
mod painter;
mod screen;
#[cfg(feature = "python")]
pub mod still;

use maud::{Markup, html};

use super::captions::{title, unmarked_deaths};
use super::legend::Legend;
use super::marks::{Marks, shows_senses};
use super::plan::Up;
use super::viewport::Viewport;
use crate::error::{Error, Result};
use crate::policy::Side;
use crate::report::render::chart::INK;
use crate::report::render::fonts::spelled_out;
use crate::report::render::labels::distinct_labels;
use crate::study::{Frame, Recording, SizeLimit};
use crate::world::Conditions;
use caption::{Caption, LINE, PANE_WIDTH, TEXT_SIZE, line, wrapped};
use painter::Painter;
use screen::Screen;

/// From 125 to 250 frames, or fewer of a large crowd.
pub const GIF_LIMIT: SizeLimit = SizeLimit { frames: 250, items: 80_000 };

const MOST_COLUMNS: usize = 3;
const GAP: usize = 10;
/// The characters of a title that fit a pane.
const TITLE_CHARACTERS: usize = 46;
/// In hundredths of a second: the least and the most time for a frame, and the time for the last.
const DELAYS: [f32; 2] = [5.0, 12.0];
const LAST_DELAY: u16 = 200;

pub fn gif(recordings: &[Recording], conditions: &Conditions) -> Result<Vec<u8>> {
    let viewport = Viewport::of(recordings);
    let marks = gif_marks(recordings, &viewport);
    let ups = Up::all(&recordings[0].scene_spec);
    let painters: Vec<_> = ups.iter().map(|&up| Painter::new(&marks, &viewport, up, PANE_WIDTH)).collect();

    let columns = if recordings.len() == 4 { 2 } else { recordings.len().min(MOST_COLUMNS) };
    let captions = Vec::from_iter(recordings.iter().map(Caption::of));
    let caption_lines = captions.iter().map(Caption::most_lines).max().unwrap_or(0);
    let pane_height =
        caption_lines * LINE + painters.iter().map(|painter| painter.size[1] + GAP).sum::<usize>() + GAP;
    let (legend, legend_height) = Legend::of(recordings, &marks).svg(columns, PANE_WIDTH + GAP);
    let (width, legend_top) =
        (GAP + columns * (PANE_WIDTH + GAP), recordings.len().div_ceil(columns) * pane_height);
    let notes = [conditions.to_string()].into_iter().chain(unmarked_deaths(recordings));
    let notes = Vec::from_iter(notes.flat_map(|note| wrapped(&note)));
    let mut screen = Screen::new([width, legend_top + legend_height + notes.len() * LINE + GAP]);
    screen.draw([GAP, legend_top], [width - GAP, legend_height], &legend)?;
    for (place, note) in notes.iter().enumerate() {
        let top = legend_top + legend_height + place * LINE;
        screen.draw([GAP, top], [PANE_WIDTH, LINE], &line(note, TEXT_SIZE, INK))?;
    }

    let failure = |cause| Error::failure(format!("cannot make the GIF: {cause}"));
    let mut encoder = screen.encoder().map_err(failure)?;
    let Viewport { steps: [first, last], stride, .. } = viewport;
    let delay = (100.0 * stride as f32 / viewport.steps_per_second()).clamp(DELAYS[0], DELAYS[1]) as u16;
    let titles: Vec<_> = recordings.iter().map(|recording| spelled_out(&title(recording))).collect();
    let titles = distinct_labels(&Vec::from_iter(titles.iter().map(String::as_str)), TITLE_CHARACTERS);
    for step in (first..last).step_by(stride as usize).chain([last]) {
        for (place, recording) in recordings.iter().enumerate() {
            let corner =
                [GAP + place % columns * (PANE_WIDTH + GAP), GAP / 2 + place / columns * pane_height];
            let frames =
                &recording.frames[..recording.frames.partition_point(|frame| frame.step <= step).max(1)];
            let mut caption = captions[place].lines(&frames[frames.len() - 1]);
            caption.insert(0, line(&titles[place], 14, INK));
            caption.resize(caption_lines, html! {});
            draw_pane(&mut screen, corner, &caption, recording, frames, &painters)?;
        }
        let delay = if step == last { LAST_DELAY } else { delay };
        encoder.write_frame(&gif::Frame { delay, ..screen.take_changes() }).map_err(failure)?;
    }
    encoder.into_inner().map_err(failure)
}

/// A GIF shows only the predators' senses, and only their outlines, since its palette has no blends of two colours.
fn gif_marks(recordings: &[Recording], viewport: &Viewport) -> Marks {
    let mut marks = Marks::of(recordings, viewport);
    for (side, marks) in Side::BOTH.into_iter().zip(&mut marks.sides) {
        marks.senses.retain(|_| side == Side::Predator && shows_senses(recordings, side));
        marks.senses.iter_mut().for_each(|sense| sense.fill = 0.0);
    }
    marks
}

/// One recording at the last of some `frames`: its caption, and below that its pictures.
fn draw_pane(
    screen: &mut Screen,
    [x, mut y]: [usize; 2],
    caption: &[Markup],
    recording: &Recording,
    frames: &[Frame],
    painters: &[Painter<'_>],
) -> Result<()> {
    for line in caption {
        screen.draw([x, y], [PANE_WIDTH, LINE], line)?;
        y += LINE;
    }
    for painter in painters {
        screen.draw([x, y + GAP / 2], painter.size, &painter.paint(frames, recording))?;
        y += painter.size[1] + GAP;
    }
    Ok(())
}
