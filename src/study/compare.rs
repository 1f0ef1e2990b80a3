//! Every prey against every predator, on the same seeds.

use super::lineup::{Lineup, mean_over_sets};
use super::tournament::{Cell, Contrast, MemberOutcome, Tournament};
use crate::error::Result;
use crate::eval::{Evaluator, MAX_EPISODES};
use crate::grouping::unique_by;
use crate::input::Value;
use crate::policy::{Policy, Side, Team};
use crate::stats::{Difference, holm};
use crate::world::{Objective, Quantity, Settings, Source};

/// A tournament to be played.
#[derive(Clone, Debug)]
pub struct Comparison {
    pub(crate) lineup: Lineup,
    pub(crate) episodes: usize,
    pub(crate) seed: u64,
    /// The metric to take differences in, if not each side's fitness.
    pub(crate) metric: Option<String>,
    /// Whether each policy is set against every other of its side, and not only against the first.
    pub(crate) all_pairs: bool,
}

impl Comparison {
    pub(crate) const DEFAULT_EPISODES: usize = 200;

    /// Each of `prey` against each of `predators`, for 200 episodes from seed 1.
    pub fn new(settings: Settings, prey: Vec<Policy>, predators: Vec<Policy>) -> Self {
        let [prey, predators] =
            [prey, predators].map(|policies| policies.into_iter().map(Team::from).collect());
        Self::of_teams(settings, prey, predators)
    }

    /// The same for teams, which may be mixed.
    pub fn of_teams(settings: Settings, prey: Vec<Team>, predators: Vec<Team>) -> Self {
        let lineup = Lineup::new(settings, prey, predators);
        Self { lineup, episodes: Self::DEFAULT_EPISODES, seed: 1, metric: None, all_pairs: false }
    }

    /// Sets the number of episodes that each pair plays.
    pub fn episodes(self, episodes: usize) -> Self {
        Self { episodes, ..self }
    }

    /// Sets the seed. Whatever it is, no episode is one that a run has played.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Plays it.
    pub fn run(&self, evaluator: &Evaluator) -> Result<Tournament> {
        self.check()?;
        let lineup = &self.lineup;
        let objectives = self.objectives()?;
        let by_set = lineup.play("comparing", self.episodes, self.seed, evaluator)?;
        let values = objectives.each_ref().map(|objective| lineup.values(&by_set, objective));
        let played = mean_over_sets(by_set);
        let mut differences = Side::BOTH
            .map(|side| self.contrasts(side, &objectives[side as usize], &values[side as usize]))
            .concat();
        holm(differences.iter_mut().map(|contrast| &mut contrast.difference));
        let mut members = Vec::new();
        for (index, pairing) in lineup.pairings().enumerate() {
            members.extend(MemberOutcome::all(&pairing, lineup.sets(), &played, index)?);
        }
        holm(members.iter_mut().filter_map(|member| member.lead.as_mut()));
        let expressions = objectives.iter().zip(values).filter(|(objective, _)| objective.is_expression());
        let expressions = unique_by(expressions, |one, other| one.0.is_same(other.0));
        let cell = |(index, pairing): (usize, _)| {
            let own =
                expressions.iter().map(|(objective, values)| (&*objective.metric.name, &values[index][..]));
            Cell::new(&pairing, &played, index, own)
        };
        let minimises = |side: Side| {
            let fitnesses = [lineup.objective(None, side), lineup.spec().fitness(side)];
            let own = fitnesses.into_iter().flatten().find(|own| own.is_same(&objectives[side as usize]));
            own.map(|own| own.minimise)
        };
        Ok(Tournament {
            world: lineup.spec().name,
            seed: self.seed,
            settings: lineup.shown_settings(),
            cells: lineup.pairings().enumerate().map(cell).collect(),
            differences,
            seed_text: self.seed.to_string(),
            conditions: lineup.conditions(),
            members,
            played,
            expressions: expressions.into_iter().map(|(_, values)| values).collect(),
            minimises: Side::BOTH.map(minimises),
            subject: lineup.evolved_side().unwrap_or(Side::Prey),
            labels: lineup.labels.clone(),
            spec: lineup.spec(),
            predators: lineup.predators.len(),
            objectives,
        })
    }

    fn objectives(&self) -> Result<[Objective; 2]> {
        let [prey, predators] = Side::BOTH.map(|side| self.lineup.objective(self.metric.as_deref(), side));
        let prey = prey?;
        let predators = predators?;
        if prey.metric.name != predators.metric.name || prey.source == predators.source {
            return Ok([prey, predators]);
        }
        // The two sides of a coevolution may give one name to two expressions, and a table needs two.
        let metric = Quantity { name: "predator's fitness".into(), ..predators.metric };
        Ok([prey, Objective { metric, ..predators }])
    }

    pub(crate) fn check(&self) -> Result<()> {
        Value::new(i64::try_from(self.episodes).unwrap_or(i64::MAX)).whole("episodes", 1..=MAX_EPISODES)?;
        self.objectives()?;
        self.lineup.check(self.episodes)
    }

    /// The differences between the policies of one side, against each opponent in turn.
    fn contrasts(&self, side: Side, objective: &Objective, values: &[Vec<f64>]) -> Vec<Contrast> {
        let (own, opponents) = (self.lineup.of_side(side), self.lineup.of_side(side.other()));
        let series = |policy, opponent| values[self.lineup.pair(side, policy, opponent)].iter().copied();
        let metric = match objective.source {
            Source::Metric(place) => self.lineup.spec().metrics[place].name,
            Source::Formula(_) => "",
        };
        let mut contrasts = Vec::new();
        for (opponent, against) in opponents.iter().enumerate() {
            for baseline in 0..if self.all_pairs { own.len() } else { 1 } {
                contrasts.extend((baseline + 1..own.len()).map(|policy| Contrast {
                    side,
                    policy: own[policy].name().to_owned(),
                    baseline: own[baseline].name().to_owned(),
                    against: against.name().to_owned(),
                    metric,
                    measured: objective.metric.name.to_string(),
                    difference: Difference::paired_within(
                        series(policy, opponent),
                        series(baseline, opponent),
                        objective.metric.range,
                    ),
                }));
            }
        }
        contrasts
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::eval::{Pairing, Purpose, Seeds};
    use crate::world::Registry;

    #[test]
    fn a_policy_is_called_different_from_itself_on_other_seeds_about_one_time_in_twenty() {
        let world = Registry::default().find("savanna").unwrap();
        let settings = Settings::new(world).with("ratio", 1).unwrap().with("steps", 200).unwrap();
        let prey = world.spec().role(Side::Prey).preset("unaware").unwrap().into();
        let predator = world.spec().role(Side::Predator).first_preset().into();
        let (pairing, evaluator) =
            ([Pairing::new(&settings, &prey, &predator)], Evaluator::new(None).unwrap());
        let lifespans = |seed| {
            evaluator.play(&pairing, Seeds::new(seed, Purpose::Study, 0, 20)).unwrap().series(0, 0).to_vec()
        };
        let differs =
            |seed: &u64| Difference::paired(lifespans(2 * seed), lifespans(2 * seed + 1)).significant;
        // 30 of 600 are expected, with a standard deviation of 5.3.
        let alarms = (0..600).filter(differs).count();
        assert!((15..=45).contains(&alarms), "{alarms}");
    }
}
