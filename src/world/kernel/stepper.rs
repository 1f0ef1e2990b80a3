//! An episode that pauses whenever one side has observed, until it is given that side's actions.

use std::marker::PhantomData;

use super::decision::{Control, Decides, OfPredators, OfPrey, decide, own_action};
use super::play::{Setup, Stepped, Vectorised};
use crate::error::Result;
use crate::policy::{Side, Signals};
use crate::simd::{F32, Kernel, Lanes, MOST_LANES, Mask, Simd, outlined};
use crate::world::episode::scene::Visible;
use crate::world::{Episode, Outcome, Recorder};

/// Begins an episode, in which the caller drives one side.
pub type Begin = fn(&Episode<'_>, Driven) -> Result<Box<dyn Stepper>>;

/// The side that the caller drives.
#[derive(Clone, Copy)]
pub struct Driven {
    pub side: Side,
    /// Whether actions steer alone, and do not correct the side's policy.
    pub is_direct: bool,
}

/// What the driven side has observed.
#[derive(Default)]
pub struct Observed {
    /// The numbers of its living agents.
    pub agents: Vec<u32>,
    /// A row for each of them.
    pub observations: Vec<f32>,
}

/// A simulation of any world, on any instruction set.
pub trait Stepper: Send + Sync {
    /// Plays on until the driven side has observed again, or the episode is over. Only then does it give an outcome.
    ///
    /// `actions` has a row of finite numbers for each agent that has last [observed](Self::observed).
    fn advance(&mut self, actions: &[f32]) -> Result<Option<Outcome>>;

    /// After the end of an episode that [was cut short](Self::was_cut_short), lets the side observe once more.
    fn look_ahead(&mut self);

    /// The driven one.
    fn side(&self) -> Side;

    fn observed(&self) -> &Observed;

    /// As [`Stepped::earned`] has it.
    fn earned(&self, agent: u32) -> f64;

    /// As [`Stepped::is_settled`] has it.
    fn is_settled(&self, agent: u32) -> bool;

    /// As [`Stepped::large_observations`] has it.
    fn large_observations(&self) -> Vec<(&'static str, f32)>;

    /// Whether nothing but the time limit has ended the episode.
    fn was_cut_short(&self) -> bool;

    fn simulation(&self) -> &dyn Visible;
}

/// A [`Begin`] for the world `W`.
pub fn begin<W: Vectorised + 'static>(episode: &Episode<'_>, driven: Driven) -> Result<Box<dyn Stepper>> {
    episode.instruction_set.run(Start::<W>(episode, driven, PhantomData))
}

struct Start<'a, 'b, W>(&'a Episode<'b>, Driven, PhantomData<W>);

impl<W: Vectorised + 'static> Kernel for Start<'_, '_, W> {
    type Output = Result<Box<dyn Stepper>>;

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) -> Self::Output {
        let Self(episode, driven, _) = self;
        let decision =
            |side| if side == driven.side { vec![Part::Observe, Part::Act] } else { vec![Part::Decide] };
        let [first, second] = [W::Simulation::<S>::FIRST, W::Simulation::<S>::FIRST.other()].map(decision);
        Ok(Box::new(Paused {
            simd,
            simulation: W::Simulation::<S>::begin(Setup::new(simd, episode))?,
            driven,
            parts: [vec![Part::Before], first, vec![Part::Between], second, vec![Part::After]].concat(),
            next_part: 0,
            agent_steps: 0,
            observed: Observed::default(),
            prey: Waiting::default(),
            predators: Waiting::default(),
        }))
    }
}

/// Of a step.
#[derive(Clone, Copy, PartialEq)]
enum Part {
    Before,
    /// The driven side's decision is these two.
    Observe,
    Act,
    /// The other side's is this one.
    Decide,
    Between,
    After,
}

struct Paused<S: Simd, W: Stepped<S>> {
    simd: S,
    simulation: W,
    driven: Driven,
    parts: Vec<Part>,
    next_part: usize,
    agent_steps: u64,
    observed: Observed,
    /// Only that of the driven side is used.
    prey: Waiting<S, OfPrey, W>,
    predators: Waiting<S, OfPredators, W>,
}

impl<S: Simd, W: Stepped<S>> Paused<S, W> {
    /// Plays the next part of the step, and says which it was.
    fn play_part(&mut self, actions: &[f32]) -> Result<Part> {
        let Self {
            simd, ref mut simulation, driven, ref mut observed, ref mut prey, ref mut predators, ..
        } = *self;
        let (part, recorder) = (self.parts[self.next_part], &mut Recorder(None));
        self.next_part = (self.next_part + 1) % self.parts.len();
        outlined(
            simd,
            #[inline(always)]
            || {
                match (part, driven.side) {
                    (Part::Before, _) => simulation.before_decisions(recorder)?,
                    (Part::Observe, Side::Prey) => prey.observe(simd, simulation, driven, observed),
                    (Part::Observe, Side::Predator) => predators.observe(simd, simulation, driven, observed),
                    (Part::Act, Side::Prey) => prey.act(simulation, actions),
                    (Part::Act, Side::Predator) => predators.act(simulation, actions),
                    (Part::Decide, Side::Prey) => decide(OfPredators, simulation, recorder),
                    (Part::Decide, Side::Predator) => decide(OfPrey, simulation, recorder),
                    (Part::Between, _) => simulation.between_decisions(),
                    (Part::After, _) => simulation.after_decisions()?,
                }
                Ok(part)
            },
        )
    }
}

