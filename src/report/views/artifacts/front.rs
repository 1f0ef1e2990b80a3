//! The front: the first objective against each of the others.

use std::path::Path;

use super::{Artifact, goal_axis};
use crate::policy::Side;
use crate::report::render::chart::{
    CHAMPION, Chart, Drawing, Figure, GREY, Key, Panel, Pen, Spot, Style, Weight,
};
use crate::report::render::palette::Pens;
use crate::report::render::presentation::{ESTIMATE_COLUMNS, estimate_fields};
use crate::report::render::table::{Table, row};
use crate::run::store::artifacts::{Front, Scored};
use crate::run::store::limited_read;
use crate::run::store::paths::REFERENCES;
use crate::run::store::references::References;
use crate::world::Registry;

const MOST_OBJECTIVES: usize = 64;
const EVOLVED: (Pen, Style) = (Pen::solid(CHAMPION, Weight::Thin), Style::Filled);
const FIXED: (Pen, Style) = (Pen::solid(GREY, Weight::Thin), Style::Hollow);

impl Artifact for Front {
    fn flaw(&self) -> Option<String> {
        let count = self.objectives.len();
        if !(2..=MOST_OBJECTIVES).contains(&count) {
            return Some(format!("a front has 2 to {MOST_OBJECTIVES} objectives, and this has {count}"));
        }
        let odd = self.members.iter().chain(&self.references).find(|scored| scored.scores.len() != count)?;
        Some(format!("`{}` does not have one score for each of the {count} objectives", odd.policy))
    }

    fn table(&self) -> Table {
        let mut rows = Vec::new();
        for (kind, policies) in [("evolved", &self.members), ("reference", &self.references)] {
            for Scored { policy, scores } in policies {
                rows.extend(self.objectives.iter().zip(scores).map(|(measure, score)| {
                    [row![kind, policy, &measure.metric, measure.minimise], estimate_fields(score)].concat()
                }));
            }
        }
        Table::new([&["kind", "policy", "metric", "minimise"][..], &ESTIMATE_COLUMNS].concat(), rows)
    }

    fn draw(&self, folder: &Path, registry: &Registry) -> Drawing {
        let pens =
            side(folder).map_or_else(|| Pens::evolved([]), |side| Pens::presets(registry, &self.world, side));
        let key = |label, (pen, style)| Key::new(label, pen, style).banded();
        let figure = Figure {
            title: format!(
                "{}: the front of {} evolved policies, with 95% intervals on validation seeds",
                self.world,
                self.members.len()
            ),
            panels: (1..self.objectives.len()).map(|other| Panel::Chart(panel(self, other, &pens))).collect(),
            legend: vec![key("evolved", EVOLVED), key("fixed policy", FIXED)],
        };
        figure.draw()
    }
}

/// The side that evolved, which the front's own file does not give.
fn side(folder: &Path) -> Option<Side> {
    let references: References = limited_read::read_json(&folder.join(REFERENCES[0]))?;
    Some(references.side)
}

fn panel(front: &Front, other: usize, pens: &Pens) -> Chart {
    let spot = |scored: &Scored, (pen, style), label| {
        let [x, y] = [scored.scores[0], scored.scores[other]];
        Some(Spot { pen, style, at: [x.mean?, y.mean?], intervals: [x.ci95, y.ci95], label })
    };
    let members = front.members.iter().filter_map(|member| spot(member, EVOLVED, None));
    let references = front
        .references
        .iter()
        .filter_map(|one| spot(one, (pens.of(&one.policy), FIXED.1), Some(one.policy.clone())));
    Chart {
        x: goal_axis(&front.objectives[0], ""),
        y: goal_axis(&front.objectives[other], ""),
        spots: members.chain(references).collect(),
        ..Chart::default()
    }
}
