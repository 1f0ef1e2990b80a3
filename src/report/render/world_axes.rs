//! The axes of things that a world declares.

use super::chart::Axis;
use crate::world::{Key, Quantity, Spec};

/// A setting or a gene gives its unit in its description, as in "Longest fast, in steps".
const UNITS: [&str; 5] = ["steps", "seconds", "degrees", "metres", "m/s"];

pub fn metric_axis(metric: &Quantity) -> Axis {
    Axis::new(&*metric.name, metric.unit)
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

/// Whether the `values` lie more evenly on a logarithmic axis than on a linear one, as 0, 1, 10 and 100 do.
pub fn suits_log_axis(values: &[f64]) -> bool {
    let widest_gap = |mut places: Vec<f64>| {
        places.sort_by(f64::total_cmp);
        places
            .windows(2)
            .map(|pair| (pair[1] - pair[0]) / (places[places.len() - 1] - places[0]))
            .fold(0.0, f64::max)
    };
    let positive = || values.iter().copied().filter(|&value| value > 0.0);
    values.iter().all(|&value| value >= 0.0)
        && widest_gap(positive().map(libm::log).collect()) < widest_gap(positive().collect())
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

    #[test]
    fn only_values_in_like_ratios_suit_a_log_axis() {
        assert!(suits_log_axis(&[0.0, 1.0, 10.0, 100.0]) && suits_log_axis(&[30.0, 0.1, 3.0, 1.0]));
        assert!(!suits_log_axis(&[1.0, 11.0, 21.0, 31.0]) && !suits_log_axis(&[-1.0, 1.0, 10.0, 100.0]));
    }
}
