//! The sets of settings in which a lead is put to the test: each setting that matters, at the ends of its plausible range.

use super::setting_spec::{Kind, Setting};
use super::settings::Settings;
use crate::grouping::unique_by;
use crate::policy::Policy;

impl Settings {
    /// Those of an audit: its `own` sets, of which there is at least one, and then the first of them [moved](Self::moved).
    pub(crate) fn audited(own: &[Self], carriers: &[&Policy]) -> Vec<Self> {
        unique_by(own.iter().cloned().chain(own[0].moved(carriers)), PartialEq::eq)
    }

    /// Sets that differ from these in one setting each. Those that the world refuses are left out, and so are the
    /// settings that any of the `carriers` has a value of its own for.
    pub(crate) fn moved(&self, carriers: &[&Policy]) -> Vec<Self> {
        let carried = carriers.iter().flat_map(|policy| policy.alternatives());
        let carried =
            Vec::from_iter(carried.flat_map(|(policy, _)| policy.own_settings()).map(|(own, _)| own.name));
        let mut sets = Vec::new();
        for (setting, &value) in self.world().spec().settings.iter().zip(self.values()) {
            for end in setting.ends_around(value).into_iter().flatten().filter(|&end| end != value) {
                let mut set = self.clone();
                set.put(setting.name, end);
                if !carried.contains(&setting.name) && !sets.contains(&set) && set.check().is_ok() {
                    sets.push(set);
                }
            }
        }
        sets
    }
}

impl Setting {
    /// Of its plausible range. A number that lies outside it was chosen for a world of another size, so the range is
    /// then scaled as the default was.
    fn ends_around(&self, value: f64) -> Option<[f64; 2]> {
        let ends @ [low, high] = self.plausible?;
        if (low..=high).contains(&value) || self.default == 0.0 {
            return Some(ends);
        }
        let scaled = ends.map(|end| end * value / self.default);
        Some(match self.kind {
            Kind::Whole { min, max } => scaled.map(|end| end.round().clamp(min.into(), max.into())),
            // Rounding keeps the names of the sets short.
            Kind::Real { min, max } => scaled.map(|end| ((end * 1e6).round() / 1e6).clamp(min, max)),
            Kind::Switch | Kind::Choice(_) => ends,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::world::Registry;

    #[test]
    fn a_range_is_scaled_only_for_a_value_outside_it() {
        let herd = Setting::whole("herd", 200, 1, 1000).plausible(100.0, 300.0);
        let ends = [250.0, 50.0, 900.0].map(|value| herd.ends_around(value).unwrap());
        assert_eq!(ends, [[100.0, 300.0], [25.0, 75.0], [450.0, 1000.0]]);
    }

    #[test]
    fn every_world_plays_both_ends_of_each_range_that_it_declares() {
        for world in Registry::default().worlds() {
            let ends = |setting: &Setting| {
                setting.plausible.iter().flatten().filter(|&&end| end != setting.default).count()
            };
            let declared: usize = world.spec().settings.iter().map(ends).sum();
            assert!(declared >= 8 && Settings::new(world).moved(&[]).len() == declared);
        }
    }
}
