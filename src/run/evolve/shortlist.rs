//! The genomes from which a champion is chosen.

use serde::{Deserialize, Serialize};

use crate::policy::Policy;
use crate::run::experiment::evolving_side::EvolvingSide;
use crate::search::ranking;

/// A genome, and the generation in which it was listed.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Candidate {
    pub generation: u64,
    pub genes: Vec<f64>,
}

impl Candidate {
    pub fn policy(&self, evolving: &EvolvingSide) -> Policy {
        evolving.to_policy()(&self.genes)
    }
}

/// Two lists of bounded length, which hedge each other: an old genome may owe its place to a few validation seeds,
/// and a new one to its generation's.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Shortlist {
    /// Winners of generations with the validation curve's level at the time, fittest first.
    winners: Vec<(Candidate, Option<f64>)>,
    /// The leaders of the last generation, fittest first.
    latest: Vec<Candidate>,
}

impl Shortlist {
    pub fn all(&self) -> impl Iterator<Item = &Candidate> {
        self.winners.iter().map(|(winner, _)| winner).chain(&self.latest)
    }

    pub fn last_winner(&self) -> Option<&Candidate> {
        self.latest.first()
    }

    /// Takes in a generation's `leaders`, of which the first is thought to have this `fitness`.
    pub fn update(&mut self, leaders: Vec<Candidate>, fitness: Option<f64>, length: usize) {
        if self.winners.iter().all(|(winner, _)| winner.genes != leaders[0].genes) {
            self.winners.push((leaders[0].clone(), fitness));
            let order = ranking(&self.winners.iter().map(|(_, fitness)| *fitness).collect::<Vec<_>>());
            self.winners = order.into_iter().take(length).map(|place| self.winners[place].clone()).collect();
        }
        self.latest = leaders;
    }

    /// At most `length` different genomes, taken from the two lists in turn.
    pub fn candidates(&self, length: usize) -> Vec<&Candidate> {
        let pair = |rank| [self.winners.get(rank).map(|(winner, _)| winner), self.latest.get(rank)];
        let mut chosen: Vec<&Candidate> = Vec::new();
        for candidate in (0..length).flat_map(pair).flatten() {
            if chosen.len() < length && chosen.iter().all(|other| other.genes != candidate.genes) {
                chosen.push(candidate);
            }
        }
        chosen
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn candidates_alternate_between_the_best_winners_and_the_last_leaders() {
        let mut shortlist = Shortlist::default();
        for (generation, fitness) in (1..).zip([Some(5.0), None, Some(9.0), Some(1.0), Some(7.0)]) {
            let leaders =
                [0.0, 0.1].map(|rank| Candidate { generation, genes: vec![generation as f64 + rank] });
            shortlist.update(leaders.to_vec(), fitness, 4);
        }
        let genes: Vec<f64> = shortlist.candidates(4).iter().map(|candidate| candidate.genes[0]).collect();
        assert_eq!(genes, [3.0, 5.0, 5.1, 1.0]);
        assert_eq!((shortlist.winners.len(), shortlist.winners[0].1), (4, Some(9.0)));
    }
}
