//! Refusing an experiment that would need too much memory at once.

use crate::error::{Error, Result};
use crate::eval::MAX_BATCH;
use crate::run::experiment::evolving_side::EvolvingSide;
use crate::run::experiment::{Experiment, test_plan};

/// The most numbers in one population, which keeps a checkpoint to some tens of megabytes.
const MAX_POPULATION_SIZE: usize = 2_000_000;

/// Of any stage.
fn longest_genome(evolving: &EvolvingSide) -> usize {
    (evolving.through_stages(evolving.ancestor.clone()))
        .map(|ancestor| evolving.descending_from(ancestor.clone()).genome(&ancestor).len())
        .max()
        .unwrap_or(0)
}

pub fn check_limits(experiment: &Experiment) -> Result<()> {
    let budget = experiment.budget();
    let set_count = experiment.settings_sets().len();
    for evolving in &experiment.sides {
        let trained = budget.population * experiment.training_pairings(evolving);
        let shortlisted = budget.shortlist * experiment.fixed_pairings(evolving);
        // The paper's policies meet the other opponents in further batches, which the limit does not count.
        let plan = test_plan::of_start(experiment, evolving);
        let is_counted =
            |&&[policy, opponent, _]: &&[usize; 3]| policy < 2 || opponent < plan.trained_against;
        let tested = plan.pairings.iter().filter(is_counted).count();
        let sampled = evolving.label().map_or(0, |_| (budget.hall_of_fame + 2) * set_count);
        for (keys, pairings, episodes) in [
            ("`population` or `episodes`", trained, experiment.first_sizes().episodes),
            ("`shortlist` or `validation_episodes`", shortlisted, budget.validation_episodes),
            ("`curve_episodes`", tested.max(sampled), budget.curve_episodes),
            ("`test_episodes`", tested, budget.test_episodes),
        ] {
            if pairings as u64 * episodes as u64 > MAX_BATCH {
                return Err(Error::input(format!(
                    "{pairings} pairings × {episodes} episodes is above the limit of {MAX_BATCH} at once; lower {keys}"
                )));
            }
        }
        let population = budget.population;
        let length = longest_genome(evolving);
        if population * length > MAX_POPULATION_SIZE {
            return Err(Error::input(format!(
                "{population} genomes of {length} numbers is above the limit of {MAX_POPULATION_SIZE}; lower \
                 `population` or `hidden`"
            )));
        }
    }
    Ok(())
}
