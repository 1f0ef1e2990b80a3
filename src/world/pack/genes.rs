//! The genes and presets of both sides.

use super::network::{PREDATOR_NETWORK, PREY_NETWORK};
use super::settings::Config;
use crate::world::prelude::*;

genes! {
    pub struct PreyGenes in PreyLanes {
        /// Share of the top speed that it uses unless it is escaping
        forage_speed = linear(1.0, 0.0, 1.0).origin(Ours),
        /// It escapes from a wolf in sight that is this near
        alarm = linear(1.0, 0.0, 1.0).origin(Ours),
        /// The same while it carries food
        carry_alarm = linear(0.7, 0.0, 1.0).origin(Ours),
        /// It stops escaping once every wolf in sight is beyond both this and `alarm`
        calm = linear(1.0, 0.0, 1.0).origin(Ours),
        /// Each wolf repels it by distance to the minus this
        falloff = linear(2.0, 0.0, 4.0).origin(Ours),
        /// Pull across the line of escape, to the side that it is moving to
        dodge = linear(0.0, 0.0, 2.0).origin(Ours),
        /// Pull along its last move while it escapes
        inertia = linear(0.0, 0.0, 2.0).origin(Ours),
        /// Distance from which the wall repels it while it escapes
        wall_range = linear(1.0, 0.1, 3.0).origin(Ours),
        /// Strength of that push
        wall_gain = linear(1.0, 0.0, 3.0).origin(Ours),
        /// Push along the wall or around an obstacle while it escapes, as a share of the push away
        swirl = linear(1.0, 0.0, 2.0).origin(Ours),
    }
}

genes! {
    pub struct PredatorGenes in PredatorLanes {
        /// Pull along its wander direction; 1 gives the top speed
        wander_speed = linear(1.0, 0.0, 1.0),
        /// Radius of the circle that betas keep around the alpha
        ring = linear(0.8, 0.3, 2.0).origin(Fitted),
        /// Distance from the circle at which its pull is full
        ring_zone = linear(0.3, 0.05, 1.0).origin(Fitted),
        /// Gap between bodies within which other wolves repel a beta
        space = linear(0.8, 0.1, 2.0).origin(Fitted),
        /// Strength of that push
        space_gain = linear(1.0, 0.0, 3.0).origin(Fitted),
        /// Pull of the circle while it stalks
        stalk_ring = linear(1.0, 0.0, 2.0).origin(Fitted),
        /// Pull of the circle while it hunts
        hunt_ring = linear(0.3, 0.0, 2.0).origin(Fitted),
        /// A beta hunts a prey nearer than this, with or without the leader
        solo = linear(0.0, 0.0, 2.5).origin(Ours),
        /// A stalking beta hunts a prey nearer than this
        near = linear(1.2, 0.0, 2.5).origin(Ours),
        /// Pull of the target while it stalks
        stalk_prey = linear(0.7, 0.0, 2.0).origin(Ours),
        /// Distance from the target within which it slows down
        control = linear(0.3, 0.1, 1.0).origin(Ours),
        /// Pull of a target beyond `control`
        far_gain = linear(1.0, 0.0, 2.0).origin(Ours),
        /// Aim ahead of the target, by this share of the time that it needs to get there
        lead = linear(0.0, 0.0, 2.0).origin(Ours),
        /// How far a beta swings out to its own side of the alpha as it closes in
        flank = linear(0.0, 0.0, 3.0).origin(Ours),
    }
    derived |genes, _| {
        /// The push for each metre by which another wolf is within `space`.
        space_slope: F32 = genes.space_gain / genes.space,
        /// The circle's pull for each metre within `ring_zone`.
        ring_slope: F32 = 1.0 / genes.ring_zone,
    }
}

pub const PREY: Species = Species::new(
    PreyGenes::TABLE,
    &[
        Preset::new("paper", &[]).about("Carries food to the nest, and runs from wolves"),
        Preset::new("bold", &[("alarm", 0.5), ("carry_alarm", 0.4), ("calm", 0.7)])
            .origin(Ours)
            .about("Lets wolves come nearer"),
        Preset::new("wary", &[("wall_range", 1.6), ("wall_gain", 0.7), ("swirl", 0.8), ("inertia", 0.2)])
            .origin(Ours)
            .about("Turns from the wall sooner"),
    ],
    "prey_fitness",
)
.body(&[body_setting(Config::TABLE, "prey_speed"), body_setting(Config::TABLE, "prey_sight")])
.champions(champions!("pack/prey", "evolved-league"))
.network_spec(PREY_NETWORK);

pub const PREDATOR: Species = Species::new(
    PredatorGenes::TABLE,
    &[
        Preset::new("paper", &[]).about("Betas keep to a circle around the alpha, stalk, and then hunt"),
        Preset::new("loners", &[("solo", 2.5), ("stalk_ring", 0.0), ("hunt_ring", 0.0)])
            .origin(Ours)
            .about("Each hunts whatever it sees"),
        Preset::new("flankers", &[("lead", 0.5), ("flank", 1.0)])
            .origin(Ours)
            .about("Betas swing wide, and all aim ahead"),
        Preset::new("literal", &[("far_gain", 0.0)])
            .origin(Ours)
            .about("The paper's formula as printed: a distant prey has no pull"),
    ],
    "predator_fitness",
)
.body(&[
    body_setting(Config::TABLE, "wolf_speed"),
    body_setting(Config::TABLE, "wolf_sight"),
    body_setting(Config::TABLE, "bite"),
])
.champions(champions!("pack/predator", "evolved-league", "evolved-rules"))
.network_spec(PREDATOR_NETWORK);

/// The genes that can have no effect in these settings.
pub fn idle(settings: &Settings, side: Side) -> Vec<&'static str> {
    let config = Config::read(settings.values());
    match side {
        Side::Prey => Vec::new(),
        Side::Predator => genes_where(&[
            (config.betas == 0, &["solo", "stalk_ring", "hunt_ring"]),
            (
                config.prey == 0 || config.wolf_sight == 0.0,
                &["solo", "stalk_ring", "hunt_ring", "far_gain", "lead", "flank"],
            ),
        ]),
    }
}
