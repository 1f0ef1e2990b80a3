//! The metrics of a finished episode.

use redqueen::{Outcome, Side};

use super::field::Field;
use super::prey::Prey;

pub fn outcome(field: &Field) -> Outcome {
    let mut fates = fates(field);
    fates.sort_by_key(|fate| fate.prey.number);
    let mean = |of: fn(&Fate<'_>) -> u32| {
        fates.iter().map(|fate| f64::from(of(fate))).sum::<f64>() / fates.len() as f64
    };
    let lifespan = mean(|fate| fate.prey.starved_at.unwrap_or(fate.end));
    let time_uneaten = mean(|fate| fate.end);
    let starved = mean(|fate| fate.prey.starved_at.is_some().into());
    let eaten = mean(|fate| (fate.killed && fate.prey.starved_at.is_none()).into());
    let kills = mean(|fate| fate.killed.into());
    let meals = mean(|fate| fate.prey.meals);
    let lock_duration =
        field.lock_durations().map(f64::from).sum::<f64>() / field.lock_durations().count().max(1) as f64;
    let as_published = time_uneaten - published_deduction(field) / fates.len() as f64;
    let metrics =
        [lifespan, time_uneaten, starved, eaten, kills, meals, lock_rate(field), lock_duration, as_published];
    let distances = [field.walked[0] / fates.len() as f64, field.walked[1] / field.predators.len() as f64];
    Outcome::new(metrics.into_iter().chain(distances).map(Some), field.agent_steps)
        .with_agents(Side::Prey, fates.iter().map(|fate| fate.prey.starved_at.unwrap_or(fate.end).into()))
        .with_agents(Side::Predator, field.predators.iter().map(|predator| predator.catches))
}

pub fn lock_rate(field: &Field) -> f64 {
    field.lock_durations().count() as f64 / field.rules.prey as f64 / f64::from(field.now)
}

struct Fate<'a> {
    prey: &'a Prey,
    killed: bool,
    end: u32,
}

fn fates(field: &Field) -> Vec<Fate<'_>> {
    let eaten = field.eaten.iter().map(|(prey, step)| Fate { prey, killed: true, end: step + 1 });
    let removed =
        field.removed.iter().map(|prey| Fate { prey, killed: false, end: prey.starved_at.unwrap() + 1 });
    let survivors = field.prey.iter().map(|prey| Fate { prey, killed: false, end: field.now });
    eaten.chain(removed).chain(survivors).collect()
}

/// The steps that the paper's analysis takes off for starvation. It misses a fast that no meal ended.
fn published_deduction(field: &Field) -> f64 {
    // A removed prey is left out, since its `time_uneaten` is cut short already.
    let in_order = field.eaten.iter().map(|(prey, _)| prey).chain(&field.prey);
    let noticed = in_order.filter_map(|prey| match prey.meals {
        0 => Some(field.rules.mfi),
        _ => prey.starved_at.filter(|&step| step < prey.last_meal),
    });
    let ends = field.eaten.iter().map(|(_, step)| *step).chain(std::iter::repeat(field.now - 1));
    noticed.zip(ends).filter(|(start, end)| start < end).map(|(start, end)| f64::from(end - start + 1)).sum()
}
