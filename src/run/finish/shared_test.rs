//! The champion in a team shared with the paper's best, on the seeds of the final test.

use crate::error::Result;
use crate::eval::Purpose;
use crate::policy::Policy;
use crate::run::evolve::scorer::Scorer;
use crate::run::experiment::test_plan::shared_test_seeds;
use crate::run::store::summary::{SharedTeam, Standing, paper_best_row};
use crate::stats::{Difference, Estimate};

/// After a `test` on so many `seeds`. `None` if the side cannot be mixed, or the paper has no policy for it.
pub fn run(
    scorer: Scorer<'_>,
    champion: &Policy,
    test: &[Standing],
    generation: u64,
    seeds: usize,
) -> Result<Option<SharedTeam>> {
    let Scorer { experiment, evolving, .. } = scorer;
    let best = paper_best_row(test);
    let partner = evolving.papers().find(|paper| best.is_none_or(|best| best.policy == paper.name()));
    let Some(partner) = partner.filter(|_| experiment.can_mix(evolving.side())) else { return Ok(None) };
    let seeds = experiment.seeds(Purpose::Test, generation, shared_test_seeds(seeds));
    let outcomes = scorer.share_with(&partner, std::slice::from_ref(champion), seeds)?.swap_remove(0);
    let (metric, [own, partners]) = (
        experiment.settings.agents(evolving.side())?.0.outcome,
        [0, 1].map(|member| outcomes.column(member).to_vec()),
    );
    Ok(Some(SharedTeam {
        with: partner.name().to_owned(),
        metric: metric.name.to_owned(),
        lead: Difference::paired_within(own.clone(), partners.clone(), metric.range),
        champion: Estimate::within(own, metric.range),
        paper: Estimate::within(partners, metric.range),
    }))
}
