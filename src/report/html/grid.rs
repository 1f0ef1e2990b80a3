//! The report on a whole grid.

use maud::{Markup, html};

use super::blocks::{figure, file, table};
use super::frame::{Frame, RELOADING};
use crate::error::Result;
use crate::grouping::group_by;
use crate::report::render::presentation::Presentable;
use crate::report::views::curves::Curves;
use crate::report::views::grid::GridResult;
use crate::report::views::status::counts;
use crate::run::job::curves::{Group, measure};
use crate::run::job::lookup::name_of;
use crate::run::job::overview::{Overview, RunState};
use crate::run::store::paths::{CELLS, GRID_TABLE};
use crate::world::Registry;

/// The curves of more cells would make the page too large.
const MOST_CURVES: usize = 36;

/// The whole page.
pub fn grid_report(overview: &Overview, registry: &Registry) -> Result<String> {
    let (result, state) = (GridResult(overview), overview.state());
    let lead = html! {
        .verdict {
            p { "This grid is " strong { (state.name()) } ". Runs: " (counts(overview)) "." }
            p.quiet {
                @match state {
                    RunState::Going => { (RELOADING) " " },
                    RunState::Done => {},
                    _ => { code { "redqueen resume" } " goes on with it. " },
                }
                "Each folder in " code { (CELLS) } " is an ordinary run or its replicates, so " code { "redqueen report" }
                " on one shows its genes and replays."
            }
        }
        @for remark in result.remarks() { p.caution { (remark) } }
    };
    let caption = html! { "Higher is better. The paper's best is chosen in each cell's own settings, and plays the same test seeds as the champions." };
    let results = html! {
        (figure(&result.draw(None)?, &caption)?)
        p { "Mean ± 95% interval, over the replicates, or for a single run over its test's seeds." }
        (table(&result.cells_table()))
        (file(GRID_TABLE, "with a row for each cell and replicate", &result.tidy().into_csv()))
    };
    let sections = vec![
        ("results", "Evolved and paper", Some(results)),
        ("curves", "Fitness curves", curves(overview, registry)?),
    ];
    Ok(Frame { title: name_of(&overview.folder), is_going: state == RunState::Going, lead, sections }.page())
}

fn curves(overview: &Overview, registry: &Registry) -> Result<Option<Markup>> {
    let begun =
        overview.cells.iter().flat_map(|cell| Group::read(&cell.folder, cell.experiment.as_ref().ok()));
    let begun = Vec::from_iter(begun.take(MOST_CURVES));
    let caption = html! { "Only cells in the same conditions share a panel. The final test says how good a champion is." };
    let markup = html! {
        @for alike in group_by(&begun, |a, b| measure(a) == measure(b)) {
            (figure(&Curves::new(alike, None)?.draw(registry), &caption)?)
        }
        @if overview.cells.len() > MOST_CURVES {
            p { "These are the first " (MOST_CURVES) " cells. " code { "redqueen plot" } " draws any others." }
        }
    };
    Ok((!begun.is_empty()).then_some(markup))
}
