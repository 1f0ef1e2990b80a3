//! One side of one cell, with its replicates taken together.

use crate::policy::Gene;
use crate::run::experiment::Experiment;
use crate::run::experiment::evolving_side::EvolvingSide;
use crate::run::job::record::{CellRecord, SideRecord};
use crate::stats::{Estimate, mean};
use crate::study::runs::verdict::Verdict;

/// A side that evolves no more traits than this has them all in its table and its picture. Otherwise only its settings are.
const FEW_TRAITS: usize = 3;

pub struct Point<'a> {
    pub cell: &'a CellRecord,
    pub experiment: &'a Experiment,
    pub evolving: &'a EvolvingSide,
    pub verdict: Option<Verdict>,
    /// Over the replicates that have been tested, or for a single one over its seeds.
    pub champion: Estimate,
    pub paper: Estimate,
    tested: Vec<&'a SideRecord>,
}

impl<'a> Point<'a> {
    pub fn all(cell: &'a CellRecord) -> impl Iterator<Item = Self> {
        let sides = cell
            .experiment
            .iter()
            .flat_map(|experiment| experiment.sides.iter().map(move |side| (experiment, side)));
        sides.enumerate().map(move |(place, (experiment, evolving))| {
            let (verdict, runs) = (cell.verdict(place), cell.runs.iter().filter(|run| run.summary.is_some()));
            let tests =
                Vec::from_iter(runs.clone().filter_map(|run| run.summary.as_ref()?.sides().nth(place)));
            let pooled = |row: Option<usize>| match &Vec::from_iter(
                tests.iter().filter_map(|test| Some(test.test.get(row?)?.fitness)),
            )[..]
            {
                [only] => *only,
                several => Estimate::of(several.iter().filter_map(|estimate| estimate.mean)),
            };
            let rival = verdict
                .as_ref()
                .and_then(|verdict| tests[0].panel().iter().rposition(|row| row.policy == verdict.rival));
            let tested = runs.filter_map(|run| run.sides.get(place)).collect();
            Self {
                cell,
                experiment,
                evolving,
                champion: pooled(Some(0)),
                paper: pooled(rival),
                verdict,
                tested,
            }
        })
    }

    /// What the intervals of these points are over.
    pub fn spread_over(points: &[Self]) -> &'static str {
        let is_replicated =
            |point: &&Self| point.verdict.as_ref().is_some_and(|verdict| verdict.leads.len() > 1);
        match points.iter().filter(is_replicated).count() {
            0 => "the test's seeds",
            all if all == points.len() => "the replicates",
            _ => "the replicates, or for a single run over its seeds",
        }
    }

    /// The mean training episodes of the runs that have been tested.
    pub fn episodes(&self) -> Option<f64> {
        let tested = self.cell.runs.iter().filter(|run| run.summary.is_some());
        mean(tested.map(|run| run.training_episodes as f64)).map(f64::round)
    }

    pub fn shown_traits(&self) -> Vec<&'a Gene> {
        let all = Vec::from_iter(self.evolving.free_traits().map(|(_, gene)| gene));
        if all.len() <= FEW_TRAITS {
            all
        } else {
            self.evolving.free_settings().map(|(_, gene)| gene).collect()
        }
    }

    /// Each champion's value of a trait.
    pub fn values(&self, name: &str) -> impl Iterator<Item = f64> {
        let champions = self.tested.iter().flat_map(|side| &side.champion);
        champions.filter_map(move |champion| Some(champion.traits().find(|(gene, _)| gene.name == name)?.1))
    }

    pub fn evolved(&self, name: &str) -> Estimate {
        Estimate::of(self.values(name))
    }
}
