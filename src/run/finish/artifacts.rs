//! Making a run's front, archive or CIAO matrix once it has ended.

use ndarray::{Array2, ArrayView1};

use crate::error::Result;
use crate::eval::{Goal, Purpose};
use crate::policy::{Policy, PolicyFile};
use crate::run::evolve::scorer::{Calibrated, Scorer};
use crate::run::store::artifacts::{Archive, ArchiveCell, Ciao, Front, Measure, Scored};
use crate::run::store::folder::Folder;
use crate::run::store::paths::{ARCHIVE, ARCHIVE_POLICIES, CIAO, FRONT, FRONT_POLICIES};
use crate::search::{Artifact, Elite, distinct, fronts, ranking};
use crate::stats::Estimate;
use crate::world::Objective;

/// Validation seeds are numbered as if by generation. The champion is chosen on those of 0.
const ARTIFACT_SEEDS: u64 = 1;

pub fn write(artifact: Artifact, scorer: Scorer<'_>, folder: &Folder) -> Result<()> {
    match artifact {
        Artifact::Front(points) => write_front(&points, scorer, folder),
        Artifact::Archive { edges, elites } => write_archive(edges, &elites, scorer, folder),
    }
}

/// The optimiser's front rests on a few noisy episodes, so it is scored again and sifted again.
fn write_front(points: &Array2<f64>, scorer: Scorer<'_>, folder: &Folder) -> Result<()> {
    let Scorer { experiment, evolving, evaluator } = scorer;
    let seeds =
        experiment.seeds(Purpose::Validation, ARTIFACT_SEEDS, experiment.budget().validation_episodes);
    let policies: Vec<Policy> = points.rows().into_iter().map(|point| policy_at(point, scorer)).collect();
    let evolved: Vec<&Policy> = distinct(policies.iter().map(|policy| policy.genome().into()))
        .map(|place| &policies[place])
        .collect();
    let benchmarks = evolving.benchmarks();
    let pairings =
        (evolved.len() + benchmarks.len()) * evolving.against.len() * experiment.settings_sets().len();
    evaluator.progress().begin("scoring the front", Goal::Episodes((pairings * seeds.count) as u64));
    let score = |policy: &Policy, calibrated| {
        let scores = scorer.score(std::slice::from_ref(policy), &evolving.against, calibrated, seeds)?;
        // Turning a fitness back into its metric is the same change of sign.
        let column = |(place, objective): (usize, &Objective)| {
            Estimate::of((0..seeds.count).map(|episode| objective.fitness(scores[[0, episode, place]])))
        };
        Ok(Scored {
            policy: policy.name().to_owned(),
            scores: evolving.objectives.iter().enumerate().map(column).collect(),
        })
    };
    let scored =
        evolved.iter().map(|policy| score(policy, Calibrated::AsStarts)).collect::<Result<Vec<_>>>()?;
    let references =
        benchmarks.iter().map(|policy| score(policy, Calibrated::Exactly)).collect::<Result<_>>()?;

    let fitness = Array2::from_shape_fn((scored.len(), evolving.objectives.len()), |(member, objective)| {
        scored[member].scores[objective].mean.map(|mean| evolving.objectives[objective].fitness(mean))
    });
    let unbeaten = fronts(fitness.view()).into_iter().next().unwrap_or_default();
    let order = ranking(&unbeaten.iter().map(|&place| fitness[[place, 0]]).collect::<Vec<_>>());
    folder.clear(FRONT_POLICIES)?;
    let mut members = Vec::new();
    for place in order.into_iter().map(|rank| unbeaten[rank]) {
        let policy = format!("{FRONT_POLICIES}/{:03}.json", members.len() + 1);
        folder.write_json(&policy, &PolicyFile::from(evolved[place]))?;
        members.push(Scored { policy, scores: scored[place].scores.clone() });
    }
    let (world, objectives) =
        (evolving.role().world.to_owned(), evolving.objectives.iter().map(measure).collect());
    folder.write_json(FRONT, &Front { world, objectives, members, references })
}

/// A holder's own mean is partly why it holds its cell, so its objective is scored again.
fn write_archive(edges: [Vec<f64>; 2], elites: &[Elite], scorer: Scorer<'_>, folder: &Folder) -> Result<()> {
    let Scorer { experiment, evolving, evaluator } = scorer;
    let seeds = experiment.seeds(Purpose::Validation, ARTIFACT_SEEDS, experiment.budget().curve_episodes);
    let episodes = elites.len() * experiment.training_pairings(evolving) * seeds.count;
    evaluator.progress().begin("scoring the archive", Goal::Episodes(episodes as u64));
    let (mut cells, mut policies) = (Vec::new(), Vec::new());
    for elite @ &Elite { cell, ref point, descriptors, .. } in elites {
        let policy = [policy_at(point.view(), scorer)];
        if let [Some(fitness)] = scorer.fitness(&policy, &evolving.against, Calibrated::AsStarts, seeds)?[..]
        {
            let name = format!("{ARCHIVE_POLICIES}/{:02}-{:02}.json", cell[0], cell[1]);
            let objective = evolving.fitness().fitness(fitness);
            cells.push(ArchiveCell {
                cell,
                policy: name,
                objective,
                descriptors,
                episodes: seeds.count as u64,
                training_objective: evolving.fitness().fitness(elite.fitness),
                training_episodes: elite.episodes,
            });
            policies.extend(policy);
        }
    }
    folder.clear(ARCHIVE_POLICIES)?;
    for (cell, policy) in cells.iter().zip(&policies) {
        folder.write_json(&cell.policy, &PolicyFile::from(policy))?;
    }
    let archive = Archive {
        world: evolving.role().world.to_owned(),
        objective: measure(&evolving.fitness()),
        descriptors: [0, 1].map(|place| measure(&evolving.descriptors[place])),
        edges,
        cells,
    };
    folder.write_json(ARCHIVE, &archive)
}

/// Plays each of the prey's timeline against each of the predators'. `scorer` is the prey's.
pub fn write_ciao(
    [prey, predators]: [&[(u64, Policy)]; 2],
    scorer: Scorer<'_>,
    folder: &Folder,
) -> Result<()> {
    let Scorer { experiment, evolving, evaluator } = scorer;
    let seeds = experiment.seeds(Purpose::Validation, ARTIFACT_SEEDS, experiment.budget().curve_episodes);
    let pairings = prey.len() * predators.len() * experiment.settings_sets().len();
    evaluator
        .progress()
        .begin("playing the generations against each other", Goal::Episodes((pairings * seeds.count) as u64));
    let (generations, policies): (Vec<u64>, Vec<Policy>) = prey.iter().cloned().unzip();
    let mut values = vec![Vec::new(); prey.len()];
    for (_, predator) in predators {
        let column =
            scorer.fitness(&policies, std::slice::from_ref(predator), Calibrated::AsStarts, seeds)?;
        for (row, fitness) in values.iter_mut().zip(column) {
            row.push(fitness.map(|fitness| evolving.fitness().fitness(fitness)));
        }
    }
    let (world, measure) = (evolving.role().world.to_owned(), measure(&evolving.fitness()));
    folder.write_json(CIAO, &Ciao { world, measure, generations, episodes: seeds.count, values })
}

fn policy_at(point: ArrayView1<'_, f64>, Scorer { evolving, .. }: Scorer<'_>) -> Policy {
    evolving.ancestor.with_genome(evolving.space().genome(point))
}

fn measure(objective: &Objective) -> Measure {
    Measure {
        metric: objective.metric.name.to_owned(),
        unit: objective.metric.unit.to_owned(),
        minimise: objective.minimise,
    }
}
