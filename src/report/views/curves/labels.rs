//! What names the curves, and the levels that they are read against.

use std::collections::HashSet;

use crate::report::render::chart::{Rule, shorten};
use crate::report::render::palette::Pens;
use crate::run::job::curves::Group;

const MOST_NAME_CHARACTERS: usize = 40;

/// Runs that would show the same name get their place in the list after it.
pub fn distinct_names(groups: &[&Group]) -> Vec<String> {
    let names: Vec<_> = groups.iter().map(|group| shorten(&group.name, MOST_NAME_CHARACTERS)).collect();
    let numbered = |(index, name): (usize, &String)| format!("{name} (run {})", index + 1);
    let shared = |name: &String| names.iter().filter(|other| *other == name).count() > 1;
    let shown: Vec<_> = names
        .iter()
        .enumerate()
        .map(|run| if shared(run.1) { numbered(run) } else { run.1.clone() })
        .collect();
    // A folder may itself be called `night (run 1)`.
    let distinct = shown.iter().collect::<HashSet<_>>().len() == shown.len();
    if distinct { shown } else { names.iter().enumerate().map(numbered).collect() }
}

/// One line a policy. Runs with other seeds or settings score it differently, and then a band spans their scores.
pub fn rules(groups: &[&Group], pens: &Pens) -> Vec<Rule> {
    let mut policies: Vec<(&str, Vec<f64>)> = Vec::new();
    for policy in groups.iter().flat_map(|group| &group.runs).flat_map(|run| &run.references.policies) {
        let Some(fitness) = policy.fitness.filter(|fitness| fitness.is_finite()) else { continue };
        match policies.iter_mut().find(|(name, _)| *name == policy.name) {
            Some((_, scores)) => scores.push(fitness),
            None => policies.push((&policy.name, vec![fitness])),
        }
    }
    let rule = |(name, scores): (&str, Vec<f64>)| {
        let low = scores.iter().copied().fold(f64::MAX, f64::min);
        let high = scores.iter().copied().fold(f64::MIN, f64::max);
        let mean: f64 = scores.iter().map(|score| score / scores.len() as f64).sum();
        Rule {
            label: name.to_owned(),
            colour: pens.of(name).colour,
            y: mean.clamp(low, high),
            band: (low < high).then_some([low, high]),
        }
    };
    policies.into_iter().map(rule).collect()
}
