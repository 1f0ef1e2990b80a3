//! The conditions that a result was measured in, and the one wording in which every view names them.

use std::fmt::{self, Display};

use serde::{Serialize, Serializer};

use super::Settings;
use crate::grouping::unique_by;
use crate::policy::{Policy, Side};

/// A setting or a gene with its value. It is written as `--set` takes it: `wolf_speed=0.6`.
#[derive(Clone, Debug, PartialEq)]
pub struct Assignment {
    pub key: String,
    pub value: String,
}

impl Display for Assignment {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}={}", self.key, self.value)
    }
}

/// A world, and all that differs from its defaults.
///
/// A title or a caption displays it: `pack`, or `pack (wolf_speed=0.6)`. CSV and JSON hold its
/// [changes](Self::changes).
#[derive(Clone, Debug, Default)]
pub struct Conditions {
    world: String,
    /// What holds in every episode.
    fixed: Vec<Assignment>,
    /// If the result is a mean over several sets of settings, what tells each from the others.
    across: Vec<String>,
    /// For each policy that carries settings, its name and those.
    bodies: Vec<String>,
    /// For each folder of replicates that was named as a policy, its name and the one that stands for it.
    replicates: Vec<String>,
}

impl Conditions {
    pub fn of(settings: &Settings) -> Self {
        Self::shared_by(std::slice::from_ref(settings))
    }

    /// Leaves out the settings in which the `sets` differ from each other. There is at least one set.
    pub fn shared_by(sets: &[Settings]) -> Self {
        let defaults = Settings::new(sets[0].world());
        let (varying, mut fixed) = (varying_places(sets), Vec::new());
        for change in sets.iter().flat_map(|set| set.changes_from(&defaults)) {
            let varies = defaults.place(&change.key).is_ok_and(|place| varying.contains(&place));
            if !varies && !fixed.contains(&change) {
                fixed.push(change);
            }
        }
        Self { world: defaults.world().spec().name.to_owned(), fixed, ..Self::default() }
    }

    /// Of a mean over all the `sets`. There is at least one.
    pub fn across(sets: &[Settings]) -> Self {
        let varying = varying_places(sets);
        let own = |set: &Settings| spaced(varying.iter().map(|&place| set.assignment(place)));
        let across = if varying.is_empty() { Vec::new() } else { sets.iter().map(own).collect() };
        Self { across, ..Self::shared_by(sets) }
    }

    /// Adds the genes that were changed in every policy of a side.
    pub fn with_genes(mut self, genes: &[Assignment]) -> Self {
        self.fixed.extend_from_slice(genes);
        self
    }

    /// Adds the settings that any of these policies carry.
    pub fn with_bodies<'a>(mut self, policies: impl IntoIterator<Item = &'a Policy>) -> Self {
        let played =
            policies.into_iter().flat_map(|policy| policy.alternatives().map(move |(one, _)| (policy, one)));
        for (policy, played) in played.filter(|(_, played)| played.own_settings().next().is_some()) {
            let own = played
                .own_settings()
                .map(|(setting, value)| format!("{}={}", setting.name, four_digits(setting.played(value))));
            let body = format!("[{} has {}]", policy.name(), spaced(own));
            if !self.bodies.contains(&body) {
                self.bodies.push(body);
            }
        }
        self
    }

    /// Adds, for the name of each folder of replicates, which one was played.
    pub fn with_replicates<'a>(mut self, played: impl IntoIterator<Item = (&'a str, &'a str)>) -> Self {
        let words = played.into_iter().map(|(name, replicate)| format!("[{name} is {replicate}]"));
        self.replicates = unique_by(words, PartialEq::eq);
        self
    }

    /// Such as `steps=300 prey.food=2`, `steps=300 across {ratio=1} {ratio=4}` or `[mine has prey_sight=4]`. It is empty
    /// at the defaults.
    pub fn changes(&self) -> String {
        let across = (!self.across.is_empty()).then(|| "across".to_owned());
        let sets = self.across.iter().map(|set| format!("{{{set}}}"));
        spaced(
            self.fixed
                .iter()
                .map(Assignment::to_string)
                .chain(across)
                .chain(sets)
                .chain(self.bodies.iter().chain(&self.replicates).cloned()),
        )
    }

    /// Each policy that carries settings, as in `[mine has prey_sight=4]`.
    pub fn bodies(&self) -> &[String] {
        &self.bodies
    }

    /// Such as `pack prey (wolf_speed=0.6)`.
    pub fn for_side(&self, side: Side) -> String {
        Self { world: format!("{} {side}", self.world), ..self.clone() }.to_string()
    }
}

