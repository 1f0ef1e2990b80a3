//! A small spatial world with replays, a network, mixed teams and a paper.
//!
//! Hares graze in a walled meadow, and run straight away from the fox when it is near. The fox goes for the nearest.

use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;
use redqueen::{
    AgentNetwork, Agents, Arena, Episode, Gene, Metric, Outcome, Policy, Preset, Result, Setting, Side,
    Signal, Snapshot, Spec, Species, World,
};

/// Of the square meadow, in metres.
const SIDE: f32 = 20.0;
/// In metres a step.
const HARE_SPEED: f32 = 0.5;
/// The fox eats a hare that is nearer than this.
const BITE: f32 = 0.4;

const SETTINGS: &[Setting] = &[
    Setting::whole("hares", 6, 1, 100).about("Hares at the start"),
    Setting::whole("steps", 200, 1, 10_000).about("Length of an episode"),
    Setting::real("fox_speed", 0.3, 0.0, 1.0).about("In metres a step; a hare runs at 0.5"),
];

const OBSERVATIONS: &[Signal] = &[
    Signal::new("fox", "How near the fox is: 1 at no distance, and a half at 2 m"),
    Signal::new("middle_ahead", "Offset to the middle, in half sides, along the way that leads from the fox"),
    Signal::new("middle_left", "Its part to the left of that way"),
];
const ACTIONS: &[Signal] = &[
    Signal::new("alarm", "Added to `alarm`, in units of 2 m"),
    Signal::new("swerve", "Turns its flight to the left, at 1 by 76 degrees"),
];

const HARES: Species = Species::new(
    &[Gene::linear("alarm", 3.0, 0.0, 30.0).about("It runs when the fox is nearer than this")],
    &[
        Preset::new("wary", &[]),
        Preset::new("careless", &[("alarm", 0.0)]),
        Preset::new("nervous", &[("alarm", 30.0)]),
    ],
    "grazing",
)
.network(OBSERVATIONS, ACTIONS);

const FOX: Species = Species::new(&[], &[Preset::new("fox", &[])], "-grazing");

const GRAZING: Metric =
    Metric::new("grazing", "").range(0.0, 1.0).about("Share of the steps in which a hare grazed");

static SPEC: Spec = Spec::new("meadow", SETTINGS, HARES, FOX, &[GRAZING])
    .about("Hares graze until a fox comes near")
    .agents(Side::Prey, Agents::new(GRAZING, |settings| settings.values()[0] as usize).setting("hares"))
    .paper(include_str!("paper.toml"), include_str!("figures.csv"));

type Vector = [f32; 2];

/// The direction from one point to another, and the distance.
fn bearing(from: Vector, to: Vector) -> (Vector, f32) {
    let [x, y] = [to[0] - from[0], to[1] - from[1]];
    let distance = (x * x + y * y).sqrt().max(1e-6);
    ([x / distance, y / distance], distance)
}

struct Body {
    position: Vector,
    heading: Vector,
}

impl Body {
    /// Moves toward a point, as far as the walls allow.
    fn run(&mut self, toward: Vector, speed: f32) {
        self.heading = bearing(self.position, toward).0;
        self.position =
            [0, 1].map(|axis| (self.position[axis] + self.heading[axis] * speed).clamp(0.0, SIDE));
    }
}

struct Hare {
    body: Body,
    alarm: f32,
    network: Option<AgentNetwork>,
    is_alive: bool,
    is_fleeing: bool,
    grazed: u32,
}

impl Hare {
    fn new(policy: &Policy, position: Vector) -> Self {
        let (body, alarm) = (Body { position, heading: [1.0, 0.0] }, policy.genes()[0] as f32);
        Self { body, alarm, network: policy.agent_network(), is_alive: true, is_fleeing: false, grazed: 0 }
    }

    fn graze_or_flee(&mut self, fox: Vector) -> Result<()> {
        let ([x, y], ([away_x, away_y], distance)) = (self.body.position, bearing(fox, self.body.position));
        let (mut alarm, mut swerve) = (self.alarm, 0.0);
        if let Some(network) = &mut self.network {
            let [middle_x, middle_y] = [x, y].map(|at| 1.0 - 2.0 * at / SIDE);
            let (ahead, left) =
                (away_x * middle_x + away_y * middle_y, away_x * middle_y - away_y * middle_x);
            let action = network.act(&[2.0 / (2.0 + distance), ahead, left])?;
            (alarm, swerve) = (alarm + 2.0 * action[0], 4.0 * action[1]);
        }
        self.is_fleeing = distance < alarm;
        if self.is_fleeing {
            self.body.run([x + away_x - swerve * away_y, y + away_y + swerve * away_x], HARE_SPEED);
        } else {
            self.grazed += 1;
        }
        Ok(())
    }
}

/// Moves the fox toward the nearest hare, and gives that hare's number unless it is eaten.
fn hunt(fox: &mut Body, hares: &mut [Hare], speed: f32) -> Option<u32> {
    let distance = |fox: &Body, hare: &Hare| bearing(fox.position, hare.body.position).1;
    let living = (0..).zip(hares).filter(|(_, hare)| hare.is_alive);
    let (number, hare) = living.min_by(|a, b| distance(fox, a.1).total_cmp(&distance(fox, b.1)))?;
    fox.run(hare.body.position, speed);
    hare.is_alive = distance(fox, hare) >= BITE;
    hare.is_alive.then_some(number)
}

fn describe(snapshot: &mut Snapshot<'_>, hares: &[Hare], fox: &Body, target: Option<u32>) {
    for (number, hare) in (0..).zip(hares).filter(|(_, hare)| hare.is_alive) {
        snapshot.prey(number, hare.body.position, hare.body.heading, hare.is_fleeing);
    }
    snapshot.predator(0, fox.position, fox.heading, target);
}

pub struct Meadow;

impl World for Meadow {
    fn spec(&self) -> &'static Spec {
        &SPEC
    }

    fn play(&self, episode: &mut Episode<'_>) -> Result<Outcome> {
        let &[_, steps, fox_speed] = episode.settings().values() else { unreachable!("as in SETTINGS") };
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(episode.seed());
        // The fox begins in a corner, and no hare within a metre of a wall.
        let mut spot = || [(); 2].map(|()| rng.random_range(1.0..SIDE - 1.0));
        let mut hares: Vec<_> =
            episode.agents(Side::Prey).into_iter().map(|policy| Hare::new(policy, spot())).collect();
        let (mut fox, mut agent_steps) = (Body { position: [0.0; 2], heading: [1.0; 2] }, 0);

        let arena = Arena::new([SIDE; 2], "metres", HARE_SPEED);
        episode.draw(&arena, |snapshot| describe(snapshot, &hares, &fox, None))?;
        for _ in 0..steps as u32 {
            episode.keep_going()?;
            agent_steps += 1 + hares.iter().filter(|hare| hare.is_alive).count() as u64;
            hares
                .iter_mut()
                .filter(|hare| hare.is_alive)
                .try_for_each(|hare| hare.graze_or_flee(fox.position))?;
            let target = hunt(&mut fox, &mut hares, fox_speed as f32);
            episode.draw(&arena, |snapshot| describe(snapshot, &hares, &fox, target))?;
        }

        let grazing: Vec<_> = hares.iter().map(|hare| f64::from(hare.grazed) / steps).collect();
        let mean = grazing.iter().sum::<f64>() / grazing.len() as f64;
        Ok(Outcome::new([Some(mean)], agent_steps).with_agents(Side::Prey, grazing))
    }
}
