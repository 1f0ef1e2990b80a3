//! A key that a sweep varies, and its values.

use crate::error::{Error, Result};
use crate::input::{Value, expand_list, split_assignment};
use crate::world::Key;
use crate::world::{Setting, Settings};

/// More than a picture has columns of pixels.
const MAX_VALUES: usize = 1000;

#[derive(Clone, Debug)]
pub struct Variation {
    pub key: Key,
    /// In the order typed, each within the key's bounds, and no two equal.
    pub levels: Vec<Level>,
}

/// One value of a key, as files have it: a number, a switch or the name of a choice.
pub type Level = serde_json::Value;

impl Variation {
    /// Reads `KEY=VALUES`.
    pub fn parse(text: &str, settings: &Settings) -> Result<Self> {
        let (key, values) = split_assignment(text)?;
        let key = Key::parse(key, settings.world().spec())?;
        let declared = declaration(key, settings)?;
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
}

/// A level as a user would type it. A number has no exponent and no `.0`.
pub fn as_typed(level: &Level) -> String {
    level.as_f64().map_or_else(|| as_value(level).to_string(), |number| number.to_string())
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
fn declaration(key: Key, settings: &Settings) -> Result<Setting> {
    let spec = settings.world().spec();
    Ok(match key {
        Key::Setting(name) => spec.settings[settings.place(name)?],
        Key::Gene(side, name) => {
            let role = spec.role(side);
            let gene = role.species.genes[role.gene_place(name)?];
            Setting::real(name, gene.default, gene.min, gene.max)
        }
    })
}
