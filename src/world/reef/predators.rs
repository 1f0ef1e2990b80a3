//! What a predator decides, and how it carries that out.

use super::body::{Body, PREDATOR_ACCELERATION};
use super::genes::PredatorLanes;
use super::jitter::Jitter;
use super::metrics::Record;
use super::network::{
    CLOSE, PREY_TOP_SPEED, PROWLING_TOP_SPEED, PredatorAction, PredatorObservation, WATCHING_SPEED,
    corrected, to_forest,
};
use super::seaweed::{FOREST_MIDDLE, are_in_forest};
use super::settings::{Boundary, Config};
use super::targeting::Target;
use super::tracks::Tracks;
use crate::world::prelude::*;

/// It looks no further ahead than this, in seconds, before `lead` scales that.
const LONGEST_LEAD: f32 = 2.0;

block! {
    /// What a predator has decided.
    pub struct Intent<S> {
        pub velocity: Vec3<S>,
        /// Where a predator that holds still to watch a prey faces. It is zero for the others.
        pub gaze: Vec3<S>,
        pub watching: Mask<S>,
    }
}

/// A predator has a block to itself, and is the same in all lanes of its episode.
pub struct Predator<S: Simd> {
    pub body: Body<S>,
    /// Of each block of prey.
    pub tracks: Vec<Tracks<S>>,
    /// The factor by which it misjudges the distance of each prey that it tracks.
    pub misjudgements: Vec<F32<S>>,
    pub chasing: Mask<S>,
    /// In seconds of sprinting.
    pub stamina: F32<S>,
    /// The direction in which it wanders.
    pub course: Vec3<S>,
    /// Steps of lurking that are left.
    pub lurk: U32<S>,
    pub network_state: NetworkState<S>,
    pub record: Record<S>,
    /// Whether it was wandering in the forest in the last step.
    was_in_forest: Mask<S>,
    layout: Layout,
    /// By slot.
    jitters: Vec<Jitter<S>>,
    streams: Vec<Stream>,
}

impl<S: Simd> Predator<S> {
    /// With every slot empty.
    #[inline(always)]
    pub fn new(simd: S, layout: Layout, config: &Config) -> Self {
        let (blocks, slots) = (layout.blocks::<S>(config.prey), layout.slots::<S>());
        Self {
            body: Body::zero(simd),
            tracks: vec![Tracks::zero(simd); blocks],
            misjudgements: vec![F32::splat(simd, 1.0); blocks],
            chasing: Mask::zero(simd),
            stamina: F32::zero(simd),
            course: Vec3::zero(simd),
            lurk: U32::zero(simd),
            network_state: NetworkState::zero(simd),
            record: Record::zero(simd),
            was_in_forest: Mask::zero(simd),
            layout,
            jitters: vec![Jitter::new(simd); slots],
            streams: (0..slots).map(|_| Stream::new(0)).collect(),
        }
    }

    #[inline(always)]
    pub fn enter(&mut self, slot: usize, position: Point3, config: &Config, mut stream: Stream) {
        let simd = self.chasing.simd();
        let (lanes, course) = (
            self.layout.lanes(simd, slot),
            unit(Point3::new(stream.normal(), stream.normal(), stream.normal())),
        );
        self.body = lanes.select(Body::at_rest(simd, position, course), self.body);
        self.course = lanes.select(self.body.heading, self.course);
        self.stamina = lanes.pick(config.sprint_time, self.stamina);
        self.lurk = lanes.select(U32::zero(simd), self.lurk);
        self.network_state = lanes.select(NetworkState::zero(simd), self.network_state);
        self.record = lanes.select(Record::zero(simd), self.record);
        self.chasing &= !lanes;
        self.was_in_forest &= !lanes;
        self.jitters[slot].seed(&mut stream);
        self.streams[slot] = stream;
    }

    /// Draws how it will misjudge the prey in these `lanes` of a `block`, for as long as their new tracks live.
    #[inline(always)]
    pub fn misjudge(&mut self, block: usize, lanes: Mask<S>, config: &Config) {
        for lane in lanes.lanes() {
            let factor = libm::expf(config.estimate_sd * self.streams[self.layout.slot(lane)].normal());
            self.misjudgements[block].set(lane, factor);
        }
    }

    /// It chases or watches an identified prey. Without one it stalks any other, and without any it lurks or wanders.
    #[inline(always)]
    pub fn decide(
        &mut self,
        genes: &PredatorLanes<S>,
        reach: F32<S>,
        config: &Config,
        clocks: &Clocks<S>,
    ) -> Intent<S> {
        let (target, was_chasing) = (self.target(), self.chasing);
        let mut intent = Intent::zero(reach.simd());
        self.chasing = Mask::zero(reach.simd());
        if target.exists.any() {
            let toward = target.offset.unit();
            self.chasing = target.is_worth_chasing(was_chasing, genes, reach);
            intent.watching = target.identified & !self.chasing;
            intent.gaze = toward.only(intent.watching);
            intent.velocity = (toward * genes.stalk_speed).only(!target.identified);
            if self.chasing.any() {
                intent.velocity = self.chasing.select(self.chase(&target, genes, config), intent.velocity);
                self.record.chases += (self.chasing & !was_chasing).ones();
            }
        }
        let idle = clocks.playing & !target.exists;
        let wandering = idle & !self.lurks(idle, genes, config);
        if wandering.any() {
            self.record.wandered(wandering, self.body.position, config);
            self.wander(wandering, genes, clocks);
            intent.velocity = wandering.select(self.course * genes.wander_speed, intent.velocity);
        }
        intent
    }

