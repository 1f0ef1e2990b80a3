//! The hall of fame: past winners that the other side must go on beating.

use serde::{Deserialize, Serialize};

use super::shortlist::Candidate;
use crate::policy::{Policy, Team};
use crate::random::Stream;
use crate::run::experiment::evolving_side::EvolvingSide;

/// Winners of evenly spaced generations. When it is full the spacing doubles, so that it spans the whole run
/// without knowing how long that will be.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct HallOfFame {
    /// The spacing is two to this power.
    doublings: u32,
    members: Vec<Candidate>,
    latest: Option<Candidate>,
}

impl HallOfFame {
    /// Whether a run could have made it, if every winner `is_sound`.
    pub fn fits(&self, is_sound: impl FnMut(&Candidate) -> bool) -> bool {
        self.doublings <= u32::BITS && self.members.iter().chain(&self.latest).all(is_sound)
    }

    pub fn admit(&mut self, winner: Candidate, size: usize) {
        self.members.push(winner.clone());
        self.latest = Some(winner);
        loop {
            self.members.retain(|member| member.generation.is_multiple_of(1 << self.doublings));
            if self.members.len() <= size {
                return;
            }
            self.doublings += 1;
        }
    }

    /// The start as generation 0, the members, and the latest winner, each with its generation.
    pub fn timeline(&self, evolving: &EvolvingSide) -> Vec<(u64, Policy)> {
        let mut timeline = vec![(0, evolving.start.clone())];
        let winners = self.members.iter().chain(&self.latest);
        timeline.extend(winners.map(|winner| (winner.generation, winner.policy(evolving))));
        timeline.dedup_by_key(|(generation, _)| *generation);
        timeline
    }

    /// `count` opponents for a generation of the other side: the latest winner, one of the `fixed` policies, and
    /// then draws from the timeline.
    pub fn opponents(&self, side: &EvolvingSide, fixed: &[Team], count: usize, seed: u64) -> Vec<Team> {
        let (timeline, mut stream) = (self.timeline(side), Stream::new(seed));
        let (generation, latest) = &timeline[timeline.len() - 1];
        let in_turn = &fixed[(generation % fixed.len() as u64) as usize];
        let drawn = std::iter::repeat_with(|| &timeline[stream.below(timeline.len() as u64) as usize].1);
        [latest.clone().into(), in_turn.clone()]
            .into_iter()
            .chain(drawn.cloned().map(Team::from))
            .take(count)
            .collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_full_hall_thins_itself_evenly() {
        let mut hall = HallOfFame::default();
        for generation in 1..=70 {
            hall.admit(Candidate { generation, genes: Vec::new() }, 5);
            assert!(hall.members.len() <= 5);
        }
        assert_eq!(hall.members.iter().map(|member| member.generation).collect::<Vec<_>>(), [16, 32, 48, 64]);
    }
}
