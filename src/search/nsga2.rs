//! Deb, Pratap, Agarwal and Meyarivan's NSGA-II, for several objectives.
//!
//! Half of each generation is the survivors, which are scored again beside their children, so no lucky score lasts.

use ndarray::{Array2, ArrayView2, ArrayView3, Axis};
use serde::{Deserialize, Serialize};

use super::variation::{Variation, founders, tournament};
use super::{Algorithm, Artifact, Columns, Optimiser, Task, distinct, fronts};
use crate::random::{Stream, mix};
use crate::stats::mean;

/// Survivors drawn for each parent: the paper's binary tournament.
const TOURNAMENT: u32 = 2;
/// A front with fewer members than this is handed over with the next best survivors, up to this many in all.
const MOST_CLOSE: usize = 64;

pub const ALGORITHM: Algorithm = Algorithm {
    name: "nsga2",
    columns: Columns::SeveralObjectives,
    options: Variation::TABLE,
    misfit: |_| None,
    begin: |task| Box::new(Nsga2::new(task)),
    restore: |task, saved| {
        Ok(Box::new(Nsga2::with_state(
            task,
            super::saved::read(saved, |state: &State| {
                task.is_population(&state.population) && state.front <= task.population
            })?,
        )))
    },
};

#[derive(Serialize, Deserialize)]
struct State {
    /// The number of generations bred, which keys the random stream.
    generation: u64,
    /// The survivors, the best first, and then their children.
    population: Array2<f64>,
    /// How many of the survivors no genome dominated.
    front: usize,
}

struct Nsga2 {
    variation: Variation,
    seed: u64,
    state: State,
}

impl Nsga2 {
    fn new(task: &Task<'_>) -> Self {
        let population = founders(task, &mut Stream::new(mix(task.seed, 0)));
        Self::with_state(task, State { generation: 0, population, front: 0 })
    }

    fn with_state(task: &Task<'_>, state: State) -> Self {
        Self { variation: Variation::split_from(task).0, seed: task.seed, state }
    }
}

impl Optimiser for Nsga2 {
    fn ask(&self) -> ArrayView2<'_, f64> {
        self.state.population.view()
    }

    fn tell(&mut self, scores: ArrayView3<'_, f64>) {
        let objectives = scores.map_axis(Axis(1), |episodes| mean(episodes.iter().copied()));
        let State { generation, population, front } = &mut self.state;
        let survivors = population.nrows().div_ceil(2);
        let mut ranking = Vec::new();
        // A generation without a score says nothing, so the survivors stay as they were.
        if objectives.iter().all(Option::is_none) {
            ranking.extend(0..survivors);
        } else {
            let fronts = fronts(objectives.view());
            *front = fronts[0].len().min(survivors);
            ranking.extend(fronts.iter().flat_map(|front| loneliest_first(front, objectives.view())));
        }
        let parents = population.select(Axis(0), &ranking[..survivors]);

        *generation += 1;
        let mut stream = Stream::new(mix(self.seed, *generation));
        let select = |stream: &mut Stream| parents.row(tournament(TOURNAMENT, survivors, stream));
        for (place, mut genome) in population.rows_mut().into_iter().enumerate() {
            if place < survivors {
                genome.assign(&parents.row(place));
            } else {
                genome.assign(&self.variation.breed(&mut stream, select));
            }
        }
    }

    fn artifact(&self) -> Option<Artifact> {
        let State { population, front, .. } = &self.state;
        let kept = population.nrows().div_ceil(2).min(MOST_CLOSE).max(*front);
        let (members, runners_up): (Vec<_>, Vec<_>) =
            distinct(population.rows().into_iter().take(kept)).partition(|place| place < front);
        let [members, runners_up] = [members, runners_up].map(|places| population.select(Axis(0), &places));
        (*front > 0).then_some(Artifact::Front { members, runners_up })
    }

    fn save(&self) -> serde_json::Result<serde_json::Value> {
        serde_json::to_value(&self.state)
    }
}

/// A front by falling crowding distance: the sum over objectives of the gap between a member's two neighbours,
/// as a share of the front's extent. The ends count as infinitely far.
fn loneliest_first(front: &[usize], objectives: ArrayView2<'_, Option<f64>>) -> Vec<usize> {
    let mut members: Vec<(usize, f64)> = front.iter().map(|&place| (place, 0.0)).collect();
    for objective in objectives.columns() {
        let mut line: Vec<(usize, f64)> = front
            .iter()
            .enumerate()
            .filter_map(|(member, &place)| Some((member, objective[place]?)))
            .collect();
        line.sort_by(|a, b| a.1.total_cmp(&b.1));
        if let [(first, low), .., (last, high)] = line[..]
            && low < high
        {
            (members[first].1, members[last].1) = (f64::INFINITY, f64::INFINITY);
            for three in line.windows(3) {
                members[three[1].0].1 += (three[2].1 - three[0].1) / (high - low);
            }
        }
    }
    members.sort_by(|a, b| b.1.total_cmp(&a.1));
    members.into_iter().map(|(place, _)| place).collect()
}

#[cfg(test)]
mod tests {
    use ndarray::array;

    use super::*;

    #[test]
    fn the_ends_of_a_front_come_first_and_the_most_crowded_last() {
        // The distances of the middle three are 0.4, 1.0 and 1.6.
        let objectives = array![[0.0, 100.0], [1.0, 90.0], [2.0, 80.0], [6.0, 40.0], [10.0, 0.0]].mapv(Some);
        assert_eq!(loneliest_first(&[0, 1, 2, 3, 4], objectives.view()), [0, 4, 3, 2, 1]);
    }
}
