//! What a world lets the user set, and the values chosen.

use std::fmt::{self, Debug};

use super::World;
use crate::error::Result;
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

/// Something about a world that the user may set.
#[derive(Clone, Copy, Debug)]
pub struct Setting {
    pub(crate) name: &'static str,
    pub(crate) about: &'static str,
    pub(crate) origin: Origin,
    pub(crate) kind: Kind,
    pub(crate) default: f64,
}

impl Setting {
    const fn new(name: &'static str, kind: Kind, default: f64) -> Self {
        Self { name, about: "", origin: Origin::Paper, kind, default }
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

    /// Refuses a default that the user could not have given.
    pub(super) fn check(&self) -> Result<()> {
        self.read(&Value::typed(&self.show(self.default).to_string())).map(drop)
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

/// A world, with a value for each of its settings.
#[derive(Clone)]
pub struct Settings {
    world: &'static dyn World,
    values: Vec<f64>,
}

impl Settings {
    /// The world's defaults.
    pub fn new(world: &'static dyn World) -> Self {
        Self { world, values: world.spec().settings.iter().map(|setting| setting.default).collect() }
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
        let place = self.place(name)?;
        self.values[place] = self.world.spec().settings[place].read(value)?;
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
