//! What each way of scoring plays, and how many episodes that takes.

use ndarray::{Array1, Array2, Array3, Axis};

use super::panel::Panel;
use super::scorer::{BATCH_EPISODES, Effort, Match, Scorer, pool};
use crate::error::Result;
use crate::eval::Seeds;
use crate::grouping::group_by;
use crate::policy::{Policy, Team};
use crate::random::mix;
use crate::run::experiment::evolving_side::EvolvingSide;
use crate::run::experiment::scoring::{IndividualSelection, Scoring};
use crate::run::experiment::{Experiment, Sizes};
use crate::search::{Optimiser, most_typical};
use crate::stats::mean;

impl Scoring {
    /// The scores of a generation by genome, episode and column, and what they took.
    pub(super) fn play(
        self,
        scorer: Scorer<'_>,
        genomes: &[Policy],
        panel: &Panel<'_>,
        seeds: Seeds,
    ) -> Result<(Array3<f64>, Effort)> {
        match self {
            Self::Group | Self::WorstLead => scorer.score(genomes, panel, seeds),
            Self::Individual(selection) => scorer.score_individuals(selection, genomes, panel, seeds),
        }
    }

    /// The episodes that [`Self::play`] takes for a generation of these `sizes`, or at most takes if that depends on the draws.
    pub fn episodes(self, experiment: &Experiment, evolving: &EvolvingSide, sizes: Sizes) -> u64 {
        let pairings = experiment.training_pairings(evolving);
        let are_drawn = evolving.opponents.are_drawn();
        let teams = match self {
            Self::WorstLead if !are_drawn => (sizes.population + evolving.rivals().len()) * pairings,
            Self::Group | Self::WorstLead => sizes.population * pairings,
            Self::Individual(selection) => {
                let sets = experiment.training_sets();
                let agents = sets.iter().flat_map(|set| set.agents(evolving.side()));
                let teams = agents.map(|(_, agents)| selection.team_count(sizes.population, agents));
                if are_drawn {
                    teams.fold(0, usize::max) * pairings
                } else {
                    teams.sum::<usize>() * pairings / sets.len()
                }
            }
        };
        (teams * sizes.episodes) as u64
    }

    /// The teams that play when a generation's winner is validated.
    pub(super) fn validated_teams(self, evolving: &EvolvingSide) -> usize {
        match self {
            Self::Group => 1,
            Self::WorstLead => 1 + evolving.rivals().len(),
            // It plays in a shared team as well as its own.
            Self::Individual(_) => 2,
        }
    }

    /// The point that stands for a generation whatever its scores, if there is one. An optimiser's favourite needs no
    /// runners-up, since a sample that noise has favoured is seldom as good.
    pub(super) fn foregone_winner(self, optimiser: &dyn Optimiser) -> Option<Array1<f64>> {
        match self {
            // The fittest individual is often one that cheats on the others, and so is not what evolves.
            Self::Individual(_) => Some(optimiser.ask().row(most_typical(optimiser.ask())).to_owned()),
            Self::Group | Self::WorstLead => optimiser.favourites().into_iter().next(),
        }
    }
}

impl Scorer<'_> {
    /// Deals the `genomes` into teams, once for each of the `seeds`. A genome's score in a deal is the mean outcome of its agents.
    fn score_individuals(
        self,
        selection: IndividualSelection,
        genomes: &[Policy],
        panel: &Panel<'_>,
        seeds: Seeds,
    ) -> Result<(Array3<f64>, Effort)> {
        let mut sums = Array2::from_elem((genomes.len(), seeds.count), (0.0, 0.0));
        let mut effort = Effort::default();
        let (slots, weights) = (panel.slots(seeds).0, panel.weights_in_an_episode());
        let deals_at_once = BATCH_EPISODES.div_ceil(genomes.len() * self.experiment.settings_sets().len());
        for first in (0..seeds.count).step_by(deals_at_once) {
            let mut teams = Vec::new();
            for deal in first..seeds.count.min(first + deals_at_once) {
                let slot =
                    |row: usize| slots[if panel.draws.is_some() { row * seeds.count + deal } else { row }];
                let cases = weights.iter().enumerate().map(|(row, &weight)| {
                    // Drawn cases have a seed each, and the others share that of the deal.
                    let skipped_seeds = panel.draws.map_or(deal, |_| slot(row).skipped_seeds);
                    (&panel.cases[slot(row).case], skipped_seeds, weight)
                });
                for (set, cases) in
                    (0..).zip(group_by(cases, |a, b| std::ptr::eq(a.0.settings, b.0.settings)))
                {
                    let agents = cases[0].0.settings.agents(self.evolving.side())?.1;
                    let dealt = selection.deal(genomes.len(), agents, mix(!seeds.get(deal), set));
                    teams.extend(
                        dealt
                            .into_iter()
                            .map(|places| (team_of(&places, genomes), places, deal, cases.clone())),
                    );
                }
            }
            let mut matches = Vec::new();
            let mut counted = Vec::new();
            for (team, places, deal, cases) in &teams {
                matches.extend(
                    cases.iter().map(|&(case, skipped_seeds, _)| Match::new(team, case, skipped_seeds)),
                );
                counted.extend(cases.iter().map(|&(.., weight)| (places, *deal, weight)));
            }
            let (played, members) = self.play_teams(&matches, seeds.part(0, 1))?;
            for (number, (columns, (places, deal, weight))) in members.into_iter().zip(counted).enumerate() {
                for (column, &genome) in columns.zip(places.iter().cycle()) {
                    let (sum, total) = &mut sums[[genome, deal]];
                    *sum += weight * played.metrics[[number, 0, column]];
                    *total += weight;
                }
            }
            effort.add(&played);
        }
        Ok((sums.mapv(|(sum, total)| sum / total).insert_axis(Axis(2)), effort))
    }

    /// Plays each of the `policies` in a team of which a `partner` has the other half, with that policy's body. Gives for each, by episode, its
    /// own outcome and the partner's, as means over the fixed opponents and the sets of settings.
    pub fn share_with(self, partner: &Policy, policies: &[Policy], seeds: Seeds) -> Result<Vec<Array2<f64>>> {
        let teams = Vec::from_iter(
            policies
                .iter()
                .map(|policy| Team::even(vec![policy.clone(), partner.clone().with_body_of(policy)])),
        );
        let matches =
            Vec::from_iter(teams.iter().flat_map(|team| self.matches(team, &self.evolving.against)));
        let (played, members) = self.play_teams(&matches, seeds)?;
        let shape = (matches.len(), seeds.count, 2);
        let outcomes = Array3::from_shape_fn(shape, |(number, episode, member)| {
            played.metrics[[number, episode, members[number].start + member]]
        });
        Ok(outcomes.axis_chunks_iter(Axis(0), matches.len() / policies.len()).map(pool).collect())
    }

    /// Each policy's mean lead over the `partner` in such a team.
    pub fn leads(self, partner: &Policy, policies: &[Policy], seeds: Seeds) -> Result<Vec<Option<f64>>> {
        let lead = |outcomes: &Array2<f64>| mean(&outcomes.column(0) - &outcomes.column(1));
        Ok(self.share_with(partner, policies, seeds)?.iter().map(lead).collect())
    }
}

/// A lone genome is there twice, since only a mixed team reports its members' outcomes. Those of the two halves are
/// then averaged.
fn team_of(places: &[usize], genomes: &[Policy]) -> Team {
    Team::even(places.iter().cycle().take(places.len().max(2)).map(|&place| genomes[place].clone()).collect())
}
