//! A network's options, declared once for policy files, experiments, Python, the report and `list`.

use serde_json::{Map, Value as Json};

use super::shape::{MAX_MEMORY, Shape};
use crate::error::{Error, Result};
use crate::input::{InputFile, Value};
use crate::policy::role::Role;
use crate::policy::side::Side;

/// Something that a network may have beside its layers. Its value is a number, which for a switch is 0 or 1.
pub struct NetworkOption {
    pub name: &'static str,
    pub about: &'static str,
    pub kind: OptionKind,
    /// What a network has unless it is told otherwise. It is the only value for a role that cannot have the option.
    pub default: usize,
    /// What a staged run takes. `docs/neural.md` says what is known of each option's worth.
    recommended: usize,
    roles: Roles,
    change: Change,
    /// Whether an experiment that we write names it even if no evolving side can have it.
    is_always_written: bool,
    /// What the report says of a network that has it, with any code in backticks.
    sentence: fn(usize) -> String,
    get: fn(&Shape) -> usize,
    set: fn(&mut Shape, usize),
}

#[derive(Clone, Copy)]
pub enum OptionKind {
    Switch,
    Count { most: usize },
}

/// The roles that may have an option.
enum Roles {
    All,
    Only { test: fn(Role) -> bool, whom: fn(Role) -> String },
}

/// How an option may differ from that of a start, whose behaviour must stay the same.
enum Change {
    /// More of it adds units that nothing listens to.
    MayRise,
    Never,
}

/// In the order in which files list them.
pub const OPTIONS: &[NetworkOption] = &[
    NetworkOption {
        name: "memory",
        about: "Units that each agent keeps from step to step",
        kind: OptionKind::Count { most: MAX_MEMORY },
        default: 0,
        recommended: 0,
        roles: Roles::All,
        change: Change::MayRise,
        is_always_written: true,
        sentence: |units| {
            format!("Each agent has {units} unit{} of memory.", if units == 1 { "" } else { "s" })
        },
        get: |shape| shape.memory,
        set: |shape, units| shape.memory = units,
    },
    NetworkOption {
        name: "targeting",
        about: "Three more outputs, which give it a say in its choice of target",
        kind: OptionKind::Switch,
        default: 0,
        recommended: 0,
        roles: Roles::Only {
            test: |role| role.side == Side::Predator,
            whom: |_| "predators, since prey choose no target".to_owned(),
        },
        change: Change::MayRise,
        is_always_written: true,
        sentence: |_| "Further outputs give it a say in its choice of target.".to_owned(),
        get: |shape| shape.targeting.into(),
        set: |shape, value| shape.targeting = value != 0,
    },
    NetworkOption {
        name: "steering",
        about: "Its push turns the heading that the genes draw",
        kind: OptionKind::Switch,
        default: 0,
        recommended: 1,
        roles: Roles::Only {
            test: |role| role.species.can_steer,
            whom: |role| {
                format!(
                    "a side whose world lets a network steer, and not for the {} of {}",
                    role.side, role.world
                )
            },
        },
        change: Change::Never,
        is_always_written: false,
        sentence: |_| "It has `steering`, so its push turns the heading that the genes draw.".to_owned(),
        get: |shape| shape.steering.into(),
        set: |shape, value| shape.steering = value != 0,
    },
];

impl NetworkOption {
    /// The key of every option.
    pub fn keys() -> impl Iterator<Item = &'static str> + Clone {
        OPTIONS.iter().map(|option| option.name)
    }

    /// The options of the `networks` that evolve, as an experiment has them. One on which two sides differ is left
    /// out, since each side then has its start's.
    pub fn written(networks: &[(Role, &Shape)]) -> Map<String, Json> {
        let member = |option: &Self| {
            let holders = networks.iter().filter(|(role, _)| option.is_for(*role));
            let mut values = holders.map(|(_, shape)| (option.get)(shape));
            let unheld = (option.is_always_written && !networks.is_empty()).then_some(option.default);
            let first = values.next().or(unheld)?;
            values.all(|value| value == first).then(|| (option.name.to_owned(), option.show(first)))
        };
        OPTIONS.iter().filter_map(member).collect()
    }

    pub fn is_for(&self, role: Role) -> bool {
        match self.roles {
            Roles::All => true,
            Roles::Only { test, .. } => test(role),
        }
    }

    /// A value as a file has it.
    pub fn show(&self, value: usize) -> Json {
        match self.kind {
            OptionKind::Switch => (value != 0).into(),
            OptionKind::Count { .. } => value.into(),
        }
    }

    /// Gives a `shape` the value that was typed for this `role`.
    #[cfg(feature = "python")]
    pub fn assign(&self, shape: &mut Shape, role: Role, typed: &Value) -> Result<()> {
        (self.set)(shape, self.read(typed, role, None, None)?);
        Ok(())
    }

    fn read(
        &self,
        typed: &Value,
        role: Role,
        opponent: Option<Role>,
        start: Option<&Shape>,
    ) -> Result<usize> {
        let name = self.name;
        let value = match self.kind {
            OptionKind::Switch => typed.switch(name)?.into(),
            OptionKind::Count { most } => typed.whole(name, 0..=most as u64)? as usize,
        };
        if let Roles::Only { test, whom } = self.roles
            && !test(role)
        {
            return match value == self.default || opponent.is_some_and(test) {
                true => Ok(self.default),
                false => Err(Error::input(format!("`{name}` is for {}; remove it", whom(role)))),
            };
        }
        let Some(own) = start.map(self.get) else { return Ok(value) };
        let wanted = match (&self.change, self.kind) {
            _ if value == own => return Ok(value),
            (Change::MayRise, _) if value > own => return Ok(value),
            (Change::MayRise, OptionKind::Count { .. }) => format!("at least {own}"),
            _ => format!("`{}`", self.show(own)),
        };
        Err(Error::input(format!("`{name}` must be {wanted}, as in the start")))
    }
}

