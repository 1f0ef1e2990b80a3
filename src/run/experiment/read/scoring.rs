//! Reading `selection` and `relatedness`.

use crate::error::Result;
use crate::input::{InputFile, choose};
use crate::run::experiment::evolving_side::Aggregate;
use crate::run::experiment::file::{EvolveSection, ExperimentFile};
use crate::run::experiment::scoring::IndividualSelection;
use crate::run::experiment::{Experiment, SELECTIONS};

/// `None` if groups are selected. All else of the `experiment` has been read.
pub fn individual_selection(
    input: &InputFile<'_>,
    file: &ExperimentFile,
    experiment: &Experiment,
) -> Result<Option<IndividualSelection>> {
    let (EvolveSection { selection, relatedness, .. }, evolving) = (&file.evolve, &experiment.sides[0]);
    if input.read(selection, |name| choose(name, SELECTIONS, "selection", ""))?.unwrap_or(0) == 0 {
        input.refuse(
            relatedness,
            "`relatedness` is for `selection = \"individual\"`; set that, or remove it",
        )?;
        return Ok(None);
    }
    let refusal = |what: &str, fix: &str| format!("individual selection cannot be used with {what}; {fix}");
    if experiment.is_coevolution() {
        input.refuse(selection, refusal("`side = \"both\"`", "evolve one side"))?;
    }
    if experiment.algorithm.name != "ga" {
        input.refuse(
            selection,
            refusal(&format!("`{}`", experiment.algorithm.name), "set `algorithm = \"ga\"`"),
        )?;
    }
    if evolving.has_stages() {
        input.refuse(selection, refusal("`staged` or `grow`", "use `factors` or `neural`"))?;
    }
    if evolving.aggregate != Aggregate::Mean {
        input.refuse(selection, refusal("`worst-lead`", "remove `aggregate`"))?;
    }
    if let Some((_, setting)) = evolving.free_settings().next() {
        let what = format!("an evolving `{}`, since the agents of a team all have one body", setting.name);
        input.refuse(selection, refusal(&what, "let only genes evolve"))?;
    }
    if experiment.stop.target.is_some() {
        input.refuse(selection, refusal("`target`", "end the run by `max_episodes` or `patience`"))?;
    }
    let (side, mut sets) = (evolving.side(), experiment.settings_sets().iter());
    input.read(selection, |_| sets.try_for_each(|settings| settings.several_agents(side).map(drop)))?;
    if evolving.fitness().text() != experiment.settings.world().spec().fitness(side)?.to_string() {
        let outcome = experiment.settings.agents(side)?.0.outcome.name;
        let why = format!(
            "under individual selection a genome's fitness is the `{outcome}` of its own agents; remove `fitness`"
        );
        input.refuse(&file.evolve.fitness, why)?;
    }
    let relatedness = input.read(relatedness, |value| value.real("relatedness", 0.0..=1.0))?.unwrap_or(0.0);
    Ok(Some(IndividualSelection { relatedness }))
}
