//! Measuring, wrapping and drawing text. Plotters neither wraps text nor knows its width.

use plotters::style::text_anchor::{HPos, Pos, VPos};
use plotters::style::{FontTransform, IntoFont, TextStyle};

use super::colour::{Colour, INK};
use super::svg::{Drawn, PX, Position, SvgArea};
use crate::report::render::fonts::BUILT_IN;

pub const TITLE: i32 = 16 * PX;
pub const CAPTION: i32 = 14 * PX;
pub const SMALL: i32 = 12 * PX;
/// Plotters centres the small letters of a text. This much lower, its capitals and digits are centred.
pub const DROP: i32 = PX;
/// Text is measured in DejaVu Sans. None of the others is wider, so labels stay apart in them too.
const FONTS: &str = "DejaVu Sans, Helvetica, Arial, sans-serif";
/// The SVG backend divides the size of a font by this.
const PLOTTERS_EM: f64 = 1.24;
/// More than fit across a chart. It bounds the work, and the text whose characters have no width.
const MAX_CHARACTERS: usize = 200;

pub fn style(size: i32, colour: Colour) -> TextStyle<'static> {
    (FONTS, f64::from(size) * PLOTTERS_EM).into_font().color(&colour)
}

pub fn width(words: &str, size: i32) -> i32 {
    // A letter that the font lacks, such as an East Asian one, is an em wide in the font that a browser finds.
    let advance = |letter| BUILT_IN.glyph_index(letter).and_then(|glyph| BUILT_IN.glyph_hor_advance(glyph));
    let units = words.chars().map(|letter| f64::from(advance(letter).unwrap_or(BUILT_IN.units_per_em())));
    (units.sum::<f64>() / f64::from(BUILT_IN.units_per_em()) * f64::from(size)) as i32
}

/// Which part of a label is at its position.
#[derive(Clone, Copy, PartialEq)]
pub enum Anchor {
    Start,
    Middle,
    End,
    /// The middle, with the text reading upwards.
    Upright,
}

/// Text that is wrapped to fit its room.
pub struct Label {
    lines: Vec<String>,
    size: i32,
    pub width: i32,
    pub height: i32,
}

impl Label {
    /// A word that is wider than the room breaks after its punctuation, or else anywhere. What overflows the last line
    /// loses its middle.
    pub fn new(words: &str, size: i32, room: i32, most_lines: usize) -> Self {
        let fits = |line: &str| width(line.trim_end(), size) <= room;
        let (words, mut lines) = (legal(words), Vec::<String>::new());
        for word in words.split_inclusive(' ') {
            let breaks: &[char] = if fits(word) { &[] } else { &['-', '_', '/', ',', '=', '+', ']'] };
            let pieces = word.split_inclusive(breaks).flat_map(|piece| {
                let is_too_wide = !fits(piece);
                piece.split_inclusive(move |_| is_too_wide)
            });
            for piece in pieces {
                let is_last = lines.len() == most_lines;
                match lines.last_mut() {
                    Some(line) if is_last || fits(&format!("{line}{piece}")) => *line += piece,
                    _ => lines.push(piece.to_owned()),
                }
            }
        }
        let lines: Vec<_> = lines.iter().map(|line| fit(line.trim_end(), size, room)).collect();
        let width = lines.iter().map(|line| width(line, size)).max().unwrap_or(0);
        Self { width, height: lines.len() as i32 * line_height(size), lines, size }
    }

    /// The position is level with the middle of the lines.
    pub fn draw(&self, area: &SvgArea<'_>, (x, y): Position, anchor: Anchor) -> Drawn {
        let pitch = line_height(self.size);
        for (line, index) in self.lines.iter().zip(0..) {
            let offset = index * pitch + (pitch - self.height) / 2 + DROP;
            let (side, turn, at) = match anchor {
                Anchor::Start => (HPos::Left, FontTransform::None, (x, y + offset)),
                Anchor::Middle => (HPos::Center, FontTransform::None, (x, y + offset)),
                Anchor::End => (HPos::Right, FontTransform::None, (x, y + offset)),
                Anchor::Upright => (HPos::Center, FontTransform::Rotate270, (x + offset, y)),
            };
            let style = style(self.size, INK).pos(Pos::new(side, VPos::Center)).transform(turn);
            area.draw_text(line, &style, at)?;
        }
        Ok(())
    }
}

fn line_height(size: i32) -> i32 {
    size * 13 / 10
}

/// As many lines as the words need, none of which is wider than `room`.
pub fn wrap(words: &str, size: i32, room: i32) -> Vec<String> {
    Label::new(words, size, room, usize::MAX).lines
}

/// One line that is no wider than `room`.
pub fn fit(words: &str, size: i32, room: i32) -> String {
    let words = legal(&shorten(words, MAX_CHARACTERS));
    let mut shorter = (1..=words.chars().count()).rev().map(|most| shorten(&words, most));
    shorter.find(|words| width(words, size) <= room).unwrap_or_default()
}

/// Cuts out the middle, as names in a family tend to differ at their ends.
pub fn shorten(words: &str, most_characters: usize) -> String {
    let count = words.chars().count();
    if count <= most_characters {
        return words.to_owned();
    }
    let kept = most_characters.saturating_sub(1);
    let head = words.chars().take(kept.div_ceil(2));
    head.chain(['…']).chain(words.chars().skip(count - kept / 2)).collect()
}

/// With a stand-in for each character that XML forbids, or that would reverse the text around it.
pub fn legal(words: &str) -> String {
    let is_illegal = |letter: char| {
        letter.is_control()
            || matches!(letter, '\u{202A}'..='\u{202E}' | '\u{2066}'..='\u{2069}' | '\u{FFFE}' | '\u{FFFF}')
    };
    words.replace(is_illegal, "\u{FFFD}")
}
