//! How prey decide.

use super::body::{Body, BodySpec, Embodied};
use super::food;
use super::genes::{PreyGenes, Senses};
use super::network::PreyAction;
use super::sight::Occluder;
use super::simulation::Simulation;
use crate::policy::gain;
use crate::simd::{F32, Lanes, Mask, Point, Simd, TINY, U32, Vec2, block};

/// † A prey sees a predator whose centre is this far beyond its sight.
pub const PREDATOR_MARGIN: f32 = 0.66;

block! {
    pub struct Prey<S> {
        pub body: Body<S>,
        /// Its place at the start.
        pub number: U32<S>,
        pub satiety: F32<S>,
        pub last_meal: U32<S>,
        pub starved: Mask<S>,
        /// Whether a predator raised its alarm in the last step.
        pub alarmed: Mask<S>,
        pub saw_predator: Mask<S>,
        /// Steps left of a burst.
        pub burst: F32<S>,
        pub imagining: Mask<S>,
        pub imagined_hunter: U32<S>,
        /// Steps left of the imagined lock.
        pub imagined_for: F32<S>,
    }
}

impl<S: Simd> Embodied<S> for Prey<S> {
    #[inline(always)]
    fn body(&self) -> &Body<S> {
        &self.body
    }

    #[inline(always)]
    fn body_mut(&mut self) -> &mut Body<S> {
        &mut self.body
    }
}

/// The policy that all prey share.
pub struct PreyRules {
    pub genes: PreyGenes,
    pub senses: Senses,
    /// The cosine and sine of `sidestep`.
    sidestep: Point,
}

impl PreyRules {
    pub fn new(genes: PreyGenes, senses: Senses) -> Self {
        Self { genes, senses, sidestep: Point::at_radians(genes.sidestep.to_radians()) }
    }

    /// Away from something in the unit direction `toward`, turned to the side on which the centre lies.
    #[inline(always)]
    fn flight<S: Simd>(&self, position: Vec2<S>, toward: Vec2<S>) -> Vec2<S> {
        let sin = toward.cross(position).gt(0.0).pick(self.sidestep.y, -self.sidestep.y);
        (-toward).turned(self.sidestep.x, sin)
    }
}

/// How something lies from each prey.
struct Bearing<S: Simd> {
    toward: Vec2<S>,
    distance: F32<S>,
    /// `prey_sight` ÷ distance, which scales a stimulus.
    nearness: F32<S>,
}

impl<S: Simd> Bearing<S> {
    #[inline(always)]
    fn new(position: Vec2<S>, thing: Point, sight: f32) -> Self {
        let offset = position.to(thing);
        let distance = offset.length().max(TINY);
        let inverse = 1.0 / distance;
        Self { toward: offset * inverse, distance, nearness: inverse * sight }
    }
}

/// Which prey see a predator, and which have cause to sprint.
struct Danger<S: Simd> {
    seen: Mask<S>,
    urgent: Mask<S>,
}

impl<S: Simd> Simulation<S> {
    /// Whether a prey knows when a predator has picked it.
    #[inline(always)]
    pub fn knows_locks(&self) -> bool {
        self.prey_rules.senses == Senses::Intention
    }

    #[inline(always)]
    pub fn prey_commit(&mut self) {
        for prey in self.prey.iter_mut() {
            prey.body.update_stamina(BodySpec::PREY, F32::splat(self.simd, BodySpec::PREY.top_speed / 2.0));
            prey.body.commit(BodySpec::PREY);
        }
    }

    #[inline(always)]
    pub fn prey_decide(&mut self) {
        let heeds_mates = self.prey_rules.genes.heeds_mates();
        for index in 0..self.prey.len() {
            let imagining = self.imagine(index);
            let action = self.consult_network(index, imagining);
            let danger = self.watch_predators(index, gain(action.flight));
            self.flee_imagined_locks(index, gain(action.flight));
            self.seek_center(index, danger.seen, gain(action.center));
            self.seek_food(index, &action);
            if heeds_mates {
                self.follow_mates(index, danger.seen);
            }
            self.set_course(index, danger.urgent | imagining, &action);
        }
    }

    /// Returns the prey that imagine a lock.
    #[inline(always)]
    fn imagine(&mut self, index: usize) -> Mask<S> {
        if let Some(imagined_locks) = &self.imagined_locks {
            imagined_locks.update(&mut self.prey[index], self.predators.count(), self.now);
        }
        self.prey[index].imagining
    }

    /// The corrections to the rules below, which are all zero without a network.
    #[inline(always)]
    fn consult_network(&mut self, index: usize, imagining: Mask<S>) -> PreyAction<S> {
        if self.prey_network.is_some() {
            let observation = self.observe_as_prey(index, imagining);
            if let Some(network) = &mut self.prey_network {
                return network.run(self.simd, &observation);
            }
        }
        PreyAction::zero(self.simd)
    }

