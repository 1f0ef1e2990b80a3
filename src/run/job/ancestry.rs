//! Going on from other runs: what an experiment needs of them, before its own folder is made.

use crate::error::{At, Error, Result};
use crate::run::evolve::evolution::Evolution;
use crate::run::experiment::{Experiment, MAX_STARTS, Parent};
use crate::run::store::checkpoint::Checkpoint;
use crate::run::store::paths::EXPERIMENT;
use crate::world::Registry;

/// Checks the experiment's parent, and adds to its starts any last population that it names, as far as there is room.
pub fn resolve(experiment: &mut Experiment) -> Result<()> {
    if let Some(Parent { path, .. }) = &experiment.parent {
        if experiment.sides[0].population_of.is_some() || !experiment.sides[0].other_starts.is_empty() {
            let why = "this `parent` brings its own population, so `start` cannot add to it; keep only the first start";
            return Err(Error::input(why).at(path.display()));
        }
        Evolution::begin(experiment)?;
    }
    let (registry, population) =
        (Registry::including(experiment.settings.world()), experiment.budget().population);
    let evolving = &mut experiment.sides[0];
    let Some(folder) = evolving.population_of.take() else { return Ok(()) };
    let old = Experiment::read_stored(&folder.join(EXPERIMENT), &registry)?;
    let searches = Evolution::restore(&old, Checkpoint::newest(&folder)?.sides).at(folder.display())?;
    let is_same_side = |search: &&Evolution| {
        evolving.role().check_policies(std::slice::from_ref(&search.evolving.start)).is_ok()
    };
    let why = format!("no {} evolved here; give a run of this world and side", evolving.side());
    let search = searches.iter().find(is_same_side).ok_or(Error::input(why)).at(folder.display())?;
    let room = population.min(MAX_STARTS) - 1 - evolving.other_starts.len();
    for (number, policy) in
        (1..).zip(search.evolving.policies_at(search.optimiser.ask().rows().into_iter().take(room)))
    {
        evolving.add_start(policy.named(format!("population-{number:03}"))).at(folder.display())?;
    }
    Ok(())
}
