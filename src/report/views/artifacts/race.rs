//! The course of a league: each side's past winners against opponents that they never met.

use super::{Artifact, RunContext};
use crate::report::render::chart::{
    Axis, CHAMPION, Chart, Figure, GREY, LegendKey, Panel, Pen, Sample, Series, Style, Weight,
};
use crate::report::render::presentation::{ESTIMATE_COLUMNS, estimate_fields};
use crate::report::render::table::{Table, count, row};
use crate::run::store::league::{Race, RaceSide};

const WORST: Pen = Pen::solid(CHAMPION, Weight::Bold);
const EACH: Pen = Pen::solid(GREY, Weight::Hair);

impl Artifact for Race {
    fn flaw(&self) -> Option<String> {
        let fits = |side: &RaceSide| {
            side.scores.len() == side.generations.len()
                && side.scores.iter().all(|row| row.len() == side.opponents.len())
        };
        (!self.sides.iter().all(fits))
            .then(|| "`scores` does not fit `generations` and `opponents`".to_owned())
    }

    fn table(&self) -> Table {
        let mut rows = Vec::new();
        for RaceSide { side, fitness, opponents, generations, scores } in &self.sides {
            for (&generation, scores) in generations.iter().zip(scores) {
                let line = |(opponent, score)| {
                    row![side.name(), generation, opponent, fitness, ..estimate_fields(score)]
                };
                rows.extend(opponents.iter().zip(scores).map(line));
            }
        }
        Table::new(row!["side", "generation", "against", "fitness", ..ESTIMATE_COLUMNS], rows)
    }

    fn draw(&self, run: &RunContext) -> Figure {
        let chart = |side: &RaceSide| {
            let points = || side.generations.iter().map(|&generation| generation as f64).enumerate();
            let against = |opponent: usize| {
                let sample =
                    |(place, x): (usize, f64)| Sample { x, y: side.scores[place][opponent].mean, band: None };
                Series { pen: EACH, style: Style::Line, samples: points().map(sample).collect() }
            };
            let worst = points().filter_map(|(place, x)| Some(Sample::of(x, side.worst_case(place)?)));
            let worst = Series { pen: WORST, style: Style::Line, samples: worst.collect() };
            Panel::Chart(Chart {
                title: format!("{}, against {}", side.side, count(side.opponents.len(), "opponent")),
                x: Axis { whole: true, ..Axis::new("generation", "") },
                y: Axis::new(&side.fitness, "higher is better"),
                series: (0..side.opponents.len()).map(against).chain([worst]).collect(),
                ..Chart::default()
            })
        };
        let title = format!(
            "{}: each side's winners against opponents that they never met",
            run.heading(&self.world)
        );
        let keys = [
            LegendKey::new(
                format!("the worst case, with its 95% interval over {} episodes", self.episodes),
                WORST,
                Style::Line,
            )
            .banded(),
            LegendKey::new("one opponent", EACH, Style::Line),
        ];
        Figure::new(title, self.sides.iter().map(chart)).with_legend(keys)
    }
}
