//! Which state a wolf is in, how it steers, and when it bites.

use super::body::State::{Eat, Formation, Hunt, Stalk, Wander};
use super::body::{Bodies, Body, TOUCHING, across};
use super::genes::{PredatorGenes, PredatorLanes};
use super::network::{PredatorAction, PredatorObservation};
use super::settings::Config;
use super::simulation::Simulation;
use super::targeting::{Leader, Target};
use super::terrain::Avoidance;
use crate::world::prelude::*;

/// What each wolf sees.
pub struct Percept<S: Simd> {
    target: Target<S>,
    leader: Leader<S>,
}

impl<S: Simd> Decides<S, OfPredators> for Simulation<S> {
    type Genes = PredatorGenes;
    type Percept = Percept<S>;
    type Observation = PredatorObservation<S>;
    type Action = PredatorAction<S>;

    #[inline(always)]
    fn blocks(&self) -> usize {
        self.predators.blocks.len()
    }

    #[inline(always)]
    fn agents(&self, block: usize) -> (Mask<S>, U32<S>) {
        (self.predators.blocks[block].alive, self.predators.blocks[block].number)
    }

    #[inline(always)]
    fn team_lanes(&mut self, block: usize) -> (&mut TeamLanes<S, PredatorGenes>, &mut NetworkState<S>) {
        (&mut self.predator_team, &mut self.predators.blocks[block].network_state)
    }

    #[inline(always)]
    fn sense(&mut self, block: usize, _: &mut Recorder<'_>) -> Percept<S> {
        let ([alpha, _], wolf) = (self.predators.first(), &mut self.predators.blocks[block]);
        let target = wolf.find_target(&self.prey, &self.terrain, &self.config);
        let leader = wolf.find_leader(alpha, &self.terrain, self.config.wolf_sight);
        wolf.change_wolf_state(&target, &leader, self.predator_team.genes(block));
        Percept { target, leader }
    }

    #[inline(always)]
    fn observe(&mut self, block: usize, percept: &Percept<S>) -> PredatorObservation<S> {
        self.observe_as_predator(&self.predators.blocks[block], &percept.target, &percept.leader)
    }

    #[inline(always)]
    fn act(
        &mut self,
        block: usize,
        Percept { target, leader }: &Percept<S>,
        control: Control<S, PredatorAction<S>>,
    ) {
        let (wolf, genes) = (&self.predators.blocks[block], self.predator_team.genes(block));
        let mut push = wolf.spacing(&self.predators, genes);
        let (mut ring, mut chase) =
            (ring_pull(leader, genes), chase_pull(target, leader, genes, &self.config));
        if let Some(action) = control.action {
            (ring, chase) = (ring * gain(action.ring), chase * gain(action.chase));
            push += wolf.own_pull(action.push);
        }
        let drive = wolf.drive(ring, chase, genes) + push;
        let wolf = &mut self.predators.blocks[block];
        let mut command = self.terrain.avoid(wolf, drive, Avoidance::ordinary(self.simd));
        if let Some(action) = control.direct_action() {
            command = control.direct.select(LocalAxes::along(wolf.velocity).world(action.push), command);
        }
        wolf.command = command.only(wolf.alive & !wolf.is(Eat));
        self.counts.note_sight(wolf, target, leader);
    }
}

impl<S: Simd> Simulation<S> {
    #[inline(always)]
    fn observe_as_predator(
        &self,
        wolf: &Body<S>,
        target: &Target<S>,
        leader: &Leader<S>,
    ) -> PredatorObservation<S> {
        let (axes, sight) = (LocalAxes::along(wolf.velocity), self.config.wolf_sight);
        let per_sight = 1.0 / sight.max(TINY);
        PredatorObservation {
            alpha: wolf.is_beta().pick(0.0, 1.0),
            ardour: wolf.is(Hunt).pick(1.0, wolf.is(Stalk).pick(0.5, 0.0)),
            target: (1.0 - target.distance * per_sight).only(target.seen),
            to_target: axes.local(target.offset.unit()),
            drift: axes.local(target.velocity * (1.0 / self.config.prey_speed.max(TINY))),
            leader: axes.local(leader.offset.only(leader.seen) * per_sight),
            // A wolf is among the wolves near it, but adds no direction.
            mates: axes.local(wolf.nearby_wolves(&self.predators, &self.terrain, sight).direction()),
            wall: axes.local(wolf.direction_of_wall(sight)),
            obstacle: axes.local(wolf.direction_of_obstacles(&self.terrain, sight)),
        }
    }

