//! `redqueen report`

use std::path::{Path, PathBuf};

use clap::Args;

use crate::cli::flags::Threads;
use crate::cli::output::save;
use crate::error::{At, Error, Result};
use crate::report::html::{grid_report, report};
use crate::report::output::{Format, Guard};
use crate::run::job::record::JobRecord;
use crate::run::store::grid::GridFile;
use crate::run::store::paths::REPORT;
use crate::study::ChampionReplay;
use crate::study::runs::summaries::JobSummaries;
use crate::world::Registry;

/// Write one HTML file on a run or a grid, or a comparison of several, even while they are going
#[derive(Args)]
#[command(after_help = "Examples:
  redqueen report runs/night
  redqueen report runs/cmaes runs/random --out algorithms.html")]
pub struct ReportArgs {
    /// Run folders, or the folder of one grid
    #[arg(value_name = "DIR", required = true)]
    folders: Vec<PathBuf>,
    /// The file to write [default: DIR/report.html, or ./report.html for several]
    #[arg(long, value_name = "FILE.html")]
    out: Option<PathBuf>,
    #[command(flatten)]
    threads: Threads,
}

impl ReportArgs {
    pub fn run(self, registry: &Registry) -> Result<()> {
        self.out.as_deref().map(check_name).transpose().at("--out")?;
        let path = self.out.clone().unwrap_or_else(|| match &self.folders[..] {
            [folder] => folder.join(REPORT),
            _ => REPORT.into(),
        });
        let guard = Guard::default().typed_or_default(self.out.as_deref(), Format::Html, &[&path])?;
        if let [grid] = &self.folders[..]
            && GridFile::is_in(grid)
        {
            let record = JobRecord::read(grid, registry)?;
            guard.check()?;
            return save(&path, grid_report(&record, registry)?);
        }
        let summaries = JobSummaries::read(&self.folders, registry)?;
        guard.check()?;
        let replays = ChampionReplay::all(summaries.sides(), &self.threads.evaluator()?);
        if replays.iter().any(ChampionReplay::was_interrupted) {
            return Err(Error::interrupted("Stopped. Nothing was written."));
        }
        save(&path, report(&summaries, &replays, registry)?)
    }
}

fn check_name(path: &Path) -> Result<()> {
    match Format::of_name(path) {
        Some(Format::Html) => Ok(()),
        _ => Err(Error::input(format!(
            "a report is a web page, so it cannot be `{}`; give a file name that ends in .html",
            path.display()
        ))),
    }
}
