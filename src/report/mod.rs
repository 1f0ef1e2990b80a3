//! Showing results to people.

pub mod html;
pub mod render;
pub mod replay;
pub mod views;

use std::path::Path;

use self::render::chart::Picture;
use self::views::artifacts::draw_artifacts;
use self::views::curves::Curves;
use self::views::population::draw_populations;
use crate::error::Result;
use crate::run::job::curves::Group;
use crate::run::job::lookup::experiment_of;
use crate::run::store::paths::PLOTS;
use crate::world::Registry;

/// Draws a run's fitness curves and population into its folder, and its front, archive or CIAO matrix if it has one.
pub(crate) fn draw_run(folder: &Path, registry: &Registry) -> Result<()> {
    let experiment = experiment_of(folder, registry).ok();
    let groups = [Group::read(folder, experiment.as_ref())?];
    let curves = Curves::new(&groups, None)?.draw(registry);
    let drawn = PLOTS.iter().try_for_each(|name| curves.save(&Picture::at(&folder.join(name))?));
    let populations =
        experiment.map_or(Ok(()), |experiment| draw_populations(folder, &experiment, |_| ()).map(drop));
    drawn.and(populations).and(draw_artifacts(folder, registry).map(drop))
}
