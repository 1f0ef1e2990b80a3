//! The front: the first objective against each of the others.

use std::path::Path;

use super::{Artifact, RunContext, goal_axis};
use crate::report::render::chart::{
    CHAMPION, Chart, Figure, GREY, LegendKey, Panel, Pen, ScatterPoint, Style, Weight,
};
use crate::report::render::palette::Pens;
use crate::report::render::presentation::{ESTIMATE_COLUMNS, estimate_fields};
use crate::report::render::table::{Table, plus_minus, row};
use crate::run::store::artifacts::{Front, Measure, Scored};

const MOST_OBJECTIVES: usize = 64;
/// Of more members, the champion and evenly spaced ones are named. They are numbered in order along the first objective.
const MOST_NAMED: usize = 24;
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
                let is_champion = self.is_champion(policy);
                for (Measure { metric, minimise, .. }, score) in self.objectives.iter().zip(scores) {
                    rows.push(row![kind, policy, metric, *minimise, ..estimate_fields(score), is_champion]);
                }
            }
        }
        Table::new(row!["kind", "policy", "metric", "minimise", ..ESTIMATE_COLUMNS, "champion"], rows)
    }

    fn files(&self) -> Option<Table> {
        let line = |member: &Scored| {
            row![self.label(member), &member.policy, ..member.scores.iter().map(|score| plus_minus(score, 0))]
        };
        let header = row!["point", "file", ..self.objectives.iter().map(|measure| &measure.metric)];
        Some(Table::new(header, self.members.iter().map(line)))
    }

    fn draw(&self, run: &RunContext) -> Figure {
        let (heading, count) = (run.heading(&self.world), self.members.len());
        let title = format!(
            "{heading}: the front of {count} evolved policies, with 95% intervals on validation seeds"
        );
        let panels = (1..self.objectives.len()).map(|other| Panel::Chart(panel(self, other, &run.pens)));
        let keys = [("evolved, with the number of its file in front/", EVOLVED), ("fixed policy", FIXED)];
        let keys = keys.map(|(label, (pen, style))| LegendKey::new(label, pen, style).banded());
        Figure::new(title, panels).with_legend(keys)
    }
}

impl Front {
    fn is_champion(&self, policy: &str) -> bool {
        self.champion.as_deref() == Some(policy)
    }

    /// Such as `007`, or `001 (champion)`.
    fn label(&self, member: &Scored) -> String {
        let stem = Path::new(&member.policy).file_stem().unwrap_or_default().to_string_lossy();
        if self.is_champion(&member.policy) { format!("{stem} (champion)") } else { stem.into_owned() }
    }
}

fn panel(front: &Front, other: usize, pens: &Pens) -> Chart {
    let point = |scored: &Scored, (pen, style), label| {
        let [x, y] = [scored.scores[0], scored.scores[other]];
        Some(ScatterPoint { pen, style, at: [x.mean?, y.mean?], intervals: [x.ci95, y.ci95], label })
    };
    let stride = front.members.len().div_ceil(MOST_NAMED);
    let members = front.members.iter().enumerate().filter_map(|(place, member)| {
        let is_named = place % stride == 0 || front.is_champion(&member.policy);
        point(member, EVOLVED, is_named.then(|| front.label(member)))
    });
    let reference = |one: &Scored| point(one, (pens.of(&one.policy), FIXED.1), Some(one.policy.clone()));
    let points = members.chain(front.references.iter().filter_map(reference)).collect();
    let [x, y] = [0, other].map(|place| goal_axis(&front.objectives[place], ""));
    Chart { x, y, points, ..Chart::default() }
}
