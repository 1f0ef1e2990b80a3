//! The front that a search with several objectives leaves: the best trade-offs that it found.

use ndarray::Array2;

use crate::error::Result;
use crate::eval::Goal;
use crate::policy::Policy;
use crate::run::evolve::champion::{self, Champion};
use crate::run::evolve::event::{Event, Task, Tell};
use crate::run::evolve::evolution::Evolution;
use crate::run::evolve::scorer::Scorer;
use crate::run::store::artifacts::{Front, Measure, Scored};
use crate::run::store::folder::Folder;
use crate::run::store::member_files::MemberFiles;
use crate::search::{distinct, fronts, ranking};

/// Scores the shortlist and the optimiser's `survivors` again, since a few noisy episodes ranked them, and writes
/// those that no other beats. Returns the member that is best in the first objective, which is the champion.
pub fn write(
    survivors: &Array2<f64>,
    evolution: &Evolution,
    scorer: Scorer<'_>,
    folder: &Folder,
    tell: Tell<'_>,
) -> Result<Champion> {
    let Scorer { experiment, evolving, evaluator, .. } = scorer;
    let state = &evolution.state;
    let budget = experiment.budget();
    let shortlist = state.shortlist.candidates(budget.shortlist);
    let shortlist = shortlist.into_iter().map(|candidate| (candidate.policy(evolving), candidate.generation));
    let survivors = evolving.policies_at(survivors.rows()).into_iter().map(|one| (one, state.generation));
    let all: Vec<_> = shortlist.chain(survivors).collect();
    let genomes: Vec<_> = all.iter().map(|(policy, _)| evolving.genome(policy)).collect();
    let places = distinct(genomes.iter().map(Into::into));
    let (policies, generations): (Vec<Policy>, Vec<u64>) = places.map(|place| all[place].clone()).unzip();

    let benchmarks = evolving.benchmarks();
    let objectives = &evolving.objectives;
    let seeds = champion::seeds(experiment, evolution, budget.validation_episodes);
    let pairings = (policies.len() + benchmarks.len()) * experiment.fixed_pairings(evolving);
    tell(Event::Began(Task::Front, Goal::Episodes((pairings * seeds.count) as u64)));
    let scores = scorer.metrics(&policies, seeds)?;
    let references = (benchmarks.iter().zip(scorer.metrics(&benchmarks, seeds)?))
        .map(|(policy, scores)| Scored { policy: policy.name().to_owned(), scores });

    let fitness = Array2::from_shape_fn((policies.len(), objectives.len()), |(policy, objective)| {
        scores[policy][objective].mean.map(|mean| objectives[objective].fitness(mean))
    });
    let unbeaten = fronts(fitness.view()).swap_remove(0);
    let order = ranking(&unbeaten.iter().map(|&place| fitness[[place, 0]]).collect::<Vec<_>>());
    let members: Vec<usize> = order.into_iter().map(|rank| unbeaten[rank]).collect();

    let files: Vec<_> =
        (1..).zip(&members).map(|(number, &place)| (format!("{number:03}"), &policies[place])).collect();
    MemberFiles::FRONT.replace(folder, &files, evaluator, |names, checksums| Front {
        world: evolving.role().world.to_owned(),
        objectives: objectives.iter().map(|objective| Measure::new(objective, evolving.scoring)).collect(),
        champion: names.first().cloned(),
        members: (names.into_iter().zip(&members))
            .map(|(policy, &place)| Scored { policy, scores: scores[place].clone() })
            .collect(),
        references: references.collect(),
        checksums,
    })?;
    Ok(Champion::new(policies[members[0]].clone(), generations[members[0]]))
}
