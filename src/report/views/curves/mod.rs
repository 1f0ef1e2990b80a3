//! The fitness curves of one folder, or of several together.

mod individuals;
mod labels;
mod lines;
mod panels;
#[cfg(test)]
pub mod tests;
mod x_axis;

use crate::error::{Error, Result};
use crate::grouping::group_by;
use crate::report::render::chart::{Chart, Figure, Panel, Pen};
use crate::report::render::palette::Pens;
use crate::study::runs::curves::{Group, measure};
use crate::world::Registry;
use panels::{Curve, Panels, RUNNING_MEAN};
pub use x_axis::XAxis;

/// Folders that can share a picture: one side of each, or after coevolution both.
pub struct Curves<'a> {
    /// For each folder, a group for each side.
    folders: Vec<&'a [Group]>,
    x: XAxis,
    /// A pen for each folder, if other figures have already given them one.
    pens: Option<Vec<Pen>>,
}

impl<'a> Curves<'a> {
    /// Takes what [`Group::of`] gave for each folder, and refuses those that do not measure the same thing.
    pub fn new(folders: impl IntoIterator<Item = &'a Vec<Group>>, x: Option<XAxis>) -> Result<Self> {
        let folders: Vec<_> = folders.into_iter().map(Vec::as_slice).collect();
        let first =
            folders.first().ok_or_else(|| Error::input("there is no run to plot; give a run folder"))?;
        if let Some(other) = folders.iter().find(|folder| measure(folder) != measure(first)) {
            let [first, other] =
                [first, other].map(|folder| format!("`{}` ({})", folder[0].name, measure(folder)));
            let fix = "give runs of one world, side and fitness";
            return Err(Error::input(format!("cannot plot {first} with {other}; {fix}")));
        }
        let is_even = (0..first.len()).all(|side| XAxis::generations_suit(&of_side(&folders, side)));
        let x = x.unwrap_or(if is_even { XAxis::Generations } else { XAxis::Episodes });
        Ok(Self { folders, x, pens: None })
    }

    /// With one of these `pens` for each folder.
    pub fn with_pens(self, pens: Vec<Pen>) -> Self {
        Self { pens: Some(pens), ..self }
    }

    /// What a reader must know if the runs cannot share a chart.
    pub fn caution(&self) -> Option<&'static str> {
        (self.by_conditions().len() > 1).then_some(
            "These runs met different settings or opponents, or define their fitness differently, which alone can set their scores apart. Only runs in the \
             same conditions share a panel, or are tested against each other.",
        )
    }

    /// The registry gives the presets their colours.
    pub fn draw(&self, registry: &Registry) -> Figure {
        let (all, first) = (self.panels(registry), &self.folders[0][0]);
        // A lone run's own charts are in the champion's colour.
        let keeps_pen = self.pens.is_some() && self.folders.len() == 1;
        let ([sides], false) = (&all[..], keeps_pen) else {
            let differ = if all.len() > 1 { ", in different conditions" } else { "" };
            let title = format!("{}: {RUNNING_MEAN}{differ}", first.references().world);
            return figure(title, all.iter().flatten().map(Panels::among_others).collect());
        };
        let [prey, predators] = &sides[..] else {
            let mut own = sides[0].evolved();
            let Some([population, lead]) = sides[0].of_individuals() else { return own.into() };
            let title = std::mem::replace(
                &mut own.title,
                "each generation's typical genome, as a team of its own".to_owned(),
            );
            return figure(title, vec![lead, population, own]);
        };
        let subject = match self.folders.len() {
            1 => first.name.clone(),
            several => format!("{several} folders"),
        };
        // A column for each side.
        let column = |side: &Panels<'_>| {
            let mut charts = side.coevolved();
            // Individuals are trained on their own outcomes, which are not on the scale of the fitness.
            if let Some([population, lead]) = side.of_individuals() {
                let titled =
                    |chart: Chart| Chart { title: format!("{}: {}", side.side(), chart.title), ..chart };
                charts.splice(1.., [lead, population].map(titled));
            }
            charts
        };
        let rows = column(prey).into_iter().zip(column(predators));
        let title = format!("{}: coevolution in {subject}", labels::conditions(first));
        figure(title, rows.flat_map(<[_; 2]>::from).collect()).in_pairs()
    }

    /// The places of the folders, with those together that met the same opponents in the same settings.
    fn by_conditions(&self) -> Vec<Vec<usize>> {
        group_by(0..self.folders.len(), |&a, &b| {
            self.folders[a].iter().zip(self.folders[b]).all(|(a, b)| a.has_conditions_of(b))
        })
    }

    /// For each of the conditions, the panels of each side.
    fn panels(&self, registry: &Registry) -> Vec<Vec<Panels<'a>>> {
        let sides: Vec<_> = (0..self.folders[0].len())
            .map(|side| Curve::all(&of_side(&self.folders, side), self.pens.as_deref()))
            .collect();
        let panels = |curves: &[Curve<'a>], places: &[usize]| {
            let references = curves[0].group.references();
            Panels {
                curves: places.iter().map(|&place| curves[place].clone()).collect(),
                x: self.x,
                presets: Pens::presets(registry, &references.world, references.side),
            }
        };
        let of_places = |places: &Vec<usize>| sides.iter().map(|curves| panels(curves, places)).collect();
        self.by_conditions().iter().map(of_places).collect()
    }
}

fn of_side<'a>(folders: &[&'a [Group]], side: usize) -> Vec<&'a Group> {
    folders.iter().map(|folder| &folder[side]).collect()
}

/// The charts as panels, with one legend for all.
fn figure(title: String, mut charts: Vec<Chart>) -> Figure {
    let keys: Vec<_> = charts.iter_mut().flat_map(|chart| chart.legend.drain(..)).collect();
    Figure::new(title, charts.into_iter().map(Panel::Chart)).with_legend(keys)
}
