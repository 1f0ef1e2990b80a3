//! A wolf's state machine.

use redqueen::Policy;

use super::arena::ORDINARY;
use super::field::{Field, TOUCHING};
use super::{Body, Vector, side, unit};

#[derive(Clone, Copy)]
pub struct Genes {
    wander_speed: f64,
    pub ring: f64,
    ring_zone: f64,
    space: f64,
    space_gain: f64,
    stalk_ring: f64,
    hunt_ring: f64,
    solo: f64,
    near: f64,
    stalk_prey: f64,
    control: f64,
    far_gain: f64,
    lead: f64,
    flank: f64,
}

impl Genes {
    pub fn new(policy: &Policy) -> Self {
        let gene = |name| policy.gene(name).expect(name);
        Self {
            wander_speed: gene("wander_speed"),
            ring: gene("ring"),
            ring_zone: gene("ring_zone"),
            space: gene("space"),
            space_gain: gene("space_gain"),
            stalk_ring: gene("stalk_ring"),
            hunt_ring: gene("hunt_ring"),
            solo: gene("solo"),
            near: gene("near"),
            stalk_prey: gene("stalk_prey"),
            control: gene("control"),
            far_gain: gene("far_gain"),
            lead: gene("lead"),
            flank: gene("flank"),
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum State {
    Wander,
    Formation,
    Stalk,
    Hunt,
    /// With the steps still to go.
    Eat(u32),
}

#[derive(Clone, Copy)]
pub struct Wolf {
    pub body: Body,
    pub genes: Genes,
    pub state: State,
    /// A prey's place and distance.
    pub target: Option<(usize, f64)>,
    pub has_leader: bool,
}

impl Wolf {
    pub fn new(body: Body, policy: &Policy) -> Self {
        Self { body, genes: Genes::new(policy), state: State::Wander, target: None, has_leader: false }
    }

    fn next_state(&self, is_alpha: bool, genes: &Genes) -> State {
        let within = |range| self.target.is_some_and(|(_, distance)| distance < range);
        match self.state {
            State::Eat(0) => State::Wander,
            State::Eat(timer) => State::Eat(timer - 1),
            _ if is_alpha && self.target.is_some() => State::Hunt,
            _ if is_alpha => State::Wander,
            _ if within(genes.solo) => State::Hunt,
            State::Hunt if within(genes.near) => State::Hunt,
            State::Hunt => State::Stalk,
            _ if !self.has_leader => State::Wander,
            State::Wander => State::Formation,
            State::Formation | State::Stalk if self.target.is_none() => State::Formation,
            State::Stalk if within(genes.near) => State::Hunt,
            State::Formation | State::Stalk => State::Stalk,
        }
    }
}

impl Field {
    pub fn wolf_after_deciding(&self, place: usize) -> Wolf {
        let (mut wolf, genes, sight) = (self.wolves[place], &self.wolves[place].genes, self.rules.wolf_sight);
        let here = wolf.body.position;
        wolf.target = self.arena.nearest(here, self.prey.iter().map(|prey| prey.body.position), sight);
        wolf.has_leader = place > 0 && self.arena.sees(here, self.wolves[0].body.position, sight);
        wolf.state = wolf.next_state(place == 0, genes);
        let mut drive = match wolf.state {
            State::Eat(_) => return Wolf { body: Body { command: Vector::default(), ..wolf.body }, ..wolf },
            State::Wander => wolf.body.wander * genes.wander_speed,
            State::Formation => self.ring_pull(&wolf),
            State::Stalk => {
                self.chase_pull(&wolf) * genes.stalk_prey + self.ring_pull(&wolf) * genes.stalk_ring
            }
            State::Hunt => self.chase_pull(&wolf) + self.ring_pull(&wolf) * genes.hunt_ring,
        };
        if place > 0 {
            // Its own offset is zero, and adds nothing.
            for offset in self.wolves.iter().map(|other| here - other.body.position) {
                let crowding = (1.0 - (offset.length() - TOUCHING) / genes.space).max(0.0);
                drive = drive + unit(offset) * (genes.space_gain * crowding);
            }
        }
        wolf.body.command = self.arena.avoid(&mut wolf.body, wolf.state == State::Wander, drive, &ORDINARY);
        wolf
    }

    fn ring_pull(&self, wolf: &Wolf) -> Vector {
        if !wolf.has_leader {
            return Vector::default();
        }
        let (offset, genes) = (self.wolves[0].body.position - wolf.body.position, &wolf.genes);
        unit(offset) * ((offset.length() - genes.ring) / genes.ring_zone).clamp(-1.0, 1.0)
    }

    fn chase_pull(&self, wolf: &Wolf) -> Vector {
        let Some((place, distance)) = wolf.target else { return Vector::default() };
        let (here, target, genes, rules) =
            (wolf.body.position, self.prey[place].body, &wolf.genes, &self.rules);
        let mut aim =
            unit(target.position + target.velocity * (genes.lead * distance / rules.wolf_speed) - here);
        if wolf.has_leader {
            let outward = side(aim, here - self.wolves[0].body.position);
            aim = unit(aim + outward * (genes.flank * (distance / rules.wolf_sight).min(1.0)));
        }
        let ramp = ((distance - rules.bite) / (genes.control - rules.bite)).clamp(0.0, 1.0);
        aim * if distance > genes.control { genes.far_gain } else { ramp }
    }
}
