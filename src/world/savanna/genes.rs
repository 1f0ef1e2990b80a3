//! The genes and presets of both sides.

use super::network::{PREDATOR_NETWORK, PREY_NETWORK};
use super::settings::Config;
use crate::world::prelude::*;

genes! {
    pub struct PreyGenes in PreyLanes {
        /// Push away from a predator in sight
        predator = log(1.5, 0.0, 100.0, 0.5),
        /// Push away from a predator that has picked this prey
        targeting = log(6.0, 0.0, 300.0, 1.0),
        /// Pull toward food in sight, divided by satiety
        food = log(1.5, 0.0, 100.0, 0.5),
        /// Pull toward the centre while no predator is in sight
        center = log(5.0, 0.0, 100.0, 0.5),
        /// Pull along its own heading
        heading = log(30.0, 0.1, 100.0, 0.5),
        /// Degrees by which flight turns toward the centre's side
        sidestep = linear(0.0, 0.0, 90.0).origin(Ours),
        /// Speed when alarmed, as a share of the top speed
        sprint = linear(1.0, 0.2, 1.0).origin(Ours),
        /// It sprints from any predator nearer than this
        panic_distance = linear(0.0, 0.0, 10.0).origin(Ours),
        /// It seeks food only at or below this satiety
        appetite = linear(1.0, 0.0, 1.0).origin(Ours),
        /// Least share of the top speed that it aims for
        cruise = linear(0.0, 0.0, 1.0).origin(Ours),
        /// Pull toward its group
        cohesion = log(0.0, 0.0, 30.0, 0.5).origin(Ours),
        /// Pull along its group's movement
        alignment = log(0.0, 0.0, 30.0, 0.5).origin(Ours),
        /// Push away from mates within 3
        separation = log(0.0, 0.0, 30.0, 0.5).origin(Ours),
        /// Push away from the other half of the flock; above 0 it halves the group
        split = log(0.0, 0.0, 30.0, 0.5).origin(Ours),
        /// Push away from all mates for 50 steps after a predator appears
        explode = log(0.0, 0.0, 100.0, 0.5).origin(Ours),
        /// Pull toward a predator that has picked another prey; above 0 it replaces flight
        distract = log(0.0, 0.0, 100.0, 0.5).origin(Ours),
        /// It stops distracting at this distance
        turn_back = linear(4.0, 1.0, 10.0).origin(Ours),
    }
    derived |genes, senses| {
        /// The cosine and sine of `sidestep`.
        sidestep_turn: Vec2 = Point::at_radians(genes.sidestep.to_radians()),
        heeds_mates: Mask = genes.cohesion + genes.alignment + genes.separation + genes.split + genes.explode > 0.0,
        sees_predators: Mask = Senses::named(senses) != Senses::Unaware,
        imagines_locks: Mask = Senses::named(senses) == Senses::Cautious,
        /// Whether it knows when a predator has picked it.
        knows_locks: Mask = Senses::named(senses) == Senses::Intention,
    }
}

genes! {
    pub struct PredatorGenes in PredatorLanes {
        /// Pull along its own heading while it wanders
        heading = log(30.0, 0.1, 100.0, 0.5),
        /// Pull toward the centre while it wanders
        center = log(20.0, 0.0, 100.0, 0.5),
        /// Least share of the top speed that it aims for while it wanders
        cruise = linear(0.0, 0.0, 1.0).origin(Ours),
        /// Chance each step of keeping a target that is still in sight
        keep_target = linear(0.95, 0.0, 1.0),
        /// How strongly it prefers near prey: it draws by distance to the minus this
        nearness = linear(1.0, 0.0, 8.0).origin(Ours),
        /// Share of the full chasing speed that it uses
        chase = linear(1.0, 0.2, 1.0).origin(Ours),
        /// Aim ahead of the target: 0 is pure pursuit, 1 a collision course
        lead = linear(0.0, 0.0, 2.0).origin(Ours),
        /// Aim this share of the way from the target to the middle of the prey in sight
        herd_aim = linear(0.0, 0.0, 1.0).origin(Ours),
        /// It takes no new target while its stamina is below this
        rest = linear(0.0, 0.0, 1.0).origin(Ours),
    }
}

