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
    decode(bytes).ok_or_else(|| refuse("this is not UTF-8 or UTF-16 text; save it as UTF-8".to_owned()))
}

fn decode(bytes: Vec<u8>) -> Option<String> {
    let text = match bytes[..] {
        [0xFF, 0xFE, ..] | [1..=255, 0, ..] => from_utf16(&bytes, u16::from_le_bytes)?,
        [0xFE, 0xFF, ..] | [0, 1..=255, ..] => from_utf16(&bytes, u16::from_be_bytes)?,
        _ => String::from_utf8(bytes).ok()?,
    };
    Some(text.trim_start_matches('\u{FEFF}').replace("\r\n", "\n").replace('\r', "\n"))
}

fn from_utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Option<String> {
    let (pairs, []) = bytes.as_chunks() else { return None };
    char::decode_utf16(pairs.iter().copied().map(unit)).collect::<Result<_, _>>().ok()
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
                assert_eq!(decode(bytes).as_deref(), Some("é = 1\n"));
            }
        }
    }

    #[test]
    fn other_bytes_are_refused() {
        assert_eq!(decode(vec![b'a', 0xE9, b'b']), None);
        assert_eq!(decode(vec![0xFF, 0xFE, b'a']), None);
    }
}
