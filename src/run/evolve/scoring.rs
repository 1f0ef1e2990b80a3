//! What each way of scoring plays, and how many episodes that takes.

use ndarray::{Array1, Array2, Array3, Axis};

use super::scorer::{BATCH_EPISODES, Match, Panel, Scorer, pool};
use crate::error::Result;
use crate::eval::Seeds;
use crate::policy::{Policy, Team};
use crate::random::mix;
use crate::run::experiment::evolving_side::EvolvingSide;
use crate::run::experiment::scoring::{IndividualSelection, Scoring};
use crate::run::experiment::{Experiment, Sizes};
use crate::search::{Optimiser, most_typical};
use crate::stats::mean;

impl Scoring {
    /// The scores of a generation by genome, episode and column, and the agent-steps that they took.
    pub(super) fn play(
        self,
        scorer: Scorer<'_>,
        genomes: &[Policy],
        panel: &Panel,
        seeds: Seeds,
    ) -> Result<(Array3<f64>, u64)> {
        match self {
            Self::Group | Self::WorstLead => scorer.score(genomes, panel, seeds),
            Self::Individual(selection) => scorer.score_individuals(selection, genomes, panel, seeds),
        }
    }

    /// The episodes that [`Self::play`] takes for a generation of these `sizes`.
    pub fn episodes(self, experiment: &Experiment, evolving: &EvolvingSide, sizes: Sizes) -> u64 {
        let sets = experiment.settings_sets().len();
        let teams = match self {
            Self::Group => sizes.population * sets,
            // A lead needs the start's episodes too.
            Self::WorstLead => (sizes.population + 1) * sets,
            Self::Individual(selection) => {
                experiment.agents(evolving).map(|agents| selection.team_count(sizes.population, agents)).sum()
            }
        };
        (teams * sizes.episodes * experiment.training_opponents(evolving)) as u64
    }

    /// The teams in which a generation's winner is validated. An individual plays in a shared team as well as its own.
    pub(super) fn validated_teams(self) -> usize {
        1 + usize::from(self.individuals().is_some())
    }

    /// The point that stands for a generation with these `fittest` places, and then any runners-up. An optimiser's favourite has
    /// none, since a sample that noise has favoured is seldom as good.
    pub(super) fn leaders(self, optimiser: &dyn Optimiser, fittest: &[usize]) -> Vec<Array1<f64>> {
        let genomes = optimiser.ask();
        let at = |&place: &usize| genomes.row(place).to_owned();
        match (self, optimiser.favourites().into_iter().next()) {
            // The fittest individual is often one that cheats on the others, and so is not what evolves.
            (Self::Individual(_), _) => vec![at(&most_typical(genomes))],
            (_, Some(favourite)) => vec![favourite],
            (_, None) => fittest.iter().map(at).collect(),
        }
    }
}

impl Scorer<'_> {
    /// Deals the `genomes` into teams, once for each of the `seeds`. A genome's score in a deal is the mean outcome of its agents.
    fn score_individuals(
        self,
        selection: IndividualSelection,
        genomes: &[Policy],
        panel: &Panel,
        seeds: Seeds,
    ) -> Result<(Array3<f64>, u64)> {
        let mut sums = Array2::from_elem((genomes.len(), seeds.count), (0.0, 0.0));
        let mut agent_steps = 0_u64;
        let sets = self.experiment.settings_sets();
        let deals_at_once = BATCH_EPISODES.div_ceil(genomes.len() * sets.len());
        for first in (0..seeds.count).step_by(deals_at_once) {
            let mut teams = Vec::new();
            for deal in first..seeds.count.min(first + deals_at_once) {
                for (set, settings) in (0..).zip(sets) {
                    let agents = settings.agents(self.evolving.side())?.1;
                    // The teams of one deal play the same seed.
                    let dealt = selection.deal(genomes.len(), agents, mix(!seeds.get(deal), set));
                    teams.extend(
                        dealt.into_iter().map(|places| (team_of(&places, genomes), places, deal, settings)),
                    );
                }
            }
            let mut matches = Vec::new();
            let mut counted = Vec::new();
            for &(ref team, ref places, skipped_seeds, settings) in &teams {
                matches.extend(panel.0.iter().map(|(opponent, _)| Match {
                    team,
                    opponent,
                    settings,
                    skipped_seeds,
                }));
                counted.extend(panel.0.iter().map(|&(_, weight)| (places, weight)));
            }
            let (played, members) = self.play_teams(&matches, seeds.part(0, 1))?;
            for (number, (columns, (places, weight))) in members.into_iter().zip(counted).enumerate() {
                for (column, &genome) in columns.zip(places.iter().cycle()) {
                    let (sum, total) = &mut sums[[genome, matches[number].skipped_seeds]];
                    *sum += weight * played.metrics[[number, 0, column]];
                    *total += weight;
                }
            }
            agent_steps = agent_steps.saturating_add(played.all_agent_steps());
        }
        Ok((sums.mapv(|(sum, total)| sum / total).insert_axis(Axis(2)), agent_steps))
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
