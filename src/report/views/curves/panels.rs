//! The charts of one side's curves.

use super::labels::{conditions_and_opponents, rules};
use super::lines::{Column, line, median, population, running_mean};
use super::x_axis::XAxis;
use crate::policy::Side;
use crate::report::render::chart::{
    Axis, CHAMPION, Chart, GREY, LegendKey, Pen, Sample, Series, Style, Weight,
};
use crate::report::render::labels::{LONG_LABEL, distinct_labels};
use crate::report::render::palette::Pens;
use crate::run::store::history::History;
use crate::run::store::references::References;
use crate::stats::Range;
use crate::study::runs::curves::Group;

/// With more runs than this, bold lines would hide one another.
const FEW_RUNS: usize = 4;
pub const RUNNING_MEAN: &str = "running mean of the validation scores";
pub const BEST_PEN: Pen = Pen::solid(CHAMPION, Weight::Bold);

/// One side of one folder, with the label and the pen that it has throughout the picture.
#[derive(Clone)]
pub struct Curve<'a> {
    pub group: &'a Group,
    label: String,
    pub pen: Pen,
}

impl<'a> Curve<'a> {
    /// Unless a pen is `given` for each group, they take theirs in the order of their names.
    pub fn all(groups: &[&'a Group], given: Option<&[Pen]>) -> Vec<Self> {
        let weight = if groups.len() <= FEW_RUNS { Weight::Bold } else { Weight::Thin };
        let labels =
            distinct_labels(&groups.iter().map(|group| &*group.name).collect::<Vec<_>>(), LONG_LABEL);
        let pens = Pens::evolved(labels.iter().map(String::as_str));
        let curve = |(place, label): (usize, String)| {
            let pen = given.map_or_else(|| pens.of(&label), |given| given[place]);
            Self { group: groups[place], pen: Pen { weight, ..pen }, label }
        };
        labels.into_iter().enumerate().map(curve).collect()
    }
}

/// Curves of one side that were measured in the same conditions. There is at least one.
pub struct Panels<'a> {
    pub curves: Vec<Curve<'a>>,
    pub x: XAxis,
    pub presets: Pens,
}

