//! Reading a text file that a person saved.

use std::fs::File;
use std::io::{ErrorKind, Read};
use std::path::Path;

use crate::error::{Error, Result};

/// The largest experiment or policy file.
pub const MAX_MEGABYTES: u64 = 1;

/// The file's text with `\n` line ends, from UTF-8, or from UTF-16 that has a byte-order mark.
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
        let why = "this is not UTF-8, but perhaps Latin-1, Windows-1252, UTF-16 without a byte-order mark, \
                   or no text at all; save it as UTF-8";
        Error::input(why).at(format_args!("{}:{line}", path.display()))
    })
}

/// The number of lines that end before this byte.
pub fn lines_before(text: &str, offset: usize) -> usize {
    text.bytes().take(offset).filter(|&byte| byte == b'\n').count()
}

/// All the lines before the one that holds this byte, and that line.
pub fn line_around(text: &str, offset: usize) -> (&str, &str) {
    let ends = text.match_indices('\n').map(|(place, _)| place + 1);
    let (before, rest) = text.split_at(ends.take_while(|&end| end <= offset).last().unwrap_or(0));
    (before, rest.lines().next().unwrap_or_default())
}

/// The text, or else the number of the first line that is not text.
fn decode(bytes: &[u8]) -> Result<String, usize> {
    let (text, _, is_malformed) = encoding_rs::UTF_8.decode(bytes);
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    let is_faulty =
        |line: &str| line.contains('\0') || is_malformed && line.contains(char::REPLACEMENT_CHARACTER);
    text.lines().position(is_faulty).map_or(Ok(text), |line| Err(line + 1))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_encoding_and_line_end_gives_the_same_text() {
        for saved in ["é = 1\n", "é = 1\r\n", "é = 1\r"] {
            let marked = format!("\u{FEFF}{saved}");
            let little = marked.encode_utf16().flat_map(u16::to_le_bytes).collect();
            let big = marked.encode_utf16().flat_map(u16::to_be_bytes).collect();
            for bytes in [saved.as_bytes().to_vec(), marked.into_bytes(), little, big] {
                assert_eq!(decode(&bytes).as_deref(), Ok("é = 1\n"));
            }
        }
    }

    #[test]
    fn other_bytes_are_refused_at_their_line() {
        assert_eq!(decode(b"a\r\n\xE9b"), Err(2));
        assert_eq!(decode(b"\xFF\xFEa"), Err(1));
        assert_eq!(decode(b"a\0=\0"), Err(1));
        assert_eq!(decode(b"\xFF\xFE\0\0a\0\0\0"), Err(1));
    }
}
