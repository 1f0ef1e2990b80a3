//! A payoff matrix of a league: one side's fitness when each prey of the pool meets each predator.

use ndarray::Array2;

use super::{Artifact, RunContext};
use crate::policy::Side;
use crate::report::render::chart::{Axis, Figure, HeatMap};
use crate::report::render::table::{Field, Table, row, significant};
use crate::run::store::league::{LeagueFile, ListedMember, Payoffs};
use crate::stats::extremes;

pub struct PayoffMatrix {
    pub league: LeagueFile,
    pub side: Side,
}

impl PayoffMatrix {
    fn pool(&self, side: Side) -> Vec<&ListedMember> {
        self.league.members.iter().filter(|member| member.side == side).collect()
    }

    fn payoffs(&self) -> &Payoffs {
        &self.league.payoffs[self.side as usize]
    }

    fn payoff(&self, prey: usize, predator: usize) -> Option<f64> {
        let (own, other) = self.side.arrange(prey, predator);
        self.payoffs().values[own][other]
    }
}

impl Artifact for PayoffMatrix {
    fn flaw(&self) -> Option<String> {
        let [own, other] = [self.side, self.side.other()].map(|side| self.pool(side).len());
        let values = &self.payoffs().values;
        let fits = own * other > 0 && values.len() == own && values.iter().all(|row| row.len() == other);
        (!fits).then(|| "`payoffs` does not fit `members`".to_owned())
    }

    fn table(&self) -> Table {
        let [prey, predators] = Side::BOTH.map(|side| self.pool(side));
        let mut rows = Vec::new();
        for (row, prey) in prey.iter().enumerate() {
            for (column, predator) in predators.iter().enumerate() {
                let measured = row![&self.payoffs().fitness, self.league.episodes, self.payoff(row, column)];
                rows.push(row![&prey.name, &predator.name, ..measured]);
            }
        }
        Table::new(["prey", "predator", "fitness", "episodes", "mean"], rows)
    }

    fn files(&self) -> Option<Table> {
        let line = |member: &ListedMember| {
            let figures =
                [member.worst_case, member.share].map(|figure| Field::Number(significant(Some(figure))));
            row![&member.policy, member.generation, ..figures, if member.is_champion { "yes" } else { "" }]
        };
        let header = ["file", "generation", "worst case", "share of the mixture", "champion"];
        Some(Table::new(header, self.pool(self.side).into_iter().map(line)))
    }

    fn draw(&self, run: &RunContext) -> Figure {
        let label =
            |member: &&ListedMember| format!("{}{}", if member.is_champion { "★ " } else { "" }, member.name);
        let [rows, columns] = Side::BOTH.map(|side| Vec::from_iter(self.pool(side).iter().map(label)));
        let values = Array2::from_shape_fn([columns.len(), rows.len()], |(predator, prey)| {
            self.payoff(prey, predator)
        });
        let LeagueFile { world, episodes, .. } = &self.league;
        HeatMap {
            title: format!(
                "{}: the payoffs of the {} over {episodes} episodes; ★ is a champion",
                run.heading(world),
                self.side
            ),
            x: Axis::new("predator", ""),
            y: Axis::new("prey", ""),
            colour: Axis::new(&self.payoffs().fitness, &format!("higher is better for the {}", self.side)),
            columns,
            rows,
            scale: extremes(values.iter().flatten().copied()),
            values,
            is_signed: false,
            path: Vec::new(),
        }
        .into()
    }
}
