//! The loop of an episode, which the built-in worlds share.

use std::marker::PhantomData;

use super::scene::Visible;
use super::{Episode, Outcome};
use crate::error::Result;
use crate::simd::{Kernel, Simd};

/// A world whose simulation is written once, for vectors of any width.
pub trait Vectorised {
    type Simulation<S: Simd>: Stepped<S>;
}

/// The state of an episode. Mark every method `#[inline(always)]`.
pub trait Stepped<S: Simd>: Visible + Sized {
    fn begin(simd: S, episode: &mut Episode<'_>) -> Result<Self>;

    fn is_over(&self) -> bool;

    /// Of both sides.
    fn agents_present(&self) -> usize;

    fn play_step(&mut self, episode: &mut Episode<'_>) -> Result<()>;

    fn end(&mut self, episode: &mut Episode<'_>, agent_steps: u64) -> Outcome;
}

/// Plays an episode of `W` on the episode's instruction set.
pub fn play<W: Vectorised>(episode: &mut Episode<'_>) -> Result<Outcome> {
    episode.instruction_set.run(Play::<W>(episode, PhantomData))
}

struct Play<'a, 'b, W>(&'a mut Episode<'b>, PhantomData<W>);

impl<W: Vectorised> Kernel for Play<'_, '_, W> {
    type Output = Result<Outcome>;

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) -> Result<Outcome> {
        let (episode, mut agent_steps) = (self.0, 0);
        let mut simulation = W::Simulation::begin(simd, episode)?;
        episode.show(&simulation)?;
        while !simulation.is_over() {
            episode.keep_going()?;
            agent_steps += simulation.agents_present() as u64;
            simulation.play_step(episode)?;
            episode.show(&simulation)?;
        }
        Ok(simulation.end(episode, agent_steps))
    }
}
