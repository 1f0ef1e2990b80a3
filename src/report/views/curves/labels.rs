//! What names the curves, and the levels that they are read against.

use crate::grouping::group_by;
use crate::policy::Policy;
use crate::report::render::chart::Rule;
use crate::report::render::palette::Pens;
use crate::stats::{extremes, median};
use crate::study::runs::curves::Group;

/// More opponents than this are counted, not named.
const MOST_OPPONENTS: usize = 4;

/// Such as `pack (wolf_speed=0.6)`.
pub fn conditions(group: &Group) -> String {
    let unknown = || format!("{} (settings unknown)", group.references().world);
    group.conditions().map_or_else(unknown, |conditions| conditions.to_string())
}

/// Such as `pack (wolf_speed=0.6) against paper`.
pub fn conditions_and_opponents(group: &Group) -> String {
    let names: Vec<_> = group.opponents.iter().map(|opponent| opponent.name()).collect();
    let definition =
        group.definition.as_ref().map(|definition| format!("; {definition}")).unwrap_or_default();
    let met = match names.len() {
        0 => conditions(group),
        1..=MOST_OPPONENTS => format!("{} against {}", conditions(group), names.join(", ")),
        many => format!("{} against {many} opponents", conditions(group)),
    };
    met + &definition
}

/// One line for each fixed policy. Runs with other seeds score it differently, and then a band spans their scores.
///
/// The line is their median, as the curve of replicates is. At their mean, a tie could look like a gain.
pub fn rules<'a>(groups: impl Iterator<Item = &'a Group>, pens: &Pens) -> Vec<Rule> {
    let mut levels = Vec::new();
    for group in groups {
        for (place, policy) in group.runs.iter().flat_map(|run| run.references.policies.iter().enumerate()) {
            // Two runs can start from different files of one name.
            let file = group.start.as_ref().filter(|start| place == 0 && start.as_preset().is_none());
            let fitness = policy.fitness.filter(|fitness| fitness.is_finite());
            levels.extend(fitness.map(|fitness| {
                Level {
                    name: &policy.name,
                    label: group
                        .labels
                        .iter()
                        .find(|(name, _)| *name == policy.name)
                        .map_or(&policy.name, |(_, label)| label),
                    file,
                    group: &group.name,
                    fitness,
                }
            }));
        }
    }
    let policies = group_by(levels, |a, b| a.name == b.name && a.file == b.file);
    let rule = |levels: &Vec<Level<'_>>| {
        let (Level { name, label, group, .. }, scores) =
            (levels[0], levels.iter().map(|level| level.fitness));
        let has_namesake = policies.iter().filter(|other| other[0].name == name).count() > 1;
        let [low, high] = extremes(scores.clone())?;
        Some(Rule {
            label: if has_namesake { format!("start of {group}") } else { label.to_owned() },
            colour: pens.of(name).colour,
            y: median(scores.collect())?.clamp(low, high),
            band: (low < high).then_some([low, high]),
        })
    };
    policies.iter().filter_map(rule).collect()
}

/// A fixed policy's fitness in one run.
#[derive(Clone, Copy)]
struct Level<'a> {
    name: &'a str,
    label: &'a str,
    /// The policy, unless it is a preset, which its name identifies.
    file: Option<&'a Policy>,
    group: &'a str,
    fitness: f64,
}
