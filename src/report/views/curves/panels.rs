//! The charts of one side's curves.

use super::labels::{conditions_and_opponents, rules};
use super::lines::{Column, line, median};
use super::x_axis::XAxis;
use crate::policy::Side;
use crate::report::render::chart::{
    Axis, CHAMPION, Chart, GREY, INK, LegendKey, PALE, Pen, Sample, Series, Style, Weight,
};
use crate::report::render::labels::{LONG_LABEL, distinct_labels};
use crate::report::render::palette::Pens;
use crate::run::store::history::History;
use crate::run::store::references::References;
use crate::study::runs::curves::Group;

/// With more generations a noisy curve is a solid block, and a dark one would hide the rest.
const MOST_DISTINCT_ROWS: usize = 400;

/// With more runs than this, bold lines and the populations' means would hide the curves that matter.
const FEW_RUNS: usize = 4;
const BEST_SO_FAR: &str = "best so far (a running maximum of noisy validation scores)";
pub const RUNNING_MEAN: &str = "running mean of the validation scores";
pub const BEST_PEN: Pen = Pen::solid(CHAMPION, Weight::Bold);

/// The one line that stands for a run beside others.
#[derive(Clone, Copy, PartialEq)]
enum Line {
    BestSoFar,
    RunningMean,
    Validation,
}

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
        let chart = if let Some(run) = self.lone_run() {
            let mut chart =
                if self.is_training_apart() { self.validation_curve(run) } else { self.training(run) };
            self.add_progress(&mut chart, run);
            Chart { title: format!("{heading}: {}{}", first.name, begun(first)), ..chart }
        } else {
            let mut chart = self.side_by_side(self.progress_line());
            if runs == self.curves.len() && runs <= FEW_RUNS && !self.is_training_apart() {
                let mean =
                    |curve: &Curve<'_>| line(&curve.group.runs[0], self.x, |row| row.mean, curve.pen.faint());
                chart.series.splice(0..0, self.curves.iter().map(mean));
                chart.legend.push(key("population mean", Pen::solid(GREY, Weight::Hair).faint()));
            }
            Chart { title: format!("{heading}: {} in {runs} runs", self.progress_name()), ..chart }
        };
        self.with_rules(chart)
    }

    /// The progress, in a figure whose other panels are of other conditions.
    pub fn among_others(&self) -> Chart {
        let Curve { group, label, .. } = &self.curves[0];
        let mut title = format!("{} in {}", self.references().side, conditions_and_opponents(group));
        // Another panel's opponent can be a different file of the same name.
        if group.opponents.iter().any(|opponent| opponent.as_preset().is_none()) {
            title += &format!(" of {label}");
        }
        self.with_rules(Chart { title, ..self.side_by_side(self.progress_line()) })
    }

    /// In coevolution the training scores are against moving opponents, and share no chart with the others.
    pub fn coevolved(&self) -> [Chart; 2] {
        let side = self.side();
        let fixed = |chart, what: &str| Chart {
            title: format!("{side} against the fixed paper policies{what}"),
            ..self.with_rules(chart)
        };
        let Some(run) = self.lone_run() else {
            return [
                fixed(self.side_by_side(self.progress_line()), &format!(": {}", self.progress_name())),
                fixed(self.side_by_side(Line::Validation), &format!(": {}", self.winner_name())),
            ];
        };
        let mut validation = self.validation_curve(run);
        self.add_progress(&mut validation, run);
        let approximate = if self.is_training_approximate() { "approximate, and " } else { "" };
        let title = format!("{side} against evolving opponents: {approximate}no measure of progress");
        [fixed(validation, ""), Chart { title, ..self.training(run) }]
    }

    /// Whether the population's scores cannot be read against the reference lines, and share no chart with them.
    fn is_training_apart(&self) -> bool {
        self.is_training_approximate() || self.groups().any(|group| group.references().lead.is_some())
    }

    pub fn side(&self) -> Side {
        self.references().side
    }

    fn winner_name(&self) -> &'static str {
        match self.groups().all(|group| group.references().lead.is_some()) {
            true => "each generation's typical genome",
            false => "each generation's best",
        }
    }

    fn is_training_approximate(&self) -> bool {
        self.groups().any(|group| group.is_training_approximate)
    }

    fn validation_curve(&self, run: &History) -> Chart {
        let pen = BEST_PEN.faint();
        Chart {
            series: vec![line(run, self.x, |row| row.validation, pen)],
            legend: vec![key(&format!("{} (validation seeds)", self.winner_name()), pen)],
            ..self.blank()
        }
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
        Chart {
            x: self.x.axis(self.groups().flat_map(|group| &group.runs)),
            y: Axis::new(format!("fitness: {fitness}"), unit),
            ..Chart::default()
        }
    }

    pub fn training(&self, run: &History) -> Chart {
        // Colours are for policies.
        let best = if run.rows.len() > MOST_DISTINCT_ROWS { PALE } else { INK };
        let [best, mean] = [best, GREY].map(|colour| Pen::solid(colour, Weight::Thin));
        let mut spread = line(run, self.x, |row| row.mean, mean);
        for (sample, row) in spread.samples.iter_mut().zip(&run.rows) {
            sample.band = row.mean.zip(row.sd).map(|(mean, sd)| [mean - sd, mean + sd]);
        }
        Chart {
            series: vec![line(run, self.x, |row| row.best, best), spread],
            legend: vec![key("best of generation", best), key("mean ± 1 sd", mean).banded()],
            ..self.blank()
        }
    }

    /// Scores on fresh seeds are independent, so their maximum would be mostly luck, and their mean is exact. Under
    /// individual selection, a team's own score may fall.
    fn progress_line(&self) -> Line {
        let is_fresh = self
            .groups()
            .flat_map(|group| &group.runs)
            .any(|run| run.references.fresh_seeds.is_some() || run.references.lead.is_some());
        if is_fresh { Line::RunningMean } else { Line::BestSoFar }
    }

    pub fn progress_name(&self) -> &'static str {
        if self.progress_line() == Line::BestSoFar { BEST_SO_FAR } else { RUNNING_MEAN }
    }

    /// A lone run's running mean and stages. On fixed seeds its best so far comes too, since that chooses candidates.
    fn add_progress(&self, chart: &mut Chart, run: &History) {
        if self.progress_line() == Line::BestSoFar {
            let pen = Pen { weight: Weight::Thin, ..BEST_PEN };
            chart
                .series
                .push(Series { style: Style::Steps, ..line(run, self.x, |row| row.best_so_far, pen) });
            chart.legend.insert(0, key(BEST_SO_FAR, pen));
        }
        chart.series.push(line(&run.smoothed(), self.x, |row| row.validation, BEST_PEN));
        chart.legend.insert(0, key(RUNNING_MEAN, BEST_PEN));
        let stages = run.rows.chunk_by(|a, b| a.stage == b.stage);
        chart.marks = stages
            .filter_map(|rows| Some((self.x.of(&rows[0]) as f64, rows[0].stage?.to_string())))
            .collect();
        chart.legend.extend(chart.marks.first().map(|_| key("a stage begins", Pen::MARK)));
    }

    /// A colour for each group, and a ring where a run begins a later stage.
    fn side_by_side(&self, kind: Line) -> Chart {
        let (column, style): (Column, _) = match kind {
            Line::BestSoFar => (|row| row.best_so_far, Style::Steps),
            Line::RunningMean | Line::Validation => (|row| row.validation, Style::Line),
        };
        let (mut chart, mut rings) = (self.blank(), Vec::new());
        for &Curve { group, ref label, pen } in &self.curves {
            let smoothed =
                (kind == Line::RunningMean).then(|| Vec::from_iter(group.runs.iter().map(History::smoothed)));
            let runs = smoothed.as_ref().unwrap_or(&group.runs);
            if let [run] = &runs[..] {
                chart.series.push(Series { style, ..line(run, self.x, column, pen) });
                chart.legend.push(key(&format!("{label}{}", begun(group)), pen));
            } else {
                chart.series.extend(median(runs, self.x, column, pen));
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
        if chart.rules.iter().any(|rule| rule.band.is_some()) {
            chart.legend.push(key("fixed policy: median and range over runs", Pen::RULE).banded());
        } else if !chart.rules.is_empty() {
            chart.legend.push(key("fixed policy", Pen::RULE));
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
