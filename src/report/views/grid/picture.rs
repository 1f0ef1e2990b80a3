//! The champions and the paper's best over a varied key, or cell by cell if no key is a number.

use super::GridResult;
use super::labels::{number, short};
use super::looks::Looks;
use super::point::Point;
use crate::error::Result;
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
        let points = self.points();
        let looks = Looks::new(self.0, over)?;
        let measure = |point: &Point<'_>| {
            (point.evolving.role().world, point.evolving.side(), point.evolving.fitness().to_string())
        };
        let groups = group_by(&points, |a, b| measure(a) == measure(b));
        let (mut panels, mut legend) = (Vec::new(), Vec::new());
        for group in &groups {
            match looks.over {
                Some(key) => {
                    panels.extend(self.charts(group, key, &looks, &mut legend).into_iter().map(Panel::Chart))
                }
                None => panels.push(Panel::Forest(forest(group, &looks, &mut legend))),
            }
        }
        let left_out = if panels.len() > MOST_PANELS {
            format!("; the first {MOST_PANELS} of {} panels", panels.len())
        } else {
            String::new()
        };
        let over = Point::spread_over(&points);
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

    /// One for the fitness, and one for each trait that is shown.
    fn charts(
        &self,
        group: &[&Point<'_>],
        key: usize,
        looks: &Looks<'_>,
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
        let own = group_by(group, |a, b| looks.line(&a.cell.cell) == looks.line(&b.cell.cell));
        let pen = |line: &[&&Point<'_>]| looks.pen(&line[0].cell.cell);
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
            legend.push(
                LegendKey::new(named(EVOLVED, looks.line(&line[0].cell.cell)), pen(line), Style::Filled)
                    .banded(),
            );
        }
        // A colour stands for a value, which a line that all values share does not have.
        let shared = |line: &&Vec<&&Point<'_>>| looks.shared_line(&line[0].cell.cell);
        let dashes = unique_by(papers.iter().map(|line| pen(line).shape), PartialEq::eq);
        let are_shared = papers.len() < own.len() && dashes.len() == papers.len();
        for line in &papers {
            let (pen, label) = match papers.len() {
                1 => (PAPER_PEN, PAPER.to_owned()),
                _ if are_shared => (Pen { colour: GREY, ..pen(line) }, named(PAPER, shared(line))),
                _ => (pen(line), named(PAPER, looks.line(&line[0].cell.cell))),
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
}

fn forest(group: &[&Point<'_>], looks: &Looks<'_>, legend: &mut Vec<LegendKey>) -> Forest {
    let key = |point: &&Point<'_>| {
        let cell = &point.cell.cell;
        LegendKey::new(named(EVOLVED, looks.colour_name(cell)), looks.pen(cell), Style::Filled).banded()
    };
    legend.extend(group.iter().map(key).chain([LegendKey::new(PAPER, PAPER_PEN, Style::Hollow).banded()]));
    let row = |point: &&Point<'_>| {
        let champion = Marker::of(&point.champion, looks.pen(&point.cell.cell), Style::Filled);
        ForestRow::new(
            looks.name(&point.cell.cell),
            [champion, Marker::of(&point.paper, PAPER_PEN, Style::Hollow)],
        )
    };
    Forest {
        title: title(group),
        x: fitness_axis(group[0]),
        rows: group.iter().map(row).collect(),
        ..Forest::default()
    }
}

fn named(what: &str, label: String) -> String {
    if label.is_empty() { what.to_owned() } else { format!("{what}: {label}") }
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
