//! The loop of an episode, which the built-in worlds share.

use super::scene::Visible;
use super::{Episode, Outcome};
use crate::error::Result;
use crate::simd::{Kernel, Simd};

/// A world whose simulation is written once, for vectors of any width.
pub trait Vectorised: Sized {
    type Simulation<S: Simd>: Stepped<S>;
}

/// The state of an episode. Mark every method `#[inline(always)]`.
pub trait Stepped<S: Simd>: Visible + Sized {
    fn begin(simd: S, episode: &mut Episode<'_>) -> Result<Self>;

    fn is_over(&self) -> bool;

    /// Of both sides.
    fn agents_alive(&self) -> usize;

    fn play_step(&mut self, episode: &mut Episode<'_>) -> Result<()>;

    fn end(&mut self, episode: &mut Episode<'_>, agent_steps: u64) -> Outcome;
}

/// Plays an episode of `W` on the episode's instruction set.
pub fn play<W: Vectorised>(world: &W, episode: &mut Episode<'_>) -> Result<Outcome> {
    // The unit tests are a second build of the crate, and each instruction set would add a copy of every world to it.
    // `tests/cli/same_bytes.rs` shows that all the sets play alike.
    #[cfg(all(test, target_arch = "x86_64"))]
    return (world, episode).enter(fearless_simd::Level::baseline().as_sse2().expect("x86-64 has SSE2"));
    #[cfg(not(all(test, target_arch = "x86_64")))]
    episode.instruction_set.run((world, episode))
}

/// The world comes first, so that its kernels are [compiled with its module](Kernel::enter).
impl<W: Vectorised> Kernel for (&W, &mut Episode<'_>) {
    type Output = Result<Outcome>;

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) -> Result<Outcome> {
        let (episode, mut agent_steps) = (self.1, 0);
        let mut simulation = W::Simulation::begin(simd, episode)?;
        episode.show(&simulation)?;
        while !simulation.is_over() {
            episode.keep_going()?;
            agent_steps += simulation.agents_alive() as u64;
            simulation.play_step(episode)?;
            episode.show(&simulation)?;
        }
        Ok(simulation.end(episode, agent_steps))
    }
}
