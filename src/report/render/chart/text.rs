//! The embedded font, and making any string fit to draw.

use std::sync::LazyLock;

use ttf_parser::Face;

use super::look::INK;
use super::scene::{Anchor, Text};

/// Half the height of a capital.
pub const MIDDLE_EMS: f64 = 0.365;
/// More than fit across a chart. It bounds the work, and the text whose characters have no width.
const MAX_CHARACTERS: usize = 200;

/// DejaVu Sans, as a TrueType file.
pub fn font_bytes() -> &'static [u8] {
    dejavu::sans::regular()
}

pub fn width(words: &str, size: f64) -> f64 {
    static FONT: LazyLock<Face<'static>> =
        LazyLock::new(|| Face::parse(font_bytes(), 0).expect("the font is built in"));
    // A letter that the font lacks, such as an East Asian one, is an em wide in the font that a browser finds.
    let advance = |letter| FONT.glyph_index(letter).and_then(|glyph| FONT.glyph_hor_advance(glyph));
    let units = words.chars().map(|letter| f64::from(advance(letter).unwrap_or(FONT.units_per_em())));
    units.sum::<f64>() / f64::from(FONT.units_per_em()) * size
}

/// One line that is legal in XML and no wider than `room`.
pub fn fit(words: &str, size: f64, room: f64) -> Text {
    let legal = legal(&shorten(words, MAX_CHARACTERS));
    let mut shorter = (1..=legal.chars().count()).rev().map(|most| shorten(&legal, most));
    let words = shorter.find(|words| width(words, size) <= room).unwrap_or_default();
    Text { words, at: (0.0, 0.0), size, anchor: Anchor::Start, colour: INK }
}

/// As many lines as the words need. Only a word wider than `room`, or what overflows `most_lines`, is cut.
pub fn wrap(words: &str, size: f64, room: f64, most_lines: usize) -> Vec<Text> {
    let mut lines: Vec<String> = Vec::new();
    for word in words.split(' ').filter(|word| !word.is_empty()) {
        let is_last = lines.len() == most_lines;
        match lines.last_mut() {
            Some(line) if is_last || width(&format!("{line} {word}"), size) <= room => {
                *line += &format!(" {word}")
            }
            _ => lines.push(word.to_owned()),
        }
    }
    lines.iter().map(|line| fit(line, size, room)).collect()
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

/// With a stand-in for each character that XML forbids or that would upset the text around it.
pub fn legal(words: &str) -> String {
    words.chars().map(printable).collect()
}

fn printable(letter: char) -> char {
    let turns_text_round = matches!(letter, '\u{202A}'..='\u{202E}' | '\u{2066}'..='\u{2069}');
    let outside_xml = matches!(letter, '\u{FFFE}' | '\u{FFFF}');
    if letter.is_control() || turns_text_round || outside_xml { char::REPLACEMENT_CHARACTER } else { letter }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn long_text_keeps_both_ends_and_fits() {
        let text = fit(&format!("night-{}-seed7", "W".repeat(10_000)), 12.0, 200.0);
        assert!(text.words.starts_with("night-") && text.words.ends_with("-seed7"), "{}", text.words);
        assert!((180.0..=200.0).contains(&width(&text.words, 12.0)));
    }

    #[test]
    fn wrapping_keeps_every_word() {
        let lines = wrap("000 000 000 000 000", 10.0, 45.0, 5);
        assert_eq!(lines.iter().map(|line| &line.words).collect::<Vec<_>>(), ["000 000", "000 000", "000"]);
    }

    #[test]
    fn widths_are_those_of_the_font() {
        // A digit of DejaVu Sans advances 1303 of the em's 2048 units.
        assert!((width("0000", 10.0) - 40.0 * 1303.0 / 2048.0).abs() < 0.2);
    }
}
