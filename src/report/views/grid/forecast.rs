//! The table of a grid's dry run.

use super::labels::Labels;
use crate::report::render::document::Document;
use crate::report::render::presentation::Presentable;
use crate::report::render::prose::Prose;
use crate::report::render::table::{Field, Table, count, duration, row};
use crate::run::job::forecast::{CellForecast, Forecast, GridForecast};

impl GridForecast {
    fn table(&self, time: &str, written: fn(f64) -> Field) -> Table {
        let labels = Labels { keys: &self.keys, has_cases: self.cells[0].cell.case.is_some() };
        let line = |CellForecast { cell, replicates, forecast, .. }: &CellForecast| {
            let cost = forecast.as_ref().map_or(row![..[None::<u64>; 3]], |it| {
                row![it.generations, it.episodes, written(it.seconds)]
            });
            row![&cell.name, ..labels.fields(cell), *replicates, ..cost]
        };
        let columns = ["replicates", "generations", "episodes", time];
        Table::new(row!["cell", ..labels.header(&columns), ..columns], self.cells.iter().map(line))
    }
}

impl Presentable for GridForecast {
    const NAME: &str = "forecast";

    fn document(&self) -> Document {
        let Self { runs, episodes, seconds, threads, .. } = self;
        let any = |test: fn(&Forecast) -> bool| self.cells.iter().flat_map(|cell| &cell.forecast).any(test);
        let remarks = [
            Some(format!("Episodes count all replicates, with their validation and tests. In all, {} and {episodes} episodes should take about {} on {}.", count(runs, "run"), duration(*seconds), count(threads, "thread"))),
            self.too_short.then(|| "That is more than --for allows. The first replicates come first, and `redqueen resume` plays the rest.".to_owned()),
            any(|it| it.is_open_ended).then(|| "Only `target` or `patience` ends some of these runs, so they may take any time beyond this.".to_owned()),
            Some("The estimate times the first generation; genomes whose episodes last longer take longer.".to_owned()),
        ];
        let failure = |cell: &CellForecast| {
            Some(Prose::default().verbatim(&format!("{} may fail: {}", cell.cell.name, cell.error.as_ref()?)))
        };
        let valid = format!(
            "Every cell is valid, and nothing was written. The grid has {}:",
            count(self.cells.len(), "cell")
        );
        let document = Document::default()
            .captioned(valid, self.table("estimated time", |seconds| Field::Number(duration(seconds))));
        self.cells
            .iter()
            .filter_map(failure)
            .fold(document, Document::paragraph)
            .notes(remarks.into_iter().flatten())
    }

    fn tidy(&self) -> Table {
        self.table("seconds", Field::from)
    }
}
