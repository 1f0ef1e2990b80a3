//! A key that a sweep varies, and its values.

use serde::Serialize;

use crate::error::{Error, Result};
use crate::input::{Value, expand_list, split_assignment};
use crate::policy::Policy;
use crate::study::request::as_debug;
use crate::world::Key;
use crate::world::{Setting, Settings};

/// More than a picture has columns of pixels.
const MAX_VALUES: usize = 1000;
/// The most points of a sweep, over all the pairs. Their means are held until the end.
pub(super) const MAX_POINTS: usize = 40_000;

#[derive(Clone, Debug, Serialize)]
pub struct Variation {
    #[serde(serialize_with = "as_debug")]
    pub key: Key,
    /// In the order typed, each within the key's bounds, and no two equal.
    pub levels: Vec<Level>,
}

/// One value of a key, as files have it: a number, a switch or the name of a choice.
pub type Level = serde_json::Value;

impl Variation {
    /// Reads `KEY=VALUES`. The key may be a constant of one of the `policies`.
    pub fn parse(text: &str, settings: &Settings, policies: &[&Policy]) -> Result<Self> {
        let (key, values) = split_assignment(text)?;
        let key = Key::parse_among(key, settings.world().spec(), policies)?;
        let declared = declaration(key, settings, policies)?;
        let mut levels = Vec::new();
        for value in expand_list(values, MAX_VALUES)? {
            let level = declared.show(declared.read(&value)?);
            if levels.contains(&level) {
                return Err(Error::input(format!("the value `{value}` is there twice; give it once")));
            }
            levels.push(level);
        }
        Ok(Self { key, levels })
    }

    /// Gives the `settings` its level at this place. A gene leaves them as they are.
    pub(in crate::study) fn assign_to(&self, settings: &mut Settings, place: usize) -> Result<()> {
        match self.key {
            Key::Setting(name) => settings.assign(name, &as_value(&self.levels[place])),
            Key::Gene(..) => Ok(()),
        }
    }
}

/// Each of the `sets` at each combination of the levels. `None` if they are more than a sweep may have.
pub fn settings_at_each_point(sets: &[Settings], variations: &[Variation]) -> Option<Vec<Settings>> {
    let mut points = sets.to_vec();
    for variation in variations {
        if points.len() * variation.levels.len() > MAX_POINTS {
            return None;
        }
        let at = |mut point: Settings, place| variation.assign_to(&mut point, place).ok().map(|()| point);
        let levels = |point: Settings| (0..variation.levels.len()).map(move |place| at(point.clone(), place));
        points = points.into_iter().flat_map(levels).collect::<Option<_>>()?;
    }
    Some(points)
}

/// A level as a setting or a gene is assigned it.
pub(super) fn as_value(level: &Level) -> Value {
    match level {
        Level::Bool(switch) => Value::new(*switch),
        Level::String(choice) => Value::word(choice),
        number => Value::new(number.as_f64().unwrap_or(f64::NAN)),
    }
}

/// A gene takes values just as a real setting does.
fn declaration(key: Key, settings: &Settings, policies: &[&Policy]) -> Result<Setting> {
    let spec = settings.world().spec();
    Ok(match key {
        Key::Setting(name) => spec.settings[settings.place(name)?],
        Key::Gene(side, name) => {
            let gene = spec.role(side).gene_among(name, policies.iter().copied())?;
            Setting::real(name, gene.default, gene.min, gene.max)
        }
    })
}
