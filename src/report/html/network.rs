//! What a neural policy's network is. Its weights would tell a reader nothing.

use maud::{Markup, html};

use super::blocks::{policy_label, table};
use crate::policy::{PREFERENCES, Signal};
use crate::report::render::prose::Prose;
use crate::report::render::table::{Table, count, row};
use crate::study::runs::summaries::{JobSummaries, SideSummary};

/// For those of the `sides` that are neural. All are the same side of one world.
pub fn subsection(summaries: &JobSummaries, sides: &[SideSummary<'_>]) -> Markup {
    let neural: Vec<_> = sides.iter().filter_map(|&side| Some((side, side.best.policy.network()?))).collect();
    let network_spec = sides[0].evolving.role().species.network_spec.filter(|_| !neural.is_empty());
    let signals = |kind: &str, signals: &[Signal]| {
        table(
            &Table::new([kind, "what it is"], signals.iter().map(|signal| row![signal.name, signal.about]))
                .ending_in_prose(),
        )
    };
    let has_targeting = neural.iter().any(|(_, network)| network.shape().targeting);
    let preferences = if has_targeting { PREFERENCES } else { &[] };
    html! {
        @if let Some(network_spec) = network_spec {
            h4 { "The network" }
            @for (side, network) in neural {
                p {
                    code { (policy_label(summaries, side)) } " is a network of " (count(network.weights().len(), "weight"))
                    " that corrects, at every step, what the genes below would do. It has "
                    (count(network_spec.observations.len(), "input")) ", "
                    @for &units in &network.shape().hidden { "a hidden layer of " (count(units, "unit")) ", " }
                    "and " (count(network_spec.actions.len(), "output")) ". "
                    @for sentence in network.shape().option_sentences() { (Prose::from(sentence)) " " }
                    @if side.evolving.stages.evolves_genes {
                        "The genes evolved along with the weights."
                    } @else if side.evolving.evolves_genes() {
                        "The genes evolved first, and then the weights."
                    } @else {
                        "Only the weights evolved."
                    }
                }
            }
            .signals { (signals("input", network_spec.observations)) (signals("output", &[network_spec.actions, preferences].concat())) }
            h4 { "The genes" }
        }
    }
}
