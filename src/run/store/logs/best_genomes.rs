//! Reading each generation's winner back from `best.jsonl`. A night's log can hold gigabytes, so only a sample of
//! its lines is ever read.

use std::collections::HashMap;
use std::io::{self, BufReader, Read, Seek, SeekFrom};
use std::path::Path;

use serde::Deserialize;

use crate::error::Result;
use crate::input::Value;
use crate::policy::{Network, Policy, Shape};
use crate::run::experiment::evolving_side::EvolvingSide;
use crate::run::store::limited_read::{self, MAX_LINE_BYTES, damaged, read_line};
use crate::run::store::paths::BEST_GENOMES;

/// The bytes first searched for the log's last line.
const FIRST_TAIL: u64 = 4096;

/// One generation's winner of each side that evolves.
pub struct Winners {
    pub generation: u64,
    pub policies: Vec<Policy>,
}

#[derive(Deserialize)]
struct WinnerLine {
    generation: u64,
    policy: Genome,
    predator: Option<Box<Self>>,
}

#[derive(Deserialize)]
struct Genome {
    genes: HashMap<String, f64>,
    #[serde(default)]
    settings: HashMap<String, f64>,
    network: Option<Weights>,
}

#[derive(Deserialize)]
struct Weights {
    #[serde(flatten)]
    shape: Shape,
    weights: Vec<f64>,
}

impl Genome {
    fn policy(&self, evolving: &EvolvingSide) -> Option<Policy> {
        let (role, mut policy) = (evolving.role(), evolving.start.base());
        for gene in role.species.genes {
            policy = policy.with_gene(gene.name, *self.genes.get(gene.name)?).ok()?;
        }
        for (setting, _) in evolving.ancestor.own_settings() {
            policy.assign_setting(setting.name, &Value::new(*self.settings.get(setting.name)?)).ok()?;
        }
        if let Some(Weights { shape, weights }) = &self.network {
            policy = policy.with_network(Network::from_weights(
                role.species.network_spec?,
                shape.clone(),
                weights.clone(),
            )?);
        }
        (evolving.has_stages() || policy.weights().len() == evolving.ancestor.weights().len())
            .then_some(policy)
    }
}

/// The winners of the last generation, after those of at most `earlier` others that are about evenly spread from
/// the first. There are none before a generation has finished.
pub fn sample(folder: &Path, sides: &[EvolvingSide], earlier: u64) -> Result<Vec<Winners>> {
    let path = folder.join(BEST_GENOMES);
    let parse = |bytes: &Vec<u8>| {
        let line: WinnerLine = serde_json::from_slice(bytes)
            .map_err(|cause| damaged(&path, format!("a line is damaged ({cause})")))?;
        let sides = [Some(&line), line.predator.as_deref()].into_iter().zip(sides);
        let policies = sides.map(|(side, evolving)| side?.policy.policy(evolving)).collect::<Option<_>>();
        let generation = line.generation;
        let mismatch =
            || damaged(&path, format!("generation {generation}'s genome does not fit the experiment"));
        Ok(Winners { generation, policies: policies.ok_or_else(mismatch)? })
    };
    let lines = limited_read::open(&path).and_then(|file| lines(file, earlier));
    lines.map_err(|cause| damaged(&path, cause))?.iter().map(parse).collect()
}

fn lines(mut log: impl Read + Seek, earlier: u64) -> io::Result<Vec<Vec<u8>>> {
    let Some((last_start, last)) = last_line(&mut log)? else { return Ok(Vec::new()) };
    let (mut log, mut lines, mut next_start) = (BufReader::new(log), Vec::new(), 0);
    for place in (0..earlier).map(|step| last_start * step / earlier) {
        // The line that is taken is the first to begin at or after `place`.
        if place < next_start {
            continue;
        }
        let mut start = log.seek(SeekFrom::Start(place.saturating_sub(1)))?;
        if place > 0 {
            start += read_line(&mut log)?.map_or(0, |rest| rest.len() as u64);
        }
        if start < last_start {
            lines.extend(read_line(&mut log)?);
        }
        next_start = start + 1;
    }
    lines.push(last);
    Ok(lines)
}

/// The last whole line and where it begins. What follows it is still being written.
fn last_line(log: &mut (impl Read + Seek)) -> io::Result<Option<(u64, Vec<u8>)>> {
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

    fn sampled(log: &str, earlier: u64) -> String {
        String::from_utf8(lines(io::Cursor::new(log), earlier).unwrap().concat()).unwrap()
    }

    #[test]
    fn a_short_log_is_read_whole_apart_from_a_half_written_line() {
        assert_eq!(sampled("a\nbbb\ncc\ndd", 100), "a\nbbb\ncc\n");
        assert_eq!([sampled("a\n", 100), sampled("a", 100), sampled("", 100)], ["a\n", "", ""]);
    }

    #[test]
    fn a_long_log_gives_its_ends_and_evenly_spaced_lines_between() {
        let log: String = (0..=9000).map(|number| format!("{number:04}\n")).collect();
        assert_eq!(sampled(&log, 3), "0000\n3000\n6000\n9000\n");
    }

    #[test]
    fn a_last_line_of_any_length_is_found() {
        let long = "w".repeat(10 * FIRST_TAIL as usize) + "\n";
        assert_eq!(sampled(&format!("a\n{long}half"), 0), long);
    }
}
