//! How the population's genes were spread, generation by generation.

use maud::{Markup, html};

use super::blocks::{figure, label, subheading};
use crate::error::Result;
use crate::report::views::population::population_figure;
use crate::run::store::paths::POPULATIONS;
use crate::study::runs::summaries::{JobSummaries, SideSummary};

pub fn section(summaries: &JobSummaries) -> Result<Option<Markup>> {
    let of_side = |side: SideSummary<'_>| {
        let SideSummary { job, place, .. } = side;
        let picture = match population_figure(&job.typical().folder, &job.experiment, place) {
            Ok(Some(picture)) => picture,
            Ok(None) => return Ok(None),
            Err(_) => {
                return Ok(Some(
                    html! { p.caution { code { (POPULATIONS[place]) } " is not as redqueen wrote it, so it is not drawn." } },
                ));
            }
        };
        let caption = html! {
            "A gene that selection holds has a narrow band that stays in place. One that drifts has a wide band, or a \
             median that wanders." @if job.has_replicates() { " This is " code { (job.typical().name) } "." }
        };
        Ok(Some(html! { (subheading(&label(summaries, side))) (figure(&picture, &caption)?) }))
    };
    let parts = summaries.sides().filter_map(|side| of_side(side).transpose()).collect::<Result<Vec<_>>>()?;
    Ok((!parts.is_empty()).then(|| html! { @for part in parts { (part) } }))
}
