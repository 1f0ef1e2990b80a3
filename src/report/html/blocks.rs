//! What the sections are built from.

use base64::prelude::{BASE64_STANDARD, Engine};
use maud::{Markup, PreEscaped, html};

use crate::error::Result;
use crate::policy::Side;
use crate::report::render::chart::Figure;
use crate::report::render::table::{Table, trimmed};
use crate::study::runs::summaries::{JobSummaries, SideSummary};

/// Any smaller, a plot's labels could not be read, so on a narrower screen it scrolls in its own frame.
const LEAST_SCALE: f64 = 0.8;

/// The page holds the plot twice. A phone shows the narrow one, and other screens and paper the wide one.
pub fn figure(picture: &Figure, caption: &Markup) -> Result<Markup> {
    // Three panels abreast would not fit the page.
    let picture = picture.clone().in_pairs();
    let width = f64::from(picture.width());
    Ok(html! {
        figure {
            .scroll.wide tabindex="0" {
                .plot style={ "--least:" ((width * LEAST_SCALE).round()) "px;max-width:" (width) "px" } {
                    (PreEscaped(picture.svg()?))
                }
            }
            .narrow { (PreEscaped(picture.narrow_svg()?)) }
            figcaption { (caption) }
        }
    })
}

pub fn table(table: &Table) -> Markup {
    html! { .scroll tabindex="0" { (table.to_html()) } }
}

/// A file that the reader can save, or open and copy.
pub fn file(path: &str, about: &str, text: &str) -> Markup {
    let name = path.rsplit('/').next().unwrap_or(path);
    html! {
        details.file {
            summary {
                code { (path) } " " span.quiet { (about) } " "
                a download=(name) href={ "data:application/octet-stream;base64," (BASE64_STANDARD.encode(text)) } {
                    "download"
                }
            }
            pre { (text) }
        }
    }
}

/// What tells one side of one folder from the report's others. It is empty if there are none.
pub fn label(summaries: &JobSummaries, side: SideSummary<'_>) -> String {
    let name = (summaries.folders.len() > 1).then_some(&*side.job.name);
    let which = side.evolving.label().map(Side::name);
    name.into_iter().chain(which).collect::<Vec<_>>().join(": ")
}

/// What one folder's evolved policy is called.
pub fn policy_label(summaries: &JobSummaries, SideSummary { job, best, .. }: SideSummary<'_>) -> String {
    match (summaries.folders.len(), &best.test) {
        (1, _) => best.policy.name().to_owned(),
        (_, Some(_)) => job.name.clone(),
        (_, None) => format!("{} ({})", job.name, best.policy.name()),
    }
}

/// Three significant digits, without zeros at the end.
pub fn gene_value(value: f64) -> String {
    trimmed(value, 3)
}

/// Nothing, if `text` is empty.
pub fn subheading(text: &str) -> Markup {
    html! { @if !text.is_empty() { h3 { (text) } } }
}

/// `a`, `b` and `c`.
pub fn names<'a>(names: impl IntoIterator<Item = &'a str>) -> Markup {
    let names: Vec<_> = names.into_iter().collect();
    html! {
        @for (place, name) in names.iter().enumerate() {
            @if place > 0 { @if place + 1 == names.len() { " and " } @else { ", " } }
            code { (name) }
        }
    }
}
