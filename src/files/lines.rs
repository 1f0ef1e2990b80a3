//! Reading a sample of a log whose lines are JSON objects with a rising `generation`. A night's log can hold gigabytes.

use std::collections::BTreeSet;
use std::io::{self, BufReader, Read, Seek, SeekFrom};

use serde::Deserialize;

use super::limited_read::{self, MAX_LINE_BYTES, read_line};

/// The bytes first searched for the log's last line.
const FIRST_TAIL: u64 = 4096;
/// Genes move fastest at first, and a staged run may tune them only then.
const FIRST_GENERATIONS: u64 = 100;

/// A line of the log, and where it lies.
struct Line {
    start: u64,
    bytes: Vec<u8>,
    generation: u64,
}

impl Line {
    fn new(start: u64, bytes: Vec<u8>) -> io::Result<Self> {
        #[derive(Deserialize)]
        struct Numbered {
            generation: u64,
        }
        let Numbered { generation } = serde_json::from_slice(&bytes)
            .map_err(|cause| io::Error::other(format!("a line is damaged ({cause})")))?;
        Ok(Self { start, bytes, generation })
    }

    /// The first that begins at or after `place`, and before the `limit`.
    fn between(log: &mut BufReader<impl Read + Seek>, place: u64, limit: u64) -> io::Result<Option<Self>> {
        let mut start = log.seek(SeekFrom::Start(place.saturating_sub(1)))?;
        if place > 0 {
            start += read_line(log)?.map_or(1, |rest| rest.len() as u64);
        }
        if start >= limit {
            return Ok(None);
        }
        read_line(log)?.map(|bytes| Self::new(start, bytes)).transpose()
    }

    fn end(&self) -> u64 {
        self.start + self.bytes.len() as u64
    }

    /// The last line from this one up to the `limit` that is not after a `generation`.
    ///
    /// Lines grow a hundredfold when a network begins, so their places say little of their generations. Each guess takes
    /// the next lines to be as long as this one, and one that goes too far is followed by halving.
    fn seek(
        mut self,
        log: &mut BufReader<impl Read + Seek>,
        generation: u64,
        mut limit: u64,
    ) -> io::Result<Self> {
        while self.generation < generation && self.end() < limit {
            let length = self.bytes.len() as u64;
            let skipped =
                (generation - self.generation - 1).saturating_mul(length).saturating_sub(length / 2);
            let guess = self.end().saturating_add(skipped);
            let place = if guess < limit { guess } else { self.end().midpoint(limit) };
            match Self::between(log, place, limit)? {
                Some(line) if line.generation <= generation => self = line,
                _ => limit = place,
            }
        }
        Ok(self)
    }
}

/// The last line, after `earlier` others that are evenly spread from the first. Unless that is zero, each of the
/// [`FIRST_GENERATIONS`] is among them too.
pub fn sample(mut log: impl Read + Seek, earlier: u64) -> io::Result<Vec<Vec<u8>>> {
    let Some((start, bytes)) = last_line(&mut log)? else { return Ok(Vec::new()) };
    let last = Line::new(start, bytes)?;
    let mut log = BufReader::new(log);
    let first = if earlier > 0 { Line::between(&mut log, 0, last.start)? } else { None };
    let Some(mut line) = first else { return Ok(vec![last.bytes]) };
    let from = line.generation;
    let span = last.generation.saturating_sub(from);
    let spread = (0..earlier).map(|step| (u128::from(span) * u128::from(step) / u128::from(earlier)) as u64);
    let mut lines = vec![line.bytes.clone()];
    for later in BTreeSet::from_iter(spread.chain(0..FIRST_GENERATIONS.min(span))) {
        let before = line.start;
        line = line.seek(&mut log, from + later, last.start)?;
        lines.extend((line.start > before).then(|| line.bytes.clone()));
    }
    lines.push(last.bytes);
    Ok(lines)
}

/// The last whole line and where it begins. What follows it is still being written.
pub fn last_line(log: &mut (impl Read + Seek)) -> io::Result<Option<(u64, Vec<u8>)>> {
    let (length, mut reach) = (log.seek(SeekFrom::End(0))?, FIRST_TAIL);
    loop {
        let from = log.seek(SeekFrom::Start(length.saturating_sub(reach)))?;
        let mut tail = Vec::new();
        log.take(reach).read_to_end(&mut tail)?;
        let mut ends = (0..tail.len()).rev().filter(|&place| tail[place] == b'\n').map(|place| place + 1);
        match (ends.next(), ends.next().or((from == 0).then_some(0))) {
            (Some(end), Some(start)) => return Ok(Some((from + start as u64, tail[start..end].to_vec()))),
            _ if from == 0 => return Ok(None),
            _ if reach >= MAX_LINE_BYTES => return Err(limited_read::overlong_line()),
            _ => reach *= 4,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn line(generation: u64, padding: usize) -> String {
        format!("{{\"generation\":{generation}{}}}\n", " ".repeat(padding))
    }

    fn sampled(log: &str, earlier: u64) -> Vec<u64> {
        let lines = sample(io::Cursor::new(log), earlier).unwrap();
        lines.into_iter().map(|bytes| Line::new(0, bytes).unwrap().generation).collect()
    }

    #[test]
    fn a_short_log_is_read_whole_apart_from_a_half_written_line() {
        assert_eq!(sampled(&[line(1, 0), line(2, 9), line(3, 2), "{".to_owned()].concat(), 100), [1, 2, 3]);
        assert_eq!(
            [sampled(&line(1, 0), 100), sampled("{", 100), sampled("", 100)],
            [vec![1], vec![], vec![]]
        );
    }

    #[test]
    fn a_long_log_gives_its_first_generations_and_even_steps_however_long_its_lines_are() {
        let paddings: [fn(u64) -> usize; 2] =
            [|at| if at > 4000 { 900 } else { 0 }, |at| (9001 - at) as usize / 20];
        for padding in paddings {
            let log: String = (1..=9001).map(|generation| line(generation, padding(generation))).collect();
            assert_eq!(sampled(&log, 3), Vec::from_iter((1..=100).chain([3001, 6001, 9001])));
        }
    }

    #[test]
    fn a_last_line_of_any_length_is_found() {
        assert_eq!(sampled(&(line(1, 0) + &line(2, 10 * FIRST_TAIL as usize) + "half"), 0), [2]);
    }
}
