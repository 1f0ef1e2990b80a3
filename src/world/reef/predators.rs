//! What a predator decides, and how it carries that out.

use super::body::PredatorBody;
use super::genes::PredatorGenes;
use super::jitter::Jitter;
use super::metrics::{Counts, is_at_edge};
use super::network::{
    CLOSE, PREY_TOP_SPEED, PROWLING_TOP_SPEED, PredatorAction, PredatorObservation, WATCHING_SPEED,
    corrected, to_forest,
};
use super::seaweed::{FOREST_MIDDLE, are_in_forest, is_in_forest};
use super::settings::{Boundary, Config};
use super::targeting::Target;
use super::tracks::{TrackKind, Tracks};
use crate::world::prelude::*;

/// It looks no further ahead than this, in seconds, before `lead` scales that.
const LONGEST_LEAD: f32 = 2.0;

/// What a predator has decided.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Intent {
    /// Swim at this velocity.
    Swim(Point3),
    /// Hold still, and face in this direction.
    Watch(Point3),
}

pub struct Predator<S: Simd> {
    pub body: PredatorBody,
    /// Of each block of prey.
    pub tracks: Vec<Tracks<S>>,
    /// The factor by which it misjudges the distance of each prey that it tracks.
    pub misjudgements: Vec<f32>,
    pub chasing: bool,
    /// In seconds of sprinting.
    pub stamina: f32,
    /// The direction in which it wanders.
    pub course: Point3,
    /// Steps of lurking that are left.
    pub lurk: u32,
    /// The same in every lane.
    pub network_state: NetworkState<S>,
    /// Whether it was wandering in the forest in the last step.
    was_in_forest: bool,
    jitter: Jitter<S>,
    stream: Stream,
}

impl<S: Simd> Predator<S> {
    #[inline(always)]
    pub fn new(simd: S, position: Point3, config: &Config, mut stream: Stream) -> Self {
        let course = unit(Point3::new(stream.normal(), stream.normal(), stream.normal()));
        Self {
            body: PredatorBody::at_rest(position, course),
            tracks: vec![Tracks::zero(simd); config.prey.div_ceil(F32::<S>::WIDTH)],
            misjudgements: vec![1.0; config.prey],
            chasing: false,
            stamina: config.sprint_time,
            course,
            lurk: 0,
            network_state: NetworkState::zero(simd),
            was_in_forest: false,
            jitter: Jitter::new(simd, &mut stream),
            stream,
        }
    }

    /// Draws how it will misjudge the prey in these `lanes` of a `block`, for as long as their new tracks live.
    #[inline(always)]
    pub fn misjudge(&mut self, block: usize, lanes: Mask<S>, config: &Config) {
        for lane in lanes.lanes() {
            let factor = libm::expf(config.estimate_sd * self.stream.normal());
            self.misjudgements[block * F32::<S>::WIDTH + lane] = factor;
        }
    }

    /// It chases or watches an identified prey. Without one it stalks any other, and without any it wanders.
    #[inline(always)]
    pub fn decide(
        &mut self,
        genes: &PredatorGenes,
        config: &Config,
        key: RngKey,
        counts: &mut Counts,
    ) -> Intent {
        let was_chasing = std::mem::take(&mut self.chasing);
        let intent = if let Some(target) = self.nearest(TrackKind::Identified) {
            self.chasing = target.is_worth_chasing(was_chasing, genes);
            if self.chasing { self.chase(&target, genes, config) } else { Intent::Watch(unit(target.offset)) }
        } else if let Some(target) = self.nearest(TrackKind::Any) {
            Intent::Swim(unit(target.offset) * genes.stalk_speed)
        } else if self.lurks(genes, config) {
            return Intent::Swim(Point3::zeros());
        } else {
            counts.wandered(is_at_edge(self.body.position, config));
            return self.wander(genes, key);
        };
        counts.chases += u64::from(self.chasing && !was_chasing);
        (self.lurk, self.was_in_forest) = (0, false);
        intent
    }

    #[inline(always)]
    pub fn nearest(&self, kind: TrackKind) -> Option<Target> {
        Target::nearest(&self.tracks, &self.misjudgements, &self.body, &self.network_state.preference, kind)
    }

