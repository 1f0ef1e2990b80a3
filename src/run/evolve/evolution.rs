//! The search of one side, between two generations.

use serde::{Deserialize, Serialize};

use super::cost::sizes_of;
use super::opponents::hall_of_fame::{HallOfFame, Winner};
use super::opponents::hardness::Hardness;
use super::opponents::league::state::League;
use super::shortlist::{Candidate, Shortlist};
use super::trend::Trend;
use crate::error::{At, Error, Result};
use crate::policy::{Policy, Team};
use crate::random::mix;
use crate::run::experiment::evolving_side::EvolvingSide;
use crate::run::experiment::layout::StoredPolicy;
use crate::run::experiment::{Experiment, Sizes};
use crate::run::store::checkpoint::SavedSide;
use crate::run::store::parent::ParentState;
use crate::search::{Optimiser, Parents, Task};

/// No run counts this far, so sums of its counts cannot overflow.
pub(super) const LARGEST_COUNT: u64 = 1 << 60;

/// What one generation hands to the next, apart from the optimiser's own state.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct SideState {
    /// The generations that have finished.
    pub generation: u64,
    pub training_episodes: u64,
    pub curve_episodes: u64,
    /// The candidates of the present stage.
    pub shortlist: Shortlist,
    /// It is empty unless both sides evolve.
    pub hall: HallOfFame,
    /// It is empty unless cases are drawn.
    #[serde(default, skip_serializing_if = "Hardness::is_empty")]
    pub hardness: Hardness,
    #[serde(default, skip_serializing_if = "League::is_empty")]
    pub league: League,
    /// The part of the training episodes that a league's exploiters have played.
    #[serde(default, skip_serializing_if = "is_zero")]
    pub exploiter_episodes: u64,
    /// `None` in the first stage.
    pub stage: Option<Stage>,
    /// The parents of the next generation's genomes, if the experiment records them.
    pub parents: Vec<Parents>,
    /// If a release with another search began the run, the first generation after it. Only the migration sets it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub new_search_from: Option<u64>,
}

fn is_zero(count: &u64) -> bool {
    *count == 0
}

/// A stage after the first.
#[derive(Clone, Serialize, Deserialize)]
pub struct Stage {
    /// The last stage's champion, with the units that this stage adds.
    pub ancestor: StoredPolicy,
    /// The generation that found it, or 0 if a parent run did.
    pub ancestor_generation: u64,
    /// The champion of the factors alone, if they had a stage.
    pub factors: Option<StoredPolicy>,
}

impl SideState {
    /// Whether a run of this side, in its present stage, could have left it.
    fn fits(&self, evolving: &EvolvingSide) -> bool {
        let is_candidate =
            |one: &Candidate| (1..=self.generation).contains(&one.generation) && evolving.admits(&one.genes);
        let is_winner = |(generation, policy): &Winner| {
            (1..=self.generation).contains(generation)
                && evolving.layout.restore(policy, &evolving.ancestor).is_some()
        };
        self.generation <= u32::MAX.into()
            && self.training_episodes.max(self.curve_episodes) < LARGEST_COUNT
            && (self.generation == 0 || self.shortlist.all().next().is_some())
            && self.shortlist.all().all(is_candidate)
            && self.hall.fits(is_winner)
            && self.exploiter_episodes <= self.training_episodes
            && self.league.rounds <= self.generation
            && self.league.held_out.iter().all(|member| member.restore(evolving).is_some())
            && self.stage.iter().all(|stage| stage.ancestor_generation <= self.generation)
    }

    /// The genomes × episodes of its own search so far.
    pub fn work(&self, experiment: &Experiment, evolving: &EvolvingSide) -> u64 {
        (self.training_episodes - self.exploiter_episodes) / experiment.training_pairings(evolving) as u64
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
    /// In a league, the members of its pool, ready to play.
    pub pool: Vec<Team>,
}

impl Evolution {
    fn new(
        experiment: &Experiment,
        evolving: EvolvingSide,
        optimiser: Box<dyn Optimiser>,
        state: SideState,
    ) -> Self {
        let trend = Trend::new(experiment.algorithm.chooses_sizes);
        // Members that do not fit leave it empty, for which `restore` refuses the side.
        let pool = state.league.pool.teams(experiment, &evolving).unwrap_or_default();
        Self { partner: evolving.start.clone(), pool, evolving, optimiser, state, trend }
    }

