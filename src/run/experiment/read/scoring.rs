//! Reading `aggregate`, `selection` and `relatedness`.

use crate::error::Result;
use crate::input::{InputFile, choose, listing};
use crate::run::experiment::evolving_side::EvolvingSide;
use crate::run::experiment::file::EvolveSection;
use crate::run::experiment::scoring::{AGGREGATES, IndividualSelection, SELECTIONS, Scoring};
use crate::search::Algorithm;
use crate::world::Settings;

/// The algorithms that breed each generation from the last one's ranks, and compare no scores across generations.
const FOR_INDIVIDUALS: [&str; 3] = ["ga", "auto", "cmaes"];

pub fn selects_individuals(input: &InputFile<'_>, evolve: &EvolveSection) -> Result<bool> {
    Ok(input.read(&evolve.selection, |name| choose(name, SELECTIONS, "selection", ""))? == Some(1))
}

/// All else of the `evolving` side has been read.
pub fn scoring(
    input: &InputFile<'_>,
    evolve: &EvolveSection,
    algorithm: &Algorithm,
    evolving: &EvolvingSide,
    sets: &[Settings],
) -> Result<Scoring> {
    let EvolveSection { selection, relatedness, aggregate, fitness, predator_fitness, .. } = evolve;
    let is_worst_lead = input.read(aggregate, |name| choose(name, AGGREGATES, "aggregate", ""))? == Some(1);
    if !selects_individuals(input, evolve)? {
        input.refuse(
            relatedness,
            "`relatedness` is for `selection = \"individual\"`; set that, or remove it",
        )?;
        return Ok(if is_worst_lead { Scoring::WorstLead } else { Scoring::Group });
    }
    let refuse = |what: &str, fix: &str| {
        input.refuse(selection, format!("individual selection cannot be used with {what}; {fix}"))
    };
    if !FOR_INDIVIDUALS.contains(&algorithm.name) {
        let what = format!(
            "`{}`, since a genome's fitness depends on the population that it was bred in",
            algorithm.name
        );
        refuse(&what, &format!("use {}", listing(FOR_INDIVIDUALS)))?;
    }
    if is_worst_lead {
        refuse("`worst-lead`, since each is a way of its own to score a genome", "remove `aggregate`")?;
    }
    if let Some((_, setting)) = evolving.free_settings().next() {
        refuse(
            &format!("an evolving `{}`, since the agents of a team all have one body", setting.name),
            "let only genes evolve",
        )?;
    }
    let side = evolving.side();
    for settings in sets {
        let agents = input.read(selection, |_| settings.several_agents(side))?;
        if let Some((agents, _)) =
            agents.filter(|_| evolving.fitness().text() != evolving.role().species.fitness)
        {
            let outcome = agents.outcome.name;
            let why = format!(
                "under individual selection a genome's fitness is the `{outcome}` of its own agents; remove `fitness`"
            );
            input.refuse([fitness, predator_fitness][evolving.place], why)?;
        }
    }
    let relatedness = input.read(relatedness, |value| value.real("relatedness", 0.0..=1.0))?.unwrap_or(0.0);
    Ok(Scoring::Individual(IndividualSelection { relatedness }))
}
