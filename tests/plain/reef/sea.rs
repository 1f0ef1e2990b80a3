//! All of the fish, the order of a step, and the metrics.

use redqueen::{Episode, Outcome, Side};

use super::Rules;
use super::fish::Senses;
use super::predator::{Predator, State};
use super::prey::{Fate, Prey};
use crate::plain::chance::Chance;
use crate::plain::share_catch;

pub struct Sea {
    rules: Rules,
    chance: Chance,
    predators: Vec<Predator>,
    prey: Vec<Prey>,
    predator_senses: Senses,
    prey_senses: Senses,
    steps: u32,
    agent_steps: usize,
    catches: Vec<f64>,
    chases: u32,
    /// By all the prey, and by all the predators.
    swum: [f64; 2],
    wanderings: u32,
    wanderings_at_edge: u32,
}

impl Sea {
    pub fn new(episode: &Episode<'_>) -> Self {
        let settings = episode.settings();
        let (rules, mut chance) = (Rules::new(settings), Chance::new(episode.seed()));
        let [predators, prey] = ["predators", "prey"].map(|name| settings.get(name).expect(name) as usize);
        Self {
            predators: episode
                .agents(Side::Predator)
                .iter()
                .map(|policy| Predator::new(policy, prey, &rules, &mut chance))
                .collect(),
            prey: episode
                .agents(Side::Prey)
                .iter()
                .map(|policy| Prey::new(policy, predators, &rules, &mut chance))
                .collect(),
            predator_senses: Senses::new(
                settings,
                "predator",
                [(30.0, 20.0), (75.0, 12.0)],
                [3.0, 10.0, 24.0],
            ),
            prey_senses: Senses::new(settings, "prey", [(50.0, 18.0), (150.0, 14.0)], [2.0, 6.0, 20.0]),
            rules,
            chance,
            steps: 0,
            agent_steps: 0,
            catches: vec![0.0; predators],
            chases: 0,
            swum: [0.0; 2],
            wanderings: 0,
            wanderings_at_edge: 0,
        }
    }

    pub fn is_over(&self) -> bool {
        self.steps == self.rules.steps || self.prey.iter().all(|prey| prey.fate != Fate::InPlay)
    }

    pub fn step(&mut self) {
        self.agent_steps += self.predators.len() + alive(&mut self.prey).count();
        self.sense();
        self.decide();
        self.swim();
        self.steps += 1;
    }

    fn sense(&mut self) {
        let Self { rules, chance, predator_senses, prey_senses, .. } = self;
        for (prey_number, prey) in alive(&mut self.prey) {
            let (mut noticed, mut seen) = (false, false);
            for (predator_number, predator) in self.predators.iter_mut().enumerate() {
                let sight = predator_senses.sight(&predator.body, &prey.body, rules);
                let stimulus = sight + predator_senses.line(&predator.body, &prey.body, rules);
                if stimulus > 0 && predator.memory.tracks[prey_number].is_none() {
                    predator.error_factors[prey_number] = libm::exp(chance.normal(0.0, rules.estimate_sd));
                }
                predator.memory.update(prey_number, stimulus, &prey.body, rules.dt, chance);
                noticed |= stimulus > 0;
                seen |= sight > 0;
                prey.ever_identified |= stimulus >= 2;

                let stimulus = prey_senses.sight(&prey.body, &predator.body, rules)
                    + prey_senses.line(&prey.body, &predator.body, rules);
                prey.memory.update(predator_number, stimulus, &predator.body, rules.dt, chance);
            }
            if noticed {
                prey.felt_first.get_or_insert(!seen);
            }
        }
    }

    fn decide(&mut self) {
        for predator in &mut self.predators {
            let before = predator.state;
            predator.decide(&self.rules, &mut self.chance);
            self.chases += u32::from(predator.state == State::Chase && before != State::Chase);
            if predator.state == State::Wander {
                let level = predator.body.position.z / self.rules.height;
                self.wanderings += 1;
                self.wanderings_at_edge += u32::from(!(0.1..=0.9).contains(&level));
            }
        }
        alive(&mut self.prey).for_each(|(_, prey)| prey.decide(&self.rules));
    }

    fn swim(&mut self) {
        self.predators.iter_mut().for_each(|predator| predator.swim(&self.rules));
        self.swum[1] +=
            self.predators.iter().map(|predator| predator.body.velocity.norm() * self.rules.dt).sum::<f64>();
        for (number, prey) in alive(&mut self.prey) {
            prey.swim(&self.rules);
            self.swum[0] += prey.body.velocity.norm() * self.rules.dt;
            let (has_left, mut catchers) = (prey.fate != Fate::InPlay, Vec::new());
            for (place, predator) in self.predators.iter_mut().enumerate() {
                if !has_left && (prey.body.position - predator.body.position).norm() <= self.rules.bite_radius
                {
                    prey.fate = Fate::Eaten;
                    predator.state = State::Wander;
                    catchers.push(place);
                }
            }
            share_catch(&mut self.catches, &catchers);
            if prey.fate != Fate::InPlay {
                self.predators.iter_mut().for_each(|predator| predator.memory.tracks[number] = None);
            }
        }
    }

    pub fn outcome(&self) -> Outcome {
        let count = |test: &dyn Fn(&Prey) -> bool| self.prey.iter().filter(|prey| test(prey)).count() as f64;
        let ratio = |part: f64, whole: f64| (whole > 0.0).then(|| part / whole);
        let all = self.prey.len() as f64;
        let [eaten, crossed, escaped, remain] = [Fate::Eaten, Fate::Crossed, Fate::Escaped, Fate::InPlay]
            .map(|fate| count(&|prey| prey.fate == fate));
        let metrics = [
            ratio(eaten, all),
            ratio(crossed, all),
            ratio(escaped, all),
            ratio(remain, all),
            ratio(crossed + 0.5 * escaped + 0.25 * remain, all),
            ratio(eaten, all),
            Some(f64::from(self.steps) * self.rules.dt),
            Some(self.chases.into()),
            ratio(eaten, self.chases.into()).map(|success| success.min(1.0)),
            ratio(count(&|prey| prey.ever_fled && prey.fate == Fate::Eaten), count(&|prey| prey.ever_fled)),
            ratio(count(&|prey| prey.ever_identified), all),
            ratio(count(&|prey| prey.felt_first == Some(true)), count(&|prey| prey.felt_first.is_some())),
            ratio(self.wanderings_at_edge.into(), self.wanderings.into()),
            ratio(self.swum[0], all),
            ratio(self.swum[1], self.predators.len() as f64),
        ];
        let reward = |prey: &Prey| match prey.fate {
            Fate::Crossed => 1.0,
            Fate::Escaped => 0.5,
            Fate::InPlay => 0.25,
            Fate::Eaten => 0.0,
        };
        Outcome::new(metrics, self.agent_steps as u64)
            .with_agents(Side::Prey, self.prey.iter().map(reward))
            .with_agents(Side::Predator, self.catches.clone())
    }
}

fn alive(prey: &mut [Prey]) -> impl Iterator<Item = (usize, &mut Prey)> {
    prey.iter_mut().enumerate().filter(|(_, prey)| prey.fate == Fate::InPlay)
}
