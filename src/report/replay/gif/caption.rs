//! The lines of text above a GIF's pictures. Lengths are in pixels.

use maud::{Markup, html};

use crate::report::render::chart::{Colour, GREY, INK, css, fit, wrap};
use crate::report::render::fonts::spelled_out;
use crate::report::replay::captions::{Party, member_results};
use crate::study::{Frame, Recording};

pub const PANE_WIDTH: usize = 400;
/// The height of a line of text.
pub const LINE: usize = 17;
/// The size of all text but a title.
pub const TEXT_SIZE: i32 = 12;

/// What stands under a recording's title: the members' outcomes, the step, and the counts.
pub struct Caption<'a> {
    recording: &'a Recording,
    results: Vec<String>,
    parties: Vec<Party>,
}

impl<'a> Caption<'a> {
    pub fn of(recording: &'a Recording) -> Self {
        let results = member_results(recording).iter().flat_map(|result| wrapped(result)).collect();
        Self { recording, results, parties: Party::all(recording) }
    }

    /// In any frame, with one for the title.
    pub fn most_lines(&self) -> usize {
        1 + self.recording.frames.iter().map(|frame| self.lines(frame).len()).max().unwrap_or(0)
    }

    pub fn lines(&self, frame: &Frame) -> Vec<Markup> {
        let clock = format!("step {} of {}", frame.step, self.recording.end.step);
        let counts =
            self.parties.iter().flat_map(|party| wrapped(&party.line(&self.recording.scene_spec, frame)));
        let results = self.results.iter().map(|result| line(result, TEXT_SIZE, INK));
        results.chain([clock].into_iter().chain(counts).map(|words| line(&words, TEXT_SIZE, GREY))).collect()
    }
}

/// As many lines as the words need in a pane.
pub fn wrapped(words: &str) -> Vec<String> {
    wrap(&spelled_out(words), TEXT_SIZE, PANE_WIDTH as i32)
}

/// A line of text that fits a pane.
pub fn line(words: &str, size: i32, colour: Colour) -> Markup {
    html! { text y=(LINE - 4) font-size=(size) fill=(css(colour)) { (fit(words, size, PANE_WIDTH as i32)) } }
}
