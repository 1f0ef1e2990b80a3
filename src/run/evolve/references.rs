//! Scoring the start and the paper's policies, for the level lines of the curves.

use super::evolution::Evolution;
use super::scorer::Scorer;
use crate::error::Result;
use crate::eval::{Evaluator, Purpose};
use crate::policy::Policy;
use crate::run::experiment::Experiment;
use crate::run::store::folder::Folder;
use crate::run::store::paths::REFERENCES;
use crate::run::store::references::{Reference, References};

/// For each side, the seeds behind the references in a run's folder, if it has any.
pub struct ReferenceFiles(Vec<Option<usize>>);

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
            Some(old.fresh_seeds.unwrap_or(experiment.budget().curve_episodes))
        };
        Self(experiment.sides.iter().zip(REFERENCES).map(of_side).collect())
    }

    /// Scores the references of each side whose file is not on the seeds that its work has earned.
    pub fn update(
        &mut self,
        folder: &Folder,
        experiment: &Experiment,
        sides: &[Evolution],
        evaluator: &Evaluator,
    ) -> Result<()> {
        for ((Evolution { evolving, state, .. }, name), stored) in
            sides.iter().zip(REFERENCES).zip(&mut self.0)
        {
            let seeds = experiment.reference_seeds(evolving, state.training_episodes);
            if stored.replace(seeds) != Some(seeds) {
                folder.write_json(name, &references(Scorer::new(experiment, evolving, evaluator), seeds)?)?;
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
    Ok(References {
        world: evolving.role().world.to_owned(),
        side: evolving.side(),
        fitness: evolving.fitness().to_string(),
        unit: evolving.fitness().metric.unit.to_owned(),
        exact_curve: true,
        fresh_seeds: experiment.has_fresh_curve().then_some(seeds),
        policies: benchmarks.iter().zip(scores).map(reference).collect(),
    })
}
