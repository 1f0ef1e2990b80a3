//! The champions and the paper's best over a varied key, or cell by cell if no key is a number.

use super::GridResult;
use super::labels::number;
use super::point::Point;
use crate::error::{Error, Result};
use crate::grouping::{group_by, unique_by};
use crate::report::render::chart::{
    Axis, Chart, Figure, Forest, ForestRow, GREY, LegendKey, Marker, Panel, Pen, Sample, Series, Style,
    Weight,
};
use crate::report::render::world_axes::suits_log_axis;
use crate::stats::Estimate;
use crate::world::Conditions;

const EVOLVED: &str = "evolved";
const PAPER: &str = "the paper's best";
const PAPER_PEN: Pen = Pen::solid(GREY, Weight::Thin);
/// With more, the picture could not be read.
const MOST_PANELS: usize = 36;

impl GridResult<'_> {
    /// Over the key at this place, or else the last one whose values are all numbers.
    pub fn draw(&self, over: Option<usize>) -> Result<Figure> {
        let (keys, points) = (&self.0.keys, self.points());
        let is_numeric =
            |&key: &usize| self.0.cells.iter().all(|cell| number(&cell.cell.values[key]).is_some());
        let varies = |&key: &usize| {
            self.0.cells.iter().any(|cell| cell.cell.values[key] != self.0.cells[0].cell.values[key])
        };
        let key = match over {
            Some(key) if is_numeric(&key) => Some(key),
            Some(key) => {
                return Err(Error::input(format!(
                    "the values of `{}` are not all numbers; name a key whose values are",
                    keys[key]
                )));
            }
            None => (0..keys.len()).rfind(|key| is_numeric(key) && varies(key)),
        };
        let lines = unique_by(points.iter().map(|point| self.label(point, key)), PartialEq::eq);
        let measure = |point: &Point<'_>| {
            (point.evolving.role().world, point.evolving.side(), point.evolving.fitness().to_string())
        };
        let groups = group_by(&points, |a, b| measure(a) == measure(b));
        let (mut panels, mut legend) = (Vec::new(), Vec::new());
        for group in &groups {
            match key {
                Some(key) => {
                    panels.extend(self.charts(group, key, &lines, &mut legend).into_iter().map(Panel::Chart))
                }
                None => panels.push(Panel::Forest(self.forest(group, &mut legend))),
            }
        }
        let left_out = if panels.len() > MOST_PANELS {
            format!("; the first {MOST_PANELS} of {} panels", panels.len())
        } else {
            String::new()
        };
        let replicated = points
            .iter()
            .filter(|point| point.verdict.as_ref().is_some_and(|verdict| verdict.leads.len() > 1))
            .count();
        let over = match replicated {
            0 => "the test's seeds",
            _ if replicated == points.len() => "the replicates",
            _ => "the replicates, or for a single run over its seeds",
        };
        let title = format!("Final test: mean and 95% interval over {over}{left_out}");
        Ok(Figure::new(title, panels.into_iter().take(MOST_PANELS)).with_legend(legend))
    }

    /// The name of each fitness and evolved trait in the picture, and the label of its axis.
    pub fn measures(&self) -> Vec<[String; 2]> {
        let points = self.points();
        let fitnesses = points.iter().map(|point| [(); 2].map(|()| fitness_axis(point).label));
        let traits = points
            .iter()
            .flat_map(Point::shown_traits)
            .map(|gene| [gene.name.to_owned(), trait_axis(gene.name).label]);
        unique_by(fitnesses.chain(traits), PartialEq::eq)
    }

    /// What tells a cell from the others, apart from one key.
    fn label(&self, point: &Point<'_>, apart_from: Option<usize>) -> String {
        let cell = &point.cell.cell;
        let values =
            self.0.keys.iter().zip(&cell.values).enumerate().filter(|(place, _)| Some(*place) != apart_from);
        let values = values.map(|(_, (key, value))| format!("{}={value}", short(key)));
        Vec::from_iter(cell.case.iter().cloned().chain(values)).join(", ")
    }

    /// One for the fitness, and one for each trait that is shown. `lines` holds the labels of all the figure's lines.
    fn charts(
        &self,
        group: &[&Point<'_>],
        key: usize,
        lines: &[String],
        legend: &mut Vec<LegendKey>,
    ) -> Vec<Chart> {
        let x_of = |point: &Point<'_>| number(&point.cell.cell.values[key]).unwrap_or(f64::NAN);
        let xs = Vec::from_iter(group.iter().map(|point| x_of(point)));
        let x = Axis {
            whole: xs.iter().all(|x| x.fract() == 0.0),
            log: suits_log_axis(&xs),
            ..Axis::new(short(&self.0.keys[key]), "")
        };
        let samples = |line: &[&&Point<'_>], y: &dyn Fn(&Point<'_>) -> Estimate| {
            Vec::from_iter(line.iter().map(|point| Sample::of(x_of(point), &y(point))))
        };
        let own = group_by(group, |a, b| self.label(a, Some(key)) == self.label(b, Some(key)));
        let named = |line: &[&&Point<'_>], what: &str| {
            Some(self.label(line[0], Some(key)))
                .filter(|it| !it.is_empty())
                .map_or(what.to_owned(), |label| format!("{what}: {label}"))
        };
        let pen = |line: &[&&Point<'_>]| {
            Pen::evolved(lines.iter().position(|label| *label == self.label(line[0], Some(key))).unwrap_or(0))
        };
        // Lines that differ only in their search share the paper's, whose scores then differ only by their seeds.
        let are_alike = |(a, b): (&&&Point<'_>, &&&Point<'_>)| {
            let conditions = |it: &Point<'_>| {
                (
                    it.experiment.settings_sets().to_vec(),
                    it.evolving.against.clone(),
                    it.evolving.fitness().definition(),
                )
            };
            conditions(a) == conditions(b) && a.paper.mean.is_some() == b.paper.mean.is_some()
        };
        let papers = unique_by(&own, |a, b| a.iter().zip(*b).all(are_alike));
        let mut fitness =
            Chart { title: title(group), x: x.clone(), y: fitness_axis(group[0]), ..Chart::default() };
        for line in &own {
            fitness.series.extend(curve(samples(line, &|point| point.champion), pen(line), Style::Filled));
            legend.push(LegendKey::new(named(line, EVOLVED), pen(line), Style::Filled).banded());
        }
        for line in &papers {
            let (pen, label) = if papers.len() == 1 {
                (PAPER_PEN, PAPER.to_owned())
            } else {
                (pen(line), named(line, PAPER))
            };
            fitness.series.splice(0..0, curve(samples(line, &|point| point.paper), pen, Style::Hollow));
            legend.push(LegendKey::new(label, pen, Style::Hollow).banded());
        }
        let of_trait = |name: &str| {
            let mut series = Vec::new();
            for line in &own {
                let each = line.iter().flat_map(|point| {
                    point.values(name).map(|value| Sample { x: x_of(point), y: Some(value), band: None })
                });
                let means = samples(line, &|point| Estimate { ci95: None, ..point.evolved(name) });
                series.push(Series { pen: pen(line), style: Style::Line, samples: means });
                series.push(Series { pen: pen(line), style: Style::Filled, samples: each.collect() });
            }
            Chart {
                title: "each champion, and their mean".to_owned(),
                x: x.clone(),
                y: trait_axis(name),
                series,
                ..Chart::default()
            }
        };
        let traits = unique_by(
            group.iter().flat_map(|point| point.shown_traits()).map(|gene| gene.name),
            PartialEq::eq,
        );
        std::iter::once(fitness).chain(traits.into_iter().map(of_trait)).collect()
    }

    fn forest(&self, group: &[&Point<'_>], legend: &mut Vec<LegendKey>) -> Forest {
        let looks = [(EVOLVED, Pen::evolved(0), Style::Filled), (PAPER, PAPER_PEN, Style::Hollow)];
        legend.extend(looks.map(|(label, pen, style)| LegendKey::new(label, pen, style).banded()));
        let row = |point: &&Point<'_>| {
            let markers = [&point.champion, &point.paper]
                .into_iter()
                .zip(looks)
                .map(|(estimate, (_, pen, style))| Marker::of(estimate, pen, style));
            ForestRow::new(self.label(point, None), markers)
        };
        Forest {
            title: title(group),
            x: fitness_axis(group[0]),
            rows: group.iter().map(row).collect(),
            ..Forest::default()
        }
    }
}

