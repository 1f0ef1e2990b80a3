//! One mutant among one kind of resident, at several numbers.

use serde::{Deserialize, Serialize};

use crate::stats::{Difference, Estimate, Range, holm};

/// A team with so many mutants.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Point {
    pub mutants: usize,
    /// Over the episodes, of the mean outcome of the residents.
    pub resident: Estimate,
    pub mutant: Estimate,
    /// The mutants' minus the residents', paired by episode.
    pub lead: Difference,
}

impl Point {
    /// From the residents' and the mutants' outcomes by episode, which cannot leave `range`.
    pub(super) fn new(mutants: usize, [resident, mutant]: [Vec<f64>; 2], range: Range) -> Self {
        let lead = Difference::paired_within(mutant.clone(), resident.clone(), range);
        Self {
            mutants,
            resident: Estimate::within(resident, range),
            mutant: Estimate::within(mutant, range),
            lead,
        }
    }

    /// The same team of so many `agents`, with its residents taken for the mutants.
    pub(super) fn reversed(&self, agents: usize) -> Self {
        Self {
            mutants: agents - self.mutants,
            resident: self.mutant,
            mutant: self.resident,
            lead: self.lead.reversed(),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Verdict {
    Invades,
    Repelled,
    /// Each leads while it is the rarer.
    Coexist,
    /// Each leads while it is the commoner.
    MajorityWins,
    NoDifference,
}

impl Verdict {
    /// From whether the mutants lead, at each of their numbers at which a difference is shown, from the fewest up.
    fn of(mut leads: impl Iterator<Item = bool>) -> Self {
        let Some(first) = leads.next() else { return Self::NoDifference };
        match (first, leads.all(|later| later == first)) {
            (true, true) => Self::Invades,
            (false, true) => Self::Repelled,
            (true, false) => Self::Coexist,
            (false, false) => Self::MajorityWins,
        }
    }
}

#[derive(Serialize)]
pub struct Pair {
    pub resident: String,
    pub mutant: String,
    pub verdict: Verdict,
    /// From the fewest mutants up, with Holm's correction across their leads.
    pub points: Vec<Point>,
}

impl Pair {
    pub(super) fn new(resident: &str, mutant: &str, mut points: Vec<Point>) -> Self {
        holm(points.iter_mut().map(|point| &mut point.lead));
        let verdict = Verdict::of(points.iter().filter_map(|point| point.lead.is_positive()));
        Self { resident: resident.to_owned(), mutant: mutant.to_owned(), verdict, points }
    }
}
