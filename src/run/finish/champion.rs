//! Choosing the champion from the shortlist.

use ndarray::{Array3, ArrayView1, Axis};

use crate::error::Result;
use crate::eval::{Goal, Purpose, Seeds};
use crate::policy::Policy;
use crate::run::evolve::scorer::Scorer;
use crate::run::evolve::shortlist::Shortlist;
use crate::run::experiment::Experiment;
use crate::search::{fitnesses, ranking};
use crate::stats::Estimate;

/// The winner of the shortlist.
pub struct Champion {
    pub policy: Policy,
    pub generation: u64,
}

impl Champion {
    pub fn new(policy: Policy, generation: u64) -> Self {
        Self { policy: policy.named("champion"), generation }
    }
}

/// The seeds on which a champion is chosen.
pub fn seeds(experiment: &Experiment, count: usize) -> Seeds {
    experiment.seeds(Purpose::Validation, 0, count)
}

/// Other validation seeds, for an archive or a CIAO matrix.
pub fn artifact_seeds(experiment: &Experiment, count: usize) -> Seeds {
    experiment.seeds(Purpose::Validation, 1, count)
}

/// The best of the shortlist, on seeds that neither training nor the curve has used. Needs a generation.
///
/// With the other side's `hall` of fame, it is the one that most surely beats the start against both the
/// fixed opponents and the hall. A mean of the two would let a specialist against one of them win.
pub fn choose(scorer: Scorer<'_>, shortlist: &Shortlist, hall: &[Policy]) -> Result<Champion> {
    let (Scorer { experiment, evolving, evaluator, .. }, budget) = (scorer, scorer.experiment.budget());
    let episodes = experiment.selection_episodes(evolving);
    evaluator.progress().begin("choosing a champion", Goal::Episodes(episodes));
    let candidates = shortlist.candidates(budget.shortlist);
    let mut policies: Vec<Policy> = candidates.iter().map(|candidate| candidate.policy(evolving)).collect();
    let judge = |policies: &[Policy], opponents: &[Policy]| {
        let episodes = (budget.validation_episodes * evolving.against.len()).div_ceil(opponents.len());
        scorer.score(policies, opponents, seeds(experiment, episodes))
    };
    let merits = if hall.is_empty() {
        fitnesses(judge(&policies, &evolving.against)?.view())
    } else {
        let field = [std::slice::from_ref(&evolving.start), &policies].concat();
        let (fixed, past) = (leads(&judge(&field, &evolving.against)?), leads(&judge(&field, hall)?));
        fixed.into_iter().zip(past).map(|(fixed, past)| Some(fixed?.min(past?))).collect()
    };
    let winner = ranking(&merits)[0];
    Ok(Champion::new(policies.swap_remove(winner), candidates[winner].generation))
}

/// How far each of the other genomes leads the first, seed by seed, in standard errors. With too few seeds for
/// an error, it is the lead itself.
fn leads(scores: &Array3<f64>) -> Vec<Option<f64>> {
    let fitness = scores.index_axis(Axis(2), 0);
    let lead = |own: ArrayView1<'_, f64>| {
        let Estimate { mean, se, .. } = Estimate::of(&own - &fitness.row(0));
        Some(mean? / se.map_or(1.0, |se| se.max(f64::MIN_POSITIVE)))
    };
    fitness.rows().into_iter().skip(1).map(lead).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_lead_is_in_standard_errors_of_the_paired_difference() {
        // The first lead is 1 and 3: a mean of 2 with a standard error of 1.
        let scores =
            ndarray::array![[[10.0], [50.0]], [[11.0], [53.0]], [[f64::NAN], [f64::NAN]], [[10.0], [50.0]]];
        assert_eq!(leads(&scores), [Some(2.0), None, Some(0.0)]);
    }
}
