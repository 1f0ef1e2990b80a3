//! The hall of fame: past winners that the other side must go on beating.

use serde::{Deserialize, Serialize};

use crate::run::experiment::layout::StoredPolicy;

/// A generation, and the whole policy that won it. So it stays valid when a new stage changes the genome.
pub type Winner = (u64, StoredPolicy);

/// Winners of evenly spaced generations. When it is full the spacing doubles, so that it spans the whole run
/// without knowing how long that will be.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct HallOfFame {
    /// The spacing is two to this power.
    doublings: u32,
    members: Vec<Winner>,
    latest: Option<Winner>,
}

impl HallOfFame {
    /// Whether a run could have made it, if every winner `is_sound`.
    pub fn fits(&self, is_sound: impl FnMut(&Winner) -> bool) -> bool {
        self.doublings <= u32::BITS && self.winners().all(is_sound)
    }

    /// The members, and then the latest winner, which may be the last of them.
    pub fn winners(&self) -> impl Iterator<Item = &Winner> {
        self.members.iter().chain(&self.latest)
    }

    pub fn admit(&mut self, winner: Winner, size: usize) {
        self.members.push(winner.clone());
        self.latest = Some(winner);
        loop {
            self.members.retain(|(generation, _)| generation.is_multiple_of(1 << self.doublings));
            if self.members.len() <= size {
                return;
            }
            self.doublings += 1;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_full_hall_thins_itself_evenly() {
        let mut hall = HallOfFame::default();
        for generation in 1..=70 {
            hall.admit(
                (generation, StoredPolicy { traits: Vec::new(), network: None, weights: Vec::new() }),
                5,
            );
            assert!(hall.members.len() <= 5);
        }
        assert_eq!(hall.members.iter().map(|member| member.0).collect::<Vec<_>>(), [16, 32, 48, 64]);
    }
}
