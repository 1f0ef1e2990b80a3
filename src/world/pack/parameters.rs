//! The settings, genes and presets.

use super::neural::{PREY_NETWORK, WOLF_NETWORK};
use crate::policy::Origin::{Fitted, Ours};
use crate::policy::{Gene, Preset, Species, champions};
use crate::world::Setting;
use crate::world::declare::parameters;

parameters! {
    #[expect(dead_code, reason = "`scenario` acts only through the settings that follow it")]
    pub struct Config: Setting {
        /// Several prey among obstacles, wolves alone among obstacles, or one prey in the open
        scenario: usize = choice(&["forage", "formation", "chase"]),
        /// Wolves besides the alpha; 24 fit around it
        betas: usize = whole(4, 0, 1000),
        /// Number of prey; 100 fit
        prey: usize = whole(4, 0, 1000).follows("scenario", &[4.0, 0.0, 1.0]).origin(Fitted),
        /// Number of obstacles; 16 fit
        obstacles: usize = whole(5, 0, 1000).follows("scenario", &[5.0, 5.0, 0.0]).origin(Fitted),
        /// Number of food items
        food: usize = whole(8, 0, 1000).follows("scenario", &[8.0, 0.0, 0.0]).origin(Ours),
        /// Longest episode
        steps: u32 = whole(1200, 1, 10_000_000).origin(Ours),
        /// Seconds in a step
        dt: f64 = real(0.1, 0.001, 1.0).origin(Ours),
        /// A wolf's top speed, in m/s
        wolf_speed: f32 = real(0.5, 0.01, 10.0).origin(Fitted),
        /// A prey's top speed, in m/s
        prey_speed: f32 = real(0.55, 0.0, 10.0).origin(Fitted),
        /// How far a wolf sees, all round, in metres
        wolf_sight: f32 = real(2.5, 0.0, 10.0).origin(Fitted),
        /// How far a prey sees, all round, in metres
        prey_sight: f32 = real(1.0, 0.0, 10.0).origin(Fitted),
        /// Widest gap between bodies across which a wolf kills, in metres
        bite: f32 = real(0.06, 0.0, 2.0),
        /// Steps for which a wolf stands still after a kill
        eat_steps: u32 = whole(50, 0, 10_000_000).origin(Ours),
        /// Chance each step that an agent draws a new wander direction
        turn_chance: f32 = real(0.04, 0.0, 1.0).origin(Fitted),
    }
}

parameters! {
    pub struct PreyGenes: Gene {
        /// Share of the top speed that it uses unless it is escaping
        forage_speed: f32 = linear(1.0, 0.0, 1.0).origin(Ours),
        /// It escapes from a wolf in sight that is this near
        alarm: f32 = linear(1.0, 0.0, 1.0).origin(Ours),
        /// The same while it carries food
        carry_alarm: f32 = linear(0.7, 0.0, 1.0).origin(Ours),
        /// It stops escaping once every wolf in sight is beyond both this and `alarm`
        calm: f32 = linear(1.0, 0.0, 1.0).origin(Ours),
        /// Each wolf repels it by distance to the minus this
        falloff: f32 = linear(2.0, 0.0, 4.0).origin(Ours),
        /// Pull across the line of escape, to the side that it is moving to
        dodge: f32 = linear(0.0, 0.0, 2.0).origin(Ours),
        /// Pull along its last move while it escapes
        inertia: f32 = linear(0.0, 0.0, 2.0).origin(Ours),
        /// Distance from which the wall repels it while it escapes
        wall_range: f32 = linear(1.0, 0.1, 3.0).origin(Ours),
        /// Strength of that push
        wall_gain: f32 = linear(1.0, 0.0, 3.0).origin(Ours),
        /// Push along the wall or around an obstacle while it escapes, as a share of the push away
        swirl: f32 = linear(1.0, 0.0, 2.0).origin(Ours),
    }
}

parameters! {
    pub struct WolfGenes: Gene {
        /// Pull along its wander direction; 1 gives the top speed
        wander_speed: f32 = linear(1.0, 0.0, 1.0),
        /// Radius of the circle that betas keep around the alpha
        ring: f32 = linear(0.8, 0.3, 2.0).origin(Fitted),
        /// Distance from the circle at which its pull is full
        ring_zone: f32 = linear(0.3, 0.05, 1.0).origin(Fitted),
        /// Gap between bodies within which other wolves repel a beta
        space: f32 = linear(0.8, 0.1, 2.0).origin(Fitted),
        /// Strength of that push
        space_gain: f32 = linear(1.0, 0.0, 3.0).origin(Fitted),
        /// Pull of the circle while it stalks
        stalk_ring: f32 = linear(1.0, 0.0, 2.0).origin(Fitted),
        /// Pull of the circle while it hunts
        hunt_ring: f32 = linear(0.3, 0.0, 2.0).origin(Fitted),
        /// A beta hunts a prey nearer than this, with or without the leader
        solo: f32 = linear(0.0, 0.0, 2.5).origin(Ours),
        /// A stalking beta hunts a prey nearer than this
        near: f32 = linear(1.2, 0.0, 2.5).origin(Ours),
        /// Pull of the target while it stalks
        stalk_prey: f32 = linear(0.7, 0.0, 2.0).origin(Ours),
        /// Distance from the target within which it slows down
        control: f32 = linear(0.3, 0.1, 1.0).origin(Ours),
        /// Pull of a target beyond `control`
        far_gain: f32 = linear(1.0, 0.0, 2.0).origin(Ours),
        /// Aim ahead of the target, by this share of the time that it needs to get there
        lead: f32 = linear(0.0, 0.0, 2.0).origin(Ours),
        /// How far a beta swings out to its own side of the alpha as it closes in
        flank: f32 = linear(0.0, 0.0, 3.0).origin(Ours),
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
.champions(champions!("pack/prey"))
.network_spec(PREY_NETWORK);

pub const PREDATOR: Species = Species::new(
    WolfGenes::TABLE,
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
.champions(champions!("pack/predator"))
.network_spec(WOLF_NETWORK);
