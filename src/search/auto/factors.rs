//! What `auto` does with the factors alone: the genetic algorithm finds a good region, and CMA-ES goes on from there.

use ndarray::{Array1, Array2, ArrayView2, ArrayView3, Axis};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::sizes::Sizes;
use crate::search::cmaes::{self, Cmaes, Damping, Stop};
use crate::search::lineage::Parents;
use crate::search::noise::noise_share;
use crate::search::optimiser::{Optimiser, Task};
use crate::search::ranking::{fitnesses, ranking};
use crate::search::space::{approach, centre};
use crate::search::{ga, restore};

/// The generations of the genetic algorithm. By then it has chosen a region, and its mutations only stir it.
const GA_GENERATIONS: u64 = 40;
/// The steps of CMA-ES where the genetic algorithm has gone before.
const AFTER_GA: cmaes::Options =
    cmaes::Options { step_size: 0.08, min_step: 0.0, max_step: 0.3, covariance: 0 };
/// However noisy the scores, the covariance learns at this share of its usual pace.
const LEAST_COVARIANCE_PACE: f64 = 0.2;
/// Under noise, the favourite averages the means of about this share of the generations.
const AVERAGED_SHARE: f64 = 1.0 / 20.0;

#[derive(Serialize, Deserialize)]
struct State {
    sizes: Sizes,
    /// Since the present phase began or restarted.
    generations: u64,
    /// `None` while the genetic algorithm searches.
    #[serde(skip_serializing_if = "Option::is_none")]
    cmaes: Option<Memory>,
    /// The state of the phase's own optimiser.
    phase: Value,
}

/// What is kept beside the state of CMA-ES.
#[derive(Clone, Serialize, Deserialize)]
struct Memory {
    /// The running average of its means.
    average: Array1<f64>,
    /// The least [spread](Cmaes::log_spread) that it has had. Under noise it may go no lower, since smaller steps
    /// would only hide the differences between genomes.
    least_spread: f64,
}

enum Phase {
    Ga(Box<dyn Optimiser>),
    Cmaes(Box<Averaged>),
}

/// CMA-ES, with the running average of its means in place of the mean. Noise moves the mean about, and the average
/// takes most of that away without slowing the search (Polyak and Juditsky, 1992).
struct Averaged {
    cmaes: Cmaes,
    memory: Memory,
    population: Array2<f64>,
}

impl Averaged {
    fn phase(task: &Task<'_>, saved: Option<(cmaes::State, Memory)>) -> Phase {
        let (saved, memory) = saved.unzip();
        let cmaes = Cmaes::new(task, AFTER_GA, saved);
        let memory =
            memory.unwrap_or_else(|| Memory { average: cmaes.mean(), least_spread: cmaes.log_spread() });
        let mut this = Self { population: Array2::default((0, 0)), cmaes, memory };
        this.gather();
        Phase::Cmaes(Box::new(this))
    }

    fn gather(&mut self) {
        self.population = self.cmaes.ask().to_owned();
        self.population.row_mut(0).assign(&self.memory.average);
    }
}

pub struct FactorSearch {
    task: Task<'static>,
    sizes: Sizes,
    generations: u64,
    phase: Phase,
    limit: usize,
}

fn ga_defaults() -> Vec<f64> {
    ga::ALGORITHM.options.iter().map(|option| option.default).collect()
}

impl FactorSearch {
    pub fn begin(task: &Task<'_>) -> Self {
        let sizes = Sizes::new(task);
        let task = Task { options: &[], ..task.clone() };
        let phase = Phase::Ga((ga::ALGORITHM.begin)(&Task { options: &ga_defaults(), ..task.clone() }));
        Self { task, sizes, generations: 0, phase, limit: usize::MAX }
    }

