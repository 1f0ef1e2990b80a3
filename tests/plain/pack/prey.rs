//! A prey's state machine.

use redqueen::Policy;

use super::arena::{Caution, ORDINARY};
use super::field::Field;
use super::{Body, Vector, side, unit};

#[derive(Clone, Copy)]
pub struct Genes {
    forage_speed: f64,
    alarm: f64,
    carry_alarm: f64,
    calm: f64,
    falloff: f64,
    dodge: f64,
    inertia: f64,
    wall_range: f64,
    wall_gain: f64,
    swirl: f64,
}

impl Genes {
    pub fn new(policy: &Policy) -> Self {
        let gene = |name| policy.gene(name).expect(name);
        Self {
            forage_speed: gene("forage_speed"),
            alarm: gene("alarm"),
            carry_alarm: gene("carry_alarm"),
            calm: gene("calm"),
            falloff: gene("falloff"),
            dodge: gene("dodge"),
            inertia: gene("inertia"),
            wall_range: gene("wall_range"),
            wall_gain: gene("wall_gain"),
            swirl: gene("swirl"),
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
enum State {
    Wander,
    /// With the place of the food item.
    Collect(usize),
    Store,
    Escape,
}

#[derive(Clone, Copy)]
pub struct Prey {
    pub number: usize,
    pub body: Body,
    genes: Genes,
    state: State,
}

impl Prey {
    pub fn new(number: usize, body: Body, policy: &Policy) -> Self {
        Self { number, body, genes: Genes::new(policy), state: State::Wander }
    }
}

impl Field {
    pub fn prey_after_deciding(&mut self, place: usize) -> Prey {
        let prey @ Prey { mut body, genes, .. } = self.prey[place];
        let state = self.next_prey_state(prey);
        let drive = match state {
            State::Escape => return Prey { body: self.escaping(body, genes), state, ..prey },
            State::Wander => body.wander,
            State::Collect(item) => unit(self.food[item] - body.position),
            State::Store => unit(self.nest - body.position),
        };
        let steered = self.arena.avoid(&mut body, state == State::Wander, drive, &ORDINARY);
        body.command = unit(steered) * genes.forage_speed;
        Prey { body, state, ..prey }
    }

    /// The offset from each wolf that a prey sees.
    fn threats(&self, here: Vector) -> impl Iterator<Item = Vector> {
        let wolves = self.wolves.iter().map(|wolf| wolf.body.position);
        wolves
            .filter(move |&wolf| self.arena.sees(here, wolf, self.rules.prey_sight))
            .map(move |wolf| here - wolf)
    }

    fn next_prey_state(&mut self, Prey { number, body, genes, state }: Prey) -> State {
        let (Genes { alarm, carry_alarm, calm, .. }, here) = (genes, body.position);
        let danger = self.threats(here).map(Vector::length).fold(f64::INFINITY, f64::min);
        match state {
            State::Escape if danger > calm.max(alarm) => State::Wander,
            State::Escape => State::Escape,
            State::Store if danger <= carry_alarm => State::Escape,
            State::Store if here.is_within(0.3, self.nest) => {
                self.counts.stored[number] += 1.0;
                State::Wander
            }
            State::Store => State::Store,
            _ if danger <= alarm => State::Escape,
            _ => match self.arena.nearest(here, self.food.iter().copied(), self.rules.prey_sight) {
                None => State::Wander,
                Some((item, distance)) if state != State::Wander && distance < 0.2 => {
                    self.food[item] = self.arena.free_spot(&mut self.chance);
                    State::Store
                }
                Some((item, _)) => State::Collect(item),
            },
        }
    }

    fn escaping(&self, mut body: Body, genes: Genes) -> Body {
        let Genes { falloff, dodge, inertia, wall_range, wall_gain, swirl, .. } = genes;
        let pushes =
            self.threats(body.position).map(|offset| offset * libm::pow(offset.length(), -falloff - 1.0));
        let away = unit(pushes.sum());
        body.wander = away.unit().unwrap_or(body.wander);
        let drive = unit(away + side(away, body.velocity) * dodge + unit(body.velocity) * inertia);
        body.command =
            unit(self.arena.avoid(&mut body, false, drive, &Caution { wall_range, wall_gain, swirl }));
        body
    }
}
