//! Scoring policies by the outcomes of their own agents in mixed teams.

use ndarray::{Array2, Array3, Axis};

use super::scorer::{BATCH_EPISODES, Match, Scorer, pool};
use crate::error::Result;
use crate::eval::Seeds;
use crate::policy::{Policy, Team};
use crate::random::mix;
use crate::run::experiment::IndividualSelection;
use crate::stats::mean;

impl Scorer<'_> {
    /// Deals the `genomes` into teams, once for each of the `seeds`. Gives by genome and deal, in one column, the mean
    /// outcome of that genome's agents, and then the agent-steps that it took.
    pub fn score_individuals(
        self,
        selection: IndividualSelection,
        genomes: &[Policy],
        seeds: Seeds,
    ) -> Result<(Array3<f64>, u64)> {
        let (mut sums, mut agent_steps) =
            (Array2::from_elem((genomes.len(), seeds.count), (0.0, 0.0)), 0_u64);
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
            let (matches, places): (Vec<_>, Vec<_>) = teams
                .iter()
                .flat_map(|&(ref team, ref places, skipped_seeds, settings)| {
                    self.evolving
                        .against
                        .iter()
                        .map(move |opponent| (Match { team, opponent, settings, skipped_seeds }, places))
                })
                .unzip();
            let (played, members) = self.play_teams(&matches, seeds.part(0, 1))?;
            for (number, (columns, places)) in members.into_iter().zip(places).enumerate() {
                for (column, &genome) in columns.zip(places.iter().cycle()) {
                    let (sum, count) = &mut sums[[genome, matches[number].skipped_seeds]];
                    (*sum, *count) = (*sum + played.metrics[[number, 0, column]], *count + 1.0);
                }
            }
            agent_steps = agent_steps.saturating_add(played.all_agent_steps());
        }
        Ok((sums.mapv(|(sum, count)| sum / count).insert_axis(Axis(2)), agent_steps))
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