    pub fn restore(task: &Task<'_>, saved: Value) -> serde_json::Result<Self> {
        let fits = |State { sizes, cmaes, .. }: &State, task: &Task<'_>| {
            sizes.fits(task)
                && cmaes
                    .as_ref()
                    .is_none_or(|memory| task.is_point(memory.average.view()) && memory.least_spread <= 0.0)
        };
        let State { sizes, generations, cmaes, phase } = restore::read(saved, task, fits)?;
        let task = Task { options: &[], ..task.clone() };
        let sized = Task { population: sizes.population, ..task.clone() };
        let phase = match cmaes {
            None => Phase::Ga((ga::ALGORITHM.restore)(&Task { options: &ga_defaults(), ..sized }, phase)?),
            Some(memory) => {
                let state = restore::read(phase, &sized, cmaes::State::fits)?;
                Averaged::phase(&Task { other_starts: Vec::new(), ..sized }, Some((state, memory)))
            }
        };
        Ok(Self { task, sizes, generations, phase, limit: usize::MAX })
    }

    /// Goes on with CMA-ES from the middle of the better half of the genomes that were just scored.
    fn hand_over(&mut self, scores: ArrayView3<'_, f64>) {
        let ranking = ranking(&fitnesses(scores));
        let middle = centre(self.ask().select(Axis(0), &ranking[..ranking.len() / 2]).view());
        self.sizes.widen(middle.len());
        let task = Task {
            population: self.sizes.population,
            other_starts: Vec::new(),
            start: middle,
            ..self.task.clone()
        };
        (self.phase, self.generations) = (Averaged::phase(&task, None), 0);
    }
}

impl Optimiser for FactorSearch {
    fn ask(&self) -> ArrayView2<'_, f64> {
        match &self.phase {
            Phase::Ga(ga) => ga.ask(),
            Phase::Cmaes(averaged) => averaged.population.view(),
        }
    }

    fn episodes(&self) -> Option<usize> {
        Some(self.sizes.episodes)
    }

    fn limit(&mut self, evaluations: usize) {
        self.limit = evaluations;
    }

    fn tell(&mut self, scores: ArrayView3<'_, f64>) {
        let (sizes, genes) = (&mut self.sizes, self.task.start.len());
        sizes.record(noise_share(scores));
        sizes.keep_within(self.limit);
        self.generations += 1;
        match &mut self.phase {
            Phase::Ga(_) if self.generations >= GA_GENERATIONS => self.hand_over(scores),
            Phase::Ga(ga) => {
                ga.tell(scores);
                sizes.raise_episodes(self.limit);
            }
            Phase::Cmaes(averaged) => {
                let Averaged { cmaes, memory: Memory { average, least_spread }, .. } = &mut **averaged;
                let covariance_pace = (1.0 - sizes.noise()).max(LEAST_COVARIANCE_PACE);
                cmaes.learn(
                    fitnesses(scores),
                    Damping { covariance_pace, least_spread: sizes.is_noisy().then_some(*least_spread) },
                );
                *least_spread = least_spread.min(cmaes.log_spread());
                match cmaes.stop() {
                    // A plateau may be the highest score that there is, so it is no reason to leave.
                    None | Some(Stop::EqualFunValues) => sizes.raise(genes, self.limit),
                    Some(stop) => {
                        cmaes.restart(stop);
                        sizes.double_population(genes, self.limit);
                        (self.generations, *least_spread) = (0, cmaes.log_spread());
                    }
                }
                cmaes.next_generation(sizes.population);
                let span =
                    if sizes.is_noisy() { (AVERAGED_SHARE * self.generations as f64).max(1.0) } else { 1.0 };
                approach(average, &cmaes.mean(), span);
                averaged.gather();
            }
        }
    }

    fn favourites(&self) -> Vec<Array1<f64>> {
        match &self.phase {
            Phase::Ga(_) => Vec::new(),
            Phase::Cmaes(averaged) => vec![averaged.memory.average.clone()],
        }
    }

    fn parents(&self) -> &[Parents] {
        match &self.phase {
            Phase::Ga(ga) => ga.parents(),
            Phase::Cmaes(_) => &[],
        }
    }

    fn save(&self) -> serde_json::Result<Value> {
        let (cmaes, phase) = match &self.phase {
            Phase::Ga(ga) => (None, ga.save()?),
            Phase::Cmaes(averaged) => (Some(averaged.memory.clone()), averaged.cmaes.save()?),
        };
        serde_json::to_value(State { sizes: self.sizes.clone(), generations: self.generations, cmaes, phase })
    }
}
