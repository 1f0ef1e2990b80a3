//! How prey decide.

use super::body::{Body, Build, Embodied, TINY};
use super::food;
use super::parameters::{PreyGenes, Senses};
use super::sight::Cover;
use super::simulation::Simulation;
use crate::simd::{F32, Mask, Point, Simd, U32, Vec2, block};

/// † A prey sees a predator whose centre is this far beyond its sight.
const PREDATOR_MARGIN: f32 = 0.66;
/// Ours. Steps for which a flock explodes.
const BURST: f32 = 50.0;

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
pub struct Instincts {
    pub genes: PreyGenes,
    senses: Senses,
    /// The cosine and sine of `sidestep`.
    sidestep: Point,
}

impl Instincts {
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
    #[inline(always)]
    pub fn prey_commit(&mut self) {
        for prey in self.herd.iter_mut() {
            prey.body.breathe(Build::PREY, F32::splat(self.simd, Build::PREY.top_speed / 2.0));
            prey.body.commit(Build::PREY);
        }
    }

    #[inline(always)]
    pub fn prey_decide(&mut self) {
        if let Some(flock) = &mut self.flock {
            flock.muster(&self.herd);
        }
        for index in 0..self.herd.len() {
            let mut danger = self.watch_predators(index);
            danger.urgent |= self.imagine_locks(index);
            self.seek_center(index, danger.seen);
            self.seek_food(index);
            self.follow_mates(index, danger.seen);
            self.set_course(index, danger.urgent);
        }
    }

    #[inline(always)]
    fn watch_predators(&mut self, index: usize) -> Danger<S> {
        let (prey, Instincts { genes, senses, .. }) = (&self.herd[index], &self.instincts);
        let nobody = Mask::splat(self.simd, false);
        let knows_locks = *senses == Senses::Intention;
        let mut danger = Danger { seen: nobody, urgent: prey.alarmed & knows_locks };
        if *senses == Senses::Unaware {
            return danger;
        }
        for ((predator, lane), lock) in self.pride.agents().zip(&self.locks) {
            let position = predator.body.position.get(lane);
            let sees = prey.body.within(self.config.prey_sight + PREDATOR_MARGIN, position);
            if !sees.any() {
                continue;
            }
            let Bearing { toward, distance, nearness } =
                Bearing::new(prey.body.position, position, self.config.prey_sight);
            danger.seen |= sees;
            danger.urgent |= sees & distance.lt(genes.panic_distance);
            let mut direction = self.instincts.flight(prey.body.position, toward);
            let mut strength = F32::splat(self.simd, genes.predator);
            if let Some(lock) = lock.filter(|_| knows_locks) {
                let hunted = prey.number.eq(lock.prey);
                let distracts =
                    !hunted & !prey.body.tired & distance.gt(genes.turn_back) & (genes.distract > 0.0);
                direction = distracts.select(toward, direction);
                strength = hunted.pick(genes.targeting, distracts.pick(genes.distract, strength));
            }
            self.compass.add(sees, direction, strength * nearness);
        }
        danger
    }

    /// Returns the prey that imagine a lock.
    #[inline(always)]
    fn imagine_locks(&mut self, index: usize) -> Mask<S> {
        let prey = &mut self.herd[index];
        if let Some(imagination) = &self.imagination {
            imagination.update(prey, self.pride.count(), self.now);
            for (number, (predator, lane)) in self.pride.agents().enumerate() {
                let fears = prey.imagining & prey.imagined_hunter.eq(number as u32);
                if fears.any() {
                    let position = prey.body.position;
                    let bearing =
                        Bearing::new(position, predator.body.position.get(lane), self.config.prey_sight);
                    let strength = bearing.nearness * self.instincts.genes.targeting;
                    self.compass.add(fears, self.instincts.flight(position, bearing.toward), strength);
                }
            }
        }
        prey.imagining
    }

    #[inline(always)]
    fn seek_center(&mut self, index: usize, sees_predator: Mask<S>) {
        let body = &self.herd[index].body;
        let strength = body.homesickness() * self.instincts.genes.center;
        self.compass.pull(body.present & !sees_predator, -body.position, strength);
    }

    #[inline(always)]
    fn seek_food(&mut self, index: usize) {
        let (prey, genes) = (&self.herd[index], &self.instincts.genes);
        let hungry = prey.satiety.le(genes.appetite);
        let craving = genes.food / prey.satiety.max(food::HUNGER);
        for &item in &self.food {
            let mut sees = hungry & prey.body.within(self.config.prey_sight + food::RADIUS, item);
            for lane in sees.lanes() {
                if Cover::FOOD_BY_PREY.hides(self.simd, &self.herd, prey.body.position.get(lane), item) {
                    sees.set(lane, false);
                }
            }
            if sees.any() {
                let bearing = Bearing::new(prey.body.position, item, self.config.prey_sight);
                self.compass.add(sees, bearing.toward, craving * bearing.nearness);
            }
        }
    }

    #[inline(always)]
    fn follow_mates(&mut self, index: usize, sees_predator: Mask<S>) {
        let Some(flock) = &self.flock else { return };
        let prey = &mut self.herd[index];
        let left = (prey.burst - 1.0).max(0.0);
        prey.burst = (sees_predator & !prey.saw_predator & left.le(0.0)).pick(BURST, left);
        prey.saw_predator = sees_predator;
        flock.stimulate(self.simd, prey, &self.instincts.genes, &mut self.compass);
    }

    #[inline(always)]
    fn set_course(&mut self, index: usize, sprints: Mask<S>) {
        let (body, genes) = (&mut self.herd[index].body, &self.instincts.genes);
        self.compass.add(body.present, body.heading, F32::splat(self.simd, genes.heading));
        let choice = self.compass.choose(self.simd, body.dice, self.now);
        let ordinary = body.ordinary_speed(Build::PREY, choice.share.max(genes.cruise), self.now);
        body.speed = sprints.select(body.vigour().min(genes.sprint) * Build::PREY.top_speed, ordinary);
        body.heading = choice.heading;
    }
}
