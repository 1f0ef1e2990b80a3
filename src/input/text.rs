//! Reading a text file that a person saved.

use std::fs::File;
use std::io::{ErrorKind, Read};
use std::path::Path;

use crate::error::{Error, Result};

/// The largest experiment or policy file.
const MAX_MEGABYTES: u64 = 1;

/// The file's text with `\n` line ends, from UTF-8 or UTF-16, with or without a byte-order mark.
pub fn read_text(path: &Path) -> Result<String> {
    let refuse = |why: String| Error::input(why).at(path.display());
    let limit = MAX_MEGABYTES << 20;
    let mut bytes = Vec::new();
    File::open(path).and_then(|file| file.take(limit + 1).read_to_end(&mut bytes)).map_err(|cause| {
        refuse(match cause.kind() {
            ErrorKind::NotFound => "no such file; check the path".to_owned(),
            ErrorKind::IsADirectory => "this is a folder; give the path of a file".to_owned(),
            _ => format!("cannot read it: {cause}"),
        })
    })?;
    if bytes.len() as u64 > limit {
        return Err(refuse(format!("it is larger than {MAX_MEGABYTES} MB; check that it is the right file")));
    }
    decode(&bytes).map_err(|line| {
        let why = "this is not UTF-8 or UTF-16 text, but perhaps Latin-1, Windows-1252 or no text at all; save it as UTF-8";
        Error::input(why).at(format_args!("{}:{line}", path.display()))
    })
}

/// The text, or else the number of the first line that is none.
fn decode(bytes: &[u8]) -> Result<String, usize> {
    // No text holds a NUL, so it can stand for whatever cannot be decoded.
    let text = match bytes {
        [0xFF, 0xFE, ..] | [1..=255, 0, ..] => from_utf16(bytes, u16::from_le_bytes),
        [0xFE, 0xFF, ..] | [0, 1..=255, ..] => from_utf16(bytes, u16::from_be_bytes),
        _ => (bytes.utf8_chunks())
            .flat_map(|chunk| [chunk.valid(), if chunk.invalid().is_empty() { "" } else { "\0" }])
            .collect(),
    };
    let text = text.trim_start_matches('\u{FEFF}').replace("\r\n", "\n").replace('\r', "\n");
    text.lines().position(|line| line.contains('\0')).map_or(Ok(text), |line| Err(line + 1))
}

fn from_utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> String {
    let (pairs, odd) = bytes.as_chunks();
    let units = pairs.iter().copied().map(unit).chain(odd.iter().map(|_| 0));
    char::decode_utf16(units).map(|character| character.unwrap_or('\0')).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_encoding_and_line_end_gives_the_same_text() {
        for saved in ["é = 1\n", "\u{FEFF}é = 1\r\n", "é = 1\r"] {
            let little = saved.encode_utf16().flat_map(u16::to_le_bytes).collect();
            let big = saved.encode_utf16().flat_map(u16::to_be_bytes).collect();
            for bytes in [saved.as_bytes().to_vec(), little, big] {
                assert_eq!(decode(&bytes).as_deref(), Ok("é = 1\n"));
            }
        }
    }

    #[test]
    fn other_bytes_are_refused_at_their_line() {
        assert_eq!(decode(b"a\r\n\xE9b"), Err(2));
        assert_eq!(decode(b"\xFF\xFEa"), Err(1));
        assert_eq!(decode(b"\xFF\xFE\0\0a\0\0\0"), Err(1));
    }
}
