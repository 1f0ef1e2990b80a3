//! What is counted, and the metrics that follow.

use redqueen::{Outcome, Side};

use super::Rules;
use super::field::Field;
use super::wolf::State;

#[derive(Default)]
pub struct Counts {
    pub steps: u32,
    /// By the number of the prey or the wolf.
    pub stored: Vec<f64>,
    pub catches: Vec<f64>,
    lived: Vec<f64>,
    pub bumps: u32,
    /// By all the prey, and by all the wolves.
    pub walked: [f64; 2],
    agent_steps: u64,
    first_capture: Option<u32>,
    error: f64,
    lost: usize,
    in_v: u32,
    split: u32,
    sighted: u32,
    partly_sighted: u32,
}

impl Counts {
    pub fn new(rules: &Rules) -> Self {
        let [stored, lived, catches] =
            [rules.prey, rules.prey, 1 + rules.betas].map(|agents| vec![0.0; agents]);
        Self { stored, lived, catches, ..Self::default() }
    }
}

impl Field {
    pub fn count_sights(&mut self) {
        let Self { counts, wolves, prey, .. } = self;
        counts.agent_steps += (wolves.len() + prey.len()) as u64;
        counts.lost += wolves[1..].iter().filter(|beta| !beta.has_leader).count();
        let seers = wolves.iter().filter(|wolf| wolf.target.is_some()).count();
        counts.sighted += u32::from(seers > 0);
        counts.partly_sighted += u32::from(seers > 0 && seers < wolves.len());
        let chasers = wolves.iter().filter(|wolf| matches!(wolf.state, State::Stalk | State::Hunt));
        let targets = chasers.filter_map(|wolf| wolf.target).map(|(place, _)| place);
        counts.split += u32::from(targets.clone().min() != targets.max());
    }

    pub fn count_positions(&mut self) {
        let Self { counts, wolves, prey, .. } = self;
        counts.steps += 1;
        prey.iter().for_each(|prey| counts.lived[prey.number] += 1.0);
        if prey.len() < self.rules.prey {
            counts.first_capture.get_or_insert(counts.steps);
        }
        let alpha = wolves[0].body;
        let offsets = || wolves[1..].iter().map(|beta| beta.body.position - alpha.position);
        counts.error += offsets()
            .zip(&wolves[1..])
            .map(|(offset, beta)| (offset.length() - beta.genes.ring).abs())
            .sum::<f64>();
        counts.in_v += u32::from(
            offsets().all(|offset| offset.dot(alpha.velocity) < 0.0)
                && offsets().any(|offset| offset.cross(alpha.velocity) < 0.0)
                && offsets().any(|offset| offset.cross(alpha.velocity) > 0.0),
        );
    }
}

pub fn outcome(Field { counts, rules, prey: living, .. }: &Field) -> Outcome {
    let (prey, betas, steps) = (rules.prey as f64, rules.betas as f64, f64::from(counts.steps));
    let capture_rate = 1.0 - living.len() as f64 / prey;
    let survival = counts.lived.iter().sum::<f64>() / prey / f64::from(rules.steps);
    let food_stored = counts.stored.iter().sum::<f64>() / prey;
    let with_prey = |value| (prey > 0.0).then_some(value);
    let with_betas = |value| (betas > 0.0).then_some(value);
    let metrics = [
        with_prey(0.5 * capture_rate + 0.5 * (1.0 - survival)),
        with_prey(0.5 * survival + 0.5 * (food_stored / 5.0).min(1.0)),
        with_prey(capture_rate),
        with_prey(rules.dt * f64::from(counts.first_capture.unwrap_or(rules.steps))),
        with_prey(survival),
        with_prey(food_stored),
        with_betas(counts.error / steps / betas),
        with_betas(counts.lost as f64 / steps / betas),
        with_betas(f64::from(counts.in_v) / steps),
        with_prey(f64::from(counts.split) / steps),
        (counts.sighted > 0).then(|| f64::from(counts.partly_sighted) / f64::from(counts.sighted)),
        Some(f64::from(counts.bumps) / steps / (1.0 + betas)),
        with_prey(counts.walked[0] / rules.prey as f64),
        Some(counts.walked[1] / (1.0 + betas)),
    ];
    let own = |(lived, stored): (&f64, &f64)| {
        0.5 * lived / f64::from(rules.steps) + 0.1 * stored * (5.0 / food_stored).min(1.0)
    };
    Outcome::new(metrics, counts.agent_steps)
        .with_agents(Side::Prey, counts.lived.iter().zip(&counts.stored).map(own))
        .with_agents(Side::Predator, counts.catches.clone())
}
