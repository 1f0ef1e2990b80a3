//! The front, the archive, or what coevolution leaves.

use maud::{Markup, html};

use super::blocks::{figure, table};
use crate::error::Result;
use crate::report::views::artifacts::{ArtifactKind, artifact_figures};
use crate::run::job::record::RunState;
use crate::study::runs::summaries::JobSummaries;
use crate::world::Registry;

/// An unfinished run's artifacts would be those of an earlier end, so they are left out.
pub fn section(summaries: &JobSummaries, registry: &Registry) -> Result<Option<Markup>> {
    let mut artifacts = Vec::new();
    for job in summaries.folders.iter().filter(|job| job.state == RunState::Done) {
        for (kind, picture, files) in artifact_figures(&job.typical().folder, registry)? {
            let (name, caption) = words(kind);
            artifacts.push(html! {
                h3 {
                    @if summaries.folders.len() > 1 { (job.name) ": the " } @else { "The " } (name)
                    @if job.has_replicates() { " of " (job.typical().name) }
                }
                (figure(&picture, &html! { (caption) })?)
                @if let Some(files) = files { details { summary { "The file of each policy" } (table(&files)) } }
            });
        }
    }
    Ok((!artifacts.is_empty()).then(|| html! { @for artifact in &artifacts { (artifact) } }))
}

fn words(kind: ArtifactKind) -> (&'static str, &'static str) {
    match kind {
        ArtifactKind::Front => (
            "front",
            "The evolved policies that no other beats in every objective, scored again on fresh validation seeds. \
             They are numbered along the first objective, as their files in the run's front/ folder are.",
        ),
        ArtifactKind::Archive => (
            "archive",
            "The best policy found for each mix of the two descriptors. Each \
             has a policy file in the run's archive/ folder. A crossed cell is empty.",
        ),
        ArtifactKind::Race => (
            "race",
            "Each side's past winners, against the built-in champions and the exploiters that were kept out of the other \
             pool. A worst case that rises is progress. Lines that fall and rise in turn are cycles.",
        ),
        ArtifactKind::Payoffs(side) => (
            side.arrange("prey's payoffs", "predators' payoffs").0,
            "Every prey of the pool against every predator, on fresh seeds, in this side's own fitness. The founders come \
             first, and then the members in the order in which they joined. Each has a file in the run's pool/ folder.",
        ),
        ArtifactKind::Ciao => (
            "coevolution matrix",
            "Each sampled generation's prey against each one's predators. Steady progress shades smoothly from one \
             corner to the opposite one. Bands and checks are cycles, in which a later generation loses to an \
             opponent that an earlier one beat.",
        ),
    }
}
