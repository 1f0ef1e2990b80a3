//! The start, and the order of a step.

use redqueen::{Episode, Side};

use super::super::chance::Chance;
use super::super::share_catch;
use super::arena::{Arena, CLEARANCE, WALL, direction, in_disc};
use super::metrics::Counts;
use super::prey::Prey;
use super::wolf::{self, Wolf};
use super::{Body, Rules, Vector, unit};

/// Between the centres of two bodies.
pub const TOUCHING: f64 = 0.2;

pub struct Field {
    pub rules: Rules,
    pub chance: Chance,
    pub arena: Arena,
    pub nest: Vector,
    pub food: Vec<Vector>,
    /// The alpha first.
    pub wolves: Vec<Wolf>,
    /// The living.
    pub prey: Vec<Prey>,
    pub counts: Counts,
}

impl Field {
    pub fn new(episode: &Episode<'_>) -> Self {
        let (rules, mut chance) = (Rules::new(episode.settings()), Chance::new(episode.seed()));
        let alpha = in_disc(2.5, &mut chance);
        let arena = Arena::new(rules.obstacles, alpha, &mut chance);
        let nest = arena.free_spot(&mut chance);
        let food = (0..rules.food).map(|_| arena.free_spot(&mut chance)).collect();
        let mut spots = vec![alpha];
        while spots.len() < 1 + rules.betas + rules.prey {
            let beta = spots.len() <= rules.betas;
            let spot = if beta { alpha + in_disc(1.0, &mut chance) } else { arena.free_spot(&mut chance) };
            let suits_prey = !spot.is_within(1.5, alpha) && (rules.prey > 1 || spot.is_within(2.5, alpha));
            if (beta || suits_prey) && spots.iter().all(|&other| !spot.is_within(0.3, other)) {
                spots.push(spot);
            }
        }
        let mut bodies = spots.into_iter().map(|position| Body {
            position,
            wander: direction(&mut chance),
            ..Body::default()
        });
        Self {
            wolves: bodies
                .by_ref()
                .take(1 + rules.betas)
                .zip(episode.agents(Side::Predator))
                .map(|(body, policy)| Wolf::new(body, policy))
                .collect(),
            prey: bodies
                .zip(episode.agents(Side::Prey))
                .enumerate()
                .map(|(number, (body, policy))| Prey::new(number, body, policy))
                .collect(),
            counts: Counts::new(&rules),
            rules,
            chance,
            arena,
            nest,
            food,
        }
    }

    pub fn is_over(&self) -> bool {
        self.counts.steps == self.rules.steps || (self.rules.prey > 0 && self.prey.is_empty())
    }

    pub fn step(&mut self) {
        self.turn_at_random();
        for place in 0..self.wolves.len() {
            self.wolves[place] = self.wolf_after_deciding(place);
        }
        for place in 0..self.prey.len() {
            self.prey[place] = self.prey_after_deciding(place);
        }
        self.count_sights();
        self.move_all();
        self.bite();
        self.count_positions();
    }

    fn turn_at_random(&mut self) {
        let wolves = self.wolves.iter_mut().map(|wolf| &mut wolf.body);
        for body in wolves.chain(self.prey.iter_mut().map(|prey| &mut prey.body)) {
            if self.chance.happens(self.rules.turn_chance) {
                body.wander = direction(&mut self.chance);
            }
        }
    }

    fn move_all(&mut self) {
        for place in 0..self.wolves.len() {
            let goal = self.proposal(&self.wolves[place].body, self.rules.wolf_speed);
            let bumped = self.touches_wolf(goal, Some(place));
            let refused = bumped || self.prey.iter().any(|prey| goal.is_within(TOUCHING, prey.body.position));
            self.counts.bumps += u32::from(bumped);
            self.wolves[place].body = self.moved(self.wolves[place].body, goal, refused);
            self.counts.walked[1] += self.wolves[place].body.velocity.length() * self.rules.dt;
        }
        for place in 0..self.prey.len() {
            let goal = self.proposal(&self.prey[place].body, self.rules.prey_speed);
            self.prey[place].body = self.moved(self.prey[place].body, goal, self.touches_wolf(goal, None));
            self.counts.walked[0] += self.prey[place].body.velocity.length() * self.rules.dt;
        }
    }

    fn proposal(&self, body: &Body, speed: f64) -> Vector {
        let limit = |vector: Vector, most| if vector.length() > most { unit(vector) * most } else { vector };
        limit(body.position + limit(body.command, 1.0) * (speed * self.rules.dt), WALL)
    }

    fn touches_wolf(&self, spot: Vector, except: Option<usize>) -> bool {
        let mut wolves = self.wolves.iter().enumerate();
        wolves.any(|(place, wolf)| Some(place) != except && spot.is_within(TOUCHING, wolf.body.position))
    }

    fn moved(&self, body: Body, goal: Vector, refused: bool) -> Body {
        let position = if refused || !self.arena.is_clear(goal, CLEARANCE) { body.position } else { goal };
        Body { position, velocity: (position - body.position) * (1.0 / self.rules.dt), ..body }
    }

    fn bite(&mut self) {
        self.prey.retain(|prey| {
            let mut catchers = Vec::new();
            for (place, wolf) in self
                .wolves
                .iter_mut()
                .enumerate()
                .filter(|(_, wolf)| !matches!(wolf.state, wolf::State::Eat(_)))
            {
                if wolf.body.position.is_within(TOUCHING + self.rules.bite, prey.body.position) {
                    wolf.state = wolf::State::Eat(self.rules.eat_steps);
                    catchers.push(place);
                }
            }
            share_catch(&mut self.counts.catches, &catchers);
            catchers.is_empty()
        });
    }
}
