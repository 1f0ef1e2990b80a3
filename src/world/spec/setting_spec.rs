//! What a world lets the user set.

use crate::error::{Error, Result};
use crate::input::Value;
use crate::policy::{Gene, Origin};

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
    pub(crate) plausible: Option<[f64; 2]>,
}

impl Setting {
    const fn new(name: &'static str, kind: Kind, default: f64) -> Self {
        Self { name, about: "", origin: Origin::Paper, kind, default, follows: None, plausible: None }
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

    /// Says that it matters, and that values from `low` to `high` are as plausible as its default. An audit and wide
    /// training play both ends. For a choice they are places among its words, and for a switch 0 and 1.
    pub const fn plausible(self, low: f64, high: f64) -> Self {
        Self { plausible: Some([low, high]), ..self }
    }

    /// A number's declaration as a part of a side's [body](crate::Species::body). It is searched in equal steps up to
    /// about its default, and in equal ratios beyond.
    pub const fn as_gene(self) -> Gene {
        let (min, max) = match self.kind {
            Kind::Whole { min, max } => (min as f64, max as f64),
            Kind::Real { min, max } => (min, max),
            // The world's check then refuses it.
            Kind::Switch | Kind::Choice(_) => (0.0, 0.0),
        };
        let knee = if self.default > min { Some(self.default - min) } else { None };
        let is_whole = matches!(self.kind, Kind::Whole { .. });
        Gene {
            knee,
            is_whole,
            ..Gene::linear(self.name, self.default, min, max).about(self.about).origin(self.origin)
        }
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
    pub(in crate::world) fn check(&self, all: &[Self]) -> Result<()> {
        let allow = |default| {
            self.read(&self.show(default).as_str().map_or(Value::new(default), Value::word)).map(drop)
        };
        if let Some([low, high]) = self.plausible {
            if !(low..=high).contains(&self.default) {
                let why = format!("the plausible range of `{}` lacks its default; widen it", self.name);
                return Err(Error::input(why));
            }
            [low, high].into_iter().try_for_each(allow)?;
        }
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

/// The setting of this `name`, as a gene. With a name that the `table` lacks, it does not compile.
pub const fn body_setting(mut table: &[Setting], name: &str) -> Gene {
    while !table[0].name.eq_ignore_ascii_case(name) {
        table = table.split_at(1).1;
    }
    table[0].as_gene()
}

/// The name and value of each of `settings`, as they are written in files.
pub fn show_all(settings: &[Setting], values: &[f64]) -> serde_json::Map<String, serde_json::Value> {
    settings
        .iter()
        .zip(values)
        .map(|(setting, &value)| (setting.name.to_owned(), setting.show(value)))
        .collect()
}

/// A [shown](Setting::show) value as a user would type it. A number has no exponent and no `.0`.
pub fn as_typed(shown: &serde_json::Value) -> String {
    match shown {
        serde_json::Value::String(choice) => choice.clone(),
        other => other.as_f64().map_or_else(|| other.to_string(), |number| number.to_string()),
    }
}
