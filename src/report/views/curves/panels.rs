//! The charts of one side's curves.

use super::Progress;
use super::labels::{distinct_names, rules};
use super::lines::{Column, line, median};
use crate::report::render::chart::{Axis, CHAMPION, Chart, GREY, INK, Key, PALE, Pen, Series, Style, Weight};
use crate::report::render::palette::Pens;
use crate::run::job::curves::{Group, History};
use crate::run::store::references::References;

/// With more generations a noisy curve is a solid block, and a dark one would hide the rest.
const MOST_DISTINCT_ROWS: usize = 400;

/// With more runs than this, bold lines and the populations' means would hide the curves that matter.
const FEW_RUNS: usize = 4;
const BEST_SO_FAR: &str = "best so far (validation seeds)";
const STEADY: Pen = Pen::solid(CHAMPION, Weight::Bold);

/// The groups of one side, one from each folder. There is at least one.
pub struct Panels<'a> {
    pub groups: Vec<&'a Group>,
    pub x: Progress,
    pub presets: Pens,
}

impl Panels<'_> {
    pub fn references(&self) -> &References {
        &self.groups[0].runs[0].references
    }

    /// Against opponents that never change, all curves measure one thing and share a chart.
    pub fn evolved(&self) -> Chart {
        let world = &self.references().world;
        let chart = if let Some(run) = self.lone_run() {
            let mut chart =
                if self.is_training_approximate() { self.winners(run) } else { self.training(run) };
            chart.series.push(self.best_so_far(run, STEADY));
            chart.legend.insert(0, key(BEST_SO_FAR, STEADY));
            Chart { title: format!("{world}: {}", run.name), ..chart }
        } else {
            let runs: usize = self.groups.iter().map(|group| group.runs.len()).sum();
            let mut chart = self.side_by_side(|row| row.best_so_far, Style::Steps);
            if runs == self.groups.len() && runs <= FEW_RUNS && !self.is_training_approximate() {
                let means =
                    self.pens().map(|(group, pen)| line(&group.runs[0], self.x, |row| row.mean, pen.faint()));
                chart.series.splice(0..0, means);
                chart.legend.push(key("population mean", Pen::solid(GREY, Weight::Hair).faint()));
            }
            Chart { title: format!("{world}: {BEST_SO_FAR} in {runs} runs"), ..chart }
        };
        self.with_rules(chart)
    }

    /// In coevolution the training scores are against moving opponents, and share no chart with the others.
    pub fn coevolved(&self) -> [Chart; 2] {
        let side = self.references().side;
        let fixed = |chart, what| Chart {
            title: format!("{side} against the fixed paper policies{what}"),
            ..self.with_rules(chart)
        };
        let Some(run) = self.lone_run() else {
            return [
                fixed(self.side_by_side(|row| row.best_so_far, Style::Steps), ": best so far"),
                fixed(self.side_by_side(|row| row.validation, Style::Line), ": each generation's best"),
            ];
        };
        let mut validation = self.winners(run);
        validation.series.insert(0, self.best_so_far(run, STEADY));
        validation.legend.insert(0, key(BEST_SO_FAR, STEADY));
        let approximate = if self.is_training_approximate() { "approximate, and " } else { "" };
        let title = format!("{side} against evolving opponents: {approximate}no measure of progress");
        [fixed(validation, ""), Chart { title, ..self.training(run) }]
    }

    /// Then the population's scores cannot be read against the reference lines, and share no chart with them.
    fn is_training_approximate(&self) -> bool {
        self.groups.iter().flat_map(|group| &group.runs).any(|run| run.references.approximate_training)
    }

    fn winners(&self, run: &History) -> Chart {
        let pen = STEADY.faint();
        Chart {
            series: vec![line(run, self.x, |row| row.validation, pen)],
            legend: vec![key("each generation's best (validation seeds)", pen)],
            ..self.blank()
        }
    }

    fn lone_run(&self) -> Option<&History> {
        let [Group { runs, .. }] = self.groups[..] else { return None };
        runs.first().filter(|_| runs.len() == 1)
    }

    fn blank(&self) -> Chart {
        let References { fitness, unit, .. } = self.references();
        Chart {
            x: Axis { label: self.x.label().to_owned(), unit: String::new(), whole: true },
            y: Axis { label: format!("fitness: {fitness}"), unit: unit.clone(), whole: false },
            ..Chart::default()
        }
    }

    fn training(&self, run: &History) -> Chart {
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

    fn best_so_far(&self, run: &History, pen: Pen) -> Series {
        Series { style: Style::Steps, ..line(run, self.x, |row| row.best_so_far, pen) }
    }

    fn pens(&self) -> impl Iterator<Item = (&Group, Pen)> {
        let weight = if self.groups.len() <= FEW_RUNS { Weight::Bold } else { Weight::Thin };
        let names = distinct_names(&self.groups);
        let pens = Pens::evolved(names.iter().map(String::as_str));
        self.groups.iter().zip(names).map(move |(&group, name)| (group, pens.of(&name).weighing(weight)))
    }

    /// A colour for each group. `style` is that of a single run's line.
    fn side_by_side(&self, column: Column, style: Style) -> Chart {
        let mut chart = self.blank();
        for ((group, pen), name) in self.pens().zip(distinct_names(&self.groups)) {
            if let [run] = &group.runs[..] {
                chart.series.push(Series { style, ..line(run, self.x, column, pen) });
                chart.legend.push(key(&name, pen));
            } else {
                chart.series.extend(median(&group.runs, self.x, column, pen));
                let label = format!("{name}: median and quartiles of {}", group.runs.len());
                chart.legend.push(key(&label, pen).banded());
            }
        }
        if chart.series.len() > self.groups.len() {
            let pen = Pen::solid(GREY, Weight::Hair).faint();
            chart.legend.push(key("median of the replicates that went further", pen));
        }
        chart
    }

    fn with_rules(&self, mut chart: Chart) -> Chart {
        chart.rules = rules(&self.groups, &self.presets);
        if chart.rules.iter().any(|rule| rule.band.is_some()) {
            chart.legend.push(key("fixed policy: mean and range over runs", Pen::RULE).banded());
        } else if !chart.rules.is_empty() {
            chart.legend.push(key("fixed policy", Pen::RULE));
        }
        chart
    }
}

fn key(label: &str, pen: Pen) -> Key {
    Key::new(label, pen, Style::Line)
}
