//! What prey decide, and how they leave.

use super::body::Body;
use super::genes::PreyLanes;
use super::metrics::History;
use super::network::{CLOSE, PREY_TOP_SPEED, PreyAction, PreyObservation, corrected, to_forest};
use super::seaweed::{FOREST_RADIUS, are_in_forest};
use super::settings::{Boundary, Config};
use super::tracks::{TrackKind, Tracks};
use crate::world::prelude::*;

/// `forest_avoid` acts within this distance of the axis.
const FOREST_SURROUNDS: f32 = FOREST_RADIUS + 8.0;

/// A prey in each lane. One that leaves keeps its lane, so that its tracks need not move.
pub struct Prey<S: Simd> {
    /// False once it has left, even by reaching its goal.
    pub alive: Mask<S>,
    pub body: Body<S>,
    pub goal: Vec3<S>,
    /// Its last decision.
    pub intents: Intents<S>,
    /// Of each predator.
    pub tracks: Vec<Tracks<S>>,
    pub history: History<S>,
    pub network_state: NetworkState<S>,
}

block! {
    /// What each prey has decided.
    pub struct Intents<S> {
        pub velocity: Vec3<S>,
        pub fleeing: Mask<S>,
        /// Those with a track near enough to back away from.
        pub aware: Mask<S>,
    }
}

block! {
    /// The nearest of each prey's tracks.
    struct Threat<S> {
        /// From the track to the prey.
        away: Vec3<S>,
        /// The square of its distance, which is infinite without a track.
        square: F32<S>,
        velocity: Vec3<S>,
    }
}

impl<S: Simd> Threat<S> {
    #[inline(always)]
    fn within(&self, range: F32<S>) -> Mask<S> {
        self.square.lt(range * range)
    }
}

impl<S: Simd> Prey<S> {
    /// With every lane empty.
    #[inline(always)]
    pub fn new(simd: S, predators: usize) -> Self {
        Self {
            alive: Mask::zero(simd),
            body: Body::zero(simd),
            goal: Vec3::zero(simd),
            intents: Intents::zero(simd),
            tracks: vec![Tracks::zero(simd); predators],
            history: History::zero(simd),
            network_state: NetworkState::zero(simd),
        }
    }

    #[inline(always)]
    pub fn enter(&mut self, lane: usize, position: Point3, goal: Point3) {
        let (simd, lanes) = (self.alive.simd(), Mask::only(self.alive.simd(), lane));
        self.alive |= lanes;
        self.body = lanes.select(Body::at_rest(simd, position, unit(goal - position)), self.body);
        self.history = lanes.select(History::zero(simd), self.history);
        self.network_state = lanes.select(NetworkState::zero(simd), self.network_state);
        self.goal.set(lane, goal);
    }

    /// It makes for its goal, unless it backs away, unless it flees. Each rule overrides the one before it.
    #[inline(always)]
    pub fn decide(&self, simd: S, genes: &PreyLanes<S>, config: &Config) -> Intents<S> {
        let goalward = (self.goal - self.body.position).unit();
        let mut course = goalward;
        if genes.forest_avoid.gt(0.0).any() {
            let near = self.body.position.radius_squared().lt(FOREST_SURROUNDS * FOREST_SURROUNDS);
            course += self.outward() * near.pick(genes.forest_avoid, 0.0);
        }

        let mut threat = self.nearest(simd, TrackKind::Any);
        let aware = threat.within(genes.aware_range);
        if aware.any() {
            course = aware.select(threat.away.unit() + goalward * genes.aware_goal, course);
        }

        let known = self.nearest(simd, TrackKind::Identified);
        let alarmed = known.within(genes.flee_range);
        let fleeing = alarmed | threat.within(genes.panic_range);
        if fleeing.any() {
            threat = alarmed.select(known, threat);
            course = fleeing.select(self.flight(&threat, fleeing, genes, config), course);
        }

        let speed = fleeing.pick(genes.flee_speed, aware.pick(genes.aware_speed, genes.cruise_speed));
        Intents { velocity: course.unit() * speed.only(self.alive), fleeing, aware }
    }

