use ndarray::{ArrayView1, array};

use super::{Setup, generation};

#[test]
fn it_finds_a_known_optimum_and_lands_exactly_on_bounds() {
    let optimum = array![0.0, 1.0, 0.2, 0.9, 0.35, 0.7];
    let error = |genome: ArrayView1<'_, f64>| (&genome - &optimum).abs().iter().sum::<f64>();
    let mut search = Setup::new("ga", 6, 32).begin();
    (0..60).for_each(|_| generation(&mut *search, |genome| [-error(genome)]));
    let best = search.ask().row(0).to_owned();
    assert!(error(best.view()) < 0.01, "{best}");
    assert_eq!([best[0], best[1]], [0.0, 1.0]);
}

#[test]
fn a_lucky_elite_is_dropped_once_it_scores_badly() {
    let mut search = Setup::new("ga", 6, 32).begin();
    let lucky = search.ask().row(7).to_owned();
    generation(&mut *search, |genome| [if genome == lucky { 1e9 } else { 0.0 }]);
    assert_eq!(search.ask().row(0), lucky);
    generation(&mut *search, |genome| [f64::from(genome != lucky)]);
    assert!(search.ask().row(0) != lucky && search.ask().row(1) != lucky);
}
