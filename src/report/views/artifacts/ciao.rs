//! The CIAO matrix: each sampled generation's prey against each one's predators.

use ndarray::Array2;

use super::{Artifact, RunContext, goal_axis};
use crate::report::render::chart::{Axis, Figure, HeatMap};
use crate::report::render::table::{Table, row};
use crate::run::store::artifacts::Ciao;
use crate::stats::extremes;

impl Artifact for Ciao {
    fn flaw(&self) -> Option<String> {
        let count = self.generations.len();
        if count == 0 {
            return Some("it holds no generation".to_owned());
        }
        let is_square = self.values.len() == count && self.values.iter().all(|row| row.len() == count);
        (!is_square).then(|| format!("`values` is not {count} × {count}, as `generations` asks"))
    }

    fn table(&self) -> Table {
        let rows = self.generations.iter().zip(&self.values).flat_map(|(&prey, values)| {
            let meetings = self.generations.iter().zip(values);
            meetings.map(move |(&predator, &mean)| {
                row![prey, predator, &self.measure.metric, self.episodes, mean]
            })
        });
        Table::new(["prey_generation", "predator_generation", "metric", "episodes", "mean"], rows)
    }

    fn draw(&self, run: &RunContext) -> Figure {
        let labels: Vec<_> = self.generations.iter().map(u64::to_string).collect();
        let [x, y] = ["predator", "prey"].map(|side| Axis::new(format!("{side} generation"), ""));
        let values = Array2::from_shape_fn([labels.len(); 2], |(predator, prey)| self.values[prey][predator]);
        let title = format!(
            "{}: each generation's prey against each generation's predators, over {} episodes",
            run.heading(&self.world),
            self.episodes
        );
        let (colour, scale) =
            (goal_axis(&self.measure, " for the prey"), extremes(values.iter().flatten().copied()));
        HeatMap {
            title,
            x,
            y,
            colour,
            columns: labels.clone(),
            rows: labels,
            scale,
            values,
            is_signed: false,
            path: Vec::new(),
        }
        .into()
    }
}
