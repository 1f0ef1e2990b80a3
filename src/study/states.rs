//! A sample of the states that a policy's agents meet, with what a network or rules would do in each.

use std::collections::{BTreeMap, HashMap};
use std::fmt::{self, Debug};
use std::sync::{Arc, Mutex, PoisonError};

use ndarray::{Array2, Axis, s};

use crate::error::Result;
use crate::eval::{Case, Evaluator, Pairing, Seeds};
use crate::policy::{AgentNetwork, Listener, MAX_MEMORY, Policy, Team};
use crate::random::mix;
use crate::world::scene::{Viewer, Visible};

/// Each table is by signal and state.
#[derive(Clone)]
pub struct States {
    pub observations: Array2<f64>,
    /// Of the role's outputs.
    pub outputs: Array2<f64>,
}

/// Which episodes to sample. Each gives an equal number of states, unless it has fewer.
#[derive(Clone, Copy)]
pub struct Sampling<'a> {
    /// The episodes take these in turn.
    pub cases: &'a [Case<'a>],
    pub seeds: Seeds,
    /// About so many, over all episodes.
    pub states: usize,
    pub evaluator: &'a Evaluator,
}

impl Sampling<'_> {
    /// The states that the `player` meets, with the outputs of the `teacher`. Each has a network or rules.
    pub fn sample(&self, player: &Policy, teacher: &Policy) -> Result<States> {
        let teachers = Team::from(teacher.clone());
        let of_episode = |episode: usize| {
            let (case, seed) = (&self.cases[episode % self.cases.len()], self.seeds.get(episode));
            let sampler = Arc::new(Sampler::new(teacher, seed, self.states.div_ceil(self.seeds.count)));
            let heard = Team::from(player.clone().heard_by(sampler.clone()));
            // A calibration's own episodes must not be heard.
            let pairing =
                Pairing { calibrated_as: case.pairing(&teachers).calibrated_as, ..case.pairing(&heard) };
            self.evaluator.show(&pairing, seed, &mut Unwatched)?;
            let rows =
                std::mem::take(&mut sampler.sample.lock().unwrap_or_else(PoisonError::into_inner).rows);
            Ok(Vec::from_iter(rows.into_values().flatten().map(f64::from)))
        };
        let numbers = self.evaluator.map(self.seeds.count, of_episode)?.concat();
        let observations = teacher.role().network_spec()?.observations.len();
        let width = observations + teacher.role().outputs().len();
        let all = Array2::from_shape_fn((width, numbers.len() / width), |(signal, state)| {
            numbers[state * width + signal]
        });
        Ok(States {
            observations: all.slice(s![..observations, ..]).to_owned(),
            outputs: all.slice(s![observations.., ..]).to_owned(),
        })
    }
}

impl States {
    pub fn count(&self) -> usize {
        self.observations.ncols()
    }

    /// These, and then some `more` of the same side.
    pub fn and(&self, more: &Self) -> Self {
        let joined = |own: &Array2<f64>, more: &Array2<f64>| {
            let all = ndarray::concatenate(Axis(1), &[own.view(), more.view()])
                .expect("both have the side's signals");
            all.as_standard_layout().into_owned()
        };
        Self {
            observations: joined(&self.observations, &more.observations),
            outputs: joined(&self.outputs, &more.outputs),
        }
    }
}

struct Unwatched;

impl Viewer for Unwatched {
    fn see(&mut self, _: &dyn Visible) -> Result<()> {
        Ok(())
    }
}

/// Keeps the states of one episode whose hashes are least, so the order in which it hears them makes no difference.
struct Sampler {
    seed: u64,
    most: usize,
    /// If so, the teacher must see every step of an agent, and not only those that are kept.
    remembers: bool,
    sample: Mutex<Sample>,
}

struct Sample {
    teacher: AgentNetwork,
    memories: HashMap<u32, [f32; MAX_MEMORY]>,
    /// The observations and then the outputs, by hash.
    rows: BTreeMap<u64, Vec<f32>>,
}

impl Sampler {
    fn new(teacher: &Policy, seed: u64, most: usize) -> Self {
        let network = teacher.agent_network().expect("a teacher has a network or rules");
        let sample = Sample { teacher: network, memories: HashMap::new(), rows: BTreeMap::new() };
        Self { seed, most, remembers: teacher.remembers(), sample: Mutex::new(sample) }
    }
}

impl Listener for Sampler {
    fn hear(&self, step: u32, agent: u32, observation: &[f32]) {
        let Sample { teacher, memories, rows } =
            &mut *self.sample.lock().unwrap_or_else(PoisonError::into_inner);
        let hash = mix(self.seed, u64::from(step) << 32 | u64::from(agent));
        let is_kept =
            rows.len() < self.most || rows.last_key_value().is_some_and(|(&greatest, _)| hash < greatest);
        if !is_kept && !self.remembers {
            return;
        }
        let memory = memories.entry(agent).or_default();
        teacher.swap_memory(memory);
        let outputs = teacher.respond(step, observation);
        if is_kept {
            rows.insert(hash, [observation, outputs].concat());
        }
        teacher.swap_memory(memory);
        if rows.len() > self.most {
            rows.pop_last();
        }
    }
}

impl Debug for Sampler {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Sampler").field("seed", &self.seed).finish_non_exhaustive()
    }
}
