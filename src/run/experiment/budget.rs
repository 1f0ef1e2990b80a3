//! The sizes of a search.

use crate::search::Algorithm;
use crate::world::Setting;
use crate::world::declare::parameters;

const MAX_EPISODES: u32 = crate::eval::MAX_EPISODES as u32;

/// The keys that only a hall of fame has. A file in which both sides evolve gets one by giving either.
pub const HALL_OF_FAME_KEYS: [&str; 2] = ["opponents", "hall_of_fame"];

parameters! {
    /// The keys of `[search]` that every algorithm has. A line here is all it takes to read, check and write one.
    pub struct Budget: Setting {
        population: usize = whole(32, 2, 100_000),
        episodes: usize = whole(4, 1, MAX_EPISODES),
        shortlist: usize = whole(8, 1, 1000),
        curve_episodes: usize = whole(16, 1, MAX_EPISODES),
        validation_episodes: usize = whole(64, 1, MAX_EPISODES),
        test_episodes: usize = whole(400, 1, MAX_EPISODES),
        replicates: usize = whole(1, 1, 1000),
        opponents: usize = whole(3, 1, 100),
        hall_of_fame: usize = whole(10, 2, 100),
    }
}

impl Budget {
    /// Its keys, with the defaults for this `algorithm`. One that chooses its sizes begins with small generations.
    pub fn keys(algorithm: &Algorithm) -> Vec<Setting> {
        let mut keys = Self::TABLE.to_vec();
        for key in keys.iter_mut().filter(|_| algorithm.chooses_sizes) {
            key.default = match key.name {
                "episodes" => 1.0,
                "curve_episodes" => 4.0,
                _ => key.default,
            };
        }
        keys
    }
}
