//! What is counted, and the metrics that follow.

use redqueen::Outcome;

use super::field::Field;
use super::wolf::State;

#[derive(Default)]
pub struct Counts {
    pub steps: u32,
    pub stored: u32,
    pub bumps: u32,
    agent_steps: u64,
    first_capture: Option<u32>,
    living: usize,
    error: f64,
    lost: usize,
    in_v: u32,
    split: u32,
    sighted: u32,
    partly_sighted: u32,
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
        counts.living += prey.len();
        if prey.len() < self.rules.prey {
            counts.first_capture.get_or_insert(counts.steps);
        }
        let alpha = wolves[0].body;
        let offsets = || wolves[1..].iter().map(|beta| beta.body.position - alpha.position);
        counts.error += offsets().map(|offset| (offset.length() - self.wolf_genes.ring).abs()).sum::<f64>();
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
    let survival = counts.living as f64 / prey / f64::from(rules.steps);
    let food_stored = f64::from(counts.stored) / prey;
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
    ];
    Outcome::new(metrics, counts.agent_steps)
}