    /// The same in every lane.
    #[inline(always)]
    pub fn observe(&self, simd: S, config: &Config) -> PredatorObservation<S> {
        let (body, known) = (self.body.splat(simd), self.nearest(TrackKind::Identified));
        let (axes, identified) = (LocalAxes3::facing(body.heading), known.is_some());
        let target = if identified { known } else { self.nearest(TrackKind::Any) };
        let (estimate, direction, drift) = target
            .map_or((f32::INFINITY, Point3::zeros(), Point3::zeros()), |target| {
                (target.estimate(), unit(target.offset), target.velocity / PREY_TOP_SPEED)
            });
        PredatorObservation {
            speed: body.speed * (1.0 / config.sprint_speed),
            stamina: F32::splat(simd, 2.0 * self.stamina / config.sprint_time.max(config.dt) - 1.0),
            chasing: F32::splat(simd, self.chasing.into()),
            covered: are_in_forest(body.position).pick(1.0, 0.0),
            forest: axes.local(to_forest(&body, config)),
            quarry: nearness(F32::splat(simd, estimate), CLOSE),
            identified: F32::splat(simd, identified.into()),
            to_quarry: axes.local(Vec3::splat(simd, direction)),
            drift: axes.local(Vec3::splat(simd, drift)),
        }
    }

    /// Corrects what it has just decided, before it spends stamina on that.
    #[inline(always)]
    pub fn correct(&self, simd: S, intent: Intent, action: PredatorAction<S>, config: &Config) -> Intent {
        let top = if self.chasing { self.chase_speed(config) } else { PROWLING_TOP_SPEED };
        let desired = if let Intent::Swim(velocity) = intent { velocity } else { Point3::zeros() };
        let velocity =
            corrected(&self.body.splat(simd), Vec3::splat(simd, desired), action.pace, action.push, top)
                .get(0);
        match intent {
            Intent::Watch(_) if velocity.norm() <= WATCHING_SPEED => intent,
            _ => Intent::Swim(velocity),
        }
    }

    #[inline(always)]
    fn chase(&self, target: &Target, genes: &PredatorGenes, config: &Config) -> Intent {
        let lead_time = genes.lead * (target.offset.norm() / config.sprint_speed).min(LONGEST_LEAD);
        Intent::Swim(unit(target.offset + target.velocity * lead_time) * self.chase_speed(config))
    }

    #[inline(always)]
    fn chase_speed(&self, config: &Config) -> f32 {
        if self.stamina >= config.dt / 2.0 { config.sprint_speed } else { config.run_speed }
    }

    /// Whether it spends this step in the wait that begins when it finds itself in the forest.
    #[inline(always)]
    fn lurks(&mut self, genes: &PredatorGenes, config: &Config) -> bool {
        let in_forest = is_in_forest(self.body.position);
        if in_forest && !self.was_in_forest {
            self.lurk = (2.0 * genes.lurk_time * self.stream.uniform() / config.dt) as u32;
        }
        self.was_in_forest = in_forest;
        let lurks = self.lurk > 0;
        self.lurk -= u32::from(lurks);
        lurks
    }

    #[inline(always)]
    fn wander(&mut self, genes: &PredatorGenes, key: RngKey) -> Intent {
        let mut course = self.course + self.jitter.draw(key) * genes.jitter;
        if genes.cover_pull > 0.0 {
            course += unit(FOREST_MIDDLE - self.body.position) * genes.cover_pull;
        }
        self.course = unit(course);
        Intent::Swim(self.course * genes.wander_speed)
    }

    /// A chase spends stamina, and anything else restores it.
    #[inline(always)]
    pub fn update_stamina(&mut self, config: &Config) {
        let change = if self.chasing { -config.dt } else { config.recovery * config.dt };
        self.stamina = (self.stamina + change).clamp(0.0, config.sprint_time);
    }

    #[inline(always)]
    pub fn carry_out(&mut self, intent: Intent, config: &Config) {
        let (velocity, gaze) = match intent {
            Intent::Swim(velocity) => (velocity, None),
            Intent::Watch(direction) => (Point3::zeros(), Some(direction)),
        };
        self.body.swim(velocity, config);
        if config.boundary != Boundary::None && self.body.is_outside(config) {
            let outward = self.body.meet_wall(config);
            self.course -= outward * (2.0 * self.course.dot(&outward).max(0.0));
        }
        self.body.face_forward();
        if let Some(direction) = gaze.filter(|&direction| direction != Point3::zeros()) {
            self.body.heading = direction;
        }
    }
}
