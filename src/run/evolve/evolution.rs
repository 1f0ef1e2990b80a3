//! The search of one side, between two generations.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::cost::Sizes;
use super::hall_of_fame::HallOfFame;
use super::shortlist::{Candidate, Shortlist};
use super::trend::Trend;
use crate::error::{At, Error, Result};
use crate::files::limited_read::damaged;
use crate::policy::{PackedPolicy, Policy};
use crate::random::mix;
use crate::run::experiment::evolving_side::EvolvingSide;
use crate::run::experiment::{Experiment, MAX_GENERATIONS, Parent};
use crate::run::store::parent::ParentState;
use crate::search::{Optimiser, Parents, Task};

/// What one generation hands to the next, apart from the optimiser's own state.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct SideState {
    /// Generations finished.
    pub generation: u64,
    pub training_episodes: u64,
    pub curve_episodes: u64,
    /// Of the present stage.
    pub shortlist: Shortlist,
    /// Empty unless both sides evolve.
    pub hall: HallOfFame,
    /// `None` in the first stage.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub stage: Option<Stage>,
    /// Of the next generation's genomes, if the experiment records them.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub parents: Vec<Parents>,
}

/// A stage after the first.
#[derive(Clone, Serialize, Deserialize)]
pub struct Stage {
    /// The last stage's champion, with the units that this stage adds.
    ancestor: PackedPolicy,
    /// The generation that found it, or 0 if a parent run did.
    pub ancestor_generation: u64,
    /// The champion of the factors alone, if they had a stage.
    factors: Option<PackedPolicy>,
}

impl SideState {
    /// Whether a run of this side, in its present stage, could have left it after `generation`.
    fn fits(&self, evolving: &EvolvingSide, generation: u64) -> bool {
        let is_sound =
            |one: &Candidate| (1..=generation).contains(&one.generation) && evolving.admits(&one.genes);
        self.generation == generation
            && generation <= MAX_GENERATIONS.into()
            && self.training_episodes.max(self.curve_episodes) < 1 << 60
            && (generation == 0 || self.shortlist.all().next().is_some())
            && self.shortlist.all().all(is_sound)
            && self.hall.fits(is_sound)
            && self.stage.iter().all(|stage| stage.ancestor_generation <= generation)
    }

    /// What a new run takes over of it. Its counts and scores were of other conditions, so they begin anew.
    fn inherited(self) -> Self {
        let stage = |stage| Stage { ancestor_generation: 0, ..stage };
        Self { stage: self.stage.map(stage), parents: self.parents, ..Self::default() }
    }
}

pub struct Evolution {
    /// The side, with the ancestor of its present stage.
    pub evolving: EvolvingSide,
    pub optimiser: Box<dyn Optimiser>,
    pub state: SideState,
    pub trend: Trend,
    /// Under individual selection, the policy over which leads are measured. The references choose it.
    pub partner: Policy,
}

impl Evolution {
    fn new(experiment: &Experiment, evolving: &EvolvingSide) -> Self {
        let optimiser = (experiment.algorithm.begin)(&experiment.task(evolving));
        Self {
            evolving: evolving.clone(),
            optimiser,
            state: SideState::default(),
            trend: Trend::default(),
            partner: evolving.start.clone(),
        }
    }

    /// Each side's search before the first generation: a new one, or its parent's.
    pub fn begin(experiment: &Experiment) -> Result<Vec<Self>> {
        let Some((parent, Parent { path, .. })) =
            ParentState::of(experiment)?.zip(experiment.parent.as_ref())
        else {
            return Ok(experiment.sides.iter().map(|side| Self::new(experiment, side)).collect());
        };
        let inherit = |(state, saved)| Ok((serde_json::from_value::<SideState>(state)?.inherited(), saved));
        let sides: serde_json::Result<_> = parent.sides.into_iter().map(inherit).collect();
        Self::restore(experiment, sides.map_err(|cause| damaged(path, cause))?).at(path.display())
    }