impl<S: Simd, W: Stepped<S>> Stepper for Paused<S, W> {
    fn advance(&mut self, actions: &[f32]) -> Result<Option<Outcome>> {
        loop {
            if self.next_part == 0 {
                if self.simulation.is_over() {
                    self.observed.agents.clear();
                    return Ok(Some(self.simulation.end(&mut Recorder(None), self.agent_steps)));
                }
                self.agent_steps += self.simulation.agents_alive() as u64;
            }
            if self.play_part(actions)? == Part::Observe && !self.observed.agents.is_empty() {
                return Ok(None);
            }
        }
    }

    fn look_ahead(&mut self) {
        while self.play_part(&[]).is_ok_and(|part| part != Part::Observe) {}
    }

    fn side(&self) -> Side {
        self.driven.side
    }

    fn observed(&self) -> &Observed {
        &self.observed
    }

    fn earned(&self, agent: u32) -> f64 {
        self.simulation.earned(self.driven.side, agent as usize)
    }

    fn is_settled(&self, agent: u32) -> bool {
        self.simulation.is_settled(self.driven.side, agent as usize)
    }

    fn large_observations(&self) -> Vec<(&'static str, f32)> {
        self.simulation.large_observations(self.driven.side)
    }

    fn was_cut_short(&self) -> bool {
        self.simulation.is_out_of_time() && !self.simulation.is_decided()
    }

    fn simulation(&self) -> &dyn Visible {
        &self.simulation
    }
}

/// The blocks of a side that have observed, and have yet to act.
struct Waiting<S: Simd, Whose, W: Decides<S, Whose>> {
    blocks: Vec<WaitingBlock<S, Whose, W>>,
    /// Room for the signals of an observation or an action.
    units: Vec<F32<S>>,
    /// Room for each action of a block, by lane.
    columns: Vec<[f32; MOST_LANES]>,
}

struct WaitingBlock<S: Simd, Whose, W: Decides<S, Whose>> {
    block: usize,
    percept: W::Percept,
    /// The action of its own policy's controller.
    own: W::Action,
    /// The agents that actions steer alone.
    direct: Mask<S>,
}

impl<S: Simd, Whose, W: Decides<S, Whose>> Default for Waiting<S, Whose, W> {
    fn default() -> Self {
        Self { blocks: Vec::new(), units: Vec::new(), columns: vec![[0.0; MOST_LANES]; W::Action::COUNT] }
    }
}

impl<S: Simd, Whose, W: Decides<S, Whose>> Waiting<S, Whose, W> {
    #[inline(always)]
    fn observe(&mut self, simd: S, simulation: &mut W, driven: Driven, observed: &mut Observed) {
        self.blocks.clear();
        self.units.resize(W::Observation::COUNT.max(W::Action::COUNT), F32::zero(simd));
        observed.agents.clear();
        observed.observations.clear();
        for block in 0..simulation.blocks() {
            let (alive, numbers) = simulation.agents(block);
            if !alive.any() {
                continue;
            }
            let percept = simulation.sense(block, &mut Recorder(None));
            let direct = simulation.team_lanes(block).0.direct(block) | driven.is_direct;
            simulation.follow_genes(block, &percept, direct);
            let observation = simulation.observe(block, &percept);
            observation.write(&mut self.units);
            for lane in alive.lanes() {
                observed.agents.push(numbers.get(lane));
                observed
                    .observations
                    .extend(self.units[..W::Observation::COUNT].iter().map(|unit| unit.get(lane)));
            }
            let own = if driven.is_direct {
                W::Action::zero(simd)
            } else {
                own_action(simulation, block, &observation)
            };
            self.blocks.push(WaitingBlock { block, percept, own, direct });
        }
    }

    #[inline(always)]
    fn act(&mut self, simulation: &mut W, actions: &[f32]) {
        let mut rows = actions.chunks_exact(W::Action::COUNT);
        for WaitingBlock { block, percept, own, direct } in &self.blocks {
            for (lane, row) in simulation.agents(*block).0.lanes().zip(&mut rows) {
                for (column, &action) in self.columns.iter_mut().zip(row) {
                    column[lane] = action;
                }
            }
            let units = &mut self.units[..W::Action::COUNT];
            own.write(units);
            for (unit, column) in units.iter_mut().zip(&mut self.columns) {
                *unit = (*unit + F32::load(direct.simd(), &std::mem::take(column))).clamp(-1.0, 1.0);
            }
            simulation.act(
                *block,
                percept,
                Control { action: Some(W::Action::read(units)), direct: *direct },
            );
        }
    }
}
