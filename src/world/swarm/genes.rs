//! The genes and presets of both sides.

use super::network::{PREDATOR_NETWORK, PREY_NETWORK};
use super::settings::Config;
use crate::world::prelude::*;

/// The most clusters into which predators split the prey.
pub const MAX_CLUSTERS: usize = 5;
/// Ours. A gene that switches a rule is on from this value.
pub const ON: f32 = 0.5;
/// The most that the gene `jump` adds to a prey's speed.
pub const LONGEST_JUMP: f64 = 3.0;

genes! {
    pub struct PreyGenes in PreyLanes {
        /// Pull toward the middle of its neighbours
        cohesion = log(0.005, 0.0, 0.1, 0.002),
        /// Push away from neighbours within 3
        separation = log(0.05, 0.0, 1.0, 0.02),
        /// Pull toward its neighbours' mean velocity
        alignment = log(0.05, 0.0, 1.0, 0.02),
        /// Pull toward the target
        target = log(0.1, 0.0, 1.0, 0.02),
        /// Push straight out from an obstacle within 3
        outward = log(10.0, 0.0, 100.0, 2.0),
        /// Push out from and around an obstacle within 3
        spiral = log(1.0, 0.0, 5.0, 0.2),
        /// From 0.5, the spiral turns the other way while the obstacle lies toward the target
        directed = linear(1.0, 0.0, 1.0),
        /// Degrees by which it turns when it is in line with an obstacle
        steer_away = linear(27.0, 0.0, 90.0),
        /// Push away from each predator in sight
        evasive = log(0.0, 0.0, 0.2, 0.004),
        /// Push away from the middle of the prey, after it first sees a predator
        explode = log(0.0, 0.0, 200.0, 4.0),
        /// Steps for which it explodes
        explode_steps = linear(50.0, 0.0, 250.0),
        /// Length of its leap when a predator comes into sight
        jump = linear(0.0, 0.0, LONGEST_JUMP),
        /// Push away from the other half of the flock; above 0 it halves the flock
        split = log(0.0, 0.0, 400.0, 0.5),
        /// Last step in which the halves push apart
        split_steps = linear(30.0, 0.0, 100.0),
    }
    derived |genes, _| {
        /// The cosine and sine of `steer_away`.
        swerve: Vec2 = Point::at_radians(genes.steer_away.to_radians()),
        heeds_predators: Mask = genes.evasive + genes.explode + genes.jump > 0.0,
    }
}

genes! {
    pub struct PredatorGenes in PredatorLanes {
        /// Pull toward the middle of its neighbours
        cohesion = log(0.005, 0.0, 0.1, 0.002),
        /// Push away from neighbours within 3
        separation = log(0.05, 0.0, 1.0, 0.02),
        /// Pull toward its neighbours' mean velocity
        alignment = log(0.05, 0.0, 1.0, 0.02),
        /// Pull toward the middle of the prey
        pursuit = log(0.1, 0.0, 1.0, 0.005),
        /// Pull along the course that proportional navigation gives
        navigation = log(0.0, 0.0, 2.0, 0.05),
        /// How far that course leads the prey: 0 is not at all, 1 as the poster has it
        lead = linear(1.0, 0.0, 3.0).origin(Ours),
        /// From 0.5, the lead turns to the side that the prey fly to, and not always anticlockwise
        lead_signed = linear(0.0, 0.0, 1.0).origin(Ours),
        /// Push away from an obstacle in sight
        avoid = log(0.3, 0.0, 2.0, 0.05),
        /// Most clusters into which it splits the prey, rounded
        clusters = linear(1.0, 1.0, MAX_CLUSTERS as f64).whole(),
    }
}

pub const PREY: Species = Species::new(
    PreyGenes::TABLE,
    &[
        Preset::new("baseline", &[]).about("Flocks to the target, and ignores predators"),
        Preset::new("evasive", &[("evasive", 0.01)]).about("Veers away from predators"),
        Preset::new("explode", &[("explode", 20.0)]).about("Scatters when it first sees a predator"),
        Preset::new("explode-evasive", &[("explode", 20.0), ("evasive", 0.01)]).about("Scatters and veers"),
        Preset::new("jump", &[("jump", 3.0)]).about("Leaps when a predator comes into sight"),
        Preset::new("split", &[("split", 200.0)]).about("Parts into two flocks at the start"),
        Preset::new("split-evasive", &[("split", 200.0), ("evasive", 0.01)]).about("Parts and veers"),
        Preset::new("avoid-none", &[("outward", 0.0), ("spiral", 0.0), ("steer_away", 0.0)])
            .about("Ignores obstacles"),
        Preset::new("avoid-outward", &[("spiral", 0.0), ("steer_away", 0.0)])
            .about("Avoids obstacles by an outward field"),
        Preset::new("avoid-spiral", &[("directed", 0.0), ("steer_away", 0.0)])
            .about("Avoids obstacles by outward and spiral fields"),
        Preset::new("avoid-directed", &[("steer_away", 0.0)])
            .about("Avoids obstacles by outward and directed spiral fields"),
        Preset::new("avoid-steer", &[("outward", 0.0), ("spiral", 0.0)])
            .about("Avoids obstacles by steering away"),
    ],
    "success",
)
.body(&[body_setting(Config::TABLE, "prey_sight")])
.champions(champions!("swarm/prey", "evolved-league", "evolved-rules"))
.network_spec(PREY_NETWORK);

pub const PREDATOR: Species = Species::new(
    PredatorGenes::TABLE,
    &[
        Preset::new("center", &[]).about("Steers at the middle of the prey"),
        Preset::new("png", &[("pursuit", 0.0), ("navigation", 0.1)])
            .about("Proportional navigation, with a lead that always turns one way"),
        Preset::new("png-signed", &[("pursuit", 0.0), ("navigation", 0.1), ("lead_signed", 1.0)])
            .origin(Ours)
            .about("Proportional navigation on a collision course"),
        Preset::new("cluster", &[("clusters", 5.0)]).about("Sends a team at each cluster of prey"),
    ],
    "-success",
)
.body(&[body_setting(Config::TABLE, "predator_sight")])
.champions(champions!("swarm/predator", "evolved-league", "evolved-rules"))
.network_spec(PREDATOR_NETWORK);

/// The genes that can have no effect in these settings.
pub fn idle(settings: &Settings, side: Side) -> Vec<&'static str> {
    let config = Config::read(settings.values());
    match side {
        Side::Prey => genes_where(&[
            (config.obstacles == 0, &["outward", "spiral", "directed", "steer_away"]),
            (
                config.predators == 0 || config.prey_sight == 0.0,
                &["evasive", "explode", "explode_steps", "jump"],
            ),
            (config.prey == 1, &["explode", "explode_steps", "split", "split_steps"]),
        ]),
        Side::Predator => {
            genes_where(&[(config.obstacles == 0, &["avoid"]), (config.prey == 1, &["clusters"])])
        }
    }
}
