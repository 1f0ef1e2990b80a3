//! Showing results to people. It reads results and computes none.

mod axes;
mod catalogue;
mod chart;
mod document;
mod exhibits;
mod explanation;
mod fitness;
mod html;
mod page;
mod pens;
mod presentation;
mod ranking;
pub(crate) mod replay;
mod reproduction;
mod shipped;
mod summary;
mod sweep;
pub(crate) mod table;
mod tournament;

use std::path::Path;

pub(crate) use catalogue::{Catalogue, Index};
pub(crate) use chart::Picture;
pub(crate) use exhibits::draw_exhibits;
pub(crate) use fitness::{Curves, Progress};
pub(crate) use html::report;
pub(crate) use presentation::Presentable;
pub(crate) use reproduction::Reproductions;

use crate::error::Result;
use crate::run::{Group, PLOTS};
use crate::world::Registry;

/// Draws a run's fitness curves into its folder, and its front, archive or CIAO matrix if it has one.
pub(crate) fn draw_run(folder: &Path, registry: &Registry) -> Result<()> {
    let groups = [Group::read(folder)?];
    let curves = Curves::new(&groups, None)?.draw(registry);
    let drawn = PLOTS.iter().try_for_each(|name| curves.save(&Picture::at(&folder.join(name))?));
    drawn.and(draw_exhibits(folder, registry).map(drop))
}
