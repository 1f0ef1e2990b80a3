//! The pictures and tidy tables of a run's front, archive, CIAO matrix, league and race.

mod archive;
mod ciao;
mod front;
mod payoffs;
mod race;
#[cfg(test)]
mod tests;

use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use serde::de::DeserializeOwned;

use self::payoffs::PayoffMatrix;
use crate::error::{Error, Result};
use crate::files;
use crate::policy::Side;
use crate::report::render::chart::{Axis, Figure};
use crate::report::render::palette::Pens;
use crate::report::render::presentation::CONDITIONS;
use crate::report::render::table::Table;
use crate::report::render::world_axes::with_goal;
use crate::run::store::artifacts::{Archive, Ciao, Front, Measure};
use crate::run::store::league::Race;
use crate::run::store::manifest::read_experiment;
use crate::run::store::migration::files as migration;
use crate::run::store::paths::{ARCHIVE, CIAO, FRONT, LEAGUE, PAYOFF_STEMS, RACE};
use crate::world::{Conditions, Registry};

/// The content of a JSON file of a run.
trait Artifact {
    /// How its parts fail to fit each other, if they do. The other methods rely on there being no flaw.
    fn flaw(&self) -> Option<String>;

    fn table(&self) -> Table;

    /// The file of each policy in the picture, and its figures.
    fn files(&self) -> Option<Table> {
        None
    }

    fn draw(&self, run: &RunContext) -> Figure;
}

/// What the run's experiment adds to an artifact. One without its experiment can still be drawn.
struct RunContext {
    conditions: Option<Conditions>,
    /// For the presets of the side that evolved.
    pens: Pens,
}

impl RunContext {
    fn read(folder: &Path, registry: &Registry) -> Self {
        let Ok(experiment) = read_experiment(folder, &[], registry) else {
            return Self { conditions: None, pens: Pens::evolved([]) };
        };
        Self { conditions: Some(experiment.conditions()), pens: Pens::new(experiment.sides[0].role(), []) }
    }

    /// What begins a title.
    fn heading(&self, world: &str) -> String {
        self.conditions.as_ref().map_or_else(|| world.to_owned(), Conditions::to_string)
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ArtifactKind {
    Front,
    Archive,
    Ciao,
    Payoffs(Side),
    Race,
}

impl ArtifactKind {
    const ALL: [Self; 6] = [
        Self::Front,
        Self::Archive,
        Self::Ciao,
        Self::Race,
        Self::Payoffs(Side::Prey),
        Self::Payoffs(Side::Predator),
    ];

    /// The stem of its files.
    pub fn name(self) -> &'static str {
        match self {
            Self::Payoffs(side) => PAYOFF_STEMS[side as usize],
            _ => self.file().trim_end_matches(".json"),
        }
    }

    fn file(self) -> &'static str {
        match self {
            Self::Front => FRONT,
            Self::Archive => ARCHIVE,
            Self::Ciao => CIAO,
            Self::Payoffs(_) => LEAGUE,
            Self::Race => RACE,
        }
    }

    /// `None` if the folder holds no such artifact.
    fn read(self, folder: &Path) -> Result<Option<Box<dyn Artifact>>> {
        let path = folder.join(self.file());
        let damaged = |why: String| {
            Error::input(format!("{why}; restore the file as redqueen wrote it, or delete it"))
                .at(path.display())
        };
        let parsed = match self {
            Self::Front => parse::<Front>(&path),
            Self::Archive => parse::<Archive>(&path),
            Self::Ciao => parse::<Ciao>(&path),
            Self::Payoffs(side) => {
                migration::read(&path).map(|league| Box::new(PayoffMatrix { league, side }) as _)
            }
            Self::Race => parse::<Race>(&path),
        };
        let artifact = match parsed {
            Err(cause) if cause.kind() == ErrorKind::NotFound => return Ok(None),
            read => read.map_err(|cause| damaged(cause.to_string()))?,
        };
        artifact.flaw().map_or(Ok(Some(artifact)), |flaw| Err(damaged(flaw)))
    }
}

fn parse<E: Artifact + DeserializeOwned + 'static>(path: &Path) -> std::io::Result<Box<dyn Artifact>> {
    Ok(Box::new(migration::read::<E>(path)?))
}

/// The picture of each artifact that `folder` holds, and the table of its policy files. Nothing is written.
pub fn artifact_figures(
    folder: &Path,
    registry: &Registry,
) -> Result<Vec<(ArtifactKind, Figure, Option<Table>)>> {
    let mut figures = Vec::new();
    for kind in ArtifactKind::ALL {
        let Some(artifact) = kind.read(folder)? else { continue };
        figures.push((kind, artifact.draw(&RunContext::read(folder, registry)), artifact.files()));
    }
    Ok(figures)
}

/// Writes an SVG, a PNG and a CSV beside each artifact that `folder` holds, and gives their paths.
pub fn draw_artifacts(folder: &Path, registry: &Registry) -> Result<Vec<PathBuf>> {
    let write = |kind: ArtifactKind| {
        let Some(artifact) = kind.read(folder)? else { return Ok(Vec::new()) };
        let csv = folder.join(kind.name()).with_extension("csv");
        let run = RunContext::read(folder, registry);
        let changes = run.conditions.as_ref().map(Conditions::changes).unwrap_or_default();
        files::write(&csv, artifact.table().with_column(CONDITIONS, &changes).into_csv())?;
        let [svg, png] = artifact.draw(&run).save_both(folder, kind.name())?;
        Ok(vec![svg, png, csv])
    };
    // All are tried, so that a damaged one does not cost the others their pictures.
    Ok(ArtifactKind::ALL.map(write).into_iter().collect::<Result<Vec<_>>>()?.concat())
}

/// An axis that says which way is better, and for whom if `whom` is not empty.
fn goal_axis(measure: &Measure, whom: &str) -> Axis {
    with_goal(Axis::new(&measure.metric, &measure.unit), measure.minimise, whom)
}
