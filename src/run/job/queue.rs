//! The order in which a grid's runs are played, and the time that each may take.

use std::collections::BTreeSet;
use std::time::Duration;

/// One run of a grid. The fields are in the order of the queue.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Turn {
    /// False only in each cell's first turn, which shares the time with the other cells' first turns.
    pub is_later: bool,
    /// Counted from 1.
    pub replicate: usize,
    pub cell: usize,
}

pub struct Queue {
    waiting: BTreeSet<Turn>,
    at_once: usize,
    /// The longest that a run has taken to choose and test its champion.
    ending: Duration,
}

impl Queue {
    pub fn new(runs: impl IntoIterator<Item = (usize, usize)>, at_once: usize) -> Self {
        let turn = |(cell, replicate)| Turn { is_later: replicate > 1, replicate, cell };
        Self { waiting: runs.into_iter().map(turn).collect(), at_once, ending: Duration::ZERO }
    }

    /// The next run, and its part of the time that is `left`. `None` if none is waiting, or there is no time for one.
    pub fn next(&mut self, left: Option<Duration>) -> Option<(Turn, Option<Duration>)> {
        let turn = *self.waiting.first()?;
        let (rivals, least) = match turn.is_later {
            false => (self.waiting.iter().take_while(|other| !other.is_later).count(), Duration::ZERO),
            true => (1, 2 * self.ending),
        };
        left.is_none_or(|left| left > least).then(|| {
            self.waiting.remove(&turn);
            (turn, left.map(|left| share(left, rivals, self.at_once)))
        })
    }

    /// A first turn that its part of the time has cut short goes on before any second replicate begins.
    pub fn finished(&mut self, turn: Turn, is_cut_short: bool, ending: Duration) {
        self.ending = self.ending.max(ending);
        if is_cut_short && !turn.is_later {
            self.waiting.insert(Turn { is_later: true, ..turn });
        }
    }
}

/// Each run's part of a `time`.
pub fn share(time: Duration, runs: usize, at_once: usize) -> Duration {
    time / runs.div_ceil(at_once).max(1) as u32
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn first_replicates_share_the_time_and_end_before_a_second_begins() {
        let mut queue = Queue::new([(0, 1), (0, 2), (1, 1), (1, 2)], 1);
        let mut next = |left, is_cut_short| {
            let (turn, time) = queue.next(Some(Duration::from_secs(left)))?;
            queue.finished(turn, is_cut_short, Duration::from_secs(2));
            Some((turn.cell, turn.replicate, time?.as_secs()))
        };
        assert_eq!([next(100, true), next(50, false)], [Some((0, 1, 50)), Some((1, 1, 50))]);
        assert_eq!(
            [next(40, false), next(20, true), next(4, false)],
            [Some((0, 1, 40)), Some((0, 2, 20)), None]
        );
    }
}
