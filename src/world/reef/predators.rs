//! A predator: what it decides, and how it carries that out.

use super::body::PredatorBody;
use super::genes::PredatorGenes;
use super::jitter::Jitter;
use super::metrics::{Counts, is_at_edge};
use super::seaweed::{FOREST_MIDDLE, is_in_forest};
use super::settings::{Boundary, Config};
use super::targeting::Target;
use super::tracks::{TrackKind, Tracks};
use crate::random::{RngKey, Stream};
use crate::simd::{F32, Lanes, Mask, Point3, Simd, Vec3, unit};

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

    /// Chase or watch an identified prey, else stalk any other, else wander.
    #[inline(always)]
    pub fn decide(
        &mut self,
        genes: &PredatorGenes,
        config: &Config,
        now: RngKey,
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
            return self.wander(genes, now);
        };
        counts.chases += u64::from(self.chasing && !was_chasing);
        (self.lurk, self.was_in_forest) = (0, false);
        intent
    }

    /// Of two that are equally near, it takes the first.
    #[inline(always)]
    pub fn nearest(&self, kind: TrackKind) -> Option<Target> {
        let (mut nearest, mut least) = (None, f32::INFINITY);
        for (block, tracks) in self.tracks.iter().enumerate() {
            let lanes = tracks.of_kind(kind);
            if lanes.any() {
                let square =
                    (tracks.position - Vec3::splat(lanes.simd(), self.body.position)).length_squared();
                for lane in lanes.lanes() {
                    if square.get(lane) < least {
                        (nearest, least) = (Some((block, lane)), square.get(lane));
                    }
                }
            }
        }
        let (block, lane) = nearest?;
        let number = block * F32::<S>::WIDTH + lane;
        Some(Target {
            number,
            offset: self.tracks[block].position.get(lane) - self.body.position,
            velocity: self.tracks[block].velocity.get(lane),
            misjudgement: self.misjudgements[number],
        })
    }

    #[inline(always)]
    fn chase(&self, target: &Target, genes: &PredatorGenes, config: &Config) -> Intent {
        let lead_time = genes.lead * (target.offset.norm() / config.sprint_speed).min(LONGEST_LEAD);
        Intent::Swim(unit(target.offset + target.velocity * lead_time) * self.chase_speed(config))
    }

    #[inline(always)]
    pub fn chase_speed(&self, config: &Config) -> f32 {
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
    fn wander(&mut self, genes: &PredatorGenes, now: RngKey) -> Intent {
        let mut course = self.course + self.jitter.draw(now) * genes.jitter;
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
    pub fn act(&mut self, intent: Intent, config: &Config) {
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
