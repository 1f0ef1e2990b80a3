use std::collections::HashSet;

use ndarray::{Array1, ArrayView1};

use super::{Setup, generation, squared_distance};
use crate::random::Stream;
use crate::search::{Artifact, Elite, Optimiser};

fn archive(search: &dyn Optimiser) -> ([Vec<f64>; 2], Vec<Elite>) {
    let Some(Artifact::Archive { edges, elites }) = search.artifact() else { panic!("there is no archive") };
    let cells: HashSet<_> = elites.iter().map(|elite| cell(elite, &edges)).collect();
    assert_eq!(cells.len(), elites.len());
    (edges, elites)
}

fn cell(elite: &Elite, edges: &[Vec<f64>; 2]) -> [usize; 2] {
    [0, 1].map(|axis| {
        edges[axis].windows(2).position(|bin| (bin[0]..bin[1]).contains(&elite.descriptors[axis])).unwrap()
    })
}

/// The first two genes are the descriptors, and the third is the fitness.
fn plain(genome: ArrayView1<'_, f64>) -> [f64; 3] {
    [genome[2], genome[0], genome[1]]
}

/// A search of [`plain`] that has filled its grid, and a child that it is about to score for the first time.
fn settled() -> (Box<dyn Optimiser>, Array1<f64>) {
    let mut search = Setup::new("map-elites", 12, 32).with("bins", 4.0).with("mutation_rate", 1.0).begin();
    (0..60).for_each(|_| generation(&mut *search, plain));
    let child = search.ask().rows().into_iter().skip(16).find(|child| child[2] < 0.95).unwrap().to_owned();
    (search, child)
}

fn elite_at(search: &dyn Optimiser, point: &Array1<f64>) -> Option<Elite> {
    archive(search).1.into_iter().find(|elite| elite.point == point)
}

/// The sphere, described by the sum of each half of the genes, in units that the search is not told.
#[test]
fn it_fills_the_grid_of_a_projected_sphere_with_nearly_the_best_of_each_cell() {
    const UNITS: [f64; 2] = [1000.0, 0.01];
    let mut search = Setup::new("map-elites", 6, 64).begin();
    for _ in 0..1500 {
        generation(&mut *search, |x| {
            let half = |axis: usize| UNITS[axis] * x.iter().skip(3 * axis).take(3).sum::<f64>() / 3.0;
            [-squared_distance(x, 0.7), half(0), half(1)]
        });
    }
    let (edges, elites) = archive(&*search);
    // The best of a cell has the genes of each half equal, and as near 0.7 as its edges allow.
    let least_cost = |axis: usize, bin: usize| {
        let gene = 0.7_f64.clamp(edges[axis][bin] / UNITS[axis], edges[axis][bin + 1] / UNITS[axis]);
        3.0 * (gene - 0.7) * (gene - 0.7)
    };
    let gap = |elite: &Elite| {
        let [x, y] = cell(elite, &edges);
        -elite.fitness - least_cost(0, x) - least_cost(1, y)
    };
    let mean_gap = elites.iter().map(gap).sum::<f64>() / elites.len() as f64;
    println!("projected sphere: {} of 144 cells, a mean of {mean_gap:.4} below their best", elites.len());
    assert!(elites.len() >= 140 && (0.0..0.04).contains(&mean_gap));
    for (edges, unit) in edges.iter().zip(UNITS) {
        assert!((edges[0] / unit).abs() < 0.1 && (edges[12] / unit - 1.0).abs() < 0.1, "{edges:?}");
    }
}

#[test]
fn a_lucky_score_cannot_hold_a_cell_for_ever() {
    let mut search = Setup::new("map-elites", 12, 32).with("bins", 4.0).begin();
    let lucky = search.ask().row(7).to_owned();
    let unless_lucky = |fitness: f64, genome: ArrayView1<'_, f64>| {
        [if genome == lucky { fitness } else { 0.0 }, genome[0], genome[1]]
    };
    generation(&mut *search, |genome| unless_lucky(1e9, genome));
    assert_eq!(elite_at(&*search, &lucky).unwrap().fitness, 1e9);
    (0..20).for_each(|_| generation(&mut *search, |genome| unless_lucky(-1.0, genome)));
    assert!(elite_at(&*search, &lucky).is_none());
}

#[test]
fn one_freak_score_neither_evicts_a_holder_nor_stretches_the_grid() {
    for freak in [[1e9, 0.5, 0.5], [1e9, 1e9, -1e9]] {
        let (mut search, child) = settled();
        let edges = archive(&*search).0;
        generation(&mut *search, |genome| if genome == child { freak } else { plain(genome) });
        for _ in 0..5 {
            let (now, elites) = archive(&*search);
            assert_eq!((&now, elites.len()), (&edges, 16));
            assert!(elites.iter().all(|elite| elite.fitness == 1.0));
            generation(&mut *search, plain);
        }
    }
}

#[test]
fn a_holder_whose_descriptors_drift_moves() {
    let (mut search, child) = settled();
    let mut cell_after = |generations: u32, descriptor: f64| {
        let drifted = [2.0, descriptor, 0.1];
        for _ in 0..generations {
            generation(&mut *search, |genome| if genome == child { drifted } else { plain(genome) });
        }
        cell(&elite_at(&*search, &child).unwrap(), &archive(&*search).0)
    };
    assert_eq!([cell_after(5, 0.1), cell_after(400, 1.0)], [[0, 0], [3, 0]]);
}

#[test]
fn under_noise_the_archive_flatters_its_holders_far_less_than_their_first_scores_would() {
    let (mut search, mut stream) =
        (Setup::new("map-elites", 3, 32).with("bins", 6.0).begin(), Stream::new(1));
    for _ in 0..500 {
        generation(&mut *search, |genome| [f64::from(stream.normal()), genome[0], genome[1]]);
    }
    // Every true fitness is 0, and the luckiest of a cell's 300 first scores is near 2.9.
    let elites = archive(&*search).1;
    let bias = elites.iter().map(|elite| elite.fitness).sum::<f64>() / elites.len() as f64;
    println!("pure noise: holders are overrated by {bias:.2} standard deviations");
    assert!(bias < 1.0);
}
