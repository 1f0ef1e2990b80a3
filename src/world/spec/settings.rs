//! The values chosen for a world's settings.

use std::fmt::{self, Debug};

use super::setting_spec::show_all;
use crate::error::Result;
use crate::input::Value;
use crate::world::World;

/// A world, with a value for each of its settings. Two are equal if their values are, however they were reached.
#[derive(Clone)]
pub struct Settings {
    world: &'static dyn World,
    values: Vec<f64>,
    /// Whether each value was assigned, and so no longer follows a choice.
    given: Vec<bool>,
}

impl Settings {
    /// The world's defaults.
    pub fn new(world: &'static dyn World) -> Self {
        let values: Vec<f64> = world.spec().settings.iter().map(|setting| setting.default).collect();
        Self { world, given: vec![false; values.len()], values }
    }

    /// From the [`Settings::values`] of another process. `None` if they are not this world's.
    #[cfg(feature = "mpi")]
    pub(crate) fn from_values(world: &'static dyn World, values: Vec<f64>) -> Option<Self> {
        (values.len() == world.spec().settings.len()).then(|| Self {
            world,
            given: vec![true; values.len()],
            values,
        })
    }

    /// The same with one setting changed, as `--set name=value` would.
    pub fn with(mut self, name: &str, value: impl fmt::Display) -> Result<Self> {
        self.assign(name, &Value::word(value))?;
        Ok(self)
    }

    /// The values, in the order in which the world declares its settings.
    pub fn values(&self) -> &[f64] {
        &self.values
    }

    /// The value of the setting of this name.
    pub fn get(&self, name: &str) -> Option<f64> {
        self.place(name).ok().map(|place| self.values[place])
    }

    /// The world that they belong to.
    pub fn world(&self) -> &'static dyn World {
        self.world
    }

    pub(crate) fn place(&self, name: &str) -> Result<usize> {
        self.world.spec().setting_place(name)
    }

    pub(crate) fn assign(&mut self, name: &str, value: &Value) -> Result<()> {
        let (place, all) = (self.place(name)?, self.world.spec().settings);
        let value = all[place].read(value)?;
        (self.values[place], self.given[place]) = (value, true);
        for (other, setting) in all.iter().enumerate().filter(|&(other, _)| !self.given[other]) {
            if let Some(follows) = setting.follows.filter(|follows| follows.leader == all[place].name) {
                self.values[other] = follows.defaults[value as usize];
            }
        }
        Ok(())
    }

    /// For a number that is known to be within its bounds.
    pub(in crate::world) fn put(&mut self, name: &str, value: f64) {
        if let Some(place) = self.world.spec().settings.iter().position(|setting| setting.name == name) {
            (self.values[place], self.given[place]) = (value, true);
        }
    }

    /// Call it after the last change: the world may refuse a combination.
    pub(crate) fn check(&self) -> Result<()> {
        self.world.check(self)
    }

    /// Each name and value, as they are written in files.
    pub(crate) fn shown(&self) -> serde_json::Map<String, serde_json::Value> {
        show_all(self.world.spec().settings, &self.values)
    }
}

impl PartialEq for Settings {
    fn eq(&self, other: &Self) -> bool {
        self.world.spec().name == other.world.spec().name && self.values == other.values
    }
}

impl Debug for Settings {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.world.spec().name, serde_json::Value::from(self.shown()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::policy::Species;
    use crate::world::Setting;
    use crate::world::{Episode, Outcome, Spec};

    const SEASON: Setting = Setting::choice("season", &["summer", "winter"]);
    const HERD: Setting = Setting::whole("herd", 8, 0, 10);

    struct Tundra;

    impl World for Tundra {
        fn spec(&self) -> &'static Spec {
            const NOBODY: Species = Species::new(&[], &[], "");
            static SPEC: Spec =
                Spec::new("tundra", &[HERD.follows("season", &[8.0, 2.0]), SEASON], NOBODY, NOBODY, &[]);
            &SPEC
        }

        fn play(&self, _: &mut Episode<'_>) -> Result<Outcome> {
            unreachable!("only its settings are used")
        }
    }

    fn after(changes: &[(&str, &str)]) -> Settings {
        changes
            .iter()
            .fold(Settings::new(&Tundra), |settings, (name, value)| settings.with(name, value).unwrap())
    }

    #[test]
    fn a_default_follows_its_choice_there_and_back() {
        assert_eq!(after(&[("Season", "winter")]).get("herd"), Some(2.0));
        assert_eq!(after(&[("season", "winter"), ("season", "summer")]).get("herd"), Some(8.0));
    }

    #[test]
    fn a_given_value_wins_in_either_order_even_if_it_is_the_default() {
        assert_eq!(after(&[("herd", "8"), ("season", "winter")]).get("herd"), Some(8.0));
        assert_eq!(after(&[("season", "winter"), ("herd", "8")]).get("herd"), Some(8.0));
    }

    #[test]
    fn settings_with_the_same_values_are_equal() {
        assert_eq!(after(&[("season", "winter")]), after(&[("herd", "2"), ("season", "winter")]));
    }

    #[test]
    fn a_follower_needs_a_choice_and_an_allowed_default_for_each_word() {
        let is_sound = |leader, defaults| HERD.follows(leader, defaults).check(&[SEASON, HERD]).is_ok();
        assert!(is_sound("season", &[8.0, 2.0]));
        assert!(!is_sound("month", &[8.0, 2.0]) && !is_sound("herd", &[8.0, 2.0]));
        assert!(!is_sound("season", &[8.0]) && !is_sound("season", &[7.0, 2.0]));
        assert!(!is_sound("season", &[8.0, 11.0]));
    }
}
