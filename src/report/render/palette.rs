//! The pen of each policy, which is the same in every picture.

use super::chart::{GREY, Pen, Weight};
use crate::input::position;
use crate::policy::{Role, Side};
use crate::world::Registry;

/// The pens of one side's policies in one picture. No pen depends on the order in which they were named.
pub struct Pens {
    /// In the order in which the world declares them.
    presets: Vec<&'static str>,
    side: Side,
    /// The other policies, sorted.
    evolved: Vec<String>,
}

impl Pens {
    /// For the policies of these names, as [`Policy::name`](crate::policy::Policy::name) gives them.
    pub fn new<'a>(role: Role, names: impl IntoIterator<Item = &'a str>) -> Self {
        let presets: Vec<_> = role.species.presets.iter().map(|preset| preset.name).collect();
        let others = names.into_iter().filter(|name| position(name, presets.iter().copied()).is_none());
        let evolved = Self::evolved(others).evolved;
        Self { presets, side: role.side, evolved }
    }

    /// For runs, none of which is a preset whatever it is called.
    pub fn evolved<'a>(names: impl IntoIterator<Item = &'a str>) -> Self {
        let mut evolved: Vec<_> = names.into_iter().map(str::to_owned).collect();
        evolved.sort();
        evolved.dedup();
        Self { presets: Vec::new(), side: Side::Prey, evolved }
    }

    /// For the presets of the world that a stored file names. A world that this program lacks has none.
    pub fn presets(registry: &Registry, world: &str, side: Side) -> Self {
        let Ok(world) = registry.find(world) else { return Self::evolved([]) };
        Self::new(world.spec().role(side), [])
    }

    /// A thin pen. The first policy that is no preset has the champion's colour, and one that was not named is grey.
    pub fn of(&self, name: &str) -> Pen {
        let preset = position(name, self.presets.iter().copied());
        let evolved = || self.evolved.iter().position(|known| known == name).map(Pen::evolved);
        let pen = preset.map(|place| Pen::preset(place, self.side == Side::Predator)).or_else(evolved);
        pen.unwrap_or(Pen::solid(GREY, Weight::Thin))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::report::render::chart::CHAMPION;
    use crate::world::World;

    #[test]
    fn in_every_world_each_policy_has_a_pen_of_its_own_and_no_preset_has_an_evolved_colour() {
        let evolved = ["a", "b", "c", "d", "e"];
        let roles = |world: &'static dyn World| Side::BOTH.map(|side| world.spec().role(side));
        for role in Registry::default().worlds().flat_map(roles) {
            let pens = Pens::new(role, evolved);
            let all: Vec<_> = evolved.iter().chain(&pens.presets).map(|name| pens.of(name)).collect();
            assert_eq!(all[0].colour, CHAMPION);
            assert!((1..all.len()).all(|place| !all[..place].contains(&all[place])));
            let (own, presets) = all.split_at(evolved.len());
            assert!(presets.iter().all(|preset| own.iter().all(|pen| pen.colour != preset.colour)));
        }
    }
}
