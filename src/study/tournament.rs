//! The results of a comparison.

use serde::{Serialize, Serializer};

use super::lineup::Labels;
use crate::error::Result;
use crate::eval::{Pairing, Played};
use crate::policy::Side;
use crate::stats::{Difference, Estimate};
use crate::world::{Agents, Conditions, Objective, Settings, Spec};

/// What a [`Comparison`](super::Comparison) found. It serialises as `compare --format json` prints it.
#[derive(Serialize)]
pub struct Tournament {
    pub(crate) world: &'static str,
    pub(crate) seed: u64,
    pub(crate) settings: serde_json::Map<String, serde_json::Value>,
    /// One for each pair: the first prey against each predator, then the second, and so on.
    pub cells: Vec<Cell>,
    /// Between policies of one side, with Holm's correction across them all.
    pub differences: Vec<Contrast>,
    /// `seed` in decimal digits, for readers that round large numbers.
    pub(crate) seed_text: String,
    pub(crate) conditions: Conditions,
    /// One for each member of each mixed team, in each of its pairs.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub members: Vec<MemberOutcome>,
    /// Every episode, with pairings in the order of `cells`.
    #[serde(skip)]
    pub(crate) played: Played,
    /// For each objective that is an expression, its values by pairing and episode.
    #[serde(skip)]
    pub(crate) expressions: Vec<Vec<Vec<f64>>>,
    #[serde(skip)]
    pub(crate) spec: &'static Spec,
    #[serde(skip)]
    pub(crate) labels: Labels,
    /// How many predator policies played.
    #[serde(skip)]
    pub(crate) predators: usize,
    /// The prey's, and then the predators'.
    #[serde(skip)]
    pub(super) objectives: [Objective; 2],
    /// For each of them, whether less is better. That is known only of a side's own fitness.
    #[serde(skip)]
    pub(crate) minimises: [Option<bool>; 2],
    /// The side that the comparison is about, unless only the other has several policies.
    #[serde(skip)]
    pub(crate) subject: Side,
}

impl Tournament {
    /// What the side's policies are compared in.
    pub(crate) fn objective(&self, side: Side) -> &Objective {
        &self.objectives[side as usize]
    }
}

/// One prey against one predator.
#[derive(Clone, Debug, Serialize)]
pub struct Cell {
    /// The prey's name.
    pub prey: String,
    /// The predator's name.
    pub predator: String,
    /// Episodes played.
    pub episodes: usize,
    /// Agent-steps played, over all the episodes.
    pub agent_steps: u64,
    #[serde(serialize_with = "as_map")]
    pub(crate) metrics: Vec<(String, Estimate)>,
}

impl Cell {
    /// The `expressions`, each with its name and its values by episode, follow the world's metrics.
    pub(super) fn new<'a>(
        pairing: &Pairing<'_>,
        played: &Played,
        index: usize,
        expressions: impl IntoIterator<Item = (&'a str, &'a [f64])>,
    ) -> Self {
        let metrics = pairing.settings.world().spec().metrics.iter().enumerate().map(|(place, metric)| {
            (
                metric.name.to_owned(),
                Estimate::within(played.series(index, place).iter().copied(), metric.range),
            )
        });
        let expressions = expressions
            .into_iter()
            .map(|(name, values)| (name.to_owned(), Estimate::of(values.iter().copied())));
        Self {
            prey: pairing.prey.name().to_owned(),
            predator: pairing.predator.name().to_owned(),
            episodes: played.agent_steps.ncols(),
            agent_steps: played.agent_steps.row(index).sum(),
            metrics: metrics.chain(expressions).collect(),
        }
    }

    /// The metric of this name, over the episodes that have it.
    pub fn metric(&self, name: &str) -> Option<Estimate> {
        self.metrics.iter().find(|(known, _)| known == name).map(|(_, estimate)| *estimate)
    }
}

fn as_map<S: Serializer>(metrics: &[(String, Estimate)], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map(metrics.iter().map(|(name, estimate)| (name, estimate)))
}

/// How one member of a mixed team fared, in one pair.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct MemberOutcome {
    /// The name of the pair's prey.
    pub prey: String,
    /// The name of its predator.
    pub predator: String,
    /// The side of the mixed team.
    pub side: Side,
    /// The member's name.
    pub member: String,
    /// How many agents it has, on average.
    pub agents: f64,
    /// The name of the outcome.
    pub metric: &'static str,
    /// Over the episodes, of the mean over its agents.
    pub outcome: Estimate,
    /// That minus the first member's, paired by episode, with Holm's correction across all members. The first has none.
    pub lead: Option<Difference>,
    /// Its place in the team.
    #[serde(skip)]
    pub(crate) place: usize,
    /// The place of its pair, and its column in the episodes.
    #[serde(skip)]
    pub(crate) series: [usize; 2],
}

impl MemberOutcome {
    /// Of the pairing at `index`, which was played in each of the `sets`.
    pub(super) fn all(
        pairing: &Pairing<'_>,
        sets: &[Settings],
        played: &Played,
        index: usize,
    ) -> Result<Vec<Self>> {
        let mut all = Vec::new();
        for side in Side::BOTH.into_iter().filter(|&side| pairing.team(side).is_mixed()) {
            let (team, columns) = (pairing.team(side), pairing.member_columns(side));
            let (&Agents { outcome: metric, .. }, _) = pairing.settings.agents(side)?;
            let in_all_sets = sets.iter().map(|set| Ok(set.agents(side)?.1)).sum::<Result<usize>>()?;
            let numbers = team.numbers(in_all_sets).map(|number| number / sets.len() as f64);
            let series = |place| played.series(index, columns.start + place).into_iter().copied();
            all.extend(team.members().iter().zip(numbers).enumerate().map(|(place, (member, agents))| {
                Self {
                    prey: pairing.prey.name().to_owned(),
                    predator: pairing.predator.name().to_owned(),
                    side,
                    member: member.name().to_owned(),
                    agents,
                    metric: metric.name,
                    outcome: Estimate::within(series(place), metric.range),
                    lead: (place > 0)
                        .then(|| Difference::paired_within(series(place), series(0), metric.range)),
                    place,
                    series: [index, columns.start + place],
                }
            }));
        }
        Ok(all)
    }
}

/// A metric of one policy minus that of another, both against one opponent.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Contrast {
    /// The side of `policy` and `baseline`.
    pub side: Side,
    /// The policy in question.
    pub policy: String,
    /// The policy whose metric is subtracted.
    pub baseline: String,
    /// The opponent of both.
    pub against: String,
    /// The metric's name.
    #[serde(skip)]
    pub metric: &'static str,
    /// The same, or the name of an expression. Only the program compares in one, and `metric` is then empty.
    #[serde(rename = "metric")]
    pub(crate) measured: String,
    /// The difference and its test.
    #[serde(flatten)]
    pub difference: Difference,
}
