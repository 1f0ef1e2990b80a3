//! The ways to score a genome, and how individuals are dealt into teams.

use crate::random::Stream;

/// The values of the keys `selection` and `aggregate`. The first of each is the default.
pub const SELECTIONS: [&str; 2] = ["group", "individual"];
pub const AGGREGATES: [&str; 2] = ["mean", "worst-lead"];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Scoring {
    /// A genome plays as a team of its own, and gets its mean over the opponents and sets of settings.
    Group,
    /// Likewise, but it gets its lead over the paper's best where that is least.
    WorstLead,
    /// Genomes share teams, and each gets the outcome of its own agents.
    Individual(IndividualSelection),
}

impl Scoring {
    pub fn individuals(self) -> Option<IndividualSelection> {
        if let Self::Individual(selection) = self { Some(selection) } else { None }
    }

    /// What it makes of an objective of this name, for a team of one policy.
    pub fn name_of(self, objective: &str) -> String {
        if self == Self::WorstLead { format!("worst lead in {objective}") } else { objective.to_owned() }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct IndividualSelection {
    /// The share of an agent's team-mates that are its clones, on average.
    pub relatedness: f64,
}

impl IndividualSelection {
    /// The teams of so many `agents` that it takes to give each genome of a `population` a place.
    pub fn team_count(self, population: usize, agents: usize) -> usize {
        // Rounding must not add a team.
        (population as f64 / self.genomes_a_team(population, agents) - 1e-9).ceil() as usize
    }

    /// The places in the population of each team's genomes, which have equal shares of it. If the last team needs
    /// filling up, some genomes are in two.
    pub fn deal(self, population: usize, agents: usize, seed: u64) -> Vec<Vec<usize>> {
        let mut order = Vec::from_iter(0..population);
        Stream::new(seed).shuffle(&mut order);
        let teams = self.team_count(population, agents);
        let places = (teams as f64 * self.genomes_a_team(population, agents)).round() as usize;
        let team = |team| {
            (team * places / teams..(team + 1) * places / teams)
                .map(|place| order[place % population])
                .collect()
        };
        (0..teams).map(team).collect()
    }

    /// A smaller population cannot fill a team of so many `agents` without more clones than were asked for.
    pub fn least_population(self, agents: usize) -> usize {
        (self.genomes_a_team(usize::MAX, agents) - 1e-9).ceil() as usize
    }

    /// The relatedness in such a team, if the `population` is that small.
    pub fn raised_relatedness(self, population: usize, agents: usize) -> Option<f64> {
        (population < self.least_population(agents))
            .then(|| (agents as f64 / population as f64 - 1.0) / (agents - 1) as f64)
    }

    /// On average. Each genome has one agent, and its clones among the others.
    fn genomes_a_team(self, population: usize, agents: usize) -> f64 {
        (agents as f64 / (1.0 + self.relatedness * (agents - 1) as f64)).min(population as f64)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_genome_plays_and_has_the_share_of_clones_that_was_asked_for() {
        for (population, agents) in [(200, 20), (203, 20), (500, 4), (64, 2), (300, 50)] {
            for relatedness in [0.0, 0.1, 0.25, 0.5, 0.9, 1.0] {
                let teams = IndividualSelection { relatedness }.deal(population, agents, 7);
                let clones =
                    |team: &Vec<usize>| (agents as f64 / team.len() as f64 - 1.0) / (agents - 1) as f64;
                let places = teams.concat();
                let mean = teams.iter().map(|team| team.len() as f64 * clones(team)).sum::<f64>()
                    / places.len() as f64;
                assert!((mean - relatedness).abs() < 0.01, "{mean} for {relatedness} with {agents} agents");
                assert!((0..population).all(|genome| places.contains(&genome)));
                assert!(teams.iter().all(|team| (1..team.len()).all(|at| !team[..at].contains(&team[at]))));
            }
        }
    }

    #[test]
    fn two_hundred_unrelated_genomes_make_ten_teams_of_twenty_and_a_small_population_makes_one() {
        let sizes = |population| {
            let teams = IndividualSelection { relatedness: 0.0 }.deal(population, 20, 1);
            Vec::from_iter(teams.iter().map(Vec::len))
        };
        assert_eq!([sizes(200), sizes(21), sizes(8)], [vec![20; 10], vec![20; 2], vec![8]]);
    }
}
