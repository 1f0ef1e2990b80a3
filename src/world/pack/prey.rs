//! What prey see, which state that puts them in, and how they steer.

use super::body::State::{Collect, Escape, Store, Wander};
use super::body::{Bodies, Body, across};
use super::genes::{PreyGenes, PreyLanes};
use super::network::{PreyAction, PreyObservation};
use super::simulation::Simulation;
use super::terrain::{Avoidance, Terrain};
use crate::world::prelude::*;

/// A prey stores its food when it is nearer than this to the nest.
pub const NEST_REACH: f32 = 0.3;
/// It takes an item that is nearer than this.
const FOOD_REACH: f32 = 0.2;

block! {
    /// The wolves that a prey sees.
    struct Threat<S> {
        /// To the nearest, or infinite.
        distance: F32<S>,
        /// The sum of their pushes.
        push: Vec2<S>,
    }
}

block! {
    /// The nearest food item that a prey sees.
    struct NearestFood<S> {
        item: U32<S>,
        /// Of the distance, or infinite.
        square: F32<S>,
        offset: Vec2<S>,
    }
}

/// What each prey senses.
pub struct Percept<S: Simd> {
    threat: Threat<S>,
    /// The direction of the food or the nest, for a prey that is bound for one.
    errand: Vec2<S>,
}

impl<S: Simd> Decides<S, OfPrey> for Simulation<S> {
    const KEEPS_EMPTY_BLOCKS: bool = true;

    type Genes = PreyGenes;
    type Percept = Percept<S>;
    type Observation = PreyObservation<S>;
    type Action = PreyAction<S>;

    #[inline(always)]
    fn blocks(&self) -> usize {
        self.prey.blocks.len()
    }

    #[inline(always)]
    fn agents(&self, block: usize) -> (Mask<S>, U32<S>) {
        (self.prey.blocks[block].alive, self.prey.blocks[block].number)
    }

    #[inline(always)]
    fn team_lanes(&mut self, block: usize) -> (&mut TeamLanes<S, PreyGenes>, &mut NetworkState<S>) {
        (&mut self.prey_team, &mut self.prey.blocks[block].network_state)
    }

    #[inline(always)]
    fn sense(&mut self, block: usize, _: &mut Recorder<'_>) -> Percept<S> {
        let (prey, genes) = (&mut self.prey.blocks[block], self.prey_team.genes(block));
        let threat = prey.find_threat(&self.predators, &self.terrain, self.config.prey_sight, genes.falloff);
        let to_nest = self.nest - prey.position;

        let (escaping, carrying) = (prey.is(Escape), prey.is(Store));
        let alarmed = !escaping & threat.distance.le(carrying.pick(genes.carry_alarm, genes.alarm));
        let calmed = escaping & threat.distance.gt(genes.calm.max(genes.alarm));
        let home = carrying & !alarmed & to_nest.length_squared().lt(NEST_REACH * NEST_REACH);
        let foraging = prey.alive & !(escaping | carrying | alarmed);
        prey.enter(alarmed, Escape);
        prey.enter(calmed | home, Wander);
        self.counts.note_stored(home, prey.number);
        let to_food = self.forage(block, foraging);
        Percept { threat, errand: self.prey.blocks[block].is(Store).select(to_nest, to_food).unit() }
    }

    #[inline(always)]
    fn observe(&mut self, block: usize, percept: &Percept<S>) -> PreyObservation<S> {
        self.observe_as_prey(&self.prey.blocks[block], percept.errand)
    }

    #[inline(always)]
    fn act(&mut self, block: usize, percept: &Percept<S>, control: Control<S, PreyAction<S>>) {
        let prey = &mut self.prey.blocks[block];
        prey.steer(percept, control.action, &self.terrain, self.prey_team.genes(block));
        if let Some(action) = control.direct_action() {
            let push = LocalAxes::along(prey.velocity).world(action.push).limit(1.0);
            prey.command = control.direct.select(push, prey.command);
        }
    }
}

impl<S: Simd> Simulation<S> {
    #[inline(always)]
    fn observe_as_prey(&self, prey: &Body<S>, errand: Vec2<S>) -> PreyObservation<S> {
        let (axes, sight) = (LocalAxes::along(prey.velocity), self.config.prey_sight);
        let threats = prey.nearby_wolves(&self.predators, &self.terrain, sight);
        PreyObservation {
            escaping: prey.is(Escape).pick(1.0, 0.0),
            carrying: prey.is(Store).pick(1.0, 0.0),
            threat: threats.nearest,
            to_threat: axes.local(threats.direction()),
            errand: axes.local(errand),
            wall: axes.local(prey.direction_of_wall(sight)),
            obstacle: axes.local(prey.direction_of_obstacles(&self.terrain, sight)),
        }
    }

