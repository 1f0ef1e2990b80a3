//! What `auto` does with a network. No one method is best in every world, so several take turns, a generation at a time.

use ndarray::{Array1, Array2, ArrayView1, ArrayView2, ArrayView3, s};
use serde::de::Error;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::factors::FactorSearch;
use super::member::Member;
use super::rounds::{Player, Rounds};
use crate::eval::{MAX_BATCH, MAX_EPISODES};
use crate::random::mix;
use crate::search::lineage::Parents;
use crate::search::optimiser::{Axis, NetworkTask, Optimiser, Task};
use crate::search::ranking::{fitnesses, ranking};
use crate::search::restore;
use crate::search::space::stacked;

/// A generation's genomes × episodes are the work so far to the power of ⅔, divided by this. So generations grow, which noise
/// calls for, and yet each round has more of them than the last.
const GROWTH_DIVISOR: f64 = 14.0;
/// All genomes share their seeds, so a generation has one episode for about this many genomes, lest it fit those seeds.
const GENOMES_AN_EPISODE: usize = 32;
const MAX_POPULATION: usize = 256;
/// Each of several starts plays this many episodes, if only one of them can go on.
const START_EPISODES: usize = 32;

/// What a generation is for.
#[derive(Clone, Copy)]
enum Kind {
    /// An evolution strategy has one mean, so with several starts the first generation only finds the best of them.
    Starts,
    Play(Player),
    Match,
}

#[derive(Serialize, Deserialize)]
struct State {
    /// The number of generations told, which keys the random streams.
    generation: u64,
    /// Genomes × episodes, over all generations and stages so far.
    work: u64,
    /// The most that a generation may have.
    limit: usize,
    rounds: Rounds,
}

#[derive(Serialize, Deserialize)]
struct Saved<S> {
    state: S,
    #[serde(skip_serializing_if = "Option::is_none")]
    factors: Option<Value>,
}

#[derive(Default)]
struct Generation {
    genomes: Array2<f64>,
    episodes: usize,
    parents: Vec<Parents>,
}

pub struct Portfolio {
    task: Task<'static>,
    origin: Array1<f64>,
    state: State,
    /// The search of the genes alone, if the task keeps one.
    factors: Option<FactorSearch>,
    /// It follows from the rest.
    next: Generation,
}

/// The same task for its genes alone.
fn of_genes<'a>(task: &Task<'a>) -> Task<'a> {
    let axes = Vec::from_iter(task.axes.iter().copied().filter(|&axis| axis == Axis::Gene));
    let genes = |point: &Array1<f64>| point.slice(s![..axes.len()]).to_owned();
    Task {
        start: genes(&task.start),
        other_starts: task.other_starts.iter().map(genes).collect(),
        axes,
        network: None,
        reach: 1.0,
        seed: !task.seed,
        ..*task
    }
}

impl Portfolio {
    pub fn begin(task: &Task<'_>, network: &NetworkTask) -> Self {
        let rounds = Rounds::begin(&task.starts(), &task.axes, network.work);
        let state = State { generation: 0, work: network.work, limit: MAX_BATCH as usize, rounds };
        Self::new(task, network, state, network.keeps_factors.then(|| FactorSearch::begin(&of_genes(task))))
    }

