//! Scoring the start and the paper's policies, for the level lines of the curves.

use super::evolution::Evolution;
use super::scorer::Scorer;
use crate::error::Result;
use crate::eval::{Evaluator, Purpose};
use crate::policy::Policy;
use crate::run::experiment::Experiment;
use crate::run::store::folder::Folder;
use crate::run::store::paths::REFERENCES;
use crate::run::store::references::{LeadMeasure, Reference, References};
use crate::search::ranking;

/// For each side, the references in a run's folder and the seeds behind them, if it has any.
pub struct ReferenceFiles(Vec<Option<(References, usize)>>);

impl ReferenceFiles {
    pub fn open(folder: &Folder, experiment: &Experiment, evaluator: &Evaluator) -> Self {
        let of_side = |(evolving, name)| {
            let old: References = folder.read_json(name)?;
            if !old.exact_curve && experiment.is_training_approximate(evolving) {
                evaluator.progress().note(
                    "the version that began this run scored its validation curve approximately, so `best_so_far` may \
                     be too high; new generations, the champion and its test are scored exactly",
                );
            }
            let seeds = old.fresh_seeds.unwrap_or(experiment.budget().curve_episodes);
            Some((old, seeds))
        };
        Self(experiment.sides.iter().zip(REFERENCES).map(of_side).collect())
    }

    /// Scores the references of each side whose file is not on the seeds that its work has earned, and gives each
    /// side the partner that they name.
    pub fn update(
        &mut self,
        folder: &Folder,
        experiment: &Experiment,
        sides: &mut [Evolution],
        evaluator: &Evaluator,
    ) -> Result<()> {
        for ((Evolution { evolving, state, partner, .. }, name), stored) in
            sides.iter_mut().zip(REFERENCES).zip(&mut self.0)
        {
            let seeds = experiment.reference_seeds(evolving, state.training_episodes);
            if stored.as_ref().is_none_or(|(_, stored_seeds)| *stored_seeds != seeds) {
                let new = references(Scorer::new(experiment, evolving, evaluator), seeds)?;
                folder.write_json(name, &new)?;
                *stored = Some((new, seeds));
            }
            if let Some((References { lead: Some(LeadMeasure { over, .. }), .. }, _)) = stored {
                *partner = evolving
                    .benchmarks()
                    .into_iter()
                    .find(|policy| policy.name() == over)
                    .unwrap_or_else(|| partner.clone());
            }
        }
        Ok(())
    }
}

/// On so many of the curve's seeds.
fn references(scorer: Scorer<'_>, seeds: usize) -> Result<References> {
    let (Scorer { experiment, evolving, .. }, benchmarks) = (scorer, scorer.evolving.benchmarks());
    let scores =
        scorer.fitness(&benchmarks, &evolving.against, experiment.seeds(Purpose::Curve, 0, seeds))?;
    let reference = |(policy, fitness): (&Policy, _)| Reference { name: policy.name().to_owned(), fitness };
    let is_papers = |policy: &Policy| evolving.papers().any(|paper| paper == *policy);
    let of_papers = Vec::from_iter(
        benchmarks.iter().zip(&scores).map(|(policy, score)| score.filter(|_| is_papers(policy))),
    );
    let agents = evolving.individuals.map(|_| experiment.settings.agents(evolving.side())).transpose()?;
    Ok(References {
        lead: agents.map(|(agents, _)| LeadMeasure {
            outcome: agents.outcome.name.to_owned(),
            unit: agents.outcome.unit.to_owned(),
            over: benchmarks[ranking(&of_papers)[0]].name().to_owned(),
        }),
        world: evolving.role().world.to_owned(),
        side: evolving.side(),
        fitness: evolving.curve_name(),
        unit: evolving.fitness().metric.unit.to_owned(),
        exact_curve: true,
        fresh_seeds: experiment.has_fresh_curve().then_some(seeds),
        policies: benchmarks.iter().zip(scores).map(reference).collect(),
    })
}
