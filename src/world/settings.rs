//! What a world lets the user set, and the values chosen.

use std::fmt::{self, Debug};

use super::World;
use crate::error::{Error, Result};
use crate::input::{Value, choose};
use crate::policy::Origin;

/// The values that a setting can take. Each is stored as a real: a switch as 0 or 1, a choice as its place.
#[derive(Clone, Copy, Debug)]
pub enum Kind {
    Whole { min: u32, max: u32 },
    Real { min: f64, max: f64 },
    Switch,
    Choice(&'static [&'static str]),
}

/// A default that depends on a choice.
#[derive(Clone, Copy, Debug)]
pub struct Follows {
    /// The name of the setting that is the choice.
    pub leader: &'static str,
    /// One for each of its words.
    pub defaults: &'static [f64],
}

/// Something about a world that the user may set.
#[derive(Clone, Copy, Debug)]
pub struct Setting {
    pub(crate) name: &'static str,
    pub(crate) about: &'static str,
    pub(crate) origin: Origin,
    pub(crate) kind: Kind,
    pub(crate) default: f64,
    pub(crate) follows: Option<Follows>,
}

impl Setting {
    const fn new(name: &'static str, kind: Kind, default: f64) -> Self {
        Self { name, about: "", origin: Origin::Paper, kind, default, follows: None }
    }

    /// A whole number.
    pub const fn whole(name: &'static str, default: u32, min: u32, max: u32) -> Self {
        Self::new(name, Kind::Whole { min, max }, default as f64)
    }

    /// A real number.
    pub const fn real(name: &'static str, default: f64, min: f64, max: f64) -> Self {
        Self::new(name, Kind::Real { min, max }, default)
    }

    /// On or off, which a world reads as 1 or 0.
    pub const fn switch(name: &'static str, default: bool) -> Self {
        Self::new(name, Kind::Switch, default as u8 as f64)
    }

    /// One of several words, which a world reads as its place among them. The first is the default.
    pub const fn choice(name: &'static str, choices: &'static [&'static str]) -> Self {
        Self::new(name, Kind::Choice(choices), 0.0)
    }

    /// Describes it, for `redqueen list`.
    pub const fn about(self, about: &'static str) -> Self {
        Self { about, ..self }
    }

    /// Says where its default comes from, if not from the paper.
    pub const fn origin(self, origin: Origin) -> Self {
        Self { origin, ..self }
    }

    /// Makes its default depend on the choice `leader`, with one of `defaults` for each word. The first is its
    /// own default. A value that the user gives wins, whether before the choice or after.
    pub const fn follows(self, leader: &'static str, defaults: &'static [f64]) -> Self {
        Self { follows: Some(Follows { leader, defaults }), ..self }
    }

    /// Each word of the choice that it follows among `all`, with the default that the word gives.
    pub(crate) fn defaults_by_word(&self, all: &[Self]) -> Option<Vec<(&'static str, f64)>> {
        let Follows { leader, defaults } = self.follows?;
        let leader = all.iter().find(|other| other.name == leader && other.follows.is_none())?;
        let Kind::Choice(words) = leader.kind else { return None };
        (words.len() == defaults.len()).then(|| words.iter().copied().zip(defaults.iter().copied()).collect())
    }

    pub(crate) fn read(&self, value: &Value) -> Result<f64> {
        Ok(match self.kind {
            Kind::Whole { min, max } => value.whole(self.name, min.into()..=max.into())? as f64,
            Kind::Real { min, max } => value.real(self.name, min..=max)?,
            Kind::Switch => value.switch(self.name)?.into(),
            Kind::Choice(choices) => value.choice(self.name, choices.iter().copied())? as f64,
        })
    }

    /// A stored value as it is written in files.
    pub(crate) fn show(&self, value: f64) -> serde_json::Value {
        match self.kind {
            Kind::Whole { .. } => (value as u32).into(),
            Kind::Real { .. } => value.into(),
            Kind::Switch => (value != 0.0).into(),
            Kind::Choice(choices) => choices.get(value as usize).copied().into(),
        }
    }

    /// Refuses a default that the user could not have given. `all` are the settings of its world.
    pub(super) fn check(&self, all: &[Self]) -> Result<()> {
        let allow = |default| self.read(&Value::typed(&self.show(default).to_string())).map(drop);
        let Some(Follows { leader, defaults }) = self.follows else { return allow(self.default) };
        if self.defaults_by_word(all).is_none() || defaults.first() != Some(&self.default) {
            return Err(Error::input(format!(
                "`{}` cannot follow `{leader}`; name a choice that follows no other, and give a default for \
                 each of its words, beginning with the setting's own",
                self.name
            )));
        }
        defaults.iter().copied().try_for_each(allow)
    }
}

/// The name and value of each of `settings`, as they are written in files.
pub fn show_all(settings: &[Setting], values: &[f64]) -> serde_json::Map<String, serde_json::Value> {
    settings
        .iter()
        .zip(values)
        .map(|(setting, &value)| (setting.name.to_owned(), setting.show(value)))
        .collect()
}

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
        let spec = self.world.spec();
        choose(
            name,
            spec.settings.iter().map(|setting| setting.name),
            "setting",
            &format!("in {}", spec.name),
        )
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
