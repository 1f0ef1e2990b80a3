//! Sharing episodes among the ranks of an MPI job.
//!
//! Rank 0 runs the command, and plays too. Every other rank only serves it: it is sent all that an episode depends
//! on, and touches no file. On each rank one thread at a time does the talking, and the pool's threads the playing.

mod coordinator;
mod link;
mod messages;
mod worker;

use std::ffi::OsString;
use std::mem::ManuallyDrop;
use std::sync::Arc;

use mpi::Threading;
use mpi::traits::{Communicator, CommunicatorCollectives};

pub use worker::serve;

use super::Evaluator;
use crate::error::{Error, Result};
use coordinator::Coordinator;

/// This process's part in a job. Dropped without [`Membership::leave`], as in a panic, it does not wait for the
/// other ranks, and the launcher ends them.
pub struct Membership(ManuallyDrop<mpi::environment::Universe>);

impl Membership {
    /// Joins the job that a launcher has started.
    pub fn join() -> Result<Self> {
        let (mut universe, _) = mpi::initialize_with_threading(Threading::Serialized).ok_or_else(|| {
            Error::failure("MPI was started twice in one process; call `command_line` once")
        })?;
        universe.set_buffer_size(link::OUTBOX);
        Ok(Self(ManuallyDrop::new(universe)))
    }

    pub fn ranks(&self) -> usize {
        self.0.world().size() as usize
    }

    /// Whether every rank that has arguments has the same ones. Every rank must ask, and all get the same answer.
    pub fn all_agree_on(&self, arguments: &[OsString]) -> bool {
        const NONE: u64 = u64::MAX;
        let text = format!("{arguments:?}");
        let own = if arguments.is_empty() { NONE } else { crc32fast::hash(text.as_bytes()).into() };
        let mut all = vec![NONE; self.ranks()];
        self.0.world().all_gather_into(&own, &mut all[..]);
        all.iter().all(|&other| other == NONE || other == all[0])
    }

    pub fn is_rank_zero(&self) -> bool {
        self.0.world().rank() == 0
    }

    /// Rank 0 stops the others, with its exit `status`. If one does not answer, it says so by `tell`, and
    /// aborts the job.
    pub fn leave(self, status: u8, tell: fn(&str)) {
        if self.is_rank_zero()
            && let Some(rank) = coordinator::stop_all(status).first()
        {
            tell(&format!(
                "note: rank {rank} does not answer, so the job is aborted; all that was saved is whole"
            ));
            self.0.world().abort(status.into());
        }
        self.leave_at_once();
    }

    /// For ranks that share nothing. Every rank must call it.
    pub fn leave_at_once(self) {
        drop(ManuallyDrop::into_inner(self.0));
    }
}

impl Evaluator {
    /// For rank 0. Each rank uses this many threads, or its share of the cores that it may use.
    pub(crate) fn across_ranks(threads: Option<usize>) -> Result<Self> {
        let (coordinator, own_threads) = Coordinator::start(threads)?;
        let mut evaluator = Self::new(Some(own_threads))?;
        evaluator.workers = Some(Arc::new(coordinator));
        Ok(evaluator)
    }
}
