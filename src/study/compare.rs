//! Every prey against every predator, on the same seeds.

use super::lineup::Lineup;
use super::tournament::{Cell, Contrast, Tournament};
use crate::error::{Error, Result};
use crate::eval::{Evaluator, Goal, MAX_BATCH, MAX_EPISODES, Pairing, Played, Purpose, Seeds};
use crate::input::Value;
use crate::policy::{Policy, Side};
use crate::stats::{Difference, holm};
use crate::world::{Assignment, Conditions, Objective, Settings};

/// A tournament to be played.
#[derive(Clone, Debug)]
pub struct Comparison {
    settings: Settings,
    prey: Vec<Policy>,
    predators: Vec<Policy>,
    /// The genes that were changed in every policy of a side.
    genes: Vec<Assignment>,
    episodes: usize,
    seed: u64,
    metric: Option<String>,
    all_pairs: bool,
}

impl Comparison {
    pub(crate) const DEFAULT_EPISODES: usize = 200;

    /// Each of `prey` against each of `predators`, for 200 episodes from seed 1.
    pub fn new(settings: Settings, prey: Vec<Policy>, predators: Vec<Policy>) -> Self {
        Self {
            settings,
            prey,
            predators,
            genes: Vec::new(),
            episodes: Self::DEFAULT_EPISODES,
            seed: 1,
            metric: None,
            all_pairs: false,
        }
    }

    pub(crate) fn of(Lineup { settings, prey, predators, genes, .. }: Lineup) -> Self {
        Self { genes, ..Self::new(settings, prey, predators) }
    }

    /// Sets the number of episodes that each pair plays.
    pub fn episodes(self, episodes: usize) -> Self {
        Self { episodes, ..self }
    }

    /// Sets the seed. Whatever it is, no episode is one that a run has played.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Takes differences in this metric, instead of each side's default fitness.
    pub(crate) fn metric(self, metric: Option<String>) -> Self {
        Self { metric, ..self }
    }

    /// Sets each policy against every other of its side, instead of against the first.
    pub(crate) fn all_pairs(self, all_pairs: bool) -> Self {
        Self { all_pairs, ..self }
    }

    /// Plays it.
    pub fn run(&self, evaluator: &Evaluator) -> Result<Tournament> {
        self.check()?;
        let pairings: Vec<_> = (self.prey.iter())
            .flat_map(|prey| {
                self.predators.iter().map(|predator| Pairing::new(&self.settings, prey, predator))
            })
            .collect();
        evaluator.progress().begin("comparing", Goal::Episodes((pairings.len() * self.episodes) as u64));
        let seeds = Seeds::new(self.seed, Purpose::Study, 0, self.episodes);
        let played =
            evaluator.try_play(&pairings, seeds, None)?.map_err(|failure| failure.among(&pairings))?;
        let mut differences = Vec::new();
        for side in Side::BOTH {
            differences.extend(self.contrasts(side, self.objective(side)?, &played));
        }
        holm(differences.iter_mut().map(|contrast| &mut contrast.difference));
        Ok(Tournament {
            world: self.settings.world().spec().name,
            seed: self.seed,
            settings: self.settings.shown(),
            cells: pairings
                .iter()
                .enumerate()
                .map(|(index, pairing)| Cell::new(pairing, &played, index))
                .collect(),
            differences,
            seed_text: self.seed.to_string(),
            conditions: Conditions::of(&self.settings).with_genes(&self.genes),
            played,
            spec: self.settings.world().spec(),
            predators: self.predators.len(),
            objectives: [self.objective(Side::Prey)?, self.objective(Side::Predator)?],
        })
    }

    fn objective(&self, side: Side) -> Result<Objective> {
        let spec = self.settings.world().spec();
        self.metric.as_ref().map_or_else(|| spec.fitness(side), |metric| spec.objective(metric))
    }

    pub(crate) fn check(&self) -> Result<()> {
        self.settings.check()?;
        Value::word(self.episodes).whole("episodes", 1..=MAX_EPISODES)?;
        for (side, policies) in Side::BOTH.into_iter().zip([&self.prey, &self.predators]) {
            self.objective(side)?;
            self.settings.world().spec().role(side).check_policies(policies)?;
        }
        let pairs = self.prey.len() * self.predators.len();
        if (pairs as u64).saturating_mul(self.episodes as u64) > MAX_BATCH {
            return Err(Error::input(format!(
                "{pairs} pairs × {} episodes is above the limit of {MAX_BATCH}; ask for fewer of either",
                self.episodes
            )));
        }
        Ok(())
    }

    /// The differences between the policies of one side, against each opponent in turn.
    fn contrasts(&self, side: Side, objective: Objective, played: &Played) -> Vec<Contrast> {
        let (own, opponents) = side.arrange(&self.prey, &self.predators);
        let series = |policy: usize, opponent: usize| {
            let (prey, predator) = side.arrange(policy, opponent);
            played.series(prey * self.predators.len() + predator, objective.place).into_iter().copied()
        };
        let mut contrasts = Vec::new();
        for (opponent, against) in opponents.iter().enumerate() {
            for baseline in 0..if self.all_pairs { own.len() } else { 1 } {
                contrasts.extend((baseline + 1..own.len()).map(|policy| Contrast {
                    side,
                    policy: own[policy].name().to_owned(),
                    baseline: own[baseline].name().to_owned(),
                    against: against.name().to_owned(),
                    metric: objective.metric.name,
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
    use crate::world::Registry;

    #[test]
    fn a_policy_is_called_different_from_itself_on_other_seeds_about_one_time_in_twenty() {
        let world = Registry::default().find("savanna").unwrap();
        let settings = Settings::new(world).with("ratio", 1).unwrap().with("steps", 200).unwrap();
        let prey = world.spec().role(Side::Prey).preset("unaware").unwrap();
        let predator = world.spec().role(Side::Predator).first_preset();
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
