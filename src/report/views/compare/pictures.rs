//! The tournament as a heat map, and each policy's interval as a forest plot.

use ndarray::Array2;

use crate::policy::Side;
use crate::report::render::chart::{Axis, Figure, Forest, ForestRow, HeatMap, Marker, Panel, Style};
use crate::report::render::labels::{LONG_LABEL, SHORT_LABEL, distinct_labels};
use crate::report::render::palette::Pens;
use crate::report::render::world_axes::{better, metric_axis, with_goal};
use crate::report::views::missing::episodes_behind;
use crate::stats::{Estimate, extremes};
use crate::study::{Cell, Tournament};

impl Tournament {
    /// The heat map's, and each side's forest plot's.
    pub(crate) const PICTURE_STEMS: [&str; 3] = ["compare", "compare-prey", "compare-predator"];

    /// Every picture, with the stem of its file's name: the heat map, and then the forest plots.
    pub(crate) fn drawings(&self) -> Vec<(&'static str, Figure)> {
        let (sides, [heat_map, prey, predator]) = (self.compared(), Self::PICTURE_STEMS);
        let forests = sides.iter().map(|&side| (side.arrange(prey, predator).0, self.forest(side)));
        std::iter::once((heat_map, self.heat_map(sides[0]))).chain(forests).collect()
    }

    /// The mean of the metric by which `side` is judged, with a row for each prey and a column for each predator.
    fn heat_map(&self, side: Side) -> Figure {
        let [mut rows, columns] = Side::BOTH.map(|side| distinct_labels(&self.names(side), SHORT_LABEL));
        // The first prey is at the top, as in the table.
        rows.reverse();
        let mean = |(predator, row)| self.estimate(side, rows.len() - 1 - row, predator).mean;
        let values = Array2::from_shape_fn((columns.len(), rows.len()), mean);
        let [y, x] = Side::BOTH.map(|side| Axis::new(side.name(), ""));
        let goal =
            self.minimises[side as usize].map(|minimise| format!("; {} for the {side}", better(minimise)));
        let (conditions, episodes) = (&self.conditions, self.episodes(side));
        let title = format!("{conditions}: each pair's mean over {episodes}{}", goal.unwrap_or_default());
        let (colour, scale) =
            (metric_axis(&self.objective(side).metric), extremes(values.iter().flatten().copied()));
        HeatMap { title, x, y, colour, columns, rows, scale, values, is_signed: false, path: Vec::new() }
            .into()
    }

    /// A row for each policy of `side`, in a panel for each opponent. The panels share a scale.
    fn forest(&self, side: Side) -> Figure {
        let (own, opponents) = (self.names(side), distinct_labels(&self.names(side.other()), LONG_LABEL));
        let labels = distinct_labels(&own, LONG_LABEL);
        let pens = Pens::new(self.spec.role(side), own.iter().map(|label| self.labels.name(label)));
        let axis = metric_axis(&self.objective(side).metric);
        let x = self.minimises[side as usize]
            .into_iter()
            .fold(axis, |axis, minimise| with_goal(axis, minimise, ""));
        let panel = |(opponent, against): (usize, &String)| {
            let row = |(policy, name): (usize, &&str)| {
                let (prey, predator) = side.arrange(policy, opponent);
                let marker = Marker::of(
                    &self.estimate(side, prey, predator),
                    pens.of(self.labels.name(name)),
                    Style::Filled,
                );
                ForestRow::new(labels[policy].clone(), [marker])
            };
            let rows = own.iter().enumerate().map(row).collect();
            Forest { title: format!("against {against}"), x: x.clone(), rows, ..Forest::default() }
        };
        let forests: Vec<_> = opponents.iter().enumerate().map(panel).collect();
        let covers = extremes(forests.iter().flat_map(Forest::values));
        let (conditions, episodes) = (&self.conditions, self.episodes(side));
        let title = format!("{conditions}: each {side} policy's mean and 95% interval over {episodes}");
        Figure::new(title, forests.into_iter().map(|forest| Panel::Forest(Forest { covers, ..forest })))
    }

    /// The sides that have several policies, the subject first, or else the subject.
    fn compared(&self) -> Vec<Side> {
        let several: Vec<_> = [self.subject, self.subject.other()]
            .into_iter()
            .filter(|&side| self.names(side).len() > 1)
            .collect();
        if several.is_empty() { vec![self.subject] } else { several }
    }

    fn names(&self, side: Side) -> Vec<&str> {
        match side {
            Side::Prey => self.cells.iter().step_by(self.predators).map(|cell| &*cell.prey).collect(),
            Side::Predator => self.cells[..self.predators].iter().map(|cell| &*cell.predator).collect(),
        }
    }

    fn episodes(&self, side: Side) -> String {
        let present = self.cells.iter().map(|cell| self.shown(side, cell).n);
        episodes_behind(self.cells[0].episodes, present)
    }

    fn estimate(&self, side: Side, prey: usize, predator: usize) -> Estimate {
        self.shown(side, &self.cells[prey * self.predators + predator])
    }

    fn shown(&self, side: Side, cell: &Cell) -> Estimate {
        cell.metric(&self.objective(side).metric.name).expect("a cell has each metric, and any expression")
    }
}
