//! Rules as a person writes them, and the names that they may give.

use serde::{Deserialize, Serialize};

use super::constants::Constant;
use super::scope::{LAST, NOISE, STEP};
use crate::error::Error;
use crate::input::{WORDS, choose, position, shown};
use crate::policy::network::Signal;
use crate::policy::role::Role;

/// The keys of a policy file that hold names.
pub(super) const RULES: &str = "rules";
pub(super) const VALUES: &str = "values";
pub(super) const CONSTANTS: &str = "constants";

/// Those that stand beside the genes of a genome.
const COLUMNS: [&str; 6] = ["generation", "genome", "parent", "other_parent", "fitness", "weights"];
/// The most constants, and the most values.
const MAX_NAMES: usize = 100;
const MAX_NAME_CHARACTERS: usize = 40;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct RulesText {
    /// Each action that has a rule, with its formula.
    pub rules: Vec<(String, String)>,
    /// Each named value, with its formula.
    pub values: Vec<(String, String)>,
    pub constants: Vec<Constant>,
    /// Whether the actions steer alone, and do not correct the genes.
    pub is_direct: bool,
    /// A network's option `steering`.
    pub steers: bool,
    /// The places of observations that read as a fixed number, with that number. No file has any.
    pub held: Vec<(usize, f64)>,
}

/// What is wrong with one key of rules.
#[derive(Debug)]
pub struct RuleFault {
    pub(super) section: &'static str,
    pub(super) key: String,
    pub(super) error: Error,
}

impl RuleFault {
    pub(super) fn at(section: &'static str, key: &str) -> impl FnOnce(Error) -> Self {
        move |error| Self { section, key: key.to_owned(), error }
    }
}

impl From<RuleFault> for Error {
    fn from(fault: RuleFault) -> Self {
        fault.error
    }
}

impl RulesText {
    /// The same with its keys in a fixed order, so that the order of a file makes no difference. Refuses a faulty name.
    pub(super) fn checked(mut self, role: Role) -> Result<Self, RuleFault> {
        let spec = role.network_spec().map_err(RuleFault::at("", RULES))?;
        let outputs = Signal::names(&role.outputs());
        for (action, _) in &mut self.rules {
            let place = choose(action, outputs.iter().copied(), "action", &role.within());
            *action = outputs[place.map_err(RuleFault::at(RULES, action))?].to_owned();
        }
        let genes = role.species.genes.iter().chain(role.species.body).map(|gene| gene.name);
        let mut taken = vec![
            ("an observation", Signal::names(spec.observations)),
            ("a word of the rules", [&WORDS[..], &[STEP, NOISE]].concat()),
        ];
        check_names(VALUES, self.values.iter().map(|(name, _)| name), &taken)?;
        taken.push(("a value", self.values.iter().map(|(name, _)| name.as_str()).collect()));
        taken.push(("a gene or a setting of this side", genes.collect()));
        taken.push(("a column of a run's genomes.csv", COLUMNS.to_vec()));
        check_names(CONSTANTS, self.constants.iter().map(|constant| &constant.name), &taken)?;

        self.rules.sort_by_key(|(action, _)| position(action, outputs.iter().copied()));
        self.values.sort();
        self.constants.sort_by(|a, b| a.name.cmp(&b.name));
        Ok(self)
    }
}

/// `taken` has each kind of thing with its names.
fn check_names<'a>(
    section: &'static str,
    names: impl Iterator<Item = &'a String>,
    taken: &[(&str, Vec<&str>)],
) -> Result<(), RuleFault> {
    for (earlier, name) in names.enumerate() {
        let is_word = name.starts_with(char::is_alphabetic)
            && name.chars().all(|c| c.is_alphanumeric() || c == '_')
            && name.chars().count() <= MAX_NAME_CHARACTERS;
        let owner = taken.iter().find(|(_, names)| position(name, names.iter().copied()).is_some());
        let why = match owner {
            _ if earlier == MAX_NAMES => format!("there are more than {MAX_NAMES} `{section}`; use fewer"),
            _ if !is_word => format!(
                "`{}` cannot be a name; use up to {MAX_NAME_CHARACTERS} letters, digits and `_`, with a letter first",
                shown(name)
            ),
            _ if name.starts_with(LAST) => {
                format!(
                    "`{name}` begins with `{LAST}`, which reads a value of the last step; choose another name"
                )
            }
            Some((owner, _)) => format!("`{name}` is already {owner}; choose another name"),
            None => continue,
        };
        return Err(RuleFault::at(section, name)(Error::input(why)));
    }
    Ok(())
}