/// What a prey can perceive.
#[derive(Clone, Copy, PartialEq)]
pub enum Senses {
    Unaware,
    Proximity,
    Cautious,
    Intention,
}

impl Senses {
    pub fn named(name: &str) -> Self {
        let all = [Self::Unaware, Self::Proximity, Self::Cautious];
        all.into_iter().find(|senses| senses.name() == name).unwrap_or(Self::Intention)
    }

    const fn name(self) -> &'static str {
        match self {
            Self::Unaware => "unaware",
            Self::Proximity => "proximity",
            Self::Cautious => "cautious",
            Self::Intention => "intention",
        }
    }

    /// The paper's prey with these senses.
    const fn preset(self) -> Preset {
        Preset::new(self.name(), &[]).senses(self.name())
    }
}

const fn borrowed(name: &'static str, changes: &'static [(&'static str, f64)]) -> Preset {
    Preset::new(name, changes).senses(Senses::Intention.name()).origin(Ours)
}

pub const PREY: Species = Species::new(
    PreyGenes::TABLE,
    &[
        Senses::Intention.preset().about("Sees predators, and knows when one has picked it"),
        Senses::Cautious.preset().about("Sees predators, and imagines being picked as often as it would be"),
        Senses::Proximity.preset().about("Sees predators, but not whom they have picked"),
        Senses::Unaware.preset().about("Does not see predators"),
        borrowed("flocking", &[("cohesion", 3.0), ("alignment", 3.0), ("separation", 6.0)]).about("Boids"),
        borrowed("split", &[("cohesion", 3.0), ("alignment", 3.0), ("separation", 6.0), ("split", 6.0)])
            .about("Two flocks that keep apart"),
        borrowed("explode", &[("cohesion", 3.0), ("alignment", 3.0), ("separation", 6.0), ("explode", 30.0)])
            .about("A flock that scatters when a predator appears"),
        borrowed("altruistic", &[("distract", 6.0)]).about("Runs at a predator that has picked another"),
    ],
    "lifespan",
)
.body(&[body_setting(Config::TABLE, "prey_sight"), body_setting(Config::TABLE, "mfi")])
.champions(champions!(
    "savanna/prey",
    "evolved-proximity",
    "evolved-neural-16",
    "evolved-individual",
    "evolved-league",
    "evolved-rules"
))
.network_spec(PREY_NETWORK)
.steerable();

pub const PREDATOR: Species = Species::new(
    PredatorGenes::TABLE,
    &[
        Preset::new("chaser", &[]).about("Picks a prey, likelier a near one, and runs straight at it"),
        Preset::new("nearest", &[("nearness", 8.0), ("keep_target", 0.0)])
            .origin(Ours)
            .about("Picks anew each step, almost always the nearest"),
        Preset::new("png", &[("lead", 1.0)]).origin(Ours).about("Steers a collision course"),
        Preset::new("center", &[("herd_aim", 1.0)]).origin(Ours).about("Aims at the middle of the herd"),
    ],
    "-time_uneaten",
)
.body(&[
    body_setting(Config::TABLE, "predator_sight"),
    body_setting(Config::TABLE, "predator_angle"),
    body_setting(Config::TABLE, "speed_fraction"),
])
.champions(champions!("savanna/predator", "evolved-league", "evolved-rules"))
.network_spec(PREDATOR_NETWORK);

/// The genes that can have no effect in these settings.
pub fn idle(settings: &Settings, side: Side) -> Vec<&'static str> {
    let config = Config::read(settings.values());
    match side {
        Side::Prey => Vec::new(),
        Side::Predator => {
            genes_where(&[(config.predator_sight == 0.0, &["keep_target", "nearness", "lead", "herd_aim"])])
        }
    }
}
