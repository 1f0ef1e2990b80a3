//! The maps of where a policy and the paper's best spend their time, and where they die or kill.

use ndarray::Array2;

use crate::policy::Side;
use crate::report::render::chart::{Axis, Figure, Panel, Plan, Shading};
use crate::report::render::table::{count, trimmed};
use crate::report::replay::plan::{Up, ground, region_keys};
use crate::study::explain::{Places, Whereabouts};

/// The colours span this share of the cells that are not empty, so that one crowded cell does not pale the rest.
const SPANNED: f64 = 0.99;

impl Whereabouts {
    pub fn draw(&self) -> Figure {
        let deaths = if self.side == Side::Prey { "deaths" } else { "kills" };
        let time = self.row("% of its time in each cell", |places| {
            let all = (places.time.sum() + places.beyond[0]).max(1.0);
            (format!("time{}", beyond(places.beyond[0] / all)), &places.time * (100.0 / all))
        });
        let deaths = self.row(&format!("{deaths} in each cell, in 100 episodes"), |places| {
            let (all, episodes) = (places.deaths.sum() + places.beyond[1], self.episodes as f64);
            let title = format!(
                "{deaths}, {} an episode{}",
                trimmed(all / episodes, 2),
                beyond(places.beyond[1] / all)
            );
            (title, &places.deaths * (100.0 / episodes))
        });
        let Self { conditions, side, against, episodes, .. } = self;
        let title = format!(
            "{conditions}: the {side} against {against}, from above, over {}",
            count(episodes, "episode")
        );
        Figure::new(title, time.into_iter().chain(deaths)).with_legend(region_keys(&self.scene_spec))
    }

    /// A map for each policy, all on one scale. `of` gives what a map shows, and its values.
    fn row(&self, label: &str, of: impl Fn(&Places) -> (String, Array2<f64>)) -> Vec<Panel> {
        let maps = Vec::from_iter(self.places.iter().map(of));
        let mut filled =
            Vec::from_iter(maps.iter().flat_map(|(_, values)| values).copied().filter(|&value| value > 0.0));
        filled.sort_by(f64::total_cmp);
        let most = filled.get((SPANNED * filled.len() as f64) as usize).copied().unwrap_or(1.0);
        let panel = |((places, whose), (what, values)): ((&Places, &str), _)| {
            Panel::Plan(Plan {
                title: format!("{}{whose}: {what}", places.policy),
                shading: Some(Shading { axis: Axis::new(label, ""), values, most }),
                ..ground(&self.scene_spec, self.extent, Up::Y)
            })
        };
        self.places.iter().zip(["", ", the paper's best"]).zip(maps).map(panel).collect()
    }
}

/// Names the `share` that a map leaves out, unless it is next to nothing.
fn beyond(share: f64) -> String {
    if share >= 0.005 { format!(", {:.0}% beyond the map", 100.0 * share) } else { String::new() }
}
