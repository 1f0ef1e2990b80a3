//! The genes and presets of both sides.

use super::network::{PREDATOR_NETWORK, PREY_NETWORK};
use super::settings::Config;
use crate::world::prelude::*;

genes! {
    pub struct PreyGenes in PreyLanes {
        /// Speed toward its goal, in m/s
        cruise_speed = linear(1.5, 0.0, 5.0).origin(Fitted),
        /// Push away from the axis near the seaweed, where the goal's pull is 1
        forest_avoid = linear(0.0, 0.0, 2.0).origin(Ours),
        /// It backs away from a track nearer than this, in metres
        aware_range = linear(40.0, 0.0, 40.0).origin(Ours),
        /// Speed while it backs away, in m/s
        aware_speed = linear(0.7, 0.0, 5.0).origin(Fitted),
        /// Pull toward its goal while it backs away, where the track's push is 1
        aware_goal = linear(0.0, 0.0, 3.0).origin(Ours),
        /// It drops a track whose uncertainty exceeds this, in metres
        forget = linear(6.0, 0.0, 20.0).origin(Fitted),
        /// It flees even an unidentified track nearer than this, in metres
        panic_range = linear(0.0, 0.0, 20.0).origin(Ours),
        /// It flees an identified predator nearer than this, in metres
        flee_range = log(100.0, 0.0, 100.0, 5.0).origin(Ours),
        /// Speed in flight, in m/s
        flee_speed = linear(5.0, 0.0, 5.0).origin(Fitted),
        /// It flees from where the predator will be after this share of a sprint to it
        flee_lead = linear(0.5, 0.0, 1.0).origin(Fitted),
        /// Pull toward an open wall in flight, where the predator's push is 1
        exit_weight = linear(0.5, 0.0, 2.0).origin(Fitted),
        /// Sideways pull in flight, where the predator's push is 1
        dodge = linear(0.0, 0.0, 2.0).origin(Ours),
    }
}

genes! {
    pub struct PredatorGenes in PredatorLanes {
        /// Speed while it wanders, in m/s
        wander_speed = linear(1.0, 0.0, 4.0).origin(Fitted),
        /// Deviation of the noise added to its wandering direction in each step
        jitter = linear(0.1, 0.0, 0.5).origin(Fitted),
        /// Pull of the seaweed's middle on that direction in each step
        cover_pull = linear(0.0, 0.0, 0.2).origin(Ours),
        /// Mean wait on entering the seaweed, in seconds
        lurk_time = linear(20.0, 0.0, 60.0).origin(Fitted),
        /// Speed toward an unidentified track, in m/s
        stalk_speed = linear(0.7, 0.0, 4.0).origin(Fitted),
        /// It drops a track whose uncertainty exceeds this, in metres
        forget = linear(6.0, 0.0, 20.0).origin(Fitted),
        /// It chases a prey that seems nearer than this, in metres
        strike_distance = linear(7.0, 0.0, 40.0).origin(Fitted),
        /// It also chases a prey that draws away faster than this, in m/s
        recede_speed = linear(0.0, 0.0, 5.0).origin(Ours),
        /// It chases a receding prey only if that seems nearer than this, in metres
        recede_range = linear(40.0, 0.0, 40.0).origin(Ours),
        /// It chases no prey that seems this far off, in metres
        give_up = log(100.0, 0.0, 100.0, 5.0).origin(Ours),
        /// It aims where the prey will be after this share of a sprint to it
        lead = linear(1.0, 0.0, 2.0).origin(Fitted),
    }
}

pub const PREY: Species = Species::new(
    PreyGenes::TABLE,
    &[
        Preset::new("paper", &[])
            .about("Backs away from vague signs, and flees a predator that it identifies"),
        Preset::new("sneaker", &[("cruise_speed", 0.75)])
            .origin(Ours)
            .about("Swims too slowly to be felt from afar"),
        Preset::new("heedless", &[("aware_range", 0.0)]).origin(Ours).about("Ignores vague signs"),
    ],
    "prey_fitness",
)
.champions(champions!("reef/prey", "evolved-league"))
.network_spec(PREY_NETWORK);

pub const PREDATOR: Species = Species::new(
    PredatorGenes::TABLE,
    &[
        Preset::new("paper", &[]).about("Stalks vague signs, and waits until a prey is close or turns away"),
        Preset::new(
            "ambusher",
            &[("cover_pull", 0.05), ("lurk_time", 60.0), ("stalk_speed", 0.0), ("recede_range", 8.0)],
        )
        .origin(Ours)
        .about("Lies in wait in the seaweed"),
        Preset::new("rusher", &[("strike_distance", 40.0)])
            .origin(Ours)
            .about("Chases a prey as soon as it identifies one"),
    ],
    "capture_rate",
)
.body(&[
    body_setting(Config::TABLE, "bite_radius"),
    body_setting(Config::TABLE, "run_speed"),
    body_setting(Config::TABLE, "sprint_speed"),
    body_setting(Config::TABLE, "sprint_time"),
    body_setting(Config::TABLE, "recovery"),
    body_setting(Config::TABLE, "estimate_sd"),
])
.champions(champions!("reef/predator", "evolved-generalist", "evolved-league", "evolved-rules"))
.network_spec(PREDATOR_NETWORK);
