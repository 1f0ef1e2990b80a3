//! The optimisers on problems with known answers, and the rules that all of them keep.

mod auto;
mod cmaes;
mod es;
mod ga;
mod map_elites;
mod nsga2;

use ndarray::{Array1, Array3, ArrayView1};

use super::{ALGORITHMS, Algorithm, Axis, Columns, NetworkTask, Optimiser, Task};
use crate::random::Stream;

/// A [`Task`] that owns its options, and starts in the middle of the cube.
struct Setup {
    algorithm: &'static Algorithm,
    start: Array1<f64>,
    other_starts: Vec<Array1<f64>>,
    axes: Vec<Axis>,
    network: Option<NetworkTask>,
    reach: f64,
    population: usize,
    episodes: usize,
    options: Vec<f64>,
    seed: u64,
}

impl Setup {
    fn new(name: &str, genes: usize, population: usize) -> Self {
        let algorithm = ALGORITHMS.iter().find(|algorithm| algorithm.name == name).unwrap();
        let options = algorithm.options.iter().map(|option| option.default).collect();
        Self {
            algorithm,
            start: Array1::from_elem(genes, 0.5),
            other_starts: Vec::new(),
            axes: vec![Axis::Gene; genes],
            network: None,
            reach: 1.0,
            population,
            episodes: 2,
            options,
            seed: 1,
        }
    }

    fn with(mut self, name: &str, value: f64) -> Self {
        self.options[self.algorithm.options.iter().position(|option| option.name == name).unwrap()] = value;
        self
    }

    /// With its axes after the first two as the weights of a network, which are of these kinds in turn.
    fn with_network(mut self, weights: &[Axis], keeps_factors: bool) -> Self {
        self.axes[2..].iter_mut().zip(weights.iter().cycle()).for_each(|(axis, &kind)| *axis = kind);
        Self { network: Some(NetworkTask { origin: self.start.clone(), keeps_factors, work: 0 }), ..self }
    }

    fn task(&self) -> Task<'_> {
        let &Self { reach, population, episodes, seed, .. } = self;
        Task {
            start: self.start.clone(),
            other_starts: self.other_starts.clone(),
            axes: self.axes.clone(),
            network: self.network.clone(),
            reach,
            population,
            episodes,
            options: &self.options,
            seed,
        }
    }

    fn begin(&self) -> Box<dyn Optimiser> {
        (self.algorithm.begin)(&self.task())
    }

    /// Through text, in which a NaN or an infinity would turn into `null`.
    fn restore(&self, search: &dyn Optimiser) -> Box<dyn Optimiser> {
        let text = search.save().unwrap().to_string();
        assert!(!text.contains("null"), "{text}");
        (self.algorithm.restore)(&self.task(), serde_json::from_str(&text).unwrap()).unwrap()
    }
}

/// Scores one episode for each genome, and tells it.
fn generation<const COLUMNS: usize>(
    search: &mut dyn Optimiser,
    score: impl FnMut(ArrayView1<'_, f64>) -> [f64; COLUMNS],
) {
    let asked = search.ask();
    assert!(asked.iter().all(|gene| (0.0..=1.0).contains(gene)), "{asked}");
    let scores = asked.rows().into_iter().flat_map(score).collect();
    search.tell(Array3::from_shape_vec((asked.nrows(), 1, COLUMNS), scores).unwrap().view());
}

fn squared_distance(genome: ArrayView1<'_, f64>, from: f64) -> f64 {
    genome.iter().map(|gene| (gene - from) * (gene - from)).sum()
}

/// Two episodes of noise with gaps, except that some generations are all missing and some are flat.
fn awkward_scores(setup: &Setup, search: &dyn Optimiser, generation: u64) -> Array3<f64> {
    let columns = if setup.algorithm.columns == Columns::OneObjective { 1 } else { 3 };
    let mut stream = Stream::new(generation);
    Array3::from_shape_simple_fn((search.ask().nrows(), 2, columns), || match generation % 7 {
        0 => f64::NAN,
        1 => 4.0,
        _ if stream.below(3) == 0 => f64::NAN,
        _ => f64::from(stream.normal()),
    })
}

#[test]
fn every_algorithm_begins_at_the_start_stays_in_the_cube_and_resumes_to_the_same_bits() {
    for algorithm in ALGORITHMS {
        for (genes, population) in [(1, 2), (1, 40), (2, 3), (7, 4), (40, 9), (101, 2), (101, 6)] {
            let mut setup = Setup::new(algorithm.name, genes, population);
            setup.start = (0..genes).map(|gene| [0.0, 0.3, 1.0][gene % 3]).collect();
            let (mut search, mut resumed) = (setup.begin(), setup.begin());
            assert_eq!(search.ask().row(0), setup.start);
            for generation in 0..50 {
                search.tell(awkward_scores(&setup, &*search, generation).view());
                resumed.tell(awkward_scores(&setup, &*resumed, generation).view());
                resumed = setup.restore(&*resumed);
                assert!(algorithm.chooses_sizes || search.ask().dim() == (population, genes));
                assert!(search.ask().iter().all(|gene| (0.0..=1.0).contains(gene)), "{}", algorithm.name);
                assert_eq!(search.ask(), resumed.ask(), "{}", algorithm.name);
            }
        }
    }
}

#[test]
fn no_state_grows_with_the_generations() {
    for algorithm in ALGORITHMS {
        let setup = Setup::new(algorithm.name, 3, 16);
        let mut search = setup.begin();
        let [early, late] = [0..300, 300..1500].map(|generations| {
            generations
                .for_each(|generation| search.tell(awkward_scores(&setup, &*search, generation).view()));
            search.save().unwrap().to_string().len()
        });
        assert!(late < 2 * early, "{}: {early} bytes, then {late}", algorithm.name);
    }
}

#[test]
fn every_step_scales_with_the_reach_unless_it_goes_by_the_axes() {
    for algorithm in ALGORITHMS.iter().filter(|algorithm| algorithm.name != "es") {
        let [near, far] = [0.001, 0.01].map(|reach| {
            let setup = Setup { reach, ..Setup::new(algorithm.name, 5, 8) };
            let mut search = setup.begin();
            (2..6).for_each(|generation| search.tell(awkward_scores(&setup, &*search, generation).view()));
            (&search.ask() - 0.5) / reach
        });
        assert!(near.iter().any(|step| step.abs() > 0.05), "{}", algorithm.name);
        assert!(near.iter().zip(&far).all(|(near, far)| (near - far).abs() < 1e-6), "{}", algorithm.name);
    }
}

#[test]
fn random_search_fills_the_cube_evenly() {
    let (mut search, mut quarters) = (Setup::new("random", 2, 40).begin(), [[0_u32; 4]; 4]);
    for _ in 0..400 {
        generation(&mut *search, |genome| {
            quarters[(genome[0] * 4.0) as usize][(genome[1] * 4.0) as usize] += 1;
            [genome[0]]
        });
    }
    // Each count is binomial, with a mean of 1,000 and a standard deviation of 31.
    assert!(quarters.as_flattened().iter().all(|count| count.abs_diff(1000) < 120), "{quarters:?}");
}
