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

#[test]
fn near_several_starts_it_goes_on_from_the_best() {
    let mut setup = Setup { reach: 0.01, ..Setup::new("auto", 3, 8) };
    setup.other_starts = [0.9, 0.31, 0.1].map(|gene| Array1::from_elem(3, gene)).to_vec();
    let mut search = setup.begin();
    generation(&mut *search, |genome| [-squared_distance(genome, 0.3)]);
    assert_eq!(search.ask().row(0), setup.other_starts[1]);
}
