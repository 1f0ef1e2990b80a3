//! The order in which a job's runs are played, and the time that each may take.

use std::collections::BTreeMap;
use std::time::Duration;

use crate::run::experiment::Experiment;

/// Each run keeps several files open.
const MOST_AT_ONCE: usize = 64;
/// Runs are played side by side until their generations have this many episodes for each thread.
const EPISODES_A_THREAD: u64 = 4;

/// One run of a job. The fields are in the order of the queue.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Place {
    /// The runs that are not later share the time, so that each ends with a tested champion. A later one may take all that is left.
    pub is_later: bool,
    /// Counted from 1.
    pub replicate: usize,
    pub cell: usize,
}

pub struct Queue {
    /// Each with its own time, if time alone ends it.
    pub waiting: BTreeMap<Place, Option<Duration>>,
    pub at_once: usize,
    /// Only a grid leaves runs for another invocation. The runs of one cell all get a turn, and just one.
    is_grid: bool,
    /// The longest that a run has taken to choose and test its champion.
    ending: Duration,
}

impl Queue {
    pub fn new(at_once: usize, is_grid: bool) -> Self {
        Self { waiting: BTreeMap::new(), at_once, is_grid, ending: Duration::ZERO }
    }

    /// In a grid, the first replicate of every cell comes before any second.
    pub fn add(&mut self, cell: usize, replicate: usize, own_time: Option<Duration>) {
        self.waiting.insert(Place { is_later: self.is_grid && replicate > 1, replicate, cell }, own_time);
    }

    /// The next run, and its part of the time that is `left`. `None` if none is waiting, or there is no time for one.
    pub fn next(&mut self, left: Option<Duration>) -> Option<(Place, Option<Duration>)> {
        let (&place, &own_time) = self.waiting.first_key_value()?;
        let least = if place.is_later { 2 * self.ending } else { Duration::ZERO };
        if self.is_grid && left.is_some_and(|left| left <= least) {
            return None;
        }
        let rivals = self.waiting.keys().take_while(|other| !other.is_later).count();
        self.waiting.remove(&place);
        let part = |left| own_time.map_or_else(|| share(left, rivals, self.at_once), |own| own.min(left));
        Some((place, left.map(part)))
    }

    /// A first replicate that its part of the time has cut short goes on before any second begins.
    pub fn finished(&mut self, place: Place, is_cut_short: bool, ending: Duration) {
        self.ending = self.ending.max(ending);
        if is_cut_short && self.is_grid && !place.is_later {
            self.waiting.insert(Place { is_later: true, ..place }, None);
        }
    }

    /// What the waiting runs that only time ends still need. `None` if there are none.
    pub fn time_owed(&self) -> Option<Duration> {
        let longest = *self.waiting.values().flatten().max()?;
        longest.checked_mul(self.waiting.len().div_ceil(self.at_once) as u32)
    }
}

/// Each run's part of a `time`.
pub fn share(time: Duration, runs: usize, at_once: usize) -> Duration {
    time / runs.div_ceil(at_once).max(1) as u32
}

/// The seconds that each of some runs will have had, if they have `spent` so many, and `more` in all go to those with least.
pub fn level(mut spent: Vec<f64>, more: f64) -> f64 {
    spent.sort_by(f64::total_cmp);
    let sums = spent.iter().scan(more, |sum, spent| {
        *sum += spent;
        Some(*sum)
    });
    sums.zip(1..).map(|(sum, runs)| sum / f64::from(runs)).fold(f64::INFINITY, f64::min)
}

/// As many as fill the threads. Several cells get one more, since each run has moments in which it plays nothing.
pub fn runs_at_once(cells: &[&Experiment], threads: usize) -> usize {
    let episodes = |cell: &&Experiment| {
        cell.sides.iter().map(|side| side.scoring.episodes(cell, side, cell.first_sizes())).min()
    };
    let filling = (EPISODES_A_THREAD * threads as u64)
        .div_ceil(cells.iter().filter_map(episodes).min().unwrap_or(1)) as usize;
    let runs = cells.iter().map(|cell| cell.budget().replicates).sum::<usize>();
    (filling + usize::from(cells.len() > 1)).min(threads).min(runs).clamp(1, MOST_AT_ONCE)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn first_replicates_share_the_time_and_end_before_a_second_begins() {
        let mut queue = Queue::new(1, true);
        [(0, 1), (0, 2), (1, 1), (1, 2)]
            .into_iter()
            .for_each(|(cell, replicate)| queue.add(cell, replicate, None));
        let mut next = |left, is_cut_short| {
            let (place, time) = queue.next(Some(Duration::from_secs(left)))?;
            queue.finished(place, is_cut_short, Duration::from_secs(2));
            Some((place.cell, place.replicate, time?.as_secs()))
        };
        assert_eq!([next(100, true), next(50, false)], [Some((0, 1, 50)), Some((1, 1, 50))]);
        assert_eq!(
            [next(40, false), next(20, true), next(4, false)],
            [Some((0, 1, 40)), Some((0, 2, 20)), None]
        );
    }

    #[test]
    fn more_time_goes_first_to_the_runs_that_have_had_least() {
        let spent = || vec![10.0, 0.0, 4.0];
        assert_eq!([2.0, 8.0, 22.0].map(|more| level(spent(), more)), [2.0, 6.0, 12.0]);
    }
}
