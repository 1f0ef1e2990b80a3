//! Presets that cannot differ in the settings that are played, and so count once.

use super::{Key, Objective, Settings};
use crate::grouping::unique_by;
use crate::policy::{Policy, Role, Team};

/// What policies are told apart by.
#[derive(Clone, Copy)]
pub struct Likeness<'a> {
    /// Each set of settings that is played.
    pub sets: &'a [Settings],
    /// A gene that one of these names tells two policies apart, even if it does nothing in the world.
    pub objectives: &'a [Objective],
}

impl Likeness<'_> {
    /// Whether two presets of one side score the same in every episode. Other policies must be equal.
    pub fn are_alike(self, one: &Policy, other: &Policy) -> bool {
        self.are_alike_once_given(&[], one, other)
    }

    /// The same, if both will be given the same values of these `keys`.
    pub fn are_alike_once_given(self, keys: &[Key], one: &Policy, other: &Policy) -> bool {
        let Role { side, species, .. } = one.role();
        let genes = species.genes.iter().zip(one.genes().iter().zip(other.genes()));
        let genes = genes.filter(|(gene, _)| !keys.contains(&Key::Gene(side, gene.name)));
        let differing = Vec::from_iter(genes.filter(|(_, (a, b))| a != b).map(|(gene, _)| gene.name));
        let is_read = |gene| self.objectives.iter().any(|objective| objective.reads(Key::Gene(side, gene)));
        let play_alike = |settings: &Settings| {
            let idle = (settings.world().spec().idle_genes)(settings, side);
            let has_no_agents = settings.agents(side).is_ok_and(|(_, count)| count == 0);
            has_no_agents || one.has_senses_of(other) && differing.iter().all(|gene| idle.contains(gene))
        };
        let are_presets = one.as_preset().is_some() && other.as_preset().is_some();
        one == other
            || are_presets && !differing.iter().copied().any(is_read) && self.sets.iter().all(play_alike)
    }

    /// The same for teams, of which mixed ones must be equal.
    pub fn are_alike_teams(self, one: &Team, other: &Team) -> bool {
        match (one.members(), other.members()) {
            ([one], [other]) => self.are_alike(one, other),
            _ => one == other,
        }
    }

    /// The `policies` of one side, without those that are like an earlier one.
    pub fn distinct(self, policies: impl IntoIterator<Item = Policy>) -> Vec<Policy> {
        unique_by(policies, |one, other| self.are_alike(one, other))
    }
}

/// The genes of each group whose condition holds. A world lists its [idle genes](super::Spec::idle_genes) so.
pub(super) fn genes_where(groups: &[(bool, &[&'static str])]) -> Vec<&'static str> {
    groups.iter().filter(|(holds, _)| *holds).flat_map(|(_, genes)| genes.iter().copied()).collect()
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::AtomicBool;

    use super::*;
    use crate::policy::Side;
    use crate::simd::InstructionSet;
    use crate::world::{Episode, Registry};

    fn settings(world: &str, changes: &[(&str, &str)]) -> Settings {
        let defaults = Settings::new(Registry::default().find(world).unwrap());
        changes.iter().fold(defaults, |settings, (name, value)| settings.with(name, value).unwrap())
    }

    #[test]
    fn the_swarm_has_seven_distinct_prey_unless_some_set_has_obstacles() {
        let [open, cluttered] = ["0", "3"].map(|count| settings("swarm", &[("obstacles", count)]));
        let spec = open.world().spec();
        let count =
            |sets, objectives| Likeness { sets, objectives }.distinct(spec.role(Side::Prey).presets()).len();
        let sets = [open, cluttered];
        assert_eq!([count(&sets[..1], &[]), count(&sets, &[])], [7, 12]);
        // `avoid-none` and `avoid-steer` have no `outward`, and are still like each other.
        assert_eq!(count(&sets[..1], &[spec.objective("success - outward", &[]).unwrap()]), 8);
    }

    #[test]
    fn presets_that_count_once_play_the_same_episodes() {
        for settings in [
            settings("swarm", &[]),
            settings("swarm", &[("predators", "0")]),
            settings("swarm", &[("prey_sight", "0"), ("obstacles", "9")]),
            settings("swarm", &[("prey", "1"), ("obstacles", "9")]),
            settings("pack", &[("betas", "0")]),
            settings("pack", &[("wolf_sight", "0")]),
            settings("pack", &[("scenario", "formation")]),
            settings("shoal", &[("alarm_range", "0"), ("steps", "1500"), ("prey", "30")]),
            settings("savanna", &[("predator_sight", "0"), ("steps", "300")]),
        ] {
            let spec = settings.world().spec();
            let stop = AtomicBool::new(false);
            let outcomes = |policy: &Policy| {
                let side = policy.role().side;
                let opponent = Team::from(spec.role(side.other()).presets().last().unwrap());
                let own = Team::from(policy.clone());
                let (prey, predator) = side.arrange(&own, &opponent);
                let episode = |seed| Episode {
                    settings: &settings,
                    teams: [prey, predator],
                    deals: Default::default(),
                    members: Default::default(),
                    seed,
                    instruction_set: InstructionSet::available()[0],
                    calibration_result: None,
                    recorder: None,
                    viewer: None,
                    stop: &stop,
                };
                Vec::from_iter((0..8).map(|seed| settings.world().play(&mut episode(seed)).unwrap().metrics))
            };
            let mut twins = 0;
            for side in Side::BOTH {
                let alike = |a: &Policy, b: &Policy| {
                    Likeness { sets: std::slice::from_ref(&settings), objectives: &[] }.are_alike(a, b)
                };
                for group in crate::grouping::group_by(spec.role(side).presets(), alike) {
                    for twin in &group[1..] {
                        assert_eq!(outcomes(twin), outcomes(&group[0]), "{} in {settings:?}", twin.name());
                        twins += 1;
                    }
                }
            }
            assert!(twins > 0, "{settings:?}");
        }
    }
}