/// A key without its section. A label that stands in its place is left whole.
pub fn short(key: &str) -> &str {
    let sections = ["settings.", "search.", "evolve.constants.", "evolve."];
    sections.into_iter().find_map(|section| key.strip_prefix(section)).unwrap_or(key)
}

/// The side, in the settings that all of the points share.
fn title(group: &[&Point<'_>]) -> String {
    let sets = Vec::from_iter(group.iter().flat_map(|point| point.experiment.settings_sets()).cloned());
    Conditions::shared_by(&sets).for_side(group[0].evolving.side())
}

fn fitness_axis(point: &Point<'_>) -> Axis {
    Axis::new(point.evolving.fitness().to_string(), point.evolving.fitness().metric.unit)
}

fn trait_axis(name: &str) -> Axis {
    Axis::new(format!("evolved {name}"), "")
}

/// Markers with error bars, joined by a line. Hollow ones get a dashed line.
fn curve(samples: Vec<Sample>, pen: Pen, style: Style) -> [Series; 2] {
    let line = samples.iter().map(|&sample| Sample { band: None, ..sample }).collect();
    let dashed = if style == Style::Hollow { Pen { dash: Pen::RULE.dash, ..pen } } else { pen };
    [Series { pen: dashed, style: Style::Line, samples: line }, Series { pen, style, samples }]
}
