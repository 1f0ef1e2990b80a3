//! Showing results to people. It reads results and computes none.

mod catalogue;
mod chart;
mod exhibits;
mod explanation;
mod fitness;
mod presentation;
mod ranking;
mod reproduction;
mod summary;
mod sweep;
pub(crate) mod table;
mod tournament;

use std::path::{Path, PathBuf};

pub(crate) use catalogue::{Catalogue, Index};
pub(crate) use chart::Picture;
pub(crate) use exhibits::draw_exhibits;
pub(crate) use fitness::{Curves, Progress};
pub(crate) use presentation::Presentable;
pub(crate) use reproduction::Reproductions;

use crate::error::Result;
use crate::run::{Group, PLOTS};

/// Draws a run's fitness curves into its folder, and its front, archive or CIAO matrix if it has one.
pub(crate) fn draw_run(folder: &Path) -> Result<()> {
    let curves = draw_fitness(&[folder], &PLOTS.map(|name| folder.join(name)));
    curves.and(draw_exhibits(folder).map(drop))
}

/// Draws the fitness curves of the runs in `folders` to each of `paths`.
pub(crate) fn draw_fitness(folders: &[impl AsRef<Path>], paths: &[PathBuf]) -> Result<()> {
    let folders = folders.iter().map(|folder| Group::read(folder.as_ref())).collect::<Result<Vec<_>>>()?;
    let curves = Curves::new(&folders, None)?;
    paths.iter().try_for_each(|path| curves.save(&Picture::at(path)?))
}
