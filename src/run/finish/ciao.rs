//! The CIAO matrix of coevolution: each sampled generation's prey against each one's predators.

use std::borrow::Cow;

use crate::error::Result;
use crate::eval::Goal;
use crate::policy::Policy;
use crate::run::evolve::champion::artifact_seeds;
use crate::run::evolve::event::{Event, Task, Tell};
use crate::run::evolve::panel::Panel;
use crate::run::evolve::scorer::Scorer;
use crate::run::experiment::evolving_side::EvolvingSide;
use crate::run::experiment::scoring::Scoring;
use crate::run::store::artifacts::{Ciao, Measure};
use crate::run::store::folder::Folder;
use crate::run::store::paths::CIAO;

/// Takes each side's winners with their generations. `scorer` is the prey's.
pub fn write(
    [prey, predators]: [Vec<(u64, Policy)>; 2],
    scorer: Scorer<'_>,
    folder: &Folder,
    tell: Tell<'_>,
) -> Result<()> {
    let Scorer { experiment, evolving, .. } = scorer;
    // The matrix holds the metric itself, whatever the run selects on.
    let evolving = &EvolvingSide { scoring: Scoring::Group, ..evolving.clone() };
    let scorer = Scorer::new(experiment, evolving, scorer.evaluator);
    let seeds = artifact_seeds(experiment, experiment.budget().curve_episodes);
    let goal = evolving.fitness();
    let episodes = prey.len() * predators.len() * experiment.settings_sets().len() * seeds.count;
    tell(Event::Began(Task::Ciao, Goal::Episodes(episodes as u64)));
    let (generations, policies): (Vec<u64>, Vec<Policy>) = prey.iter().cloned().unzip();
    let mut values = vec![Vec::new(); prey.len()];
    for (_, predator) in predators {
        let column =
            scorer.fitness(&policies, &Panel::even(experiment, [Cow::Owned(predator.into())]), seeds)?;
        for (row, fitness) in values.iter_mut().zip(column) {
            row.push(fitness.map(|fitness| goal.fitness(fitness)));
        }
    }
    let world = evolving.role().world.to_owned();
    let measure = Measure::new(&goal, Scoring::Group);
    folder.write_json(CIAO, &Ciao { world, measure, generations, episodes: seeds.count, values })
}
