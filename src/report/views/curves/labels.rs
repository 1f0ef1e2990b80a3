//! What names the curves, and the levels that they are read against.

use crate::grouping::group_by;
use crate::report::render::chart::{Rule, span};
use crate::report::render::palette::Pens;
use crate::run::job::curves::Group;
use crate::stats::median;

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
    match names.len() {
        0 => conditions(group),
        1..=MOST_OPPONENTS => format!("{} against {}", conditions(group), names.join(", ")),
        many => format!("{} against {many} opponents", conditions(group)),
    }
}

/// One line for each fixed policy. Runs with other seeds score it differently, and then a band spans their scores.
///
/// The line is their median, as the curve of replicates is. At their mean, a tie could look like a gain.
pub fn rules<'a>(groups: impl Iterator<Item = &'a Group>, pens: &Pens) -> Vec<Rule> {
    let policies = groups.flat_map(|group| &group.runs).flat_map(|run| &run.references.policies);
    let scores =
        policies.filter_map(|policy| Some((&*policy.name, policy.fitness.filter(|it| it.is_finite())?)));
    let rule = |scores: Vec<(&str, f64)>| {
        let (name, [low, high]) = (scores[0].0, span(scores.iter().map(|(_, score)| *score))?);
        Some(Rule {
            label: name.to_owned(),
            colour: pens.of(name).colour,
            y: median(scores.iter().map(|(_, score)| *score).collect())?.clamp(low, high),
            band: (low < high).then_some([low, high]),
        })
    };
    group_by(scores, |a, b| a.0 == b.0).into_iter().filter_map(rule).collect()
}
