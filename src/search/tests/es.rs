//! The evolution strategy.

use super::*;

#[test]
fn its_first_move_is_the_learning_rate_times_each_step_toward_the_fitter_of_a_mirrored_pair() {
    let setup = Setup::new("es", 4, 3).with_network(&[Axis::Symmetric], false);
    let mut search = setup.begin();
    let [fitter, mirrored] = [1, 2].map(|row| &search.ask().row(row) - 0.5);
    assert!((&fitter + &mirrored).iter().all(|sum| sum.abs() < 1e-15));
    let mut scores = [0.0, 1.0, -1.0].into_iter();
    generation(&mut *search, |_| [scores.next().unwrap()]);
    let expected = fitter.mapv(f64::signum) * ndarray::array![0.032, 0.032, 0.012, 0.012] + 0.5;
    assert!((&search.ask().row(0) - expected).iter().all(|error| error.abs() < 1e-12));
}

#[test]
fn its_favourite_comes_nearer_to_a_noisy_optimum_than_its_mean_does() {
    let (mut search, mut stream) = (Setup::new("es", 20, 21).begin(), Stream::new(1));
    for _ in 0..1000 {
        generation(
            &mut *search,
            |genome| [0.05 * f64::from(stream.normal()) - squared_distance(genome, 0.3)],
        );
    }
    // It began at a cost of 0.8.
    let [mean, favourite] =
        [search.ask().row(0), search.favourites()[0].view()].map(|at| squared_distance(at, 0.3));
    assert!(favourite < 0.002 && favourite < mean / 3.0, "{favourite} {mean}");
}

#[test]
fn from_several_starts_it_goes_on_from_the_best() {
    let mut setup = Setup::new("es", 3, 8);
    setup.other_starts = [0.9, 0.31, 0.1].map(|gene| Array1::from_elem(3, gene)).to_vec();
    let mut search = setup.begin();
    generation(&mut *search, |genome| [-squared_distance(genome, 0.3)]);
    assert_eq!(search.ask().row(0), setup.other_starts[1]);
}
