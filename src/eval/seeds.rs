//! The seed of each episode.

use serde::{Deserialize, Serialize};

use crate::random::mix;

/// The largest seed that a user can give: TOML holds no larger whole number.
pub const MAX_SEED: u64 = i64::MAX as u64;
/// The top bits of an episode's seed hold its purpose, so two purposes can never share a seed.
const PURPOSE_BITS: u32 = 4;

/// What episodes are played for. Changing a number here changes every result.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub enum Purpose {
    /// Scoring a generation.
    Training = 0,
    /// The plotted validation curve.
    Curve = 1,
    /// Choosing the champion from the shortlist.
    Validation = 2,
    /// The champion's final test.
    Test = 3,
    /// Comparisons outside a run.
    Study = 4,
    /// What a pairing must learn beforehand.
    Calibration = 5,
    /// The optimiser's own draws.
    Search = 6,
    /// Picking the paper's best in a case.
    Rival = 7,
    /// Finding out which cases are hard, and the payoffs of a league that is going.
    Probe = 8,
}

/// The seeds of a number of episodes.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Seeds {
    purpose: Purpose,
    stream: u64,
    first: usize,
    pub count: usize,
}

impl Seeds {
    pub fn new(seed: u64, purpose: Purpose, generation: u64, count: usize) -> Self {
        Self { purpose, stream: mix(mix(mix(seed, 0), purpose as u64), generation), first: 0, count }
    }

    /// The seed of the episode of that number which a comparison plays with that `seed`.
    pub fn of_compared_episode(seed: u64, episode: usize) -> u64 {
        Self::new(seed, Purpose::Study, 0, episode + 1).get(episode)
    }

    /// So many seeds for another `purpose`, which are as fresh as these are.
    pub fn for_another(self, purpose: Purpose, count: usize) -> Self {
        Self::new(self.stream, purpose, 0, count)
    }

    /// At most `count` of these seeds, from the one numbered `first`.
    pub fn part(self, first: usize, count: usize) -> Self {
        Self { first: self.first + first, count: count.min(self.count - first), ..self }
    }

    /// The seed of an episode, counted from 0. It does not depend on `count`.
    pub fn get(&self, episode: usize) -> u64 {
        (self.purpose as u64) << (u64::BITS - PURPOSE_BITS)
            | mix(self.stream, (self.first + episode) as u64) >> PURPOSE_BITS
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    #[test]
    fn no_two_runs_purposes_generations_or_episodes_share_a_seed() {
        use Purpose::*;
        let mut seen = HashSet::new();
        for purpose in [Training, Curve, Validation, Test, Study, Rival, Probe] {
            for number in 0..400 {
                let seeds = Seeds::new(number / 20, purpose, number % 20, 20);
                assert!((0..seeds.count).all(|episode| seen.insert(seeds.get(episode))));
            }
        }
    }
}
