//! Who invades whom among several policies, and which of them a population then mostly follows.

use ndarray::Array2;
use serde::Serialize;

use super::pair::{Pair, Point};
use crate::stats::fixation::{log_fixation, time_shares};
use crate::stats::mean;

#[derive(Serialize)]
pub struct Among {
    pub policies: Vec<String>,
    /// The strength of selection, for each unit of the outcome.
    pub beta: f64,
    /// For each policy as the residents, each other as the mutants.
    pub pairs: Vec<Takeover>,
    /// For each policy, the share of time in which all agents follow it.
    pub time_shares: Vec<f64>,
}

#[derive(Serialize)]
pub struct Takeover {
    #[serde(flatten)]
    pub pair: Pair,
    /// The chance that one mutant takes over the side.
    pub fixation: f64,
}

/// The places of every two among so many policies. The teams of each pair also show the reverse invasion.
pub(super) fn pairs(policies: usize) -> impl Iterator<Item = [usize; 2]> {
    (0..policies).flat_map(move |first| (first + 1..policies).map(move |second| [first, second]))
}

impl Among {
    /// Each of the [`pairs`] has the same number of the `points`. Without a `beta`, a lead as large as the mean outcome counts 1.
    pub(super) fn new(names: &[&str], points: &[Point], agents: usize, beta: Option<f64>) -> Self {
        let outcomes = points.iter().flat_map(|point| [point.resident.mean, point.mutant.mean]).flatten();
        let beta = beta
            .or(mean(outcomes.map(f64::abs)).map(f64::recip).filter(|beta| beta.is_finite()))
            .unwrap_or(1.0);
        let (mut log_chances, mut takeovers) = (Array2::zeros((names.len(), names.len())), Vec::new());
        for ([first, second], points) in
            pairs(names.len()).zip(points.chunks(points.len() / pairs(names.len()).count()))
        {
            let reversed = points.iter().rev().map(|point| point.reversed(agents)).collect();
            for (places @ [resident, mutant], points) in
                [([first, second], points.to_vec()), ([second, first], reversed)]
            {
                log_chances[places] =
                    log_fixation((1..agents).map(|mutants| lead_at(&points, mutants)), beta);
                let pair = Pair::new(names[resident], names[mutant], points);
                takeovers.push((places, Takeover { pair, fixation: libm::exp(log_chances[places]) }));
            }
        }
        takeovers.sort_by_key(|(places, _)| *places);
        Self {
            policies: names.iter().map(|&name| name.to_owned()).collect(),
            beta,
            pairs: takeovers.into_iter().map(|(_, takeover)| takeover).collect(),
            time_shares: time_shares(log_chances),
        }
    }

    /// By the places of the resident and the mutant. `None` if they are the same.
    pub fn pair(&self, resident: usize, mutant: usize) -> Option<&Takeover> {
        (resident != mutant).then(|| {
            &self.pairs[resident * (self.policies.len() - 1) + mutant - usize::from(mutant > resident)]
        })
    }
}

/// On the straight line between the nearest numbers that were played, and level beyond the first and the last.
fn lead_at(points: &[Point], mutants: usize) -> f64 {
    let next = points.partition_point(|point| point.mutants < mutants);
    let [before, after] = [next.saturating_sub(1), next.min(points.len() - 1)].map(|place| &points[place]);
    let [from, to] = [before, after].map(|point| point.lead.estimate.mean.unwrap_or(0.0));
    from + (to - from) * mutants.saturating_sub(before.mutants) as f64
        / (after.mutants - before.mutants).max(1) as f64
}
