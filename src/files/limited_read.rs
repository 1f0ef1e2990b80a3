//! Reading a run's own files within limits, since anything may have taken their place.

use std::fs::{self, File};
use std::io::{self, BufRead, Read};
use std::path::Path;

use crate::error::Error;

/// The largest archive of the largest networks, with the longest shortlist, still fits.
const MAX_CHECKPOINT_MEGABYTES: u64 = 4096;
const MAX_JSON_MEGABYTES: u64 = 256;
/// A line of `best.jsonl` with two of the largest networks takes under a quarter of this.
const MAX_LINE_MEGABYTES: u64 = 4;
pub const MAX_LINE_BYTES: u64 = MAX_LINE_MEGABYTES << 20;

/// Refuses a device, which may have no end, and a pipe, which may never open.
pub fn open(path: &Path) -> io::Result<File> {
    if fs::metadata(path)?.is_file() {
        File::open(path)
    } else {
        Err(io::Error::other("it is not a plain file"))
    }
}

/// Whether the file exists and is not empty.
pub fn has_content(path: &Path) -> bool {
    fs::metadata(path).is_ok_and(|file| file.len() > 0)
}

/// The whole of a JSON file other than a checkpoint.
pub fn read(path: &Path) -> io::Result<Vec<u8>> {
    read_within(path, MAX_JSON_MEGABYTES)
}

pub fn read_checkpoint(path: &Path) -> io::Result<Vec<u8>> {
    read_within(path, MAX_CHECKPOINT_MEGABYTES)
}

/// A JSON file that can be done without, or `None` if it is missing or damaged.
pub fn read_json<T: serde::de::DeserializeOwned>(path: &Path) -> Option<T> {
    serde_json::from_slice(&read(path).ok()?).ok()
}

fn read_within(path: &Path, megabytes: u64) -> io::Result<Vec<u8>> {
    let (mut file, mut bytes) = (open(path)?, Vec::new());
    if file.metadata()?.len() > megabytes << 20 {
        return Err(io::Error::other(format!("it is larger than {megabytes} MB")));
    }
    file.read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// The next line of a log, with its end. A last line that has none is still being written, and does not count.
pub fn read_line(log: &mut dyn BufRead) -> io::Result<Option<Vec<u8>>> {
    let mut line = Vec::new();
    log.take(MAX_LINE_BYTES + 1).read_until(b'\n', &mut line)?;
    if line.len() as u64 > MAX_LINE_BYTES {
        return Err(overlong_line());
    }
    Ok(line.ends_with(b"\n").then_some(line))
}

pub(crate) fn damaged(path: &Path, cause: impl std::fmt::Display) -> Error {
    Error::input(format!("{cause}; restore the file as redqueen wrote it")).at(path.display())
}

pub fn overlong_line() -> io::Error {
    io::Error::other(format!("it has a line longer than {MAX_LINE_MEGABYTES} MB"))
}

/// The header of a table, and at most `most` of its rows and the last: the first, and then evenly spaced ones.
pub fn read_rows(table: &mut dyn BufRead, most: usize) -> io::Result<Vec<u8>> {
    let Some(header) = read_line(table)? else { return Ok(Vec::new()) };
    let (mut kept, mut last, mut stride, mut count) = (Vec::new(), None, 1, 0u64);
    while let Some(row) = read_line(table)? {
        if kept.len() == most && count.is_multiple_of(stride) {
            (kept, stride) = (kept.into_iter().step_by(2).collect(), 2 * stride);
        }
        last = Some(row);
        kept.extend(last.take_if(|_| count.is_multiple_of(stride)));
        count += 1;
    }
    Ok([header].into_iter().chain(kept).chain(last).flatten().collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_table_keeps_its_ends_and_evenly_spaced_rows_between() {
        let kept = |rows: u32| {
            let table: String = (0..=rows).map(|row| format!("{row}\n")).collect();
            let kept = read_rows(&mut (table + "half").as_bytes(), 4).unwrap();
            String::from_utf8(kept).unwrap().replace('\n', " ")
        };
        assert_eq!([0, 4, 5, 15].map(kept), ["0 ", "0 1 2 3 4 ", "0 1 3 5 ", "0 1 5 9 13 15 "]);
    }
}
