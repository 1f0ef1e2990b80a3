//! The pictures and tidy tables of a run's front, archive and CIAO matrix.

mod archive;
mod ciao;
mod front;
#[cfg(test)]
mod tests;

use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use serde::de::DeserializeOwned;

use super::chart::{Axis, Picture};
use super::table::Table;
use crate::error::{Error, Result};
use crate::files;
use crate::run::exhibits::{ARCHIVE, Archive, CIAO, Ciao, FRONT, Front, Measure};

/// The content of a JSON file of a run.
trait Exhibit: DeserializeOwned {
    /// How its parts fail to fit each other, if they do. The other methods rely on there being no flaw.
    fn flaw(&self) -> Option<String>;

    fn table(&self) -> Table;

    fn draw(&self, picture: &Picture) -> Result<()>;
}

/// Writes an SVG, a PNG and a CSV beside each exhibit that `folder` holds, and gives their paths.
pub fn draw_exhibits(folder: &Path) -> Result<Vec<PathBuf>> {
    // All are tried, so that a damaged one does not cost the others their pictures.
    let written = [
        draw::<Front>(&folder.join(FRONT)),
        draw::<Archive>(&folder.join(ARCHIVE)),
        draw::<Ciao>(&folder.join(CIAO)),
    ];
    Ok(written.into_iter().collect::<Result<Vec<_>>>()?.concat())
}

fn draw<E: Exhibit>(path: &Path) -> Result<Vec<PathBuf>> {
    let damaged = |why: String| {
        Error::input(format!("{why}; restore the file as redqueen wrote it, or delete it")).at(path.display())
    };
    let bytes = match std::fs::read(path) {
        Err(cause) if cause.kind() == ErrorKind::NotFound => return Ok(Vec::new()),
        read => read.map_err(|cause| damaged(cause.to_string()))?,
    };
    let exhibit: E = serde_json::from_slice(&bytes).map_err(|cause| damaged(cause.to_string()))?;
    if let Some(flaw) = exhibit.flaw() {
        return Err(damaged(flaw));
    }
    let [svg, png, csv] = ["svg", "png", "csv"].map(|extension| path.with_extension(extension));
    files::write(&csv, exhibit.table().into_csv())?;
    [&svg, &png].into_iter().try_for_each(|path| exhibit.draw(&Picture::at(path)?))?;
    Ok(vec![svg, png, csv])
}

fn axis(measure: &Measure) -> Axis {
    Axis { label: measure.metric.clone(), unit: measure.unit.clone(), whole: false }
}

/// An axis that says which way is better, and for whom if `whom` is not empty.
fn goal_axis(measure: &Measure, whom: &str) -> Axis {
    let better = format!("{} is better{whom}", if measure.minimise { "less" } else { "more" });
    let unit = if measure.unit.is_empty() { better } else { format!("{}; {better}", measure.unit) };
    Axis { unit, ..axis(measure) }
}

/// The least and the greatest.
fn span(values: impl Iterator<Item = f64>) -> Option<[f64; 2]> {
    values.map(|value| [value; 2]).reduce(|a, b| [a[0].min(b[0]), a[1].max(b[1])])
}