    #[inline(always)]
    pub fn observe(&self, simd: S, fleeing: Mask<S>, config: &Config) -> PreyObservation<S> {
        let (body, axes) = (&self.body, LocalAxes3::facing(self.body.heading));
        let (threat, known) = (self.nearest(simd, TrackKind::Any), self.nearest(simd, TrackKind::Identified));
        let forest = axes.local(to_forest(body, config));
        PreyObservation {
            speed: body.speed * (1.0 / PREY_TOP_SPEED),
            fleeing: fleeing.pick(1.0, 0.0),
            covered: are_in_forest(body.position).pick(1.0, 0.0),
            goal: axes.local((self.goal - body.position).unit()),
            forest: Vec2 { x: forest.x, y: forest.y },
            threat: nearness(threat.square.sqrt(), CLOSE),
            identified: nearness(known.square.sqrt(), CLOSE),
            to_threat: axes.local(-threat.away.unit()),
            drift: axes.local(threat.velocity * (1.0 / config.sprint_speed)),
        }
    }

    /// Corrects the velocity that each desires. A network never chooses whether a prey flees.
    #[inline(always)]
    pub fn correct(&self, desired: Vec3<S>, action: PreyAction<S>) -> Vec3<S> {
        corrected(&self.body, desired, action.pace, action.push, F32::splat(desired.x.simd(), PREY_TOP_SPEED))
            .only(self.alive)
    }

    #[inline(always)]
    fn nearest(&self, simd: S, kind: TrackKind) -> Threat<S> {
        let mut nearest = Threat { square: F32::splat(simd, f32::INFINITY), ..Threat::zero(simd) };
        for track in &self.tracks {
            if track.of_kind(kind).any() {
                let away = self.body.position - track.position;
                let square = away.length_squared();
                let nearer = track.of_kind(kind) & square.lt(nearest.square);
                nearest = nearer.select(Threat { away, square, velocity: track.velocity }, nearest);
            }
        }
        nearest
    }

    /// Away from where the threat will be, toward an open wall, and to the side that the prey faces.
    #[inline(always)]
    fn flight(&self, threat: &Threat<S>, lanes: Mask<S>, genes: &PreyLanes<S>, config: &Config) -> Vec3<S> {
        let lead_time = threat.square.only(lanes).sqrt() * (genes.flee_lead / config.sprint_speed);
        let away = threat.away - threat.velocity * lead_time;
        let mut course = away.unit();
        if config.boundary == Boundary::Open {
            course += self.outward() * genes.exit_weight;
        }
        if genes.dodge.gt(0.0).any() {
            let left = Vec3 { x: -away.y, y: away.x, ..away }.flat().unit();
            course += left * left.dot(self.body.heading).lt(0.0).pick(-genes.dodge, genes.dodge);
        }
        course
    }

    #[inline(always)]
    fn outward(&self) -> Vec3<S> {
        self.body.position.flat().unit()
    }

    /// Returns the prey that have crossed. Between closed walls they turn back instead.
    #[inline(always)]
    pub fn reach_goals(&mut self, fleeing: Mask<S>, config: &Config) -> Mask<S> {
        let square = (self.goal - self.body.position).length_squared();
        let arrived = self.alive & square.lt(config.goal_radius * config.goal_radius);
        match config.boundary {
            Boundary::Open => arrived,
            Boundary::None => arrived & !fleeing,
            Boundary::Closed => {
                if arrived.any() {
                    let opposite = Vec3 { x: -self.goal.x, y: -self.goal.y, ..self.goal };
                    self.goal = arrived.select(opposite, self.goal);
                }
                Mask::zero(arrived.simd())
            }
        }
    }

    /// Returns the prey that have escaped through the wall, and holds the rest inside it.
    #[inline(always)]
    pub fn meet_wall(&mut self, fleeing: Mask<S>, config: &Config) -> Mask<S> {
        let outside = self.alive & self.body.are_outside(config);
        if config.boundary == Boundary::None || !outside.any() {
            return Mask::zero(outside.simd());
        }
        self.body.meet_wall(outside, config);
        outside & fleeing & (config.boundary == Boundary::Open)
    }
}
