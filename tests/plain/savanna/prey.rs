//! How a prey decides.

use redqueen::Policy;

use super::body::{Body, FOOD_RADIUS, Sightline};
use super::compass::{Compass, ordinary_speed};
use super::field::Field;
use super::locks::ImaginedLock;
use crate::plain::vector::Vector;

const BURST_STEPS: u32 = 50;
const PERSONAL_SPACE: f64 = 3.0;

pub struct PreyGenes {
    sees_predators: bool,
    knows_locks: bool,
    is_cautious: bool,
    predator: f64,
    targeting: f64,
    food: f64,
    center: f64,
    heading: f64,
    /// The unit vector at the gene's angle.
    sidestep: Vector,
    sprint: f64,
    panic_distance: f64,
    appetite: f64,
    cruise: f64,
    cohesion: f64,
    alignment: f64,
    separation: f64,
    split: f64,
    explode: f64,
    distract: f64,
    turn_back: f64,
}

impl PreyGenes {
    pub fn new(policy: &Policy) -> Self {
        let gene = |name| policy.gene(name).expect(name);
        Self {
            sees_predators: policy.senses() != "unaware",
            knows_locks: policy.senses() == "intention",
            is_cautious: policy.senses() == "cautious",
            predator: gene("predator"),
            targeting: gene("targeting"),
            food: gene("food"),
            center: gene("center"),
            heading: gene("heading"),
            sidestep: Vector::at_angle(gene("sidestep").to_radians()),
            sprint: gene("sprint"),
            panic_distance: gene("panic_distance"),
            appetite: gene("appetite"),
            cruise: gene("cruise"),
            cohesion: gene("cohesion"),
            alignment: gene("alignment"),
            separation: gene("separation"),
            split: gene("split"),
            explode: gene("explode"),
            distract: gene("distract"),
            turn_back: gene("turn_back"),
        }
    }

    fn heeds_mates(&self) -> bool {
        self.cohesion + self.alignment + self.separation + self.split + self.explode > 0.0
    }
}

#[derive(Default)]
pub struct Prey {
    pub number: usize,
    pub body: Body,
    pub satiety: f64,
    pub meals: u32,
    pub last_meal: u32,
    pub starved_at: Option<u32>,
    pub alarm: bool,
    imagined: ImaginedLock,
    saw_predator: bool,
    burst_ends: u32,
}

impl Prey {
    pub fn new(number: usize, body: Body) -> Self {
        Self { number, body, satiety: 1.0, ..Self::default() }
    }
}

impl Field {
    pub fn prey_decides(&mut self, index: usize) {
        let mut compass = Compass::default();
        let nearest_seen = self.watch_predators(&self.prey[index], &mut compass);

        let prey = &mut self.prey[index];
        if nearest_seen.is_some() && !prey.saw_predator && self.now >= prey.burst_ends {
            prey.burst_ends = self.now + BURST_STEPS;
        }
        prey.saw_predator = nearest_seen.is_some();
        if let Some(locks) = self.recorded_locks.as_ref().filter(|_| self.prey_genes[prey.number].is_cautious)
        {
            prey.imagined.update(locks, self.predators.len(), &mut self.chance);
        }

        let (prey, genes) = (&self.prey[index], &self.prey_genes[self.prey[index].number]);
        if let Some(imagined) = prey.imagined.predator {
            self.flee(prey, self.predators[imagined].body.position, genes.targeting, &mut compass);
        }
        if prey.satiety <= genes.appetite {
            self.look_for_food(prey, &mut compass);
        }
        if nearest_seen.is_none() {
            compass.add_homing(prey.body.position, genes.center);
        }
        compass.add(prey.body.heading, genes.heading);
        if genes.heeds_mates() {
            self.follow_mates(prey, &mut compass);
        }

        let alarmed = (genes.knows_locks && prey.alarm) || prey.imagined.predator.is_some();
        let (heading, share) = compass.draw(&mut self.chance);
        let body = &mut self.prey[index].body;
        body.heading = heading;
        body.speed = if alarmed || nearest_seen.is_some_and(|distance| distance < genes.panic_distance) {
            body.speed_limit().min(genes.sprint * body.top_speed)
        } else {
            ordinary_speed(body, share, genes.cruise, &mut self.chance)
        };
    }

    /// Gives the distance of the nearest predator that it sees.
    fn watch_predators(&self, prey: &Prey, compass: &mut Compass) -> Option<f64> {
        let (genes, sight) = (&self.prey_genes[prey.number], self.rules.prey_sight);
        let mut nearest: Option<f64> = None;
        for predator in &self.predators {
            if !genes.sees_predators || !predator.body.position.is_within(sight + 0.66, prey.body.position) {
                continue;
            }
            let toward = predator.body.position - prey.body.position;
            let distance = toward.length();
            nearest = Some(nearest.map_or(distance, |nearest| nearest.min(distance)));
            let would_distract = genes.distract > 0.0 && !prey.body.tired && distance > genes.turn_back;
            match predator.target.filter(|_| genes.knows_locks) {
                Some(target) if target == prey.number => {
                    self.flee(prey, predator.body.position, genes.targeting, compass);
                }
                Some(_) if would_distract => compass.add(toward, genes.distract * sight / distance),
                _ => self.flee(prey, predator.body.position, genes.predator, compass),
            }
        }
        nearest
    }

    fn flee(&self, prey: &Prey, threat: Vector, strength: f64, compass: &mut Compass) {
        let away = prey.body.position - threat;
        let mut turn = self.prey_genes[prey.number].sidestep;
        if away.cross(-prey.body.position) < 0.0 {
            turn.y = -turn.y;
        }
        compass.add(away.turned(turn), strength * self.rules.prey_sight / away.length());
    }

    fn look_for_food(&self, prey: &Prey, compass: &mut Compass) {
        let (eye, sight) = (prey.body.position, self.rules.prey_sight);
        for &item in self.food.iter().filter(|item| item.is_within(sight + FOOD_RADIUS, eye)) {
            let line = Sightline::new(eye, item, FOOD_RADIUS);
            if !self.other_prey(prey).any(|other| line.is_blocked_by(&other.body, 0.5)) {
                let strength =
                    self.prey_genes[prey.number].food * (sight / line.distance) / prey.satiety.max(0.0005);
                compass.add(line.direction, strength);
            }
        }
    }

    fn follow_mates(&self, prey: &Prey, compass: &mut Compass) {
        let (genes, here) = (&self.prey_genes[prey.number], prey.body.position);
        let [mut cohesion, mut alignment, mut separation, mut split, mut explode] = [Vector::default(); 5];
        for mate in
            self.other_prey(prey).filter(|mate| mate.body.position.is_within(self.rules.prey_sight, here))
        {
            let toward = mate.body.position - here;
            if genes.split == 0.0 || mate.number % 2 == prey.number % 2 {
                cohesion = cohesion + toward;
                alignment = alignment + mate.body.displacement;
            } else {
                split = split - toward;
            }
            if mate.body.position.is_within(PERSONAL_SPACE, here) {
                separation = separation - toward;
            }
            explode = explode - toward;
        }
        compass.add(cohesion, genes.cohesion);
        compass.add(alignment, genes.alignment);
        compass.add(separation, genes.separation);
        compass.add(split, genes.split);
        if self.now < prey.burst_ends {
            compass.add(explode, genes.explode);
        }
    }

    pub fn other_prey(&self, prey: &Prey) -> impl Iterator<Item = &Prey> {
        self.prey.iter().filter(|other| other.number != prey.number)
    }
}
