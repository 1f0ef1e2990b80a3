//! Making a run's front, archive or CIAO matrix once it has ended.

use ndarray::{Array2, ArrayView1};

use crate::error::Result;
use crate::eval::{Goal, Purpose};
use crate::policy::{Policy, PolicyFile};
use crate::run::evolve::scorer::{Arena, Rehearsed};
use crate::run::store::artifacts::{Archive, Ciao, Front, Measure, Niche, Scored};
use crate::run::store::folder::Folder;
use crate::run::store::paths::{ARCHIVE, ARCHIVE_POLICIES, CIAO, FRONT, FRONT_POLICIES};
use crate::search::{Elite, Harvest, distinct, fronts, ranking};
use crate::stats::Estimate;
use crate::world::Objective;

/// Validation seeds are numbered as if by generation. The champion is chosen on those of 0.
const EXHIBIT_SEEDS: u64 = 1;

pub fn write(harvest: Harvest, arena: Arena<'_>, folder: &Folder) -> Result<()> {
    match harvest {
        Harvest::Front(points) => write_front(&points, arena, folder),
        Harvest::Archive { edges, elites } => write_archive(edges, &elites, arena, folder),
    }
}

/// The optimiser's front rests on a few noisy episodes, so it is scored again and sifted again.
fn write_front(points: &Array2<f64>, arena: Arena<'_>, folder: &Folder) -> Result<()> {
    let Arena { experiment, camp, evaluator } = arena;
    let seeds = experiment.seeds(Purpose::Validation, EXHIBIT_SEEDS, experiment.budget().validation_episodes);
    let policies: Vec<Policy> = points.rows().into_iter().map(|point| policy_at(point, arena)).collect();
    let evolved: Vec<&Policy> = distinct(policies.iter().map(|policy| policy.genome().into()))
        .map(|place| &policies[place])
        .collect();
    let benchmarks = camp.benchmarks();
    let pairings = (evolved.len() + benchmarks.len()) * camp.against.len() * experiment.stages().len();
    evaluator.progress().begin("scoring the front", Goal::Episodes((pairings * seeds.count) as u64));
    let score = |policy: &Policy, rehearsed| {
        let scores = arena.score(std::slice::from_ref(policy), &camp.against, rehearsed, seeds)?;
        // Turning a fitness back into its metric is the same change of sign.
        let column = |(place, objective): (usize, &Objective)| {
            Estimate::of((0..seeds.count).map(|episode| objective.fitness(scores[[0, episode, place]])))
        };
        Ok(Scored {
            policy: policy.name().to_owned(),
            scores: camp.objectives.iter().enumerate().map(column).collect(),
        })
    };
    let scored =
        evolved.iter().map(|policy| score(policy, Rehearsed::AsStarts)).collect::<Result<Vec<_>>>()?;
    let references =
        benchmarks.iter().map(|policy| score(policy, Rehearsed::Exactly)).collect::<Result<_>>()?;

    let fitness = Array2::from_shape_fn((scored.len(), camp.objectives.len()), |(member, objective)| {
        scored[member].scores[objective].mean.map(|mean| camp.objectives[objective].fitness(mean))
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
    let (world, objectives) = (camp.role().world.to_owned(), camp.objectives.iter().map(measure).collect());
    folder.write_json(FRONT, &Front { world, objectives, members, references })
}

/// A holder's own mean is partly why it holds its cell, so its objective is scored again.
fn write_archive(edges: [Vec<f64>; 2], elites: &[Elite], arena: Arena<'_>, folder: &Folder) -> Result<()> {
    let Arena { experiment, camp, evaluator } = arena;
    let seeds = experiment.seeds(Purpose::Validation, EXHIBIT_SEEDS, experiment.budget().curve_episodes);
    let episodes = elites.len() * experiment.training_pairings(camp) * seeds.count;
    evaluator.progress().begin("scoring the archive", Goal::Episodes(episodes as u64));
    let (mut cells, mut policies) = (Vec::new(), Vec::new());
    for elite @ &Elite { cell, ref point, descriptors, .. } in elites {
        let policy = [policy_at(point.view(), arena)];
        if let [Some(fitness)] = arena.fitness(&policy, &camp.against, Rehearsed::AsStarts, seeds)?[..] {
            let name = format!("{ARCHIVE_POLICIES}/{:02}-{:02}.json", cell[0], cell[1]);
            let objective = camp.fitness().fitness(fitness);
            cells.push(Niche {
                cell,
                policy: name,
                objective,
                descriptors,
                episodes: seeds.count as u64,
                training_objective: camp.fitness().fitness(elite.fitness),
                training_episodes: elite.episodes,
            });
            policies.extend(policy);
        }
    }
    folder.clear(ARCHIVE_POLICIES)?;
    for (niche, policy) in cells.iter().zip(&policies) {
        folder.write_json(&niche.policy, &PolicyFile::from(policy))?;
    }
    let archive = Archive {
        world: camp.role().world.to_owned(),
        objective: measure(&camp.fitness()),
        descriptors: [0, 1].map(|place| measure(&camp.descriptors[place])),
        edges,
        cells,
    };
    folder.write_json(ARCHIVE, &archive)
}

/// Plays each of the prey's timeline against each of the predators'. `arena` is the prey's.
pub fn write_ciao([prey, predators]: [&[(u64, Policy)]; 2], arena: Arena<'_>, folder: &Folder) -> Result<()> {
    let Arena { experiment, camp, evaluator } = arena;
    let seeds = experiment.seeds(Purpose::Validation, EXHIBIT_SEEDS, experiment.budget().curve_episodes);
    let pairings = prey.len() * predators.len() * experiment.stages().len();
    evaluator
        .progress()
        .begin("playing the generations against each other", Goal::Episodes((pairings * seeds.count) as u64));
    let (generations, policies): (Vec<u64>, Vec<Policy>) = prey.iter().cloned().unzip();
    let mut values = vec![Vec::new(); prey.len()];
    for (_, predator) in predators {
        let column = arena.fitness(&policies, std::slice::from_ref(predator), Rehearsed::AsStarts, seeds)?;
        for (row, fitness) in values.iter_mut().zip(column) {
            row.push(fitness.map(|fitness| camp.fitness().fitness(fitness)));
        }
    }
    let (world, measure) = (camp.role().world.to_owned(), measure(&camp.fitness()));
    folder.write_json(CIAO, &Ciao { world, measure, generations, episodes: seeds.count, values })
}

fn policy_at(point: ArrayView1<'_, f64>, Arena { camp, .. }: Arena<'_>) -> Policy {
    camp.ancestor.with_genome(camp.space().genome(point))
}

fn measure(objective: &Objective) -> Measure {
    Measure {
        metric: objective.metric.name.to_owned(),
        unit: objective.metric.unit.to_owned(),
        minimise: objective.minimise,
    }
}