impl Shape {
    /// These layers, with each option at its default.
    pub fn plain(hidden: Vec<usize>) -> Self {
        Self::with_each(hidden, |option| option.default)
    }

    /// These layers, with the options that a staged run takes. [`Self::read_options`] drops those that a role cannot have.
    pub fn recommended(hidden: Vec<usize>) -> Self {
        Self::with_each(hidden, |option| option.recommended)
    }

    fn with_each(hidden: Vec<usize>, value: impl Fn(&NetworkOption) -> usize) -> Self {
        let mut shape = Self { hidden, ..Self::default() };
        OPTIONS.iter().for_each(|option| (option.set)(&mut shape, value(option)));
        shape
    }

    /// The shape that a `section` asks for. What it leaves out is as in the network of the `start`, or else as in
    /// `self`, and so are the layers.
    ///
    /// `opponent` is the other side, if the section is for its network too. An option that only it can have is then
    /// passed over, and not refused.
    pub fn read_options(
        &self,
        input: &InputFile<'_>,
        section: &str,
        role: Role,
        opponent: Option<Role>,
        start: Option<&Self>,
    ) -> Result<Self> {
        let mut shape = start.unwrap_or(self).clone();
        for option in OPTIONS {
            let typed = input.get(section, option.name)?;
            let given = input.read(&typed, |typed| option.read(typed, role, opponent, start))?;
            let otherwise = if option.is_for(role) { (option.get)(&shape) } else { option.default };
            (option.set)(&mut shape, given.unwrap_or(otherwise));
        }
        Ok(shape)
    }

    /// The options that are not at their defaults, as a policy file has them.
    pub fn changed_options(&self) -> Map<String, Json> {
        self.changes().map(|(option, value)| (option.name.to_owned(), option.show(value))).collect()
    }

    /// A sentence for each of those, with any code in backticks.
    pub fn option_sentences(&self) -> impl Iterator<Item = String> {
        self.changes().map(|(option, value)| (option.sentence)(value))
    }

    fn changes(&self) -> impl Iterator<Item = (&'static NetworkOption, usize)> {
        let values = OPTIONS.iter().map(|option| (option, (option.get)(self)));
        values.filter(|(option, value)| *value != option.default)
    }
}

/// Such as `hidden [8], memory 0, targeting false, steering false`.
impl std::fmt::Display for Shape {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "hidden {:?}", self.hidden)?;
        OPTIONS
            .iter()
            .try_for_each(|option| write!(f, ", {} {}", option.name, option.show((option.get)(self))))
    }
}

#[cfg(test)]
mod tests {
    use std::path::Path;

    use serde_json::json;

    use super::*;
    use crate::Registry;

    fn roles(world: &str) -> [Role; 2] {
        Side::BOTH.map(|side| Registry::default().find(world).unwrap().spec().role(side))
    }

    fn read(text: &str, role: Role, opponent: Option<Role>, start: Option<&Shape>) -> Result<Shape> {
        let input = InputFile::toml(Path::new("e.toml"), text)?;
        Shape::recommended(vec![4]).read_options(&input, "", role, opponent, start)
    }

    #[test]
    fn an_option_is_refused_only_if_no_side_can_have_it() {
        let [prey, predator] = roles("savanna");
        let text = "targeting = true\nsteering = true";
        let options =
            |role, other| Json::from(read(text, role, Some(other), None).unwrap().changed_options());
        assert_eq!(options(prey, predator), json!({"steering": true}));
        assert_eq!(options(predator, prey), json!({"targeting": true}));
        let alone = read(text, prey, None, None).unwrap_err().to_string();
        assert!(alone.starts_with("e.toml:1: `targeting` is for predators"), "{alone}");
        let [prey, predator] = roles("reef");
        let neither = read(text, predator, Some(prey), None).unwrap_err().to_string();
        assert!(neither.starts_with("e.toml:2: `steering` is for"), "{neither}");
    }

    #[test]
    fn a_start_keeps_its_options_and_may_gain_only_units() {
        let [prey, predator] = roles("savanna");
        assert!(read("", prey, None, None).unwrap().steering);
        assert!(!read("", predator, None, None).unwrap().steering);
        let start = Shape { memory: 2, ..Shape::plain(vec![8]) };
        let from_start = |text| read(text, prey, None, Some(&start)).map_err(|error| error.to_string());
        assert_eq!(from_start("").unwrap(), start);
        assert_eq!(from_start("memory = 3").unwrap().memory, 3);
        assert!(from_start("memory = 1").unwrap_err().contains("must be at least 2"));
        assert!(from_start("steering = true").unwrap_err().contains("must be `false`"));
    }

    #[test]
    fn an_experiment_names_the_options_on_which_its_sides_agree() {
        let [prey, predator] = roles("savanna");
        let steers = Shape::recommended(vec![]);
        let aims = Shape { memory: 1, targeting: true, ..Shape::plain(vec![]) };
        let written = |networks: &[(Role, &Shape)]| Json::from(NetworkOption::written(networks));
        assert_eq!(written(&[]), json!({}));
        assert_eq!(written(&[(prey, &steers)]), json!({"memory": 0, "targeting": false, "steering": true}));
        assert_eq!(written(&[(predator, &aims)]), json!({"memory": 1, "targeting": true}));
        assert_eq!(
            written(&[(prey, &steers), (predator, &aims)]),
            json!({"targeting": true, "steering": true})
        );
    }
}
