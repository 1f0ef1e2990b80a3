//! The CIAO matrix of coevolution: each sampled generation's prey against each one's predators.

use crate::error::Result;
use crate::eval::Goal;
use crate::policy::Policy;
use crate::run::evolve::champion::artifact_seeds;
use crate::run::evolve::scorer::Scorer;
use crate::run::store::artifacts::{Ciao, Measure};
use crate::run::store::folder::Folder;
use crate::run::store::paths::CIAO;

/// Takes each side's winners with their generations. `scorer` is the prey's.
pub fn write([prey, predators]: &[Vec<(u64, Policy)>; 2], scorer: Scorer<'_>, folder: &Folder) -> Result<()> {
    let Scorer { experiment, evolving, evaluator, .. } = scorer;
    let (seeds, goal) = (artifact_seeds(experiment, experiment.budget().curve_episodes), evolving.fitness());
    let episodes = prey.len() * predators.len() * experiment.settings_sets().len() * seeds.count;
    evaluator.progress().begin("playing the generations against each other", Goal::Episodes(episodes as u64));
    let (generations, policies): (Vec<u64>, Vec<Policy>) = prey.iter().cloned().unzip();
    let mut values = vec![Vec::new(); prey.len()];
    for (_, predator) in predators {
        let column = scorer.fitness(&policies, &[predator.clone().into()], seeds)?;
        for (row, fitness) in values.iter_mut().zip(column) {
            row.push(fitness.map(|fitness| goal.fitness(fitness)));
        }
    }
    let (world, measure) = (evolving.role().world.to_owned(), Measure::from(&goal));
    folder.write_json(CIAO, &Ciao { world, measure, generations, episodes: seeds.count, values })
}
