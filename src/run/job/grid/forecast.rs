//! How long each cell of a grid should take.

use std::time::Duration;

use serde::Serialize;

use super::runs_at_once;
use crate::error::Result;
use crate::eval::Evaluator;
use crate::run::evolve::time_limit::Limits;
use crate::run::experiment::grid::{Cell, Grid};
use crate::run::job::forecast::{Forecast, PROBE};

/// The cells share about this much time for their timings, so a large grid's are rougher.
const ALL_PROBES: Duration = Duration::from_secs(2);

/// What `--dry-run` reports of a grid.
#[derive(Serialize)]
pub struct GridForecast {
    pub keys: Vec<String>,
    pub cells: Vec<CellForecast>,
    pub runs: usize,
    pub episodes: u64,
    /// For all of them, whatever `--for` says.
    pub seconds: f64,
    pub threads: usize,
    /// Whether `--for` is less than that.
    pub too_short: bool,
}

#[derive(Serialize)]
pub struct CellForecast {
    #[serde(flatten)]
    pub cell: Cell,
    pub replicates: usize,
    /// For all of its replicates, or why its first episodes could not be played.
    #[serde(flatten)]
    pub forecast: Option<Forecast>,
    pub error: Option<String>,
}

impl GridForecast {
    /// Times a few episodes of each cell, and writes nothing.
    pub fn measure(grid: Grid, limits: Limits, evaluator: &Evaluator) -> Result<Self> {
        let (threads, probe) = (evaluator.threads(), PROBE.min(ALL_PROBES / grid.cells.len() as u32));
        // A forecast is for a run that has all the threads.
        let at_once =
            runs_at_once(&Vec::from_iter(grid.cells.iter().map(|(_, experiment)| experiment)), threads);
        let each = grid.time_for_each(limits.duration, threads).map(|each| each / at_once as u32);
        let mut cells = Vec::new();
        for (cell, experiment) in grid.cells {
            let replicates = experiment.budget().replicates;
            let duration = each.filter(|_| !cell.has_end).map(|each| each * replicates as u32);
            let forecast =
                Forecast::measure(&experiment, Limits { generations: None, duration }, probe, evaluator);
            evaluator.keep_going()?;
            let error = forecast.as_ref().err().map(ToString::to_string);
            cells.push(CellForecast { cell, replicates, forecast: forecast.ok(), error });
        }
        let forecasts = || cells.iter().flat_map(|cell| &cell.forecast);
        let (episodes, seconds) = (
            forecasts().fold(0, |sum: u64, it| sum.saturating_add(it.episodes)),
            forecasts().map(|it| it.seconds).sum(),
        );
        let too_short = limits.duration.is_some_and(|time| seconds > time.as_secs_f64() + 1.0);
        let runs = cells.iter().map(|cell| cell.replicates).sum();
        Ok(Self { keys: grid.keys, cells, runs, episodes, seconds, threads, too_short })
    }
}
