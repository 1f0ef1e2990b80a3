//! The legend of a replay, as HTML for the page and as SVG for the GIF. Lengths are in pixels.

use maud::{Markup, html};

use super::marks::{Mark, Marks, body_mark};
use crate::grouping::unique_by;
use crate::policy::Side;
use crate::report::render::chart::{GREY, INK, css, fit, text_width};
use crate::report::render::fonts::spelled_out;
use crate::report::render::prose::Prose;
use crate::simd::Point;
use crate::study::Recording;

/// The height of an entry, and the side of the square that its mark is drawn in.
const ROW: usize = 18;
/// The radius of a mark that has no size in pixels of its own.
const RADIUS: f32 = 8.0;
/// The space between a mark and its name.
const INDENT: usize = 5;
const NAME_SIZE: i32 = 12;
const MEANING_SIZE: i32 = 11;

/// Each mark that occurs in some recordings, once.
pub struct Legend<'a>(Vec<&'a Mark>);

impl<'a> Legend<'a> {
    pub fn of(recordings: &[Recording], marks: &'a Marks) -> Self {
        let frames = || recordings.iter().flat_map(|recording| &recording.frames);
        let mut entries = Vec::new();
        for (side, marks) in Side::BOTH.into_iter().zip(&marks.sides) {
            let agents = || frames().flat_map(|frame| &frame.scene.agents).filter(|agent| agent.side == side);
            let is_in =
                |&state: &usize| agents().any(|agent| body_mark(&recordings[0].scene_spec, agent) == state);
            let has_met = |&fate: &usize| frames().any(|frame| frame.fate_counts[side as usize][fate] > 0);
            // A member whose agents have all gone still has its colour on their marks.
            let spec = recordings[0].scene_spec.side(side);
            let members =
                if spec.is_mixed { marks.states.len() / (1 + spec.dead_state.iter().len()) } else { 0 };
            entries.extend(&marks.states[..members]);
            entries.extend((members..marks.states.len()).filter(is_in).map(|state| &marks.states[state]));
            if agents().next().is_some() {
                entries.extend(marks.leader.iter().chain(&marks.senses).chain([&marks.trail]));
            }
            entries.extend(agents().any(|agent| agent.target.is_some()).then_some(&marks.target));
            entries.extend((0..marks.fates.len()).filter(has_met).map(|fate| &marks.fates[fate]));
        }
        let has_fates = frames().any(|frame| frame.fate_counts.as_flattened().iter().any(|&count| count > 0));
        entries.extend(has_fates.then_some(&marks.fading));
        entries.extend(frames().any(|frame| !frame.scene.food.is_empty()).then_some(&marks.food));
        entries.extend(marks.regions.iter().map(|region| &region.top));
        Self(unique_by(entries, |a, b| (&a.name, &a.meaning) == (&b.name, &b.meaning)))
    }

    pub fn html(&self) -> Markup {
        html! {
            ul.legend {
                @for mark in &self.0 {
                    li {
                        svg width=(ROW) height=(ROW) aria-hidden="true" { (sample(mark, 0, 0)) }
                        span { (mark.name) " " span.hint { (Prose::from(&*mark.meaning)) } }
                    }
                }
            }
        }
    }

    /// The entries in some `columns`, which are `pitch` apart, and the height that they take.
    pub fn svg(&self, columns: usize, pitch: usize) -> (Markup, usize) {
        let room = (pitch - ROW - 2 * INDENT) as i32;
        let mut entries = Vec::new();
        let mut height = 0;
        for (column, marks) in self.0.chunks(self.0.len().div_ceil(columns).max(1)).enumerate() {
            let x = column * pitch;
            let mut y = 0;
            for mark in marks {
                let name = fit(&spelled_out(&mark.name), NAME_SIZE, room);
                let meaning = fit(&spelled_out(&mark.meaning.replace('`', "")), MEANING_SIZE, room);
                let after_name = text_width(&name, NAME_SIZE) as usize + 2 * INDENT;
                let wraps =
                    after_name as i32 + text_width(&meaning, MEANING_SIZE) > room && !meaning.is_empty();
                let [across, down] = if wraps { [0, ROW - INDENT] } else { [after_name, 0] };
                let [left, baseline] = [x + ROW + INDENT, y + ROW - INDENT];
                entries.push(html! {
                    (sample(mark, x, y))
                    text x=(left) y=(baseline) font-size=(NAME_SIZE) fill=(css(INK)) { (name) }
                    text x=(left + across) y=(baseline + down) font-size=(MEANING_SIZE) fill=(css(GREY)) { (meaning) }
                });
                y += ROW + down;
            }
            height = height.max(y);
        }
        (html! { @for entry in entries { (entry) } }, height)
    }
}

/// A mark in the square whose upper left corner is at `x` and `y`.
fn sample(mark: &Mark, x: usize, y: usize) -> Markup {
    let centre = Point::new((x + ROW / 2) as f32, (y + ROW / 2) as f32);
    mark.svg(centre, 0.0, if mark.least > 0.0 { mark.least + 0.5 } else { RADIUS })
}
