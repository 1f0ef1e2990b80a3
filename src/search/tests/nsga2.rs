use ndarray::{Array2, ArrayView1};

use super::{Setup, generation};
use crate::search::{Artifact, Optimiser};

fn front(search: &dyn Optimiser) -> Array2<f64> {
    let Some(Artifact::Front { members, .. }) = search.artifact() else { panic!("there is no front") };
    members
}

/// Zitzler, Deb and Thiele's first problem. Both costs are minimised, and the true front is f₂ = 1 − √f₁.
fn zdt1(x: ArrayView1<'_, f64>) -> [f64; 2] {
    let g = 1.0 + 9.0 * x.iter().skip(1).sum::<f64>() / (x.len() - 1) as f64;
    [x[0], g * (1.0 - (x[0] / g).sqrt())]
}

#[test]
fn it_comes_within_2_percent_of_the_hypervolume_of_zdt1() {
    let mut search = Setup::new("nsga2", 30, 200).begin();
    for _ in 0..250 {
        generation(&mut *search, |genome| zdt1(genome).map(|cost| -cost));
    }
    let mut costs: Vec<[f64; 2]> = front(&*search).rows().into_iter().map(zdt1).collect();
    costs.sort_by(|a, b| a[0].total_cmp(&b[0]));
    assert!(costs.windows(2).all(|pair| pair[0][1] >= pair[1][1]));
    // Up to the point (1, 1), the true front dominates the integral of √f₁, which is 2/3.
    let ends = costs.iter().skip(1).map(|cost| cost[0]).chain([1.0]);
    let volume: f64 = costs.iter().zip(ends).map(|([f1, f2], end)| (end - f1) * (1.0 - f2).max(0.0)).sum();
    println!("ZDT1: {:.2}% of the true hypervolume", 150.0 * volume);
    assert!((0.98..=1.0).contains(&(1.5 * volume)));
}

#[test]
fn a_lucky_score_leaves_the_front_after_one_generation_and_missing_ones_change_nothing() {
    let mut search = Setup::new("nsga2", 20, 16).begin();
    let lucky = search.ask().row(7).to_owned();
    generation(&mut *search, |genome| [f64::from(genome == lucky); 2]);
    generation(&mut *search, |_| [f64::NAN; 2]);
    assert_eq!(front(&*search).rows().into_iter().collect::<Vec<_>>(), [lucky.view()]);
    generation(&mut *search, |genome| [f64::from(genome != lucky); 2]);
    assert!(front(&*search).rows().into_iter().all(|genome| genome != lucky));
}