    pub fn restore(task: &Task<'_>, network: &NetworkTask, saved: Value) -> serde_json::Result<Self> {
        let fits = |Saved { state, .. }: &Saved<State>, task: &Task<'_>| {
            state.limit as u64 <= MAX_BATCH && state.rounds.fits(task)
        };
        let Saved { state, factors } = restore::read(saved, task, fits)?;
        if factors.is_some() != network.keeps_factors {
            return Err(Error::custom("the optimiser's state is of another stage"));
        }
        let factors = factors.map(|saved| FactorSearch::restore(&of_genes(task), saved)).transpose()?;
        Ok(Self::new(task, network, state, factors))
    }

    fn new(task: &Task<'_>, network: &NetworkTask, state: State, factors: Option<FactorSearch>) -> Self {
        let task = Task { options: &[], ..task.clone() };
        let mut this =
            Self { task, origin: network.origin.clone(), state, factors, next: Generation::default() };
        this.next = this.plan();
        this
    }

    fn kind(&self) -> Kind {
        let State { generation, rounds, .. } = &self.state;
        // Where the factors go on, the other starts are their population.
        let has_rivals = !self.task.other_starts.is_empty() && self.factors.is_none();
        if *generation == 0 && has_rivals && !rounds.leader.recipe.breeds() {
            return Kind::Starts;
        }
        rounds.next_player(self.factors.is_some()).map_or(Kind::Match, Kind::Play)
    }

    /// The population and the episodes of a member's generation. They are never below the task's, and at first they are those.
    fn sizes(&self) -> (usize, usize) {
        let State { generation, work, limit, .. } = self.state;
        let Task { population, episodes, .. } = self.task;
        if generation == 0 {
            return (population, episodes);
        }
        let earned = (libm::cbrt(work as f64 * work as f64) / GROWTH_DIVISOR) as usize;
        let all = earned.min(limit).max(population * episodes);
        let balanced = (all / GENOMES_AN_EPISODE).isqrt().max(all.div_ceil(MAX_POPULATION));
        let episodes = balanced.min(all / population).clamp(episodes, MAX_EPISODES as usize);
        (all / episodes, episodes)
    }

    fn generation_of(&self, member: &Member) -> Generation {
        let (population, episodes) = self.sizes();
        let (genomes, parents) =
            member.ask(&self.task.axes, population, mix(self.task.seed, self.state.generation));
        Generation { genomes, episodes, parents }
    }

    fn plan(&self) -> Generation {
        let State { limit, rounds, .. } = &self.state;
        let (population, episodes) = self.sizes();
        // It is at least as large as a member's generation, so that it keeps as many threads busy.
        let of_entrants = |entrants: Vec<Array1<f64>>, wanted: usize| {
            let episodes =
                wanted.min(limit / entrants.len()).max((population * episodes).div_ceil(entrants.len()));
            Generation {
                genomes: stacked(&entrants),
                episodes: episodes.min(MAX_EPISODES as usize),
                parents: Vec::new(),
            }
        };
        match (self.kind(), &rounds.challenger, &self.factors) {
            (Kind::Starts, ..) => of_entrants(self.task.starts(), START_EPISODES),
            (Kind::Match, ..) => of_entrants(rounds.entrants(), rounds.match_episodes()),
            (Kind::Play(Player::Challenger), Some(challenger), _) => self.generation_of(challenger),
            (Kind::Play(Player::Factors), _, Some(factors)) => {
                let asked = factors.ask();
                let genomes =
                    Vec::from_iter(asked.rows().into_iter().map(|genes| self.with_silent_network(genes)));
                let episodes = factors.episodes().unwrap_or(episodes);
                Generation { genomes: stacked(&genomes), episodes, parents: Vec::new() }
            }
            (Kind::Play(_), ..) => self.generation_of(&rounds.leader),
        }
    }

    fn with_silent_network(&self, genes: ArrayView1<'_, f64>) -> Array1<f64> {
        genes.iter().chain(self.origin.iter().skip(genes.len())).copied().collect()
    }

    fn best_factors(&self) -> Option<Array1<f64>> {
        Some(self.with_silent_network(self.factors.as_ref()?.best_guesses().first()?.view()))
    }
}

impl Optimiser for Portfolio {
    fn ask(&self) -> ArrayView2<'_, f64> {
        self.next.genomes.view()
    }

    fn other_population(&self) -> Option<Array2<f64>> {
        let is_asked = matches!(self.kind(), Kind::Play(Player::Leader));
        (!is_asked).then(|| self.generation_of(&self.state.rounds.leader).genomes)
    }

    fn episodes(&self) -> Option<usize> {
        Some(self.next.episodes)
    }

    fn limit(&mut self, evaluations: usize) {
        self.state.limit = evaluations.min(MAX_BATCH as usize);
        self.factors.iter_mut().for_each(|factors| factors.limit(evaluations));
    }

    fn tell(&mut self, scores: ArrayView3<'_, f64>) {
        let kind = self.kind();
        let best_factors = matches!(kind, Kind::Match).then(|| self.best_factors()).flatten();
        let Self { task: Task { axes, .. }, origin, state, factors, next } = self;
        let work = (next.genomes.nrows() * next.episodes) as u64;
        state.generation += 1;
        state.work += work;
        let rounds = &mut state.rounds;
        let teach = |member: &mut Member| member.tell(next.genomes.view(), &fitnesses(scores), axes, origin);
        match kind {
            Kind::Starts => {
                let best = next.genomes.row(ranking(&fitnesses(scores))[0]).to_owned();
                rounds.leader = Member::new(rounds.leader.recipe, &[best]);
            }
            Kind::Match => {
                let beginnings = [&*origin, best_factors.as_ref().unwrap_or(origin)];
                rounds.judge(scores.slice(s![.., .., 0]), state.work, axes, beginnings);
            }
            Kind::Play(player) => {
                match player {
                    Player::Leader => teach(&mut rounds.leader),
                    Player::Challenger => rounds.challenger.iter_mut().for_each(teach),
                    Player::Factors => factors.iter_mut().for_each(|factors| factors.tell(scores)),
                }
                rounds.record(player, work);
            }
        }
        self.next = self.plan();
    }

    fn go_on_from(&mut self, point: Array1<f64>) {
        self.state.rounds = Rounds::begin(&[point], &self.task.axes, self.state.work);
        self.next = self.plan();
    }

    fn favourites(&self) -> Vec<Array1<f64>> {
        self.state
            .rounds
            .members()
            .map(|member| member.favourite.clone())
            .chain(self.best_factors())
            .collect()
    }

    fn parents(&self) -> &[Parents] {
        &self.next.parents
    }

    fn save(&self) -> serde_json::Result<Value> {
        let factors = self.factors.as_ref().map(Optimiser::save).transpose()?;
        serde_json::to_value(Saved { state: &self.state, factors })
    }
}
