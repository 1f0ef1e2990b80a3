//! The front, the archive or the coevolution matrix.

use maud::{Markup, html};

use super::blocks::figure;
use crate::error::Result;
use crate::report::views::artifacts::{ExhibitKind, exhibit_drawings};
use crate::run::job::status::State;
use crate::run::job::summaries::Digest;
use crate::world::Registry;

/// An unfinished run's exhibits would be those of an earlier end, so they are left out.
pub fn section(digest: &Digest, registry: &Registry) -> Result<Option<Markup>> {
    let mut exhibits = Vec::new();
    for entry in digest.folders.iter().filter(|entry| entry.state == State::Finished) {
        for (kind, drawing) in exhibit_drawings(&entry.typical().folder, registry)? {
            let (name, caption) = words(kind);
            exhibits.push(html! {
                h3 {
                    @if digest.folders.len() > 1 { (entry.name) ": the " } @else { "The " } (name)
                    @if entry.has_replicates() { " of " (entry.typical().name) }
                }
                (figure(&drawing, &html! { (caption) })?)
            });
        }
    }
    Ok((!exhibits.is_empty()).then(|| html! { @for exhibit in &exhibits { (exhibit) } }))
}

fn words(kind: ExhibitKind) -> (&'static str, &'static str) {
    match kind {
        ExhibitKind::Front => (
            "front",
            "The evolved policies that no other beats in every objective, scored again on fresh validation seeds. \
             Each has a policy file in the run's front/ folder.",
        ),
        ExhibitKind::Archive => (
            "archive",
            "The best policy found for each mix of the two descriptors, scored again on fresh validation seeds. Each \
             has a policy file in the run's archive/ folder. A crossed cell is empty.",
        ),
        ExhibitKind::Ciao => (
            "coevolution matrix",
            "Each sampled generation's prey against each one's predators. Steady progress shades smoothly from one \
             corner to the opposite one. Bands and checks are cycles, in which a later generation loses to an \
             opponent that an earlier one beat.",
        ),
    }
}
