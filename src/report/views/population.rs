//! How each gene was spread in the population, generation by generation.

use std::path::{Path, PathBuf};

use crate::error::{Error, Result};
use crate::policy::Gene;
use crate::report::render::chart::{
    Axis, CHAMPION, Chart, Figure, GREY, INK, LegendKey, Panel, Pen, Picture, Sample, Series, Style, Weight,
};
use crate::report::render::table::trimmed;
use crate::run::experiment::Experiment;
use crate::run::experiment::evolving_side::EvolvingSide;
use crate::run::store::logs::population::PopulationRow;
use crate::run::store::paths::{POPULATION_PLOTS, POPULATIONS};

const MEDIAN: Pen = Pen::solid(CHAMPION, Weight::Thin);
const PLAIN: Pen = Pen::solid(INK, Weight::Thin);

/// Draws each side's figure into a run's folder, and gives their paths. A table that cannot be read is handed to
/// `skipped`, since a spreadsheet may have saved it, and the other pictures do not need it.
pub fn draw_populations(folder: &Path, experiment: &Experiment, skipped: fn(&Error)) -> Result<Vec<PathBuf>> {
    let mut paths = Vec::new();
    for (side, name) in POPULATION_PLOTS.into_iter().enumerate() {
        if let Some(figure) = population_figure(folder, experiment, side).inspect_err(skipped).ok().flatten()
        {
            figure.save(&Picture::at(&folder.join(name))?)?;
            paths.push(folder.join(name));
        }
    }
    Ok(paths)
}

/// Of the side at this place in one run. `None` if the folder has no rows for it.
pub fn population_figure(folder: &Path, experiment: &Experiment, side: usize) -> Result<Option<Figure>> {
    let Some(evolving) = experiment.sides.get(side) else { return Ok(None) };
    let rows = PopulationRow::sample(&folder.join(POPULATIONS[side]), evolving)?;
    if rows.is_empty() {
        return Ok(None);
    }
    let title =
        format!("{}: the population by generation", experiment.conditions().for_side(evolving.side()));
    let gains_network =
        |pair: &&[PopulationRow]| pair[0].diversity[1].is_none() && pair[1].diversity[1].is_some();
    let marks = Vec::from_iter(
        rows.windows(2).filter(gains_network).map(|pair| (pair[1].generation as f64, String::new())),
    );
    let charts = gene_charts(&rows, evolving).into_iter().chain(search_charts(&rows));
    let panels = charts.map(|chart| Panel::Chart(Chart { marks: marks.clone(), ..chart }));
    let of_genes = [
        LegendKey::new("median, quartiles and range, on the gene's search scale", MEDIAN, Style::Line)
            .banded(),
        LegendKey::new("the start", Pen::RULE, Style::Line),
    ];
    let of_marks = marks.first().map(|_| LegendKey::new("the network begins", Pen::MARK, Style::Line));
    let legend = of_genes.into_iter().filter(|_| evolving.evolves_genes()).chain(of_marks);
    Ok(Some(Figure::new(title, panels).with_legend(legend).compact()))
}

/// Every chart spans its gene's bounds, so a narrow band is narrow for the search, and not for the axis.
fn gene_charts(rows: &[PopulationRow], evolving: &EvolvingSide) -> Vec<Chart> {
    let chart = |(place, gene): (usize, &Gene)| {
        let banded = |low: usize, high: usize| {
            let sample = |row: &PopulationRow| {
                let units = row.genes[place].map(|value| gene.to_unit(value));
                Sample { x: row.generation as f64, y: Some(units[2]), band: Some([units[low], units[high]]) }
            };
            Series { pen: MEDIAN, style: Style::Line, samples: rows.iter().map(sample).collect() }
        };
        let range = banded(0, 4);
        let range = Series { pen: Pen { colour: GREY, ..MEDIAN }, ..range };
        let start = line(rows, Pen::RULE, |_| Some(gene.to_unit(evolving.ancestor.trait_values()[place])));
        let scale = if gene.knee.is_some() { ", log" } else { "" };
        let title = format!("{} ({} to {}{scale})", gene.name, trimmed(gene.min, 3), trimmed(gene.max, 3));
        Chart { y_values: vec![0.0, 1.0], ..chart(title, vec![range, start, banded(1, 3)]) }
    };
    evolving.free_traits().map(chart).collect()
}

/// The diversity, the noise and the sizes, as far as each has something to show.
fn search_charts(rows: &[PopulationRow]) -> Vec<Chart> {
    type Column = fn(&PopulationRow) -> Option<f64>;
    let columns: [(&str, Column); 5] = [
        ("diversity of the genes (mean sd)", |row| row.diversity[0]),
        ("diversity of the weights (mean sd)", |row| row.diversity[1]),
        ("noise, as a share of the spread", |row| row.noise),
        ("genomes", |row| Some(row.population as f64)),
        ("episodes for each genome", |row| Some(row.episodes_each as f64)),
    ];
    let varies = |(_, column): &(&str, Column)| rows.iter().any(|row| column(row) != column(&rows[0]));
    let from_zero = |(title, column): (&str, Column)| Chart {
        y_values: vec![0.0],
        ..chart(title.to_owned(), vec![line(rows, PLAIN, column)])
    };
    columns.into_iter().filter(varies).map(from_zero).collect()
}

fn line(rows: &[PopulationRow], pen: Pen, value: impl Fn(&PopulationRow) -> Option<f64>) -> Series {
    let sample = |row: &PopulationRow| Sample { x: row.generation as f64, y: value(row), band: None };
    Series { pen, style: Style::Line, samples: rows.iter().map(sample).collect() }
}

fn chart(title: String, series: Vec<Series>) -> Chart {
    Chart { title, series, x: Axis { whole: true, ..Axis::new("generation", "") }, ..Chart::default() }
}