    #[inline(always)]
    fn watch_predators(&mut self, index: usize, gain: F32<S>) -> Danger<S> {
        let (prey, PreyRules { genes, senses, .. }) = (&self.prey[index], &self.prey_rules);
        let nobody = Mask::splat(self.simd, false);
        let knows_locks = self.knows_locks();
        let mut danger = Danger { seen: nobody, urgent: prey.alarmed & knows_locks };
        if *senses == Senses::Unaware {
            return danger;
        }
        for ((predator, lane), lock) in self.predators.agents().zip(&self.locks) {
            let position = predator.body.position.get(lane);
            let sees = prey.body.within(self.config.prey_sight + PREDATOR_MARGIN, position);
            if !sees.any() {
                continue;
            }
            let Bearing { toward, distance, nearness } =
                Bearing::new(prey.body.position, position, self.config.prey_sight);
            danger.seen |= sees;
            danger.urgent |= sees & distance.lt(genes.panic_distance);
            let mut direction = self.prey_rules.flight(prey.body.position, toward);
            let mut strength = F32::splat(self.simd, genes.predator);
            if let Some(lock) = lock.filter(|_| knows_locks) {
                let hunted = prey.number.eq(lock.prey);
                let distracts =
                    !hunted & !prey.body.tired & distance.gt(genes.turn_back) & (genes.distract > 0.0);
                direction = distracts.select(toward, direction);
                strength = hunted.pick(genes.targeting, distracts.pick(genes.distract, strength));
            }
            self.stimuli.add(sees, direction, strength * nearness * gain);
        }
        danger
    }

    #[inline(always)]
    fn flee_imagined_locks(&mut self, index: usize, gain: F32<S>) {
        let prey = &self.prey[index];
        if !prey.imagining.any() {
            return;
        }
        for (number, (predator, lane)) in self.predators.agents().enumerate() {
            let (fears, position) =
                (prey.imagining & prey.imagined_hunter.eq(number as u32), prey.body.position);
            if fears.any() {
                let bearing =
                    Bearing::new(position, predator.body.position.get(lane), self.config.prey_sight);
                let strength = bearing.nearness * self.prey_rules.genes.targeting * gain;
                self.stimuli.add(fears, self.prey_rules.flight(position, bearing.toward), strength);
            }
        }
    }

    #[inline(always)]
    fn seek_center(&mut self, index: usize, sees_predator: Mask<S>, gain: F32<S>) {
        let body = &self.prey[index].body;
        let strength = body.center_pull() * self.prey_rules.genes.center * gain;
        self.stimuli.pull(body.alive & !sees_predator, -body.position, strength);
    }

    #[inline(always)]
    fn seek_food(&mut self, index: usize, action: &PreyAction<S>) {
        let (prey, genes) = (&self.prey[index], &self.prey_rules.genes);
        let hungry = prey.satiety.le(genes.appetite + 2.0 * action.appetite);
        let pull = genes.food / prey.satiety.max(food::HUNGER) * gain(action.food);
        let strength = hungry.select(pull, action.shun * genes.food);
        for (number, &item) in self.food.iter().enumerate() {
            let sees = match self.food_seen.get(number) {
                Some(&seen) => seen & strength.gt(0.0),
                None => self.sees_food(&prey.body, strength.gt(0.0), item),
            };
            if sees.any() {
                let Bearing { toward, nearness, .. } =
                    Bearing::new(prey.body.position, item, self.config.prey_sight);
                self.stimuli.add(sees, hungry.select(toward, -toward), strength * nearness);
            }
        }
    }

    /// Those of the prey `looking` that see an item.
    #[inline(always)]
    pub fn sees_food(&self, body: &Body<S>, looking: Mask<S>, item: Point) -> Mask<S> {
        let mut sees = looking & body.within(self.config.prey_sight + food::RADIUS, item);
        for lane in sees.lanes() {
            if Occluder::FOOD_BY_PREY.hides(self.simd, &self.prey, body.position.get(lane), item) {
                sees.set(lane, false);
            }
        }
        sees
    }

    #[inline(always)]
    fn set_course(&mut self, index: usize, sprints: Mask<S>, action: &PreyAction<S>) {
        let (body, genes) = (&mut self.prey[index].body, &self.prey_rules.genes);
        self.stimuli.add(body.alive, body.heading, F32::splat(self.simd, genes.heading));
        if self.prey_network.is_some() {
            let push = body.heading.turned(action.ahead, action.left);
            self.stimuli.pull(body.alive, push, push.length() * genes.heading);
        }
        let choice = self.stimuli.choose(self.simd, body.rng, self.now);
        let (top_speed, speed_share) = (BodySpec::PREY.top_speed, body.speed_share());
        let ordinary = body.ordinary_speed(BodySpec::PREY, choice.share.max(genes.cruise), self.now);
        let speed = sprints.select(speed_share.min(genes.sprint) * top_speed, ordinary);
        body.speed = (speed + action.pace * top_speed).max(0.0).min(speed_share * top_speed);
        body.heading = choice.heading;
    }
}