impl Display for Conditions {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.changes().as_str() {
            "" => f.write_str(&self.world),
            changes => write!(f, "{} ({changes})", self.world),
        }
    }
}

impl Serialize for Conditions {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&self.changes())
    }
}

impl Settings {
    /// The fewest assignments that turn `base` into these. A setting that follows a choice needs none of its own if
    /// the choice gives it its value.
    pub(crate) fn changes_from(&self, base: &Self) -> Vec<Assignment> {
        let declared = self.world().spec().settings;
        let mut choices_first = Vec::from_iter(0..declared.len());
        choices_first.sort_by_key(|&place| declared[place].follows.is_some());
        let (mut reached, mut changes) = (base.clone(), Vec::new());
        for place in choices_first {
            if reached.values()[place] != self.values()[place] {
                let change = self.assignment(place);
                reached = reached.clone().with(&change.key, &change.value).unwrap_or(reached);
                changes.push(change);
            }
        }
        changes
    }

    /// Its values of the settings in which any of the `sets` differ from each other.
    pub(crate) fn assignments_among(&self, sets: &[Self]) -> Vec<Assignment> {
        varying_places(sets).into_iter().map(|place| self.assignment(place)).collect()
    }

    /// The setting at this place among its world's, with its value.
    pub(crate) fn assignment(&self, place: usize) -> Assignment {
        let (setting, number) = (self.world().spec().settings[place], self.values()[place]);
        let value = match setting.show(number) {
            serde_json::Value::String(choice) => choice,
            serde_json::Value::Bool(switch) => switch.to_string(),
            _ => number.to_string(),
        };
        Assignment { key: setting.name.to_owned(), value }
    }
}

/// The places of the settings in which the `sets` differ from each other. There is at least one set.
fn varying_places(sets: &[Settings]) -> Vec<usize> {
    let first = sets[0].values();
    (0..first.len()).filter(|&place| sets.iter().any(|set| set.values()[place] != first[place])).collect()
}

/// A large number keeps all of its whole part.
fn four_digits(value: f64) -> f64 {
    if value.abs() >= 1e3 { value.round() } else { format!("{value:.3e}").parse().unwrap_or(value) }
}

fn spaced(words: impl Iterator<Item = impl Display>) -> String {
    words.map(|word| word.to_string()).collect::<Vec<_>>().join(" ")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::error::Result;
    use crate::policy::Species;
    use crate::world::{Episode, Outcome, Setting, Spec, World};

    struct Tundra;

    impl World for Tundra {
        fn spec(&self) -> &'static Spec {
            const NOBODY: Species = Species::new(&[], &[], "");
            const SETTINGS: &[Setting] = &[
                Setting::whole("prey", 8, 0, 10).follows("season", &[8.0, 2.0]),
                Setting::choice("season", &["summer", "winter"]),
                Setting::real("wind", 0.5, 0.0, 9.0),
                Setting::switch("snow", false),
            ];
            static SPEC: Spec = Spec::new("tundra", SETTINGS, NOBODY, NOBODY, &[]);
            &SPEC
        }

        fn play(&self, _: &mut Episode<'_>) -> Result<Outcome> {
            unreachable!("only its settings are used")
        }
    }

    fn tundra(assignments: &str) -> Settings {
        let pairs = assignments.split(' ').filter_map(|assignment| assignment.split_once('='));
        pairs.fold(Settings::new(&Tundra), |settings, (key, value)| settings.with(key, value).unwrap())
    }

    #[test]
    fn only_what_differs_from_the_defaults_is_named() {
        let named = |assignments| Conditions::of(&tundra(assignments)).to_string();
        assert_eq!(named("wind=0.5"), "tundra");
        assert_eq!(named("snow=on wind=2.0"), "tundra (wind=2 snow=true)");
    }

    #[test]
    fn a_setting_that_follows_a_choice_is_named_only_where_it_departs_from_that_choice() {
        let named = |assignments| Conditions::of(&tundra(assignments)).changes();
        assert_eq!(named("season=winter prey=2"), "season=winter");
        assert_eq!(named("prey=8 season=winter"), "season=winter prey=8");
    }

    #[test]
    fn several_sets_are_named_by_what_they_share_and_what_tells_them_apart() {
        let sets = ["snow=on", "snow=on wind=3"].map(tundra);
        assert_eq!(Conditions::shared_by(&sets).changes(), "snow=true");
        assert_eq!(Conditions::across(&sets).changes(), "snow=true across {wind=0.5} {wind=3}");
    }
}
