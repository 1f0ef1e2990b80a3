//! The experiments that are built into the program, and one to start from in any other world.

use std::fmt::Write;

use serde::Serialize;
use serde_json::json;

use crate::input::same_name;
use crate::policy::Side;
use crate::world::{Registry, Spec};

macro_rules! files {
    ($($name:literal),* $(,)?) => { &[$(($name, include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/experiments/", $name, ".toml")))),*] };
}

/// The name and text of each file directly in `experiments/`, the default first.
const FILES: &[(&str, &str)] = files![
    "savanna-prey",
    "savanna-night",
    "savanna-individual",
    "savanna-sight",
    "savanna-predator",
    "savanna-coevolution",
    "savanna-neural",
    "savanna-replicates",
    "swarm-prey",
    "swarm-prey-png",
    "swarm-predator",
    "swarm-coevolution",
    "swarm-across",
    "swarm-front",
    "swarm-archive",
    "shoal-prey",
    "shoal-individual",
    "shoal-predator",
    "reef-prey",
    "reef-predator",
    "reef-league",
    "reef-worst-lead",
    "pack-prey",
    "pack-predator",
];

/// A commented experiment to start from.
#[derive(Serialize)]
pub struct Template {
    pub name: &'static str,
    pub about: String,
    /// Its comments call it `experiments/NAME.toml`, and its run `runs/NAME`.
    #[serde(skip)]
    pub text: String,
}

/// All the built-in templates.
#[derive(Serialize)]
pub struct Templates {
    pub experiments: Vec<Template>,
}

impl Templates {
    pub fn all() -> Self {
        Self { experiments: FILES.iter().map(|&(name, text)| Template::new(name, text.to_owned())).collect() }
    }
}

impl Template {
    pub const DEFAULT: &str = FILES[0].0;

    /// The built-in template of this name, or one for the prey of the world of this name.
    pub fn find(name: &str, registry: &Registry) -> Option<Self> {
        let built_in = |name: &str| FILES.iter().find(|(own, _)| same_name(own, name));
        let Ok(spec) = registry.find(name).map(|world| world.spec()) else {
            return built_in(name).map(|&(name, text)| Self::new(name, text.to_owned()));
        };
        let text = built_in(&format!("{}-prey", spec.name))
            .map_or_else(|| for_prey_of(spec), |(own, text)| text.replace(own, spec.name));
        Some(Self::new(spec.name, text))
    }

    fn new(name: &'static str, text: String) -> Self {
        let about = text.lines().next().unwrap_or_default().trim_start_matches("# ").to_owned();
        Self { name, about, text }
    }
}

/// The world's defaults, written out.
fn for_prey_of(spec: &'static Spec) -> String {
    let quoted = |text: &str| toml::Value::from(text);
    let [start, against] = Side::BOTH.map(|side| quoted(spec.role(side).first_preset().name()));
    let name = spec.name;
    let fitness = quoted(spec.role(Side::Prey).species.fitness);
    let mut settings = String::new();
    for setting in spec.settings {
        let assignment =
            toml::to_string(&json!({ setting.name: setting.show(setting.default) })).unwrap_or_default();
        let line = format!("# {}", assignment.trim_end());
        let about = setting.about.replace('\n', " ");
        let _ = writeln!(settings, "{}", format!("{line:27} # {about}").trim_end_matches([' ', '#']));
    }
    format!(
        "# Evolve the prey of {name}.
#     redqueen evolve experiments/{name}.toml
# `redqueen list {name}` shows every setting, policy and metric that can stand below.
world = {}
seed = 1                    # another seed gives another run

[settings]                  # remove a # to change one
{settings}
[evolve]
side = \"prey\"               # or \"predator\", with `start` and `against` exchanged and a `fitness` of theirs
start = {:19} # a preset, a policy file or a run's folder
against = {:17} # fitness is the mean over these opponents
fitness = {:17} # a metric, or \"-metric\" to minimise it

[search]                    # the default search chooses its own methods and sizes
generations = 30            # or give `evolve` a time, such as --for 8h
",
        quoted(name),
        start.to_string(),
        format!("[{against}]"),
        fitness.to_string(),
    )
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::run::experiment::Experiment;

    #[test]
    fn the_experiment_made_for_a_world_holds_its_defaults_with_or_without_the_settings() {
        let registry = Registry::default();
        let resolved = |text: &str| Experiment::parse(text, &registry).unwrap().to_toml();
        for spec in registry.worlds().map(|world| world.spec()) {
            let text = for_prey_of(spec);
            let defaults = resolved(&format!("world = '{}'", spec.name));
            let (head, tail) = text.split_once("[settings]").unwrap();
            assert_eq!(tail.matches("\n# ").count(), spec.settings.len());
            assert_eq!(resolved(&text), defaults);
            assert_eq!(resolved(&format!("{head}[settings]{}", tail.replace("\n# ", "\n"))), defaults);
        }
    }
}
