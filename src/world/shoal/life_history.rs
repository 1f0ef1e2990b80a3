//! When a kind of fish breeds and dies.

use super::settings::Config;

/// An age that no fish reaches.
const NEVER: u32 = u32::MAX;

/// A life history, in the steps that are really played.
#[derive(Clone, Copy)]
pub struct LifeHistory {
    pub maturity: u32,
    pub lifespan: u32,
    interval: u32,
    births: u32,
}

impl LifeHistory {
    pub fn of_prey(config: &Config) -> Self {
        Self {
            maturity: config.paced(config.prey_maturity),
            lifespan: config.paced(config.prey_lifespan),
            interval: config.paced(config.prey_interval),
            births: config.prey_births,
        }
    }

    pub fn of_predators(config: &Config) -> Self {
        Self {
            maturity: config.paced(config.predator_maturity),
            lifespan: config.paced(config.predator_lifespan),
            interval: config.paced(config.predator_interval),
            births: config.predator_births,
        }
    }

    /// The first age above `age` at which a fish has a child.
    pub fn birth_after(&self, age: u32) -> u32 {
        let past = age.checked_sub(self.maturity).map_or(0, |since| since / self.interval + 1);
        if past < self.births { self.maturity + past * self.interval } else { NEVER }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn births_fall_at_maturity_and_each_interval_until_they_run_out() {
        let life = LifeHistory { maturity: 10, lifespan: 100, interval: 4, births: 3 };
        let next = [0, 9, 10, 13, 14, 17, 18].map(|age| life.birth_after(age));
        assert_eq!(next, [10, 10, 14, 14, 18, 18, NEVER]);
        assert_eq!(LifeHistory { births: 0, ..life }.birth_after(0), NEVER);
    }
}
