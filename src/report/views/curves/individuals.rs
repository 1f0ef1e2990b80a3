//! The further charts of runs that select individuals.

use super::lines::{Column, median, running_mean};
use super::panels::{BEST_PEN, Curve, Panels};
use crate::grouping::unique_by;
use crate::report::render::chart::{Axis, Chart, GREY, Rule, Series};
use crate::run::store::history::History;
use crate::run::store::references::LeadMeasure;
use crate::stats::Range;

impl Panels<'_> {
    /// The population's outcomes, and its winners' leads in a shared team. `None` if no run selects individuals.
    pub fn of_individuals(&self) -> Option<[Chart; 2]> {
        let runs = self.curves.iter().flat_map(|curve| &curve.group.runs);
        let measures = Vec::from_iter(runs.filter_map(|run| run.references.lead.as_ref()));
        let LeadMeasure { outcome, unit, .. } = measures.first()?;
        let over = unique_by(measures.iter().map(|measure| &*measure.over), PartialEq::eq).join(" or ");
        let (population, series) = match self.lone_run() {
            Some(run) => (
                self.population(run, Range::ANY),
                vec![running_mean(run, self.x, |row| row.lead, Range::ANY, BEST_PEN)],
            ),
            None => (
                Chart { series: self.each_group(|row| row.mean), ..self.blank() },
                self.each_group(|row| row.lead),
            ),
        };
        let lead = Chart {
            title: format!("each generation's typical genome, in a team shared with {over}"),
            y: Axis::new(format!("lead in {outcome}"), unit),
            series,
            rules: vec![Rule { label: "no lead".to_owned(), colour: GREY, y: 0.0, band: None }],
            ..self.blank()
        };
        let title = "the population, among itself".to_owned();
        Some([Chart { title, y: Axis::new(format!("an agent's {outcome}"), unit), ..population }, lead])
    }

    /// A line for each group that selects individuals, which is the median if it has replicates.
    fn each_group(&self, column: Column) -> Vec<Series> {
        let lines = |Curve { group, pen, .. }: &Curve<'_>| {
            median(&Vec::from_iter(group.runs.iter().map(History::smoothed)), self.x, column, *pen)
        };
        self.curves.iter().filter(|curve| curve.group.references().lead.is_some()).flat_map(lines).collect()
    }
}