impl Panels<'_> {
    /// Against opponents that never change, all curves measure one thing and share a chart.
    pub fn evolved(&self) -> Chart {
        let (first, runs) =
            (self.curves[0].group, self.groups().map(|group| group.runs.len()).sum::<usize>());
        let heading = conditions_and_opponents(first);
        self.with_rules(match self.lone_run() {
            Some(run) => {
                let behind = if self.is_training_apart() { self.blank() } else { self.training(run) };
                Chart {
                    title: format!("{heading}: {}{}", first.name, begun(first)),
                    ..self.with_progress(behind, run)
                }
            }
            None => {
                Chart { title: format!("{heading}: {RUNNING_MEAN} in {runs} runs"), ..self.side_by_side() }
            }
        })
    }

    /// The progress, in a figure whose other panels are of other conditions.
    pub fn among_others(&self) -> Chart {
        let Curve { group, label, .. } = &self.curves[0];
        let mut title = format!("{} in {}", self.references().side, conditions_and_opponents(group));
        // Another panel's opponent can be a different file of the same name.
        if group.opponents.iter().any(|opponent| opponent.as_preset().is_none()) {
            title += &format!(" of {label}");
        }
        self.with_rules(Chart { title, ..self.side_by_side() })
    }

    /// In coevolution the training scores are against moving opponents, and share no chart with the others.
    pub fn coevolved(&self) -> Vec<Chart> {
        let side = self.side();
        let fixed =
            |chart| Chart { title: format!("{side} against the fixed policies"), ..self.with_rules(chart) };
        let Some(run) = self.lone_run() else { return vec![fixed(self.side_by_side())] };
        let approximate = if self.is_training_approximate() { "approximate, and " } else { "" };
        let title = format!("{side} against evolving opponents: {approximate}no measure of progress");
        vec![
            fixed(self.with_progress(self.blank(), run)),
            self.as_metric(Chart { title, ..self.training(run) }),
        ]
    }

    /// Whether the population's scores cannot be read against the reference lines, and share no chart with them.
    fn is_training_apart(&self) -> bool {
        self.is_training_approximate() || self.groups().any(|group| group.references().lead.is_some())
    }

    pub fn side(&self) -> Side {
        self.references().side
    }

    fn is_training_approximate(&self) -> bool {
        self.groups().any(|group| group.is_training_approximate)
    }

    fn groups(&self) -> impl Iterator<Item = &Group> + Clone {
        self.curves.iter().map(|curve| curve.group)
    }

    fn references(&self) -> &References {
        self.curves[0].group.references()
    }

    pub fn lone_run(&self) -> Option<&History> {
        let [Curve { group, .. }] = self.curves[..] else { return None };
        group.runs.first().filter(|_| group.runs.len() == 1)
    }

    pub fn blank(&self) -> Chart {
        let References { fitness, unit, .. } = self.references();
        let y = match fitness.strip_prefix('-').filter(|_| self.curves[0].group.is_minimised) {
            Some(metric) if unit.is_empty() => Axis::new(metric, "lower is better"),
            Some(metric) => Axis::new(metric, &format!("{unit}, lower is better")),
            None => Axis::new(fitness, unit),
        };
        Chart { x: self.x.axis(self.groups().flat_map(|group| &group.runs)), y, ..Chart::default() }
    }

    /// The chart of a run's population, whose scores lie in this `range`.
    pub fn population(&self, run: &History, range: Range) -> Chart {
        // Colours are for policies.
        let pen = Pen::solid(GREY, Weight::Hair).faint();
        let blank = self.blank();
        let with = if self.curves[0].group.has_challengers { ", with challengers" } else { "" };
        Chart {
            series: vec![population(run, self.x, blank.x.log, range, pen)],
            legend: vec![key(&format!("population{with}: mean ± 1 sd"), pen).banded()],
            ..blank
        }
    }

    fn training(&self, run: &History) -> Chart {
        self.population(run, self.curves[0].group.range)
    }

    /// With a lone run's validation curve on top, and its stages.
    fn with_progress(&self, mut chart: Chart, run: &History) -> Chart {
        let range = self.curves[0].group.range;
        chart.series.push(running_mean(run, self.x, |row| row.validation, range, BEST_PEN));
        let seeds = if run.references.fresh_seeds.is_some() { "fresh" } else { "a few fixed" };
        chart.legend.insert(
            0,
            key(&format!("validation on {seeds} seeds: running mean, 95% interval"), BEST_PEN).banded(),
        );
        let stages = run.rows.chunk_by(|a, b| a.stage == b.stage).skip(1);
        chart.marks = stages
            .filter_map(|rows| Some((self.x.of(&rows[0]) as f64, rows[0].stage?.to_string())))
            .collect();
        chart.legend.extend(chart.marks.first().map(|_| key("a stage begins", Pen::MARK)));
        chart
    }

    /// A running mean in its own colour for each group, and a ring where a run begins a later stage.
    fn side_by_side(&self) -> Chart {
        let column: Column = |row| row.validation;
        let (mut chart, mut rings) = (self.blank(), Vec::new());
        for &Curve { group, ref label, pen } in &self.curves {
            let runs = Vec::from_iter(group.runs.iter().map(History::smoothed));
            if let [run] = &runs[..] {
                chart.series.push(line(run, self.x, column, pen));
                chart.legend.push(key(&format!("{label}{}", begun(group)), pen));
            } else {
                chart.series.extend(median(&runs, self.x, column, pen));
                let label = format!("{label}: median and quartiles of {}{}", runs.len(), begun(group));
                chart.legend.push(key(&label, pen).banded());
            }
            let ends =
                runs.iter().flat_map(|run| run.rows.windows(2)).filter(|pair| pair[0].stage != pair[1].stage);
            let samples = Vec::from_iter(ends.map(|pair| Sample {
                x: self.x.of(&pair[0]) as f64,
                y: column(&pair[0]),
                band: None,
            }));
            rings.extend((!samples.is_empty()).then_some(Series { pen, style: Style::Hollow, samples }));
        }
        if chart.series.len() > self.curves.len() {
            let pen = Pen::solid(GREY, Weight::Hair).faint();
            chart.legend.push(key("median of the replicates that went further", pen));
        }
        chart.legend.extend(rings.first().map(|_| {
            LegendKey::new("a run's next stage begins", Pen::solid(GREY, Weight::Thin), Style::Hollow)
        }));
        chart.series.extend(rings);
        chart
    }

    fn with_rules(&self, mut chart: Chart) -> Chart {
        let is_exact = |group: &Group| group.runs.iter().all(|run| run.references.exact_curve);
        if self.groups().any(|group| group.is_training_approximate && !is_exact(group)) {
            chart.title +=
                ". An older version scored this curve approximately, so it may overstate the gain.";
        }
        chart.rules = rules(self.groups(), &self.presets);
        let of_rules = match chart.rules.iter().any(|rule| rule.band.is_some()) {
            true => key("fixed policy: median and range over runs", Pen::RULE).banded(),
            false => key("fixed policy", Pen::RULE),
        };
        if !chart.rules.is_empty() {
            // They come straight after the validation curves.
            chart.legend.insert(self.curves.len(), of_rules);
        }
        self.as_metric(chart)
    }

    /// Turns a chart of fitnesses into one of their metric, if that is minimised.
    fn as_metric(&self, mut chart: Chart) -> Chart {
        if self.curves[0].group.is_minimised {
            // Subtracting, unlike negating, makes no −0.
            let negated = |band: Option<[f64; 2]>| band.map(|[low, high]| [0.0 - high, 0.0 - low]);
            for sample in chart.series.iter_mut().flat_map(|series| &mut series.samples) {
                (sample.y, sample.band) = (sample.y.map(|y| 0.0 - y), negated(sample.band));
            }
            for rule in &mut chart.rules {
                (rule.y, rule.band) = (0.0 - rule.y, negated(rule.band));
            }
        }
        chart
    }
}

/// Such as ` (2 of 3 replicates begun)`. It is empty once all have.
fn begun(group: &Group) -> String {
    let (begun, planned) = (group.runs.len(), group.planned);
    if begun < planned { format!(" ({begun} of {planned} replicates begun)") } else { String::new() }
}

pub fn key(label: &str, pen: Pen) -> LegendKey {
    LegendKey::new(label, pen, Style::Line)
}
