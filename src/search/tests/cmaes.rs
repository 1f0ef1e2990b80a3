use ndarray::{Array1, ArrayView1, Axis, array};

use super::{Setup, generation, squared_distance};
use crate::random::Stream;
use crate::search::Optimiser;
use crate::stats::median;

const FULL: f64 = 1.0;
const DIAGONAL: f64 = 2.0;

/// For problems without noise, which are solved to more digits than the default least step allows.
fn exact(genes: usize, population: usize) -> Setup {
    Setup::new("cmaes", genes, population).with("min_step", 0.0)
}

/// Rows scored until one costs under 1e-8, with [-5, 5] mapped onto each axis. Infinite beyond `limit`.
fn evaluations(setup: &Setup, limit: usize, cost: fn(Array1<f64>) -> f64) -> f64 {
    let (mut search, mut best) = (setup.begin(), f64::INFINITY);
    for spent in (setup.population..=limit).step_by(setup.population) {
        generation(&mut *search, |genome| {
            let cost = cost(genome.mapv(|gene| 10.0 * gene - 5.0));
            best = best.min(cost);
            [-cost]
        });
        if best < 1e-8 {
            return spent as f64;
        }
    }
    f64::INFINITY
}

fn rosenbrock(x: Array1<f64>) -> f64 {
    let square = |value: f64| value * value;
    (1..x.len()).map(|i| 100.0 * square(x[i] - square(x[i - 1])) + square(1.0 - x[i - 1])).sum()
}

/// With a condition number of a million, and its minimum where every coordinate is 1.
fn ellipsoid(x: Array1<f64>) -> f64 {
    let ratio = libm::pow(1e6, 1.0 / (x.len() - 1) as f64);
    x.iter().fold(0.0, |sum, x| sum * ratio + (x - 1.0) * (x - 1.0))
}

fn rotated_ellipsoid(mut x: Array1<f64>) -> f64 {
    let (sin, cos) = libm::sincos(1.0);
    for i in 0..x.len() {
        for j in 0..i {
            (x[i], x[j]) = (cos * x[i] - sin * x[j], sin * x[i] + cos * x[j]);
        }
    }
    ellipsoid(x)
}

/// The root mean square of each gene's standard deviation in the next generation.
fn spread(search: &dyn Optimiser) -> f64 {
    search.ask().var_axis(Axis(0), 1.0).mean().unwrap().sqrt()
}

#[test]
fn it_solves_rosenbrock_and_a_rotated_ellipsoid_within_12_000_evaluations() {
    for (name, cost) in [("Rosenbrock", rosenbrock as fn(_) -> _), ("rotated ellipsoid", rotated_ellipsoid)] {
        for population in [11, 32] {
            let runs =
                (0..11).map(|seed| evaluations(&Setup { seed, ..exact(10, population) }, 20_000, cost));
            let median = median(runs.collect()).unwrap();
            println!("{name}, population {population}: a median of {median} evaluations");
            assert!(median <= 12_000.0);
        }
    }
}

#[test]
fn the_diagonal_form_solves_a_large_separable_problem_but_not_a_rotated_one() {
    let spent = evaluations(&exact(200, 20), 150_000, ellipsoid);
    println!("ellipsoid of 200 genes: {spent} evaluations");
    assert!(spent.is_finite());
    let diagonal = exact(10, 11).with("covariance", DIAGONAL);
    assert!(evaluations(&diagonal, 12_000, rotated_ellipsoid).is_infinite());
}

#[test]
fn the_form_follows_the_number_of_genes_unless_it_is_forced() {
    let full = |genes, form| {
        let search = Setup::new("cmaes", genes, 4).with("covariance", form).begin();
        search.save().unwrap().to_string().contains("Full")
    };
    assert_eq!([full(100, 0.0), full(101, 0.0)], [true, false]);
    assert_eq!([full(101, FULL), full(20_000, FULL), full(2, DIAGONAL)], [true, false, false]);
}

#[test]
fn the_favourite_lands_exactly_on_bounds_and_finds_an_optimum_just_inside_one() {
    let optimum = array![0.0, 1.0, 0.0, 0.01, 0.98, 0.4];
    for form in [FULL, DIAGONAL] {
        let mut search = exact(6, 16).with("covariance", form).begin();
        for _ in 0..120 {
            generation(&mut *search, |genome| [-(&genome - &optimum).abs().sum()]);
        }
        let best = search.favourites().remove(0);
        assert_eq!([best[0], best[1], best[2]], [0.0, 1.0, 0.0]);
        assert!((&best - &optimum).abs().sum() < 1e-4, "{best}");
    }
}

#[test]
fn it_survives_10_000_generations_of_flat_or_purely_noisy_fitness() {
    for (form, noise) in [(FULL, 0.0), (FULL, 1.0), (DIAGONAL, 0.0), (DIAGONAL, 1.0)] {
        for min_step in [0.0, 0.02] {
            let setup = Setup::new("cmaes", 5, 10).with("covariance", form).with("min_step", min_step);
            let (mut search, mut stream) = (setup.begin(), Stream::new(2));
            for _ in 0..10_000 {
                generation(&mut *search, |_| [noise * f64::from(stream.uniform())]);
            }
            assert_eq!(setup.restore(&*search).ask(), search.ask());
        }
    }
}

#[test]
fn under_heavy_noise_the_steps_stay_useful_and_the_mean_nears_the_optimum() {
    for form in [FULL, DIAGONAL] {
        let mut search = Setup::new("cmaes", 10, 32).with("covariance", form).begin();
        let (mut stream, mut errors) = (Stream::new(3), Vec::new());
        for _ in 0..1000 {
            // The noise is as large as all that there is to gain from the start.
            generation(&mut *search, |genome| {
                [0.4 * f64::from(stream.normal()) - squared_distance(genome, 0.7)]
            });
            assert!((0.01..0.35).contains(&spread(&*search)), "{}", spread(&*search));
            errors.push(squared_distance(search.ask().row(0), 0.7));
        }
        let error = median(errors).unwrap();
        println!("noisy sphere, form {form}: from 0.4 to a median of {error:.3}");
        assert!(error < 0.12);
    }
}

#[test]
fn the_smallest_populations_climb_and_avoid_missing_scores() {
    for population in 2..6 {
        let (mut search, mut best) = (Setup::new("cmaes", 4, population).begin(), f64::INFINITY);
        for _ in 0..150 {
            generation(&mut *search, |genome| {
                [if genome[0] < 0.4 { f64::NAN } else { -squared_distance(genome, 0.8) }]
            });
            best = best.min(squared_distance(search.ask().row(0), 0.8));
        }
        assert!(best < 0.02, "{population}: {best}");
    }
}

#[test]
fn each_stop_rule_restarts_the_search_that_it_is_named_for() {
    let first_stop = |setup: Setup, fitness: fn(ArrayView1<'_, f64>) -> f64| {
        let mut search = setup.begin();
        let stop = (0..1000).find_map(|_| {
            generation(&mut *search, |genome| [fitness(genome)]);
            search.save().unwrap().get("last_stop").cloned()
        });
        assert!(spread(&*search) > 0.05);
        stop.unwrap()
    };
    assert_eq!(first_stop(Setup::new("cmaes", 3, 16), |genome| -squared_distance(genome, 0.7)), "TolX");
    assert_eq!(first_stop(Setup::new("cmaes", 3, 16), |_| f64::NAN), "EqualFunValues");
    assert_eq!(first_stop(exact(3, 16), |genome| -(genome[0] - 0.7).abs()), "ConditionCov");
}