    /// Each side's search before the first generation: a new one, or its parent's.
    pub fn begin(experiment: &Experiment) -> Result<Vec<Self>> {
        let Some((parent, named)) = ParentState::of(experiment)?.zip(experiment.parent.as_ref()) else {
            let begin = |side: &EvolvingSide| {
                let optimiser = (experiment.algorithm.begin)(&experiment.task(side));
                Self::new(experiment, side.clone(), optimiser, SideState::default())
            };
            return Ok(experiment.sides.iter().map(begin).collect());
        };
        parent
            .check(experiment)
            .and_then(|()| Self::restore_as(experiment, parent.sides, SideState::inherited))
            .at(named.path.display())
    }

    /// Each side's search, from its part of a checkpoint. Their trends are empty.
    pub fn restore(experiment: &Experiment, sides: Vec<SavedSide>) -> Result<Vec<Self>> {
        Self::restore_as(experiment, sides, |state| state)
    }

    fn restore_as(
        experiment: &Experiment,
        sides: Vec<SavedSide>,
        taken: fn(SideState) -> SideState,
    ) -> Result<Vec<Self>> {
        let refusal = |why: serde_json::Error| Error::input(format!("{why}; restore it from a copy"));
        let misfit = || Error::input("its genomes do not fit the experiment; restore it from a copy");
        let restore = |(side, saved): (&EvolvingSide, SavedSide)| {
            let state = taken(serde_json::from_value(saved.state).map_err(refusal)?);
            let evolving = match &state.stage {
                None => Some(side.clone()),
                Some(stage) => {
                    let ancestor = side.layout.restore(&stage.ancestor, &side.ancestor);
                    let is_planned =
                        |ancestor: &Policy| ancestor.network().is_some() && side.stages.network.is_some();
                    ancestor.filter(is_planned).map(|ancestor| side.descending_from(ancestor))
                }
            };
            let evolving = evolving.filter(|evolving| state.fits(evolving)).ok_or_else(misfit)?;
            let task = task(experiment, &evolving, &state);
            let optimiser = match saved.restart {
                None => (experiment.algorithm.restore)(&task, saved.optimiser).map_err(refusal)?,
                Some(start)
                    if start.len() == task.start.len() && start.iter().all(|at| (0.0..=1.0).contains(at)) =>
                {
                    (experiment.algorithm.begin)(&Task { start, other_starts: Vec::new(), ..task })
                }
                Some(_) => return Err(misfit()),
            };
            Ok(Self::new(experiment, evolving, optimiser, state))
        };
        let count = sides.len();
        let all = experiment.sides.iter().zip(sides).map(restore).collect::<Result<Vec<_>>>()?;
        let is_in_step = all.iter().all(|side| side.state.generation == generation(&all));
        let has_sound_league = |(own, other): (&Self, &Self)| {
            let league = &own.state.league;
            (all.len() == 1 || !own.pool.is_empty())
                && league.rounds == other.state.league.rounds
                && league.pool.fits(own.pool.len(), other.pool.len())
                && own.has_sound_exploiter(experiment)
        };
        let are_sound = is_in_step && all.iter().zip(all.iter().rev()).all(has_sound_league);
        if count == experiment.sides.len() && are_sound { Ok(all) } else { Err(misfit()) }
    }

    pub fn save(&self) -> serde_json::Result<SavedSide> {
        Ok(SavedSide {
            state: serde_json::to_value(&self.state)?,
            optimiser: self.optimiser.save()?,
            restart: None,
        })
    }

    /// The sizes of the next generation.
    pub fn sizes(&self, experiment: &Experiment) -> Sizes {
        sizes_of(&*self.optimiser, experiment)
    }

    /// The most training episodes that the next generation can have.
    pub fn training_episodes(&self, experiment: &Experiment) -> u64 {
        experiment.training_episodes(&self.evolving, self.sizes(experiment))
            + self.state.league.exploiter.credit
    }

    /// The same, with those of its validation.
    pub fn generation_episodes(&self, experiment: &Experiment) -> u64 {
        experiment.generation_episodes(&self.evolving, self.sizes(experiment))
    }
}

/// The generations that these sides have finished.
pub fn generation(sides: &[Evolution]) -> u64 {
    sides.iter().map(|side| side.state.generation).max().unwrap_or(0)
}

/// The task of a side's present stage. Each stage's optimiser has draws of its own.
pub fn task<'a>(experiment: &'a Experiment, evolving: &EvolvingSide, state: &SideState) -> Task<'a> {
    let mut task = experiment.task(evolving);
    if state.stage.is_some() {
        task.seed = mix(task.seed, !(evolving.weight_count() as u64));
    }
    if let Some(network) = &mut task.network {
        network.work = state.work(experiment, evolving);
    }
    task
}
