//! The locks that `cautious` prey imagine, and the record that they draw them from.

use std::sync::{Arc, Mutex};

use redqueen::{Policy, Settings, Side};

use super::field::Field;
use super::{Rules, metrics};
use crate::plain::chance::Chance;

const RECORDED_EPISODES: u64 = 100;

pub struct Locks {
    rate: f64,
    durations: Vec<u32>,
}

/// The locks of these predators on the paper's `intention` prey.
pub fn recorded(settings: &Settings, predators: &[&Policy]) -> Arc<Locks> {
    type Entry = (Settings, Vec<Policy>, Arc<Locks>);
    static CACHE: Mutex<Vec<Entry>> = Mutex::new(Vec::new());
    // Other workers wait on this lock, so `record` must not hand work to their pool.
    let mut cache = CACHE.lock().unwrap();
    if let Some((.., locks)) =
        cache.iter().find(|entry| entry.0 == *settings && entry.1.iter().eq(predators.iter().copied()))
    {
        return Arc::clone(locks);
    }
    let locks = Arc::new(record(settings, predators));
    cache.push((settings.clone(), predators.iter().copied().cloned().collect(), Arc::clone(&locks)));
    locks
}

fn record(settings: &Settings, predators: &[&Policy]) -> Locks {
    let prey = settings.world().spec().role(Side::Prey).preset("intention").unwrap();
    let mut locks = Locks { rate: 0.0, durations: Vec::new() };
    for seed in 0..RECORDED_EPISODES {
        let mut field = Field::new(settings, &vec![&prey; Rules::new(settings).prey], predators, None, seed);
        while !field.is_over() {
            field.step();
        }
        locks.rate += metrics::lock_rate(&field) / RECORDED_EPISODES as f64;
        locks.durations.extend(field.lock_durations());
    }
    locks
}

#[derive(Default)]
pub struct ImaginedLock {
    pub predator: Option<usize>,
    timer: u32,
}

impl ImaginedLock {
    pub fn update(&mut self, locks: &Locks, predators: usize, chance: &mut Chance) {
        if self.timer > 0 {
            self.timer -= 1;
        } else if chance.happens(locks.rate) {
            let duration = f64::from(locks.durations[chance.below(locks.durations.len())]);
            self.timer = ((chance.normal(duration, 1.0) - 1.0).abs() + 1.0) as u32;
            self.predator = Some(chance.below(predators));
        } else {
            self.predator = None;
        }
    }
}
