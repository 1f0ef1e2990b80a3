//! The genes and presets of both sides.

use super::network::{PREDATOR_NETWORK, PREY_NETWORK};
use super::settings::Config;
use crate::world::prelude::*;

genes! {
    pub struct PreyGenes in PreyLanes {
        /// Pull toward its mates
        cohesion = linear(1.0, 0.0, 4.0).origin(Ours),
        /// Pull along its mates' movement
        alignment = linear(1.0, 0.0, 4.0).origin(Ours),
        /// Push away from mates nearer than 15
        separation = linear(2.0, 0.0, 4.0).origin(Ours),
        /// Push away from predators
        flee = linear(3.0, 0.0, 8.0).origin(Ours),
        /// It flees from predators nearer than this
        flee_range = linear(100.0, 0.0, 150.0).origin(Ours),
        /// Chance that it answers a neighbour's call
        altruism = linear(0.0, 0.0, 1.0),
        /// How far that chance depends on its kinship with the caller
        kin_weight = linear(0.0, 0.0, 1.0).origin(Ours),
        /// It answers only from this share of its lifespan on
        min_age = linear(0.0, 0.0, 1.0).origin(Ours),
        /// It gives up swimming at the predator at this distance
        turn_range = linear(50.0, 0.0, 300.0).origin(Ours),
    }
}

genes! {
    pub struct PredatorGenes in PredatorLanes {
        /// It changes to a prey that scores below this share of its lock
        retarget = linear(0.5, 0.0, 1.0).origin(Ours),
        /// How much it still wanders while it hunts
        hunt_wander = linear(0.2, 0.0, 1.0).origin(Ours),
        /// Aim ahead of the target, by this share of the time that it would take to get there
        lead = linear(0.0, 0.0, 2.0).origin(Ours),
        /// Above 0 it prefers young prey, and below 0 old ones
        youth_bias = linear(0.0, -0.9, 4.0).origin(Ours),
        /// Pull toward the nearest prey while it has no target
        stalk = linear(0.0, 0.0, 2.0).origin(Ours),
    }
}

pub const PREY: Species = Species::new(
    PreyGenes::TABLE,
    &[
        Preset::new("selfish", &[]).about("Flocks and flees, and never answers a call"),
        Preset::new("altruistic", &[("altruism", 1.0)])
            .about("A target's oldest neighbour swims at the predator"),
        Preset::new("kin-altruistic", &[("altruism", 1.0), ("kin_weight", 1.0)])
            .origin(Ours)
            .about("Answers a call with a chance equal to its kinship with the caller"),
    ],
    "prey_fitness",
)
.body(&[body_setting(Config::TABLE, "vision"), body_setting(Config::TABLE, "alarm_range")])
.champions(champions!("shoal/prey", "evolved-individual", "evolved-league"))
.network_spec(PREY_NETWORK);

pub const PREDATOR: Species = Species::new(
    PredatorGenes::TABLE,
    &[Preset::new("nearest-hunter", &[]).about("Wanders until it is hungry, then chases the nearest prey")],
    "predator_total",
)
.body(&[body_setting(Config::TABLE, "hunger_steps")])
.champions(champions!("shoal/predator", "evolved-generalist"))
.network_spec(PREDATOR_NETWORK);

/// The genes that can have no effect in these settings.
pub fn idle(settings: &Settings, side: Side) -> Vec<&'static str> {
    let config = Config::read(settings.values());
    match side {
        Side::Prey => genes_where(&[(config.alarm_range == 0.0, &["altruism", "kin_weight"])]),
        Side::Predator => Vec::new(),
    }
}