    #[inline(always)]
    pub fn target(&self) -> Target<S> {
        Target::nearest(
            &self.tracks,
            &self.misjudgements,
            &self.body,
            &self.network_state.preference,
            self.layout,
        )
    }

    #[inline(always)]
    pub fn observe(&self, config: &Config) -> PredatorObservation<S> {
        let (body, target) = (&self.body, self.target());
        let (axes, Vec3 { x, y, z }) = (LocalAxes3::facing(body.heading), target.velocity);
        PredatorObservation {
            speed: body.speed * (1.0 / config.sprint_speed),
            stamina: 2.0 * self.stamina / config.sprint_time.max(config.dt) - 1.0,
            chasing: self.chasing.pick(1.0, 0.0),
            covered: are_in_forest(body.position).pick(1.0, 0.0),
            forest: axes.local(to_forest(body, config)),
            quarry: nearness(target.estimate(), CLOSE).only(target.exists),
            identified: target.identified.pick(1.0, 0.0),
            to_quarry: axes.local(target.offset.unit()),
            drift: axes.local(Vec3 { x: x / PREY_TOP_SPEED, y: y / PREY_TOP_SPEED, z: z / PREY_TOP_SPEED }),
        }
    }

    /// Corrects what it has just decided, before it spends stamina on that.
    #[inline(always)]
    pub fn correct(&self, intent: Intent<S>, action: PredatorAction<S>, config: &Config) -> Intent<S> {
        let top = self.chasing.pick(self.chase_speed(config), PROWLING_TOP_SPEED);
        let velocity = corrected(&self.body, intent.velocity, action.pace, action.push, top);
        let watching = intent.watching & velocity.length().le(WATCHING_SPEED);
        Intent { velocity: velocity.only(!watching), gaze: intent.gaze.only(watching), watching }
    }

    #[inline(always)]
    fn chase(&self, target: &Target<S>, genes: &PredatorLanes<S>, config: &Config) -> Vec3<S> {
        let lead_time = genes.lead * (target.offset.length() / config.sprint_speed).min(LONGEST_LEAD);
        (target.offset + target.velocity * lead_time).unit() * self.chase_speed(config)
    }

    #[inline(always)]
    fn chase_speed(&self, config: &Config) -> F32<S> {
        self.stamina.ge(config.dt / 2.0).pick(config.sprint_speed, config.run_speed)
    }

    /// Whether it spends this step in the wait that begins when it finds itself `idle` in the forest.
    #[inline(always)]
    fn lurks(&mut self, idle: Mask<S>, genes: &PredatorLanes<S>, config: &Config) -> Mask<S> {
        let (simd, in_forest) = (idle.simd(), idle & are_in_forest(self.body.position));
        for slot in self.layout.slots_among(in_forest & !self.was_in_forest) {
            let steps = (2.0 * genes.lurk_time.get(slot) * self.streams[slot].uniform() / config.dt) as u32;
            self.lurk = self.layout.lanes(simd, slot).select(U32::splat(simd, steps), self.lurk);
        }
        self.was_in_forest = in_forest;
        let lurks = idle & !self.lurk.eq(0);
        self.lurk = lurks.select(self.lurk - 1, U32::zero(simd));
        lurks
    }

    #[inline(always)]
    fn wander(&mut self, lanes: Mask<S>, genes: &PredatorLanes<S>, clocks: &Clocks<S>) {
        let mut jitter = Vec3::zero(lanes.simd());
        for slot in self.layout.slots_among(lanes) {
            let drawn = Vec3::splat(lanes.simd(), self.jitters[slot].draw(clocks.now(slot)));
            jitter = self.layout.lanes(lanes.simd(), slot).select(drawn, jitter);
        }
        let mut course = self.course + jitter * genes.jitter;
        if genes.cover_pull.gt(0.0).any() {
            course += self.body.position.to(FOREST_MIDDLE).unit() * genes.cover_pull;
        }
        self.course = lanes.select(course.unit(), self.course);
    }

    /// A chase spends stamina, and anything else restores it.
    #[inline(always)]
    pub fn update_stamina(&mut self, config: &Config) {
        let change = self.chasing.pick(-config.dt, config.recovery * config.dt);
        self.stamina = (self.stamina + change).clamp(0.0, config.sprint_time);
    }

    #[inline(always)]
    pub fn carry_out(&mut self, intent: Intent<S>, config: &Config) {
        self.body.swim(intent.velocity, PREDATOR_ACCELERATION, config);
        let outside = self.body.are_outside(config);
        if config.boundary != Boundary::None && outside.any() {
            let outward = self.body.meet_wall(outside, config);
            let mirrored = self.course - outward * (2.0 * self.course.dot(outward).max(0.0));
            self.course = outside.select(mirrored, self.course);
        }
        self.body.face_forward();
        self.body.heading = intent.gaze.length_squared().gt(0.0).select(intent.gaze, self.body.heading);
    }
}
