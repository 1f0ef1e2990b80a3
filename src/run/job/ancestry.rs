//! Going on from other runs: what an experiment needs of them, before its own folder is made.

use std::path::Path;

use crate::error::{At, Error, Result};
use crate::run::evolve::evolution::Evolution;
use crate::run::experiment::evolving_side::EvolvingSide;
use crate::run::experiment::plan::Plan;
use crate::run::experiment::{Experiment, MAX_STARTS};
use crate::run::store::checkpoint::Checkpoint;
use crate::run::store::manifest::read_experiment;
use crate::run::store::parent::ParentState;
use crate::world::Registry;

/// Does for every cell what [`resolve`] does.
pub fn resolve_all(plan: &mut Plan) -> Result<()> {
    let is_grid = plan.source.is_some();
    plan.cells.iter_mut().try_for_each(|(cell, experiment)| {
        resolve(experiment)
            .map_err(|error| if is_grid { error.at(format_args!("cell `{}`", cell.name)) } else { error })
    })
}

/// Checks the experiment's parent, and adds to its starts any last population that it names, as far as there is room.
pub fn resolve(experiment: &mut Experiment) -> Result<()> {
    if let Some((parent, named)) = ParentState::of(experiment)?.zip(experiment.parent.clone()) {
        if experiment.sides.iter().any(|side| side.population_of.is_some() || !side.other_starts.is_empty()) {
            let why = "this `parent` brings its own population, so `start` cannot add to it; keep only the first start";
            return Err(Error::input(why).at(named.path.display()));
        }
        let mut layouts = experiment.layouts.clone();
        for side in experiment.sides.iter().map(|side| side.side() as usize) {
            layouts[side] = parent.layouts[side].clone();
        }
        // Names that do not fit are those of another world, which the check of the search then says.
        *experiment = experiment
            .clone()
            .with_layouts(layouts)
            .or_else(|error| parent.check(experiment).and(Err(error)))
            .at(named.path.display())?;
        Evolution::begin(experiment)?;
    }
    let registry = Registry::including(experiment.settings.world());
    let population = experiment.budget().population;
    experiment.sides.iter_mut().try_for_each(|side| match side.population_of.take() {
        Some(folder) => add_population(side, &folder, population, &registry),
        None => Ok(()),
    })
}

fn add_population(
    evolving: &mut EvolvingSide,
    folder: &Path,
    population: usize,
    registry: &Registry,
) -> Result<()> {
    let old = read_experiment(folder, &[], registry)?;
    let searches = Evolution::restore(&old, Checkpoint::newest(folder, &old)?.sides).at(folder.display())?;
    let is_same_side = |search: &&Evolution| evolving.role().check_policies([&search.evolving.start]).is_ok();
    let why = format!("no {} evolved here; give a run of this world and side", evolving.side());
    let search = searches.iter().find(is_same_side).ok_or(Error::input(why)).at(folder.display())?;
    let room = population.min(MAX_STARTS) - 1 - evolving.other_starts.len();
    let points = search.optimiser.other_population().unwrap_or_else(|| search.optimiser.ask().to_owned());
    let policies = search.evolving.policies_at(points.rows().into_iter().take(room));
    (1..)
        .zip(policies)
        .try_for_each(|(number, policy)| evolving.add_start(policy.named(format!("population-{number:03}"))))
        .at(folder.display())
}
