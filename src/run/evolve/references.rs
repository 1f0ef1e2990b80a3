//! Scoring the start and the paper's policies, for the level lines of the curves.

use super::event::{Event, Tell};
use super::evolution::Evolution;
use super::panel::Panel;
use super::scorer::Scorer;
use crate::error::Result;
use crate::eval::{Evaluator, Purpose, paper_best};
use crate::policy::Policy;
use crate::run::experiment::Experiment;
use crate::run::experiment::evolving_side::EvolvingSide;
use crate::run::experiment::scoring::Scoring;
use crate::run::store::folder::Folder;
use crate::run::store::paths::REFERENCES;
use crate::run::store::references::{LeadMeasure, Reference, References};

/// For each side, the references in a run's folder and the seeds behind them, if it has any.
pub struct ReferenceFiles(Vec<Option<(References, usize)>>);

impl ReferenceFiles {
    pub fn open(folder: &Folder, experiment: &Experiment, tell: Tell<'_>) -> Self {
        let of_side = |(evolving, name): (&EvolvingSide, _)| {
            let old: References = folder.read_json(name)?;
            if !old.exact_curve && experiment.is_training_approximate(evolving) {
                tell(Event::ApproximateCurve);
            }
            // Where the seeds are not given, a worst lead is over the start, and so must be scored again.
            let fixed_seeds =
                if evolving.scoring == Scoring::WorstLead { 0 } else { experiment.budget().curve_episodes };
            let seeds = old.fresh_seeds.unwrap_or(fixed_seeds);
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
                let mut new = references(Scorer::new(experiment, evolving, evaluator), seeds)?;
                new.exact_curve = stored.as_ref().is_none_or(|(old, _)| old.exact_curve);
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

/// On so many validation seeds.
fn references(scorer: Scorer<'_>, seeds: usize) -> Result<References> {
    let Scorer { experiment, evolving, .. } = scorer;
    let benchmarks = evolving.benchmarks();
    let scores = scorer.fitness(
        &benchmarks,
        &Panel::fixed(experiment, evolving),
        experiment.seeds(Purpose::Curve, 0, seeds),
    )?;
    let reference = |(policy, fitness): (&Policy, _)| Reference { name: policy.name().to_owned(), fitness };
    let papers =
        benchmarks.iter().zip(&scores).filter(|(policy, _)| evolving.papers().any(|paper| paper == **policy));
    let best = paper_best(papers, |(_, score)| **score).map_or(&evolving.start, |((policy, _), _)| policy);
    let agents =
        evolving.scoring.individuals().map(|_| experiment.settings.agents(evolving.side())).transpose()?;
    Ok(References {
        lead: agents.map(|(agents, _)| LeadMeasure {
            outcome: agents.outcome.name.to_owned(),
            unit: agents.outcome.unit.to_owned(),
            over: best.name().to_owned(),
        }),
        world: evolving.role().world.to_owned(),
        side: evolving.side(),
        fitness: evolving.curve_name(),
        unit: evolving.fitness().metric.unit.to_owned(),
        exact_curve: true,
        fresh_seeds: Some(seeds),
        policies: benchmarks.iter().zip(scores).map(reference).collect(),
    })
}
