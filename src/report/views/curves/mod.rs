//! The fitness curves of one folder, or of several together.

mod labels;
mod lines;
mod panels;

use crate::error::{Error, Result};
use crate::report::render::chart::{Drawing, Figure, Key, Panel};
use crate::report::render::palette::Pens;
use crate::run::job::curves::{Group, History};
use crate::run::store::generations::Row;
use crate::run::store::references::References;
use crate::world::Registry;
use panels::Panels;

/// What the x axis counts.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Progress {
    Generations,
    Episodes,
}

impl Progress {
    /// Whether generations are a fair measure: there are no replicates, and each costs every run the same.
    fn generations_suit(groups: &[&Group]) -> bool {
        let runs = || groups.iter().flat_map(|group| &group.runs);
        let longest = runs().map(|run| &run.rows[..]).max_by_key(|rows| rows.len()).unwrap_or_default();
        // Of very long runs only some rows are read, and those need not be of the same generations.
        let agree = |(a, b): (&Row, &Row)| a.generation != b.generation || a.episodes == b.episodes;
        let keeps_pace = |run: &History| run.rows.iter().zip(longest).all(agree);
        runs().count() == groups.len() && runs().all(keeps_pace)
    }

    fn of(self, row: &Row) -> u64 {
        match self {
            Self::Generations => row.generation,
            Self::Episodes => row.episodes,
        }
    }

    fn label(self) -> &'static str {
        match self {
            Self::Generations => "generation",
            Self::Episodes => "training episodes",
        }
    }
}

/// Folders that can share a picture: one side of each, or after coevolution both.
pub struct Curves<'a> {
    /// For each side, a group from each folder.
    sides: Vec<Vec<&'a Group>>,
    x: Progress,
}

impl<'a> Curves<'a> {
    /// Takes what [`Group::read`] gave for each folder, and refuses those that do not measure the same thing.
    pub fn new(folders: &'a [Vec<Group>], x: Option<Progress>) -> Result<Self> {
        let first =
            folders.first().ok_or_else(|| Error::input("there is no run to plot; give a run folder"))?;
        if let Some(other) = folders.iter().find(|folder| measure(folder) != measure(first)) {
            let [first, other] =
                [first, other].map(|folder| format!("`{}` ({})", folder[0].name, measure(folder)));
            let fix = "give runs of one world, side and fitness";
            return Err(Error::input(format!("cannot plot {first} with {other}; {fix}")));
        }
        let side = |side: usize| folders.iter().map(|folder| &folder[side]).collect::<Vec<_>>();
        let sides: Vec<_> = (0..first.len()).map(side).collect();
        let is_even = sides.iter().all(|groups| Progress::generations_suit(groups));
        let x = x.unwrap_or(if is_even { Progress::Generations } else { Progress::Episodes });
        Ok(Self { sides, x })
    }

    /// The registry gives the presets their colours.
    pub fn draw(&self, registry: &Registry) -> Drawing {
        match &self.panels(registry)[..] {
            [prey, predators] => coevolution(prey, predators).draw(),
            sides => sides[0].evolved().draw(),
        }
    }

    fn panels(&self, registry: &Registry) -> Vec<Panels<'a>> {
        let of_side = |groups: &Vec<&'a Group>| {
            let References { world, side, .. } = &groups[0].runs[0].references;
            Panels { groups: groups.clone(), x: self.x, presets: Pens::presets(registry, world, *side) }
        };
        self.sides.iter().map(of_side).collect()
    }
}

fn measure(folder: &[Group]) -> String {
    let of_side = |group: &Group| {
        let References { world, side, fitness, .. } = &group.runs[0].references;
        format!("{fitness} of {world} {side}")
    };
    folder.iter().map(of_side).collect::<Vec<_>>().join(", coevolved with ")
}

/// A column for each side.
fn coevolution(prey: &Panels<'_>, predators: &Panels<'_>) -> Figure {
    let rows = prey.coevolved().into_iter().zip(predators.coevolved());
    let mut charts: Vec<_> = rows.flat_map(<[_; 2]>::from).collect();
    let mut legend: Vec<Key> = Vec::new();
    for key in charts.iter_mut().flat_map(|chart| chart.legend.drain(..)) {
        if legend.iter().all(|other| other.label != key.label) {
            legend.push(key);
        }
    }
    let subject = match prey.groups[..] {
        [group] => group.name.clone(),
        ref several => format!("{} folders", several.len()),
    };
    Figure {
        title: format!("{}: coevolution in {subject}", prey.references().world),
        panels: charts.into_iter().map(Panel::Chart).collect(),
        legend,
    }
}

#[cfg(test)]
pub mod tests;
