//! Racing: spending a generation's episodes only on the genomes that could still be selected.

use ndarray::{Array2, ArrayView2, Axis, s};

use crate::error::Result;

/// Ours. The first round is this fraction of the episodes, and each later one doubles what has been played.
const FIRST_FRACTION: usize = 8;
/// Ours. One genome in this many runs to the end. A tournament of three draws 58% of its parents from them.
const ONE_IN: usize = 4;
/// Ours. Another stops once it trails the last of those by this many standard errors.
const DOUBT: f64 = 0.5;
/// Ours. All stop once noise is below this share of the variance between their means.
const NOISE_SHARE: f64 = 0.1;

/// Plays these genomes on the episodes from one number up to another, and gives scores by genome and episode.
type Play<'a> = &'a mut dyn FnMut(&[usize], usize, usize) -> Result<Array2<f64>>;

/// Scores by genome and episode, and how many of them were played.
///
/// Seeds differ in how hard they are. So a genome that has stopped is given, for each later seed, the mean of those
/// still running less the amount by which it trailed them.
pub fn race(genomes: usize, episodes: usize, play: Play<'_>) -> Result<(Array2<f64>, usize)> {
    let (mut scores, mut running) = (Array2::zeros((genomes, episodes)), Vec::from_iter(0..genomes));
    let (mut done, mut spent) = (0, 0);
    loop {
        let end = (2 * done).max(episodes / FIRST_FRACTION).max(2).min(episodes);
        let round = play(&running, done, end)?;
        if done > 0 {
            let so_far = means(scores.slice(s![.., ..done]), 1);
            let pace = running.iter().map(|&genome| so_far[genome]).sum::<f64>() / running.len() as f64;
            for (episode, seed_mean) in (done..).zip(means(round.view(), 0)) {
                (0..genomes).for_each(|genome| scores[[genome, episode]] = seed_mean + so_far[genome] - pace);
            }
        }
        for (&genome, row) in running.iter().zip(round.rows()) {
            scores.slice_mut(s![genome, done..end]).assign(&row);
        }
        (done, spent) = (end, spent + round.len());
        let played = scores.slice(s![.., ..done]).select(Axis(0), &running);
        match contenders(played.view(), genomes.div_ceil(ONE_IN).max(2)).filter(|_| done < episodes) {
            Some(places) => running = places.into_iter().map(|place| running[place]).collect(),
            None => return Ok((scores.slice(s![.., ..done]).to_owned(), spent)),
        }
    }
}

/// The rows that go on, of which there are at least `least`. `None` if their order is clear enough.
fn contenders(played: ArrayView2<'_, f64>, least: usize) -> Option<Vec<usize>> {
    let ((genomes, episodes), own, seeds) = (played.dim(), means(played, 1), means(played, 0));
    // With a score missing, there is no telling who trails.
    if episodes < 2 || own.iter().any(|mean| mean.is_nan()) {
        return Some((0..genomes).collect());
    }
    let grand = own.iter().sum::<f64>() / genomes as f64;
    let residuals =
        played.indexed_iter().map(|((genome, seed), score)| score - own[genome] - seeds[seed] + grand);
    let noise =
        residuals.map(|one| one * one).sum::<f64>() / ((genomes - 1) * (episodes - 1) * episodes) as f64;
    let spread = own.iter().map(|mean| (mean - grand) * (mean - grand)).sum::<f64>() / (genomes - 1) as f64;
    let mut order = own.clone();
    order.sort_by(|a, b| b.total_cmp(a));
    let cut = order[least - 1] - DOUBT * noise.sqrt();
    let is_clear = genomes == least && noise < NOISE_SHARE * spread;
    (!is_clear).then(|| (0..genomes).filter(|&genome| own[genome] >= cut).collect())
}

/// Over one axis, summed in order. A missing score makes its mean missing.
fn means(scores: ArrayView2<'_, f64>, axis: usize) -> Vec<f64> {
    scores.lanes(Axis(axis)).into_iter().map(|lane| lane.iter().sum::<f64>() / lane.len() as f64).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Races eight genomes over sixteen episodes, and returns the scores with the number that each one played.
    fn raced(score: impl Fn(usize, usize) -> f64) -> (Array2<f64>, [usize; 8]) {
        let mut played = [0; 8];
        let (scores, spent) = race(8, 16, &mut |running, from, to| {
            running.iter().for_each(|&genome| played[genome] += to - from);
            Ok(Array2::from_shape_fn((running.len(), to - from), |(row, episode)| {
                score(running[row], from + episode)
            }))
        })
        .unwrap();
        assert_eq!(spent, played.iter().sum::<usize>());
        (scores, played)
    }

    #[test]
    fn those_far_behind_stop_and_stay_as_far_behind_however_hard_the_later_seeds_are() {
        // Genomes 6 and 7 take turns to win by 2, and the rest trail their mean by 10. Each seed is harder by 100.
        let skill = |genome: usize, seed: usize| match genome {
            6.. => [1.0, -1.0][(genome + seed) % 2],
            _ => -10.0,
        };
        let score = |genome, seed| skill(genome, seed) - 100.0 * seed as f64;
        let (scores, played) = raced(score);
        assert_eq!(played, [2, 2, 2, 2, 2, 2, 16, 16]);
        assert_eq!(scores, Array2::from_shape_fn((8, 16), |(genome, seed)| score(genome, seed)));
    }

    #[test]
    fn a_clear_order_ends_the_race_early_and_a_tie_or_a_missing_score_stops_nobody() {
        assert_eq!(raced(|genome, _| genome as f64).1, [2, 2, 2, 2, 2, 2, 4, 4]);
        assert_eq!(raced(|_, seed| seed as f64).1, [16; 8]);
        assert_eq!(
            raced(|genome, seed| if genome + seed == 0 { f64::NAN } else { genome as f64 }).1,
            [16; 8]
        );
    }
}
