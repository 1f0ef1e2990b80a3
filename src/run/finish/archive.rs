//! The archive that MAP-Elites leaves: the best policy found for each mix of two descriptors.

use std::collections::BTreeMap;

use crate::error::Result;
use crate::eval::Goal;
use crate::policy::Policy;
use crate::run::evolve::champion::artifact_seeds;
use crate::run::evolve::event::{Event, Task, Tell};
use crate::run::evolve::scorer::Scorer;
use crate::run::experiment::scoring::Scoring;
use crate::run::store::artifacts::{Archive, ArchiveBin, Measure};
use crate::run::store::folder::Folder;
use crate::run::store::member_files::MemberFiles;
use crate::search::Elite;
use crate::stats::{ROUNDING, extremes};

/// An elite on fresh seeds.
struct Rescored<'a> {
    elite: &'a Elite,
    policy: Policy,
    objective: f64,
    descriptors: [f64; 2],
}

/// An elite holds its cell partly by luck, in its objective and in its descriptors. So each plays fresh episodes,
/// which both score it and place it in a grid of `bins` along each descriptor. Of those that then share a cell, the
/// fittest stays.
pub fn write(
    elites: &[Elite],
    bins: usize,
    scorer: Scorer<'_>,
    folder: &Folder,
    tell: Tell<'_>,
) -> Result<()> {
    let Scorer { experiment, evolving, evaluator, .. } = scorer;
    let seeds = artifact_seeds(experiment, experiment.archive_episodes());
    let goal = evolving.fitness();
    let episodes = elites.len() * experiment.fixed_pairings(evolving) * seeds.count;
    tell(Event::Began(Task::Archive, Goal::Episodes(episodes as u64)));
    let policies = evolving.policies_at(elites.iter().map(|elite| elite.point.view()));
    let metrics = scorer.metrics(&policies, seeds)?;
    let mut rescored: Vec<_> = (elites.iter().zip(policies).zip(metrics))
        .filter_map(|((elite, policy), metrics)| {
            let descriptors = [metrics[1].mean?, metrics[2].mean?];
            Some(Rescored { elite, policy, objective: metrics[0].mean?, descriptors })
        })
        .collect();
    rescored.sort_by(|a, b| goal.fitness(b.objective).total_cmp(&goal.fitness(a.objective)));

    let edges = [0, 1].map(|axis| edges(rescored.iter().map(|one| one.descriptors[axis]), bins));
    let mut holders = BTreeMap::new();
    for one in &rescored {
        holders.entry([0, 1].map(|axis| bin(one.descriptors[axis], &edges[axis]))).or_insert(one);
    }
    for (descriptor, edges) in evolving.descriptors.iter().zip(&edges) {
        if edges.len() == 2 && !holders.is_empty() {
            tell(Event::ConstantDescriptor { name: &descriptor.metric.name, value: edges[0] });
        }
    }

    let files: Vec<_> = holders.iter().map(|([x, y], one)| (format!("{x:02}-{y:02}"), &one.policy)).collect();
    let cell = |(policy, (&cell, one)): (String, (&[usize; 2], &&Rescored<'_>))| ArchiveBin {
        cell,
        policy,
        objective: one.objective,
        descriptors: one.descriptors,
        episodes: seeds.count as u64,
        training_objective: goal.fitness(one.elite.fitness),
        training_descriptors: Some(one.elite.descriptors),
        training_episodes: one.elite.episodes,
    };
    MemberFiles::ARCHIVE.replace(folder, &files, evaluator, |names, checksums| Archive {
        world: evolving.role().world.to_owned(),
        objective: Measure::new(&goal, evolving.scoring),
        descriptors: [0, 1].map(|axis| Measure::new(&evolving.descriptors[axis], Scoring::Group)),
        edges,
        cells: names.into_iter().zip(&holders).map(cell).collect(),
        checksums,
    })
}

/// Equal bins from the least of the values to the greatest, or a single bin if they do not vary.
fn edges(values: impl Iterator<Item = f64>, bins: usize) -> Vec<f64> {
    let [low, high] = extremes(values).unwrap_or_default();
    let bins = if high - low > ROUNDING * high.abs() { bins } else { 1 };
    (0..bins).map(|edge| low + (high - low) * edge as f64 / bins as f64).chain([high]).collect()
}

/// A bin holds its lower edge, and the last one holds its upper edge too.
fn bin(value: f64, edges: &[f64]) -> usize {
    edges[1..edges.len() - 1].partition_point(|&edge| edge <= value)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_bins_span_the_values_and_no_more() {
        let values = [0.0, 0.25, 0.3, 1.0];
        let edges = edges(values.into_iter(), 4);
        assert_eq!(edges, [0.0, 0.25, 0.5, 0.75, 1.0]);
        assert_eq!(values.map(|value| bin(value, &edges)), [0, 1, 1, 3]);
    }
}