    /// Each side's search, from its part of a checkpoint. Their trends are empty.
    pub fn restore(experiment: &Experiment, sides: Vec<(SideState, Value)>) -> Result<Vec<Self>> {
        let refusal = |why: &str| Error::input(format!("{why}; restore it from a copy"));
        let misfit = || refusal("its genomes do not fit the experiment");
        let generation =
            sides.first().filter(|_| sides.len() == experiment.sides.len()).ok_or_else(misfit)?.0.generation;
        let restore = |(first, (state, saved)): (&EvolvingSide, (SideState, Value))| {
            let evolving = match &state.stage {
                None => first.clone(),
                Some(Stage { ancestor, .. }) => {
                    let ancestor = ancestor.clone().unpack(first.role()).filter(|it| it.network().is_some());
                    first.descending_from(ancestor.filter(|_| first.network.is_some()).ok_or_else(misfit)?)
                }
            };
            if !state.fits(&evolving, generation) {
                return Err(misfit());
            }
            let optimiser = (experiment.algorithm.restore)(&task(experiment, &evolving, &state), saved);
            let optimiser = optimiser.map_err(|cause| refusal(&cause.to_string()))?;
            Ok(Self { evolving, optimiser, state, trend: Trend::default(), partner: first.start.clone() })
        };
        experiment.sides.iter().zip(sides).map(restore).collect()
    }

    /// Of the next generation.
    pub fn sizes(&self, experiment: &Experiment) -> Sizes {
        let episodes = self.optimiser.episodes().unwrap_or(experiment.budget().episodes);
        Sizes { population: self.optimiser.ask().nrows(), episodes }
    }

    /// Of the next generation.
    pub fn training_episodes(&self, experiment: &Experiment) -> u64 {
        experiment.training_episodes(&self.evolving, self.sizes(experiment))
    }

    /// Whether the next generation begins a new stage. A network grows only if the stage that made it has paid.
    pub fn is_due_for_next_stage(&self) -> bool {
        let Self { evolving: EvolvingSide { ancestor, network: Some(plan), .. }, trend, .. } = self else {
            return false;
        };
        let may_end = ancestor.network().is_none() || plan.grows && trend.has_paid();
        may_end && trend.has_stalled() && plan.next_ancestor(ancestor).is_some()
    }

    /// The search of the stage that goes on from this one's `champion`, which was found in `generation`.
    pub fn next_stage(&self, experiment: &Experiment, champion: &Policy, generation: u64) -> Option<Self> {
        let ancestor = self.evolving.network.as_ref()?.next_ancestor(champion)?;
        let factors = match &self.state.stage {
            Some(stage) => stage.factors.clone(),
            None => champion.network().is_none().then(|| champion.into()),
        };
        let stage = Some(Stage { ancestor: (&ancestor).into(), ancestor_generation: generation, factors });
        let state =
            SideState { stage, shortlist: Shortlist::default(), parents: Vec::new(), ..self.state.clone() };
        let evolving = self.evolving.descending_from(ancestor);
        let mut task = task(experiment, &evolving, &state);
        // A first network has much to gain at little cost. A grown one is as near to its limit as the last was.
        if champion.network().is_some() {
            Sizes { population: task.population, episodes: task.episodes } = self.sizes(experiment);
        }
        let optimiser = (experiment.algorithm.begin)(&task);
        Some(Self { evolving, optimiser, state, trend: self.trend.clone(), partner: self.partner.clone() })
    }

    /// The champion of the factors' stage, if a network has followed it.
    pub fn factors_champion(&self) -> Option<Policy> {
        let packed = self.state.stage.as_ref()?.factors.clone()?;
        Some(packed.unpack(self.evolving.role())?.named("champion-factors"))
    }
}

/// Each stage's optimiser has draws of its own.
fn task<'a>(experiment: &'a Experiment, evolving: &EvolvingSide, state: &SideState) -> Task<'a> {
    let first = experiment.task(evolving);
    let later = state.stage.as_ref().map(|_| mix(first.seed, !(evolving.ancestor.weights().len() as u64)));
    Task { seed: later.unwrap_or(first.seed), ..first }
}
