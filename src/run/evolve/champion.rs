//! Choosing the champion from the shortlist.

use ndarray::{Array3, ArrayView1, Axis};

use super::cost::Choice;
use super::evolution::Evolution;
use super::panel::Panel;
use super::scorer::Scorer;
use super::shortlist::Candidate;
use crate::error::Result;
use crate::eval::{Purpose, Seeds};
use crate::policy::{Controller, Policy};
use crate::run::experiment::Experiment;
use crate::run::experiment::evolving_side::EvolvingSide;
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

    pub(super) fn of(candidate: &Candidate, evolving: &EvolvingSide) -> Self {
        Self::new(candidate.policy(evolving), candidate.generation)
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

/// What the optimiser believes in now, or else the mean of its population.
fn favourites(Evolution { evolving, optimiser, .. }: &Evolution) -> Vec<Policy> {
    evolving.policies_at(optimiser.best_guesses().iter().map(|point| point.view()))
}

/// The shortlist, the optimiser's favourites, and the last stage's champion.
fn candidates(evolution: &Evolution, choice: Choice) -> Vec<Champion> {
    let Evolution { evolving, state, .. } = evolution;
    let listed = state.shortlist.candidates(choice.candidates);
    let mut all = Vec::from_iter(listed.into_iter().map(|candidate| Champion::of(candidate, evolving)));
    all.extend(favourites(evolution).into_iter().map(|policy| Champion::new(policy, state.generation)));
    all.extend(
        state.stage.iter().map(|stage| Champion::new(evolving.ancestor.clone(), stage.ancestor_generation)),
    );
    all
}

/// The best candidate of the present stage, on seeds that neither training nor the curve has used. Needs a generation.
/// The choice takes the effort that so many `trained` episodes have earned.
///
/// Under individual selection nothing is played, since the champion is the last generation's most typical member.
pub fn choose(
    scorer: Scorer<'_>,
    evolution: &Evolution,
    trained: u64,
    panels: &[Panel<'_>],
) -> Result<Champion> {
    let Scorer { experiment, evolving, .. } = scorer;
    if let Some(typical) = evolving.scoring.individuals().and(evolution.state.shortlist.last_winner()) {
        return Ok(Champion::of(typical, evolving));
    }
    let mut candidates = candidates(evolution, experiment.choice(evolving, trained));
    let policies = Vec::from_iter(candidates.iter().map(|candidate| candidate.policy.clone()));
    Ok(candidates.swap_remove(best_of(&policies, scorer, evolution, trained, panels)?))
}

/// The best policy without a network, in a run that has or has had a stage of the factors. Until a network evolves, that is the
/// `champion` itself. While the factors evolve beside the network, the favourites compete for it with their networks taken off.
pub fn of_factors(
    scorer: Scorer<'_>,
    evolution: &Evolution,
    champion: &Policy,
    trained: u64,
    panels: &[Panel<'_>],
) -> Result<Option<Policy>> {
    let Scorer { experiment, evolving, .. } = scorer;
    if evolving.awaits_network() {
        return Ok(Some(champion.clone()));
    }
    let Some(earlier) = evolution.earlier_factors() else { return Ok(None) };
    if !experiment.task(evolving).network.is_some_and(|network| network.keeps_factors) {
        return Ok(Some(earlier));
    }
    let bare = favourites(evolution).into_iter().map(|policy| policy.with_controller(Controller::Factors));
    let mut policies = Vec::from_iter(bare.chain([earlier]));
    Ok(Some(policies.swap_remove(best_of(&policies, scorer, evolution, trained, panels)?)))
}

/// The place of the best of some `policies`.
///
/// With several `panels`, it is the one that most surely beats the start in all of them. A mean would let a specialist in one win.
fn best_of(
    policies: &[Policy],
    scorer: Scorer<'_>,
    evolution: &Evolution,
    trained: u64,
    panels: &[Panel<'_>],
) -> Result<usize> {
    let Scorer { experiment, evolving, .. } = scorer;
    let judge = |policies: &[Policy], panel: &Panel<'_>| {
        let episodes = experiment.choice(evolving, trained).seeds * experiment.fixed_pairings(evolving);
        let seeds = seeds(experiment, evolution, episodes.div_ceil(panel.cases.len()));
        scorer.score(policies, panel, seeds).map(|(scores, _)| scores)
    };
    let merits = if let [only] = panels {
        fitnesses(judge(policies, only)?.view())
    } else {
        let field = [std::slice::from_ref(&evolving.start), policies].concat();
        let mut least = vec![Some(f64::INFINITY); policies.len()];
        for panel in panels {
            let leads = leads(&judge(&field, panel)?);
            least = least.into_iter().zip(leads).map(|(least, lead)| Some(least?.min(lead?))).collect();
        }
        least
    };
    Ok(ranking(&merits)[0])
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