    /// Sends the `foragers` of a block after food, and gives the offset of the item that each is to collect.
    ///
    /// An item that is taken moves at once, so the prey after its taker must look again.
    #[inline(always)]
    fn forage(&mut self, block: usize, mut foragers: Mask<S>) -> Vec2<S> {
        let prey = &mut self.prey.blocks[block];
        let collecting = prey.is(Collect);
        let mut to_food = Vec2::zero(self.simd);
        while foragers.any() {
            let nearest = prey.find_food(foragers, &self.food, &self.terrain, self.config.prey_sight);
            to_food = foragers.select(nearest.offset, to_food);
            prey.enter(foragers, Wander);
            prey.enter(nearest.square.lt(f32::INFINITY), Collect);
            let takers = collecting & nearest.square.lt(FOOD_REACH * FOOD_REACH);
            let Some(turn) = self.layout.turns(takers).next() else { break };
            prey.enter(turn.among(takers), Store);
            for lane in turn.among(takers).lanes() {
                let (item, slot) = (&mut self.food[nearest.item.get(lane) as usize], self.layout.slot(lane));
                if let Some(spot) = self.regrowths[slot].next_spot() {
                    *item = self.layout.lanes(self.simd, slot).select(Vec2::splat(self.simd, spot), *item);
                }
            }
            foragers &= turn.of(&prey.number).lt(prey.number);
        }
        to_food
    }
}

impl<S: Simd> Body<S> {
    #[inline(always)]
    fn find_threat(
        &self,
        wolves: &Bodies<S>,
        terrain: &Terrain<S>,
        sight: f32,
        falloff: F32<S>,
    ) -> Threat<S> {
        let simd = self.alive.simd();
        let (mut push, mut least) = (Vec2::zero(simd), F32::splat(simd, f32::INFINITY));
        for wolf in &wolves.blocks {
            for turn in wolves.turns(wolf) {
                let spot = turn.of(&wolf.position);
                let offset = spot - self.position;
                let square = offset.length_squared();
                let in_range = self.alive & square.le(sight * sight);
                if in_range.any() {
                    let seen = terrain.in_view(in_range, self.position, spot);
                    least = seen.select(least.min(square), least);
                    push.add_where(seen, -offset * (square.ln() * (-0.5 * (falloff + 1.0))).exp());
                }
            }
        }
        Threat { distance: least.sqrt(), push }
    }

    #[inline(always)]
    fn find_food(
        &self,
        lookers: Mask<S>,
        food: &[Vec2<S>],
        terrain: &Terrain<S>,
        sight: f32,
    ) -> NearestFood<S> {
        let simd = lookers.simd();
        let mut nearest = NearestFood { square: F32::splat(simd, f32::INFINITY), ..NearestFood::zero(simd) };
        for (item, &spot) in food.iter().enumerate() {
            let offset = spot - self.position;
            let square = offset.length_squared();
            let in_range = lookers & square.le(sight * sight);
            if in_range.any() {
                let nearer = terrain.in_view(in_range, self.position, spot) & square.lt(nearest.square);
                nearest = nearer
                    .select(NearestFood { item: U32::splat(simd, item as u32), square, offset }, nearest);
            }
        }
        nearest
    }

    #[inline(always)]
    fn steer(
        &mut self,
        &Percept { threat, errand }: &Percept<S>,
        action: Option<PreyAction<S>>,
        terrain: &Terrain<S>,
        genes: &PreyLanes<S>,
    ) {
        let escaping = self.is(Escape);
        let mut drive = self.is(Wander).select(self.wander, errand);
        let mut avoidance = Avoidance::ordinary(escaping.simd());
        if escaping.any() {
            let away = threat.push.unit();
            self.wander = (escaping & away.length_squared().gt(0.0)).select(away, self.wander);
            let flight =
                away + across(away, self.velocity) * genes.dodge + self.velocity.unit() * genes.inertia;
            drive = escaping.select(flight.unit(), drive);
            avoidance = Avoidance {
                wall_range: escaping.pick(genes.wall_range, avoidance.wall_range),
                wall_gain: escaping.pick(genes.wall_gain, avoidance.wall_gain),
                swirl: escaping.pick(genes.swirl, avoidance.swirl),
            };
        }
        let mut pace = escaping.pick(1.0, genes.forage_speed);
        if let Some(action) = action {
            drive += self.own_pull(action.push);
            avoidance.wall_gain *= gain(action.wall);
            avoidance.swirl *= gain(action.swirl);
            pace = (pace + action.pace).clamp(0.0, 1.0);
        }
        self.command = terrain.avoid(self, drive, avoidance).unit() * pace;
    }
}
