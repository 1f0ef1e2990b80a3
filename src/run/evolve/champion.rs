//! Choosing the champion from the shortlist.

use ndarray::{Array3, ArrayView1, Axis};

use super::cost::Choice;
use super::evolution::Evolution;
use super::scorer::{Panel, Scorer};
use crate::error::Result;
use crate::eval::{Purpose, Seeds};
use crate::policy::Policy;
use crate::run::experiment::Experiment;
use crate::search::{centre, fitnesses, ranking};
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

/// The seeds on which a champion is chosen. Each stage has its own, since the last one's favoured its champion.
pub fn seeds(experiment: &Experiment, Evolution { evolving, state, .. }: &Evolution, count: usize) -> Seeds {
    let stage = state.stage.as_ref().map_or(0, |_| evolving.weight_count());
    experiment.seeds(Purpose::Validation, stage as u64, count)
}

/// Other validation seeds, for an archive or a CIAO matrix.
pub fn artifact_seeds(experiment: &Experiment, count: usize) -> Seeds {
    experiment.seeds(Purpose::Validation, 1, count)
}

/// The shortlist. With it come the population's mean genome, if the choice has one, and the last stage's champion.
fn candidates(evolution: &Evolution, choice: Choice) -> Vec<Champion> {
    let Evolution { evolving, optimiser, state, .. } = evolution;
    let listed = state.shortlist.candidates(choice.candidates);
    let mut all =
        Vec::from_iter(listed.iter().map(|one| Champion::new(one.policy(evolving), one.generation)));
    if choice.has_mean {
        let mean = evolving.policies_at([centre(optimiser.ask()).view()]).swap_remove(0);
        all.push(Champion::new(mean, state.generation));
    }
    all.extend(
        state.stage.iter().map(|stage| Champion::new(evolving.ancestor.clone(), stage.ancestor_generation)),
    );
    all
}

/// The best candidate of the present stage, on seeds that neither training nor the curve has used. Needs a generation.
/// The choice takes the effort that so many `trained` episodes have earned.
///
/// Under individual selection nothing is played, since the champion is the last generation's most typical member.
///
/// With the other side's `hall` of fame, it is the one that most surely beats the start against both the
/// fixed opponents and the hall. A mean of the two would let a specialist against one of them win.
pub fn choose(scorer: Scorer<'_>, evolution: &Evolution, trained: u64, hall: &Panel) -> Result<Champion> {
    let Scorer { experiment, evolving, .. } = scorer;
    if let Some(typical) = evolving.scoring.individuals().and(evolution.state.shortlist.last_winner()) {
        return Ok(Champion::new(typical.policy(evolving), typical.generation));
    }
    let choice = experiment.choice(evolving, trained);
    let mut candidates = candidates(evolution, choice);
    let policies = Vec::from_iter(candidates.iter().map(|candidate| candidate.policy.clone()));
    let judge = |policies: &[Policy], panel: &Panel| {
        let episodes = (choice.seeds * evolving.against.len()).div_ceil(panel.0.len());
        scorer.score(policies, panel, seeds(experiment, evolution, episodes)).map(|(scores, _)| scores)
    };
    let merits = if hall.0.is_empty() {
        fitnesses(judge(&policies, &Panel::fixed(evolving))?.view())
    } else {
        let field = [std::slice::from_ref(&evolving.start), &policies].concat();
        let fixed = leads(&judge(&field, &Panel::fixed(evolving))?);
        let past = leads(&judge(&field, hall)?);
        fixed.into_iter().zip(past).map(|(fixed, past)| Some(fixed?.min(past?))).collect()
    };
    Ok(candidates.swap_remove(ranking(&merits)[0]))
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
