//! Where the agents of a policy spend their time, and where they die or kill, beside the paper's best.

use std::collections::HashSet;

use ndarray::Array2;

use super::Ablation;
use crate::error::Result;
use crate::eval::{Evaluator, LeadTest, Purpose, Seeds};
use crate::policy::{Policy, Side};
use crate::simd::Point3;
use crate::study::lineup::Lineup;
use crate::study::replay::{Frame, Replay};
use crate::world::Conditions;
use crate::world::scene::{Agent, Fate, SceneSpec};

/// Along each side of a map.
const CELLS: usize = 40;
const MOST_EPISODES: usize = 400;

/// Seen from above, against the first opponent and in the first set of settings.
pub struct Whereabouts {
    pub side: Side,
    pub conditions: Conditions,
    pub against: String,
    pub episodes: usize,
    /// It has only the regions that are the same in every episode.
    pub scene_spec: SceneSpec,
    /// The lowest and the highest corner of each map.
    pub extent: [Point3; 2],
    /// The policy's, and then those of the paper's best, if there is one.
    pub places: Vec<Places>,
}

/// Counts by column and row.
pub struct Places {
    pub policy: String,
    /// Steps of living agents.
    pub time: Array2<f64>,
    /// The deaths of prey, or the kills of predators.
    pub deaths: Array2<f64>,
    /// How many of each of those two were beyond the map.
    pub beyond: [f64; 2],
}

impl Ablation {
    /// `None` if the world describes no scene.
    pub fn whereabouts(&self, evaluator: &Evaluator) -> Result<Option<Whereabouts>> {
        let (case, episodes) =
            (self.lineup.cases(self.side).swap_remove(0), self.episodes.min(MOST_EPISODES));
        let seeds = Seeds::new(self.seed, Purpose::Study, 0, episodes);
        let rival =
            LeadTest { evaluator, fitness: &self.objective, seeds }.rival(std::slice::from_ref(&case))?;
        let lineup = |policy: &Policy| {
            let (prey, predator) =
                self.side.arrange(policy.clone().into(), case.opponent.clone().into_owned());
            Lineup::new(case.settings.clone(), vec![prey], vec![predator])
        };
        let (mut places, mut scene_specs) = (Vec::new(), Vec::new());
        for policy in [self.policy()].into_iter().chain(&rival) {
            let replay =
                |episode| Replay { lineup: lineup(policy), seed: self.seed, episode, window: 0..=u32::MAX };
            let mut all = Places::new(policy.name());
            for watched in evaluator.map(episodes, |episode| watch(&replay(episode), self.side, evaluator))? {
                let Some((scene_spec, own)) = watched else { return Ok(None) };
                all.add(&own);
                scene_specs.push(scene_spec);
            }
            places.push(all);
        }
        let mut scene_spec = scene_specs.swap_remove(0);
        scene_spec.regions.retain(|region| {
            scene_specs
                .iter()
                .all(|other| other.regions.iter().any(|it| it.shape.extent() == region.shape.extent()))
        });
        Ok(Some(Whereabouts {
            side: self.side,
            conditions: lineup(self.policy()).conditions(),
            against: case.opponent.name().to_owned(),
            episodes,
            extent: extent(&scene_spec),
            scene_spec,
            places,
        }))
    }
}

/// Agents stray from where things mostly happen, so a map reaches a little further.
fn extent(scene_spec: &SceneSpec) -> [Point3; 2] {
    let [low, high] = scene_spec.extent;
    let margin = (high - low) * scene_spec.overhang() / 2.0;
    [low - margin, high + margin]
}

fn watch(replay: &Replay, side: Side, evaluator: &Evaluator) -> Result<Option<(SceneSpec, Places)>> {
    let (mut places, mut starved) = (Places::new(""), HashSet::new());
    let mut take = |scene_spec: &SceneSpec, frame: &Frame| {
        let extent = extent(scene_spec);
        for agent in frame.scene.agents.iter().filter(|agent| agent.side == side) {
            if scene_spec.side(side).dead_state != Some(agent.state) {
                places.count(Count::Time, agent, extent);
            } else if side == Side::Prey && starved.insert(agent.id) {
                places.count(Count::Deaths, agent, extent);
            }
        }
        for removal in frame.removals.iter().filter(|removal| removal.agent.side == Side::Prey) {
            let counts = match scene_spec.prey.fates[removal.fate].0 {
                Fate::Killed(_) => true,
                Fate::Died(_) => side == Side::Prey && !starved.contains(&removal.agent.id),
                Fate::AlreadyDead(_) => side == Side::Predator,
                Fate::Left(_) => false,
            };
            if counts {
                places.count(Count::Deaths, &removal.agent, extent);
            }
        }
        Ok(())
    };
    let pairing = replay.lineup.pairings().next().expect("it has one pair");
    let watched = replay.watch(&pairing, evaluator, &mut take)?;
    Ok(watched.map(|(scene_spec, ..)| (scene_spec, places)))
}

#[derive(Clone, Copy)]
enum Count {
    Time,
    Deaths,
}

impl Places {
    fn new(policy: &str) -> Self {
        let empty = Array2::zeros((CELLS, CELLS));
        Self { policy: policy.to_owned(), time: empty.clone(), deaths: empty, beyond: [0.0; 2] }
    }

    fn add(&mut self, more: &Self) {
        self.time += &more.time;
        self.deaths += &more.deaths;
        self.beyond = [0, 1].map(|count| self.beyond[count] + more.beyond[count]);
    }

    fn count(&mut self, count: Count, agent: &Agent, [low, high]: [Point3; 2]) {
        let shares = [0, 1].map(|axis| (agent.position[axis] - low[axis]) / (high[axis] - low[axis]));
        let counts = match count {
            Count::Time => &mut self.time,
            Count::Deaths => &mut self.deaths,
        };
        let is_within = shares.iter().all(|share| *share >= 0.0);
        let cell = counts.get_mut(shares.map(|share| (share * CELLS as f32) as usize)).filter(|_| is_within);
        *cell.unwrap_or(&mut self.beyond[count as usize]) += 1.0;
    }
}
