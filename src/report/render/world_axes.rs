//! The axes of things that a world declares.

use super::chart::Axis;
use crate::world::Key;
use crate::world::{Metric, Spec};

/// A setting or a gene gives its unit in its description, as in "Longest fast, in steps".
const UNITS: [&str; 5] = ["steps", "seconds", "degrees", "metres", "m/s"];

pub fn metric_axis(metric: &Metric) -> Axis {
    Axis::new(metric.name, metric.unit)
}

pub fn better(minimise: bool) -> &'static str {
    if minimise { "less is better" } else { "more is better" }
}

/// Adds which way is better, and for whom if `whom` is not empty.
pub fn with_goal(axis: Axis, minimise: bool, whom: &str) -> Axis {
    let better = format!("{}{whom}", better(minimise));
    let unit = if axis.unit.is_empty() { better } else { format!("{}; {better}", axis.unit) };
    Axis { unit, ..axis }
}

pub fn key_axis(spec: &'static Spec, key: Key, whole: bool) -> Axis {
    let about = match key {
        Key::Setting(name) => spec.settings.iter().find(|it| it.name == name).map(|it| it.about),
        Key::Gene(side, name) => {
            spec.role(side).species.genes.iter().find(|it| it.name == name).map(|it| it.about)
        }
    };
    Axis { whole, ..Axis::new(key.to_string(), about.and_then(unit).unwrap_or_default()) }
}

fn unit(about: &str) -> Option<&'static str> {
    let mut words =
        about.split(", in ").skip(1).filter_map(|rest| rest.split([' ', ',', ';', ':', '.']).next());
    words.find_map(|word| UNITS.into_iter().find(|unit| *unit == word))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_description_gives_a_unit_only_where_it_names_one() {
        assert_eq!(unit("Speed, in flight, in m/s; the paper's"), Some("m/s"));
        assert_eq!(unit("Pull toward food, in sight or not"), None);
    }
}