    /// Each prey that a wolf can bite dies, and every wolf that can bite it stops to eat.
    #[inline(always)]
    pub fn bite(&mut self) {
        let reach = TOUCHING + self.config.bite;
        for block in &mut self.prey.blocks {
            for turn in self.layout.turns(block.alive) {
                let (spot, alive) = (turn.of(&block.position), turn.episodes(block.alive));
                let mut bitten = Mask::zero(self.simd);
                for wolf in &mut self.predators.blocks {
                    let is_near = (spot - wolf.position).length_squared().le(reach * reach);
                    let biting = alive & wolf.alive & !wolf.is(Eat) & is_near;
                    if biting.any() {
                        wolf.enter(biting, Eat);
                        wolf.timer = biting.pick(self.config.eat_steps as f32, wolf.timer);
                        for lane in biting.lanes() {
                            self.catches[self.layout.slot(lane)].join(wolf.number.get(lane) as usize);
                        }
                        bitten |= biting;
                    }
                }
                if bitten.any() {
                    let killed = turn.among(self.layout.any(bitten));
                    block.remove(killed);
                    self.prey_alive -= self.layout.count(killed);
                    for lane in killed.lanes() {
                        let slot = self.layout.slot(lane);
                        self.counts.fates[slot]
                            .note_death(block.number.get(lane), self.clocks.now(slot).step);
                        self.catches[slot].share();
                    }
                }
            }
        }
    }
}

impl<S: Simd> Body<S> {
    /// The push that a beta feels from the other wolves, seen or not.
    #[inline(always)]
    fn spacing(&self, wolves: &Bodies<S>, genes: &PredatorLanes<S>) -> Vec2<S> {
        let reach = TOUCHING + genes.space;
        let mut push = Vec2::zero(self.alive.simd());
        if !self.is_beta().any() {
            return push;
        }
        for other in &wolves.blocks {
            for turn in wolves.turns(other) {
                let offset = turn.of(&other.position) - self.position;
                // A wolf's own offset is zero, and no other is shorter than a touch.
                let distance = offset.length().max(TOUCHING);
                push -= offset * (reach / distance - 1.0).max(0.0);
            }
        }
        (push * genes.space_slope).only(self.is_beta())
    }

    /// The rules run from the weakest to the strongest, and all of them read the old state.
    #[inline(always)]
    fn change_wolf_state(&mut self, target: &Target<S>, leader: &Leader<S>, genes: &PredatorLanes<S>) {
        let [wander, formation, stalk, hunt, eat] =
            [self.is(Wander), self.is(Formation), self.is(Stalk), self.is(Hunt), self.is(Eat)];
        let (near, alpha) = (target.distance.lt(genes.near), self.number.eq(0));
        self.enter(wander | (stalk & !target.seen), Formation);
        self.enter(formation & target.seen, Stalk);
        self.enter(stalk & near, Hunt);
        self.enter(!hunt & !leader.seen, Wander);
        self.enter(hunt & !near, Stalk);
        self.enter(target.distance.lt(genes.solo), Hunt);
        self.enter(alpha, Wander);
        self.enter(alpha & target.seen, Hunt);
        self.enter(eat, Wander);
        self.enter(eat & self.timer.gt(0.0), Eat);
        self.timer = (self.timer - 1.0).max(0.0);
    }

    /// Where its state sends it.
    #[inline(always)]
    fn drive(&self, ring: Vec2<S>, chase: Vec2<S>, genes: &PredatorLanes<S>) -> Vec2<S> {
        let mut drive = self.wander * genes.wander_speed;
        drive = self.is(Formation).select(ring, drive);
        drive = self.is(Stalk).select(chase * genes.stalk_prey + ring * genes.stalk_ring, drive);
        self.is(Hunt).select(chase + ring * genes.hunt_ring, drive)
    }
}

/// Toward the circle around the alpha, for a beta that has the leader.
#[inline(always)]
fn ring_pull<S: Simd>(leader: &Leader<S>, genes: &PredatorLanes<S>) -> Vec2<S> {
    let distance = leader.offset.length();
    let strength = ((distance - genes.ring) * genes.ring_slope).clamp(-1.0, 1.0);
    (leader.offset * (strength / distance)).only(leader.seen)
}

/// Toward the target, for a wolf that has one.
#[inline(always)]
fn chase_pull<S: Simd>(
    target: &Target<S>,
    leader: &Leader<S>,
    genes: &PredatorLanes<S>,
    config: &Config,
) -> Vec2<S> {
    if !target.seen.any() {
        return Vec2::zero(target.seen.simd());
    }
    let distance = target.distance.only(target.seen);
    let mut aim = (target.offset + target.velocity * (distance * (genes.lead / config.wolf_speed))).unit();
    let flanking = leader.seen & genes.flank.gt(0.0);
    if flanking.any() {
        // A target is within sight, so the swing is at most `flank`.
        let swing = across(aim, -leader.offset) * (distance * (genes.flank / config.wolf_sight));
        aim = flanking.select((aim + swing).unit(), aim);
    }
    let braking = genes.control - config.bite;
    let slope = (1.0 / braking).only(braking.abs().gt(0.0));
    let ramp = ((distance - config.bite) * slope).clamp(0.0, 1.0);
    (aim * distance.gt(genes.control).pick(genes.far_gain, ramp)).only(target.seen)
}
