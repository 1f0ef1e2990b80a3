//! What a policy's network or rules are, and what they rest on.

use maud::{Markup, html};

use super::blocks::{figure, policy_label, table};
use crate::error::{ErrorKind, Result};
use crate::policy::{Network, Rules, RulesText, Signal};
use crate::report::render::prose::Prose;
use crate::report::render::table::{Table, count, row};
use crate::study::ChampionReplay;
use crate::study::runs::summaries::{JobSummaries, SideSummary};

/// For those of the `sides` that have either. All are the same side of one world.
pub fn subsection(
    summaries: &JobSummaries,
    sides: &[SideSummary<'_>],
    played: &[ChampionReplay<'_>],
) -> Result<Markup> {
    let role = sides[0].evolving.role();
    let sides = Vec::from_iter(sides.iter().copied().filter(|side| side.best.policy.controller().corrects()));
    let Some(outputs) = sides.iter().map(|side| side.best.policy.output_count()).max() else {
        return Ok(html! {});
    };
    let signals = |kind: &str, signals: &[Signal]| {
        table(
            &Table::new([kind, "what it is"], signals.iter().map(|signal| row![signal.name, signal.about]))
                .ending_in_prose(),
        )
    };
    Ok(html! {
        h4 { @if sides.iter().all(|side| side.best.policy.rules().is_some()) { "The rules" } @else { "The network" } }
        @for &side in &sides {
            @let label = policy_label(summaries, side);
            @if let Some(own) = side.best.policy.network() { (network(&label, own, side)) }
            @if let Some(own) = side.best.policy.rules() { (rules(&label, own)) }
            (explanation(played.iter().find(|one| std::ptr::eq(one.side.best, side.best)))?)
        }
        details {
            summary { "What the observations and actions are" }
            .signals { (signals("observation", role.network_spec()?.observations)) (signals("action", &role.outputs()[..outputs])) }
        }
        h4 { "The genes" }
    })
}

fn network(label: &str, network: &Network, side: SideSummary<'_>) -> Markup {
    html! {
        p {
            code { (label) } " is a network of " (count(network.weights().len(), "weight"))
            @for &units in &network.shape().hidden { ", with a hidden layer of " (count(units, "unit")) }
            ". It corrects, at every step, what the genes below would do. "
            @for sentence in network.shape().option_sentences() { (Prose::from(sentence)) " " }
            @if side.evolving.stages.evolves_genes {
                "The genes evolved along with the weights. "
            } @else if side.evolving.evolves_genes() {
                "The genes evolved first, and then the weights. "
            } @else {
                "Only the weights evolved. "
            }
            code { "redqueen distil" } " turns it into rules that can be read."
        }
    }
}

fn rules(label: &str, rules: &Rules) -> Markup {
    let RulesText { rules, values, is_direct, .. } = rules.text();
    html! {
        p {
            code { (label) } " has these rules, which "
            @if is_direct { "steer alone" } @else { "correct what its base would do" }
            ". Their constants are among the genes below."
        }
        pre { @for (name, formula) in values.iter().chain(&rules) { (name) " = " (formula) "\n" } }
    }
}

fn explanation(played: Option<&ChampionReplay<'_>>) -> Result<Markup> {
    let command = html! { code { "redqueen explain" } };
    Ok(match played.map(|one| &one.explanation) {
        Some(Ok(Some(explanation))) => html! {
            (figure(&explanation.draw(), &html! {
                "What its fitness rests on. This is brief, so a loss may be too small to show: " (command) " plays more episodes and every opponent."
            })?)
            @if let Some(responses) = explanation.draw_responses() {
                (figure(&responses, &html! { "The other observations vary too, so a slope alone shows no cause." })?)
            }
        },
        Some(Err(error)) if error.kind() != ErrorKind::Interrupted => html! {
            p { "It could not be explained: " (Prose::default().message(&error.to_string())) "." }
        },
        _ => {
            html! { p { (command) " on the run's folder ranks its observations and actions by what they are worth." } }
        }
    })
}
