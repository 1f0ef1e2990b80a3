//! `auto` under noise and without it.

use super::*;

/// The squared distance of the favourite from the sphere's centre after each budget of evaluations, with the sizes then.
fn on_sphere(setup: &Setup, noise: f64, limit: usize, budgets: &[usize]) -> Vec<(f64, [usize; 2])> {
    let (mut search, mut stream, mut spent) = (setup.begin(), Stream::new(1), 0);
    let until = |&budget: &usize| {
        loop {
            let sizes @ [genomes, episodes] = [search.ask().nrows(), search.episodes().unwrap_or(4)];
            let costs =
                Vec::from_iter(search.ask().rows().into_iter().map(|genome| squared_distance(genome, 0.3)));
            if spent >= budget {
                return (costs[0], sizes);
            }
            let score = |(genome, _, _): (usize, _, _)| noise * f64::from(stream.normal()) - costs[genome];
            search.limit(limit);
            search.tell(Array3::from_shape_fn((genomes, episodes, 1), score).view());
            spent += genomes * episodes;
        }
    };
    budgets.iter().map(until).collect()
}

#[test]
fn under_noise_it_keeps_gaining_where_fixed_sizes_level_off() {
    let budgets = [10_000, 100_000, 1_000_000];
    let [auto, fixed] =
        ["auto", "cmaes"].map(|name| on_sphere(&Setup::new(name, 10, 32), 0.1, usize::MAX, &budgets));
    println!("{auto:?}\n{fixed:?}");
    assert!(auto.windows(2).all(|pair| pair[1].0 < pair[0].0 / 2.0));
    assert!((0..2).all(|size| auto[2].1[size] > auto[0].1[size]));
    assert!(auto[2].0 < fixed[2].0 / 10.0);
}

#[test]
fn without_noise_it_keeps_its_sizes_and_converges() {
    let (cost, sizes) = on_sphere(&Setup::new("auto", 10, 32), 0.0, usize::MAX, &[12_000])[0];
    assert!(cost < 1e-10 && sizes == [32, 2], "{cost} {sizes:?}");
}

#[test]
fn a_generation_never_grows_past_its_limit() {
    let (_, [genomes, episodes]) = on_sphere(&Setup::new("auto", 10, 32), 1.0, 300, &[500_000])[0];
    assert!((200..=300).contains(&(genomes * episodes)));
    let inherited = Setup { episodes: 50, ..Setup::new("auto", 10, 32) };
    assert_eq!(on_sphere(&inherited, 1.0, 300, &[1])[0].1, [32, 9]);
}

const LINEAR: [Axis; 2] = [Axis::Symmetric, Axis::Asymmetric];

/// Plays until so much `work` is done, and gives the largest generation.
fn play(
    search: &mut dyn Optimiser,
    work: usize,
    limit: usize,
    fitness: impl Fn(ArrayView1<'_, f64>) -> f64,
) -> usize {
    let (mut stream, mut spent, mut largest) = (Stream::new(1), 0, 0);
    while spent < work {
        let true_fitness = Vec::from_iter(search.ask().rows().into_iter().map(&fitness));
        let shape = (true_fitness.len(), search.episodes().unwrap(), 1);
        let score = |(genome, _, _): (usize, _, _)| true_fitness[genome] + 0.01 * f64::from(stream.normal());
        search.limit(limit);
        search.tell(Array3::from_shape_fn(shape, score).view());
        spent += shape.0 * shape.1;
        largest = largest.max(shape.0 * shape.1);
    }
    largest
}

#[test]
fn with_a_network_it_finds_the_best_genome_and_the_best_factors() {
    let mut search = Setup::new("auto", 12, 32).with_network(&LINEAR, true).begin();
    // The genes are best at 0.7 beside a silent network, and at 0.3 beside the best one, whose weights are all 0.3.
    let fitness = |genome: ArrayView1<'_, f64>| {
        let (genes, weights) = genome.split_at(ndarray::Axis(0), 2);
        -squared_distance(genes, 2.0 * weights.mean().unwrap() - 0.3) - squared_distance(weights, 0.3)
    };
    let largest = play(&mut *search, 100_000, 120, fitness);
    let favourites = search.favourites();
    assert!(squared_distance(favourites[0].view(), 0.3) < 0.003, "{favourites:?}");
    let (genes, weights) = favourites[favourites.len() - 1].view().split_at(ndarray::Axis(0), 2);
    assert!(squared_distance(genes, 0.7) < 0.001 && squared_distance(weights, 0.5) == 0.0, "{favourites:?}");
    assert!((100..=122).contains(&largest), "{largest}");
}

#[test]
fn with_a_network_it_resumes_to_the_same_bits_through_every_kind_of_generation() {
    for (weights, keeps_factors, population) in [(&LINEAR[..], true, 2), (&[Axis::Hidden], false, 9)] {
        let setup =
            Setup { episodes: 200, ..Setup::new("auto", 5, population) }.with_network(weights, keeps_factors);
        let (mut search, mut resumed) = (setup.begin(), setup.begin());
        assert_eq!(search.ask().row(0), setup.start);
        let mut recipes = std::collections::BTreeSet::new();
        for generation in 0..300 {
            search.tell(awkward_scores(&setup, &*search, generation).view());
            resumed.tell(awkward_scores(&setup, &*resumed, generation).view());
            resumed = setup.restore(&*resumed);
            assert!(search.ask().iter().all(|gene| (0.0..=1.0).contains(gene)));
            assert_eq!((search.ask(), search.episodes()), (resumed.ask(), resumed.episodes()));
            recipes.extend(
                search.save().unwrap()["state"]["rounds"]["challenger"]["recipe"].as_str().map(str::to_owned),
            );
        }
        assert_eq!(recipes.len(), if keeps_factors { 6 } else { 2 }, "{recipes:?}");
    }
}

#[test]
fn from_several_trained_networks_it_goes_on_from_the_best() {
    let mut setup = Setup::new("auto", 3, 8).with_network(&[Axis::Hidden], false);
    setup.other_starts = [0.9, 0.31, 0.1].map(|gene| Array1::from_elem(3, gene)).to_vec();
    let mut search = setup.begin();
    generation(&mut *search, |genome| [-squared_distance(genome, 0.3)]);
    assert_eq!(search.ask().row(0), setup.other_starts[1]);
}
