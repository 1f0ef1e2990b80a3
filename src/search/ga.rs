//! A generational genetic algorithm on real-valued genomes.

use ndarray::{Array2, ArrayView1, ArrayView2, ArrayView3};
use serde::{Deserialize, Serialize};

use super::variation::{Variation, founders, tournament};
use super::{Algorithm, Columns, Misfit, Optimiser, Task, fitnesses, ranking};
use crate::random::{Stream, mix};
use crate::world::Setting;
use crate::world::declare::parameters;

pub const ALGORITHM: Algorithm = Algorithm {
    name: "ga",
    columns: Columns::OneObjective,
    options: &Variation::after::<5>(Options::TABLE),
    misfit,
    begin: |task| Box::new(Ga::new(task)),
    restore: |task, saved| {
        Ok(Box::new(Ga::with_state(
            task,
            super::saved::read(saved, |state: &State| task.is_population(&state.population))?,
        )))
    },
};

parameters! {
    struct Options: Setting {
        /// Genomes drawn for each parent, of which the fittest wins
        tournament: u32 = whole(3, 1, 1000),
        /// Fittest genomes that pass on unchanged, to be scored again
        elites: usize = whole(2, 0, 10_000),
    }
}

fn misfit(task: &Task<'_>) -> Option<Misfit> {
    let (elites, population) = (Options::read(Variation::split_from(task).1).elites, task.population);
    let most = population - 1;
    (elites > most).then(|| Misfit {
        option: "elites",
        nearest: most as f64,
        why: format!(
            "is {elites}, which leaves no child in a `population` of {population}; use at most {most}"
        ),
    })
}

#[derive(Serialize, Deserialize)]
struct State {
    /// The number of generations bred, which keys the random stream.
    generation: u64,
    population: Array2<f64>,
}

struct Ga {
    options: Options,
    variation: Variation,
    seed: u64,
    state: State,
}

impl Ga {
    fn new(task: &Task<'_>) -> Self {
        let population = founders(task, &mut Stream::new(mix(task.seed, 0)));
        Self::with_state(task, State { generation: 0, population })
    }

    fn with_state(task: &Task<'_>, state: State) -> Self {
        let (variation, own) = Variation::split_from(task);
        Self { options: Options::read(own), variation, seed: task.seed, state }
    }

    fn select(&self, ranking: &[usize], stream: &mut Stream) -> ArrayView1<'_, f64> {
        self.state.population.row(ranking[tournament(self.options.tournament, ranking.len(), stream)])
    }
}

impl Optimiser for Ga {
    fn ask(&self) -> ArrayView2<'_, f64> {
        self.state.population.view()
    }

    fn tell(&mut self, scores: ArrayView3<'_, f64>) {
        let ranking = ranking(&fitnesses(scores));
        let generation = self.state.generation + 1;
        let mut stream = Stream::new(mix(self.seed, generation));
        let elites = self.options.elites.min(ranking.len() - 1);
        let mut population = Array2::zeros(self.state.population.raw_dim());
        for (place, mut genome) in population.rows_mut().into_iter().enumerate() {
            if place < elites {
                genome.assign(&self.state.population.row(ranking[place]));
            } else {
                genome.assign(&self.variation.breed(&mut stream, |stream| self.select(&ranking, stream)));
            }
        }
        self.state = State { generation, population };
    }

    fn save(&self) -> serde_json::Result<serde_json::Value> {
        serde_json::to_value(&self.state)
    }
}

#[cfg(test)]
mod tests {
    use ndarray::{Array3, array};

    use super::*;

    /// Two of the best genes lie on a bound.
    const OPTIMUM: [f64; 6] = [0.0, 1.0, 0.2, 0.9, 0.35, 0.7];

    fn with_task<T>(action: impl FnOnce(&Task<'_>) -> T) -> T {
        let options: Vec<f64> = ALGORITHM.options.iter().map(|option| option.default).collect();
        action(&Task {
            start: array![0.5, 0.5, 0.5, 0.5, 0.5, 0.5],
            reach: 1.0,
            population: 32,
            options: &options,
            seed: 1,
        })
    }

    fn error(genome: ArrayView1<'_, f64>) -> f64 {
        genome.iter().zip(OPTIMUM).map(|(gene, best)| (gene - best).abs()).sum()
    }

    fn generation(ga: &mut dyn Optimiser) {
        let scores = Array3::from_shape_fn((32, 1, 1), |(genome, ..)| -error(ga.ask().row(genome)));
        ga.tell(scores.view());
    }

    #[test]
    fn the_first_generation_holds_the_start() {
        with_task(|task| assert_eq!(Ga::new(task).ask().row(0), task.start));
    }

    #[test]
    fn it_finds_a_known_optimum_and_lands_exactly_on_bounds() {
        let mut ga = with_task(Ga::new);
        for _ in 0..60 {
            generation(&mut ga);
            assert!(ga.ask().iter().all(|gene| (0.0..=1.0).contains(gene)));
        }
        let best = ga.state.population.row(0);
        assert!(error(best) < 0.01, "{best}");
        assert_eq!([best[0], best[1]], [0.0, 1.0]);
    }

    #[test]
    fn a_lucky_elite_is_dropped_once_it_scores_badly() {
        let mut ga = with_task(Ga::new);
        let lucky = ga.ask().row(7).to_owned();
        ga.tell(Array3::from_shape_fn((32, 1, 1), |(genome, ..)| if genome == 7 { 1e9 } else { 0.0 }).view());
        assert_eq!(ga.ask().row(0), lucky);
        ga.tell(
            Array3::from_shape_fn((32, 1, 1), |(genome, ..)| f64::from(ga.ask().row(genome) != lucky)).view(),
        );
        assert!(ga.ask().row(0) != lucky && ga.ask().row(1) != lucky);
    }

    #[test]
    fn a_search_restored_from_text_goes_on_alike() {
        let mut ga = with_task(Ga::new);
        generation(&mut ga);
        let saved = serde_json::from_str(&ga.save().unwrap().to_string()).unwrap();
        let mut restored = with_task(|task| (ALGORITHM.restore)(task, saved)).unwrap();
        generation(&mut ga);
        generation(&mut *restored);
        assert_eq!(ga.ask(), restored.ask());
    }
}
