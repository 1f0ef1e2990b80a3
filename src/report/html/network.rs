//! What a neural policy's network is. Its weights would tell a reader nothing.

use maud::{Markup, html};

use super::blocks::{policy_label, table};
use crate::policy::Signal;
use crate::report::render::table::{Table, count, row};
use crate::run::job::summaries::{JobSummaries, SideSummary};

/// For those of the `sides` that are neural. All are the same side of one world.
pub fn subsection(summaries: &JobSummaries, sides: &[SideSummary<'_>]) -> Markup {
    let neural: Vec<_> = sides.iter().filter_map(|&side| Some((side, side.best.policy.network()?))).collect();
    let network_spec = sides[0].evolving.role().species.network_spec.filter(|_| !neural.is_empty());
    let signals = |kind: &str, signals: &[Signal]| {
        table(&Table::new([kind, "what it is"], signals.iter().map(|signal| row![signal.name, signal.about])))
    };
    html! {
        @if let Some(network_spec) = network_spec {
            h4 { "The network" }
            @for (side, network) in neural {
                p {
                    code { (policy_label(summaries, side)) } " is a network of " (count(side.best.policy.genome().len(), "weight"))
                    " that corrects, at every step, what the genes below would do. It has "
                    (count(network_spec.observations.len(), "input")) ", "
                    @for &units in network.hidden() { "a hidden layer of " (count(units, "unit")) ", " }
                    "and " (count(network_spec.actions.len(), "output")) ". Only the weights evolved."
                }
            }
            .signals { (signals("input", network_spec.observations)) (signals("output", network_spec.actions)) }
            h4 { "The genes" }
        }
    }
}
