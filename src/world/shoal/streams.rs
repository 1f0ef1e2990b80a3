//! Where an episode's random numbers come from.

use crate::random::{RngKey, Stream};

/// What a draw is for. Two policies that play one seed get the same founders, which wander alike.
#[derive(Clone, Copy)]
pub enum Purpose {
    Prey,
    Predators,
    CounterRng,
    Wander,
    Answers,
    Births,
    Famine,
}

/// The streams that last a whole episode.
pub struct Streams {
    pub seed: u64,
    pub rng: Stream,
    pub answers: Stream,
    pub births: Stream,
    pub famine: Stream,
}

impl Streams {
    pub fn new(seed: u64) -> Self {
        let [rng, answers, births, famine] =
            [Purpose::CounterRng, Purpose::Answers, Purpose::Births, Purpose::Famine]
                .map(|purpose| purpose.stream(seed));
        Self { seed, rng, answers, births, famine }
    }
}

impl Purpose {
    pub fn stream(self, seed: u64) -> Stream {
        RngKey::new(seed, 0, self as u8).stream()
    }
}
