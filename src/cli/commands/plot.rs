//! `redqueen plot`

use std::path::{Path, PathBuf};

use clap::{Args, ValueEnum};

use crate::cli::output::{Output, tell, wrote};
use crate::cli::output_guard::Guard;
use crate::error::Result;
use crate::report::render::chart::Picture;
use crate::report::views::artifacts::draw_artifacts;
use crate::report::views::curves::{Curves, XAxis};
use crate::report::views::population::draw_populations;
use crate::run::job::curves::Group;
use crate::run::job::lookup::experiment_of;
use crate::run::job::ranking::Ranking;
use crate::run::store::ownership::view_paths;
use crate::run::store::paths::PLOTS;
use crate::world::Registry;

/// Draw the fitness curves of one run or several, even while they are going, and rank their replicates
#[derive(Args)]
#[command(after_help = "Examples:
  redqueen plot runs/night
  redqueen plot runs/night runs/night-2 --out nights.png
  redqueen plot runs/ga runs/cmaes runs/random --x episodes --format csv")]
pub struct PlotArgs {
    /// Run folders
    #[arg(value_name = "DIR", required = true)]
    folders: Vec<PathBuf>,
    /// The picture to write [default: all of one folder's own pictures, or ./fitness.svg for several]
    #[arg(long, value_name = "FILE.svg|FILE.png")]
    out: Option<PathBuf>,
    /// What the x axis counts [default: training episodes if there are replicates or generations differ in cost]
    #[arg(long, value_enum, ignore_case = true, value_name = "COUNT")]
    x: Option<XFlag>,
    #[command(flatten)]
    output: Output,
}

#[derive(Clone, Copy, ValueEnum)]
enum XFlag {
    #[value(alias = "generation")]
    Generations,
    Episodes,
}

impl PlotArgs {
    pub fn run(self, registry: &Registry) -> Result<()> {
        let (paths, home) = match (self.out, &self.folders[..]) {
            (Some(path), _) => (vec![path], None),
            (None, [folder]) => (PLOTS.map(|name| folder.join(name)).to_vec(), Some(folder)),
            (None, _) => (vec![PLOTS[0].into()], None),
        };
        let pictures = paths.iter().map(|path| Picture::at(path)).collect::<Result<Vec<_>>>()?;
        let folders = self.folders.iter().map(|folder| read(folder, registry)).collect::<Result<Vec<_>>>()?;
        let x = self.x.map(|count| match count {
            XFlag::Generations => XAxis::Generations,
            XFlag::Episodes => XAxis::Episodes,
        });
        let curves = Curves::new(&folders, x)?;
        curves.caution().inspect(|caution| tell(&format!("note: {caution}")));
        let curves = curves.draw(registry);
        home.map_or(Ok(()), |folder| Guard::default().add(&view_paths(folder)))?;
        Guard::default().check(&paths)?;
        for (picture, path) in pictures.iter().zip(&paths) {
            curves.save(picture)?;
            wrote(path);
        }
        if let Some(folder) = home {
            draw_artifacts(folder, registry)?.iter().for_each(|path| wrote(path));
            if let Ok(experiment) = experiment_of(folder, registry) {
                draw_populations(folder, &experiment, |error| {
                    tell(&format!("note: there is no picture of the population: {error}"))
                })?
                .iter()
                .for_each(|path| wrote(path));
            }
        }
        let named = (self.folders.iter().zip(&folders))
            .flat_map(|(path, groups)| groups.iter().map(|group| (path.display().to_string(), group)));
        Ranking::of(named).map_or(Ok(()), |ranking| self.output.print(&ranking))
    }
}

fn read(folder: &Path, registry: &Registry) -> Result<Vec<Group>> {
    let experiment = experiment_of(folder, registry);
    let groups = Group::read(folder, experiment.as_ref().ok())?;
    if let Err(error) = experiment {
        tell(&format!("note: the settings and opponents of this run are unknown: {error}"));
    }
    Ok(groups)
}
