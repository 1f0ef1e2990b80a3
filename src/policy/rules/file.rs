//! The keys of a policy file that hold rules.

use serde_json::{Map, Value as Json, json};

use super::Rules;
use super::constants::{ANY, Constant};
use super::text::{CONSTANTS, RULES, RulesText, VALUES};
use crate::error::{Error, Result};
use crate::input::{InputFile, Value, choose};
use crate::policy::network::Shape;
use crate::policy::role::Role;

const BOUNDS: &str = "bounds";
const DIRECT: &str = "direct";
const STEERING: &str = "steering";
/// Those that hold further keys.
pub const SECTIONS: [&str; 4] = [VALUES, RULES, CONSTANTS, BOUNDS];
pub const KEYS: [&str; 6] = [DIRECT, STEERING, VALUES, RULES, CONSTANTS, BOUNDS];

pub fn write(rules: &Rules) -> Map<String, Json> {
    let RulesText { rules, values, constants, is_direct, steers, .. } = rules.text();
    let formulas = |all: Vec<(String, String)>| Json::from_iter(all);
    let bounds = constants.iter().filter_map(|constant| Some((&constant.name, json!(constant.bounds?))));
    let all = [
        (DIRECT, is_direct.into()),
        (STEERING, steers.into()),
        (VALUES, formulas(values)),
        (RULES, formulas(rules)),
        (CONSTANTS, Json::from_iter(constants.iter().map(|constant| (&constant.name, constant.value)))),
        (BOUNDS, Json::from_iter(bounds)),
    ];
    let is_needed =
        |(key, value): &(&str, Json)| *key == RULES || *value != json!(false) && *value != json!({});
    all.into_iter().filter(is_needed).map(|(key, value)| (key.to_owned(), value)).collect()
}

/// The file's rules, if it has any.
pub fn read(input: &InputFile<'_>, role: Role) -> Result<Option<Rules>> {
    if !input.has_section(RULES) {
        for key in KEYS {
            let why =
                format!("`{key}` belongs to rules, and this policy has no `{RULES}`; add some, or remove it");
            input.refuse(&input.get::<Json>("", key)?, why)?;
        }
        return Ok(None);
    }
    let text = RulesText {
        rules: formulas(input, RULES)?,
        values: formulas(input, VALUES)?,
        constants: constants(input)?,
        is_direct: input
            .read(&input.get("", DIRECT)?, |value: &Value| value.switch(DIRECT))?
            .unwrap_or(false),
        steers: Shape::default().read_options(input, "", role, None, None)?.steering,
        held: Vec::new(),
    };
    Rules::new(role, text).map(Some).map_err(|fault| {
        let place = input.entry(fault.section, &fault.key).map(|entry| input.place_of(&entry));
        fault.error.at(place.unwrap_or_else(|| input.last_place(fault.section)))
    })
}

fn formulas(input: &InputFile<'_>, section: &str) -> Result<Vec<(String, String)>> {
    let mut all = Vec::new();
    input.read_each(section, |name, value| match &value.0 {
        toml::Value::String(_) | toml::Value::Integer(_) | toml::Value::Float(_) => {
            all.push((name.to_owned(), value.to_string()));
            Ok(())
        }
        _ => Err(Error::input(format!(
            "`{name}` in `{section}` is {}; give a formula in quotes, or put this key before the `{section}`",
            value.quoted()
        ))),
    })?;
    Ok(all)
}

fn constants(input: &InputFile<'_>) -> Result<Vec<Constant>> {
    let mut all = Vec::new();
    input.read_each(CONSTANTS, |name, value| {
        all.push(Constant { name: name.to_owned(), value: value.real(name, ANY[0]..=ANY[1])?, bounds: None });
        Ok(())
    })?;
    input.read_each(BOUNDS, |name, ends| {
        let place = choose(name, all.iter().map(|constant| constant.name.as_str()), "constant", "")?;
        let constant = &mut all[place];
        let [low, high] = ends.ends(name, ANY[0]..=ANY[1])?;
        if !(low..=high).contains(&constant.value) {
            let value = constant.value;
            return Err(Error::input(format!(
                "`{name}` is {value}, outside its bounds of {low} and {high}; widen them"
            )));
        }
        constant.bounds = Some([low, high]);
        Ok(())
    })?;
    Ok(all)
}
