//! How hard each case is for a side's latest winners, and so how often it is drawn.
//!
//! Training scores cannot tell, since they are those of mutants. So each generation's winner *probes* a few cases in turn.

use serde::{Deserialize, Serialize};

use crate::error::Result;
use crate::eval::{Case, Seeds, paper_best};
use crate::policy::{Policy, Team};
use crate::run::evolve::scorer::{Match, Scorer};
use crate::run::experiment::evolving_side::Opponents;

/// This share of the draws is spread evenly, so that no case is forgotten. The rest goes by rank.
const EVEN_SHARE: f64 = 0.3;
/// The hardest case has the weight one over this, the next one over one more, and so on.
const FIRST_RANK: f64 = 2.0;
/// The winners' score in a case is a mean over about so many of the latest probes.
const MEMORY: u32 = 32;

#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
struct RunningMean {
    mean: f64,
    count: u32,
}

impl RunningMean {
    fn add(&mut self, score: f64, memory: u32) {
        if !score.is_nan() {
            self.count = self.count.saturating_add(1).min(memory);
            self.mean += (score - self.mean) / f64::from(self.count);
        }
    }

    fn get(&self) -> Option<f64> {
        (self.count > 0).then_some(self.mean)
    }
}

/// The scores in one case.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
struct Record {
    own: RunningMean,
    /// For each of the paper's policies. In a league there are none, and the hardest case is that of the least score.
    papers: Vec<RunningMean>,
}

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Hardness {
    /// By the place of the case.
    records: Vec<Record>,
    /// All so far, which says whose turn it is.
    probes: u64,
}

impl Hardness {
    /// From the latest winner's mean score in each case.
    pub fn knowing(scores: &[Option<f64>]) -> Self {
        let own =
            |score: &Option<f64>| score.map(|mean| RunningMean { mean, count: MEMORY }).unwrap_or_default();
        Self {
            records: scores.iter().map(|score| Record { own: own(score), papers: Vec::new() }).collect(),
            probes: 0,
        }
    }

    pub fn is_empty(&self) -> bool {
        self.records.is_empty()
    }

    /// For each of the first so many `cases`. They add up to 1. A case of which nothing is known counts as the hardest.
    pub fn weights(&self, cases: usize) -> Vec<f64> {
        let lead = |place: usize| {
            let Record { own, papers } = self.records.get(place)?;
            Some(own.get()? - paper_best(papers, |paper| paper.get()).map_or(0.0, |(_, best)| best))
        };
        let leads = Vec::from_iter((0..cases).map(|place| lead(place).unwrap_or(f64::NEG_INFINITY)));
        let mut ascending = leads.clone();
        ascending.sort_by(f64::total_cmp);
        // Equal leads share a rank.
        let by_rank = |own| 1.0 / (FIRST_RANK + ascending.partition_point(|other| other < own) as f64);
        let by_rank = Vec::from_iter(leads.iter().map(by_rank));
        let all: f64 = by_rank.iter().sum();
        by_rank.iter().map(|weight| EVEN_SHARE / cases as f64 + (1.0 - EVEN_SHARE) * weight / all).collect()
    }

    /// Once the `winner` has played one of the `cases` on each of the `seeds`, with the episodes that this took. Under wide
    /// training, one of the paper's policies plays each beside it.
    pub fn after_probes(
        &self,
        scorer: Scorer<'_>,
        winner: &Policy,
        cases: &[Case<'_>],
        seeds: Seeds,
    ) -> Result<(Self, u64)> {
        let evolving = scorer.evolving;
        let papers = evolving
            .role()
            .presets()
            .filter(|preset| evolving.opponents == Opponents::Wide && preset.is_papers());
        let papers = Vec::from_iter(papers.map(Team::from));
        let winner = Team::from(winner.clone());
        let count = cases.len() as u64;
        // Each is the place of a case, that of a paper's policy unless the winner plays, and that of a seed.
        let mut probes = Vec::new();
        for (seed, number) in (0..seeds.count).map(|seed| (seed, self.probes.wrapping_add(seed as u64))) {
            let paper = (number / count).checked_rem(papers.len() as u64).map(|paper| Some(paper as usize));
            probes.extend(
                [None].into_iter().chain(paper).map(|paper| ((number % count) as usize, paper, seed)),
            );
        }
        let as_match = |&(case, paper, seed): &(usize, Option<usize>, usize)| {
            Match::new(paper.map_or(&winner, |paper| &papers[paper]), &cases[case], seed)
        };
        let scores =
            scorer.for_training().play(&Vec::from_iter(probes.iter().map(as_match)), seeds.part(0, 1))?;

        let mut records = self.records.clone();
        records.resize(cases.len(), Record::default());
        records.iter_mut().for_each(|record| record.papers.resize(papers.len(), RunningMean::default()));
        for (&(case, paper, _), score) in probes.iter().zip(scores.outer_iter()) {
            match paper {
                None => records[case].own.add(score[[0, 0]], MEMORY),
                Some(paper) => records[case].papers[paper].add(score[[0, 0]], u32::MAX),
            }
        }
        Ok((Self { records, probes: self.probes.wrapping_add(seeds.count as u64) }, probes.len() as u64))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_least_lead_is_drawn_most_and_not_the_least_score() {
        let known = |mean| RunningMean { mean, count: 1 };
        let record = |own, papers: [f64; 2]| Record { own: known(own), papers: papers.map(known).to_vec() };
        let records = vec![record(0.2, [0.0, 0.1]), record(0.9, [1.0, 0.3]), record(0.6, [0.1, 0.1])];
        // By rank they weigh 1/3, 1/2 and 1/4, which are 4, 6 and 3 thirteenths.
        let expected = [4.0, 6.0, 3.0].map(|parts| 0.1 + 0.7 * parts / 13.0);
        let weights = Hardness { records, probes: 0 }.weights(3);
        assert!(weights.iter().zip(expected).all(|(weight, expected)| (weight - expected).abs() < 1e-12));
    }
}
