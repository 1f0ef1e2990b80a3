//! Sending and awaiting messages. MPI's own waits spin, and would take a core from the episodes, so these sleep.

use std::marker::PhantomData;
use std::thread::sleep;
use std::time::{Duration, Instant};

use mpi::topology::SimpleCommunicator;
use mpi::traits::{Communicator, Destination, MatchedReceiveVec, Source};
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::error::{Error, Result};

/// A pause is this share of the time since the last message, within these bounds.
const PAUSE_SHARE: u32 = 8;
const PAUSES: [Duration; 2] = [Duration::from_micros(20), Duration::from_millis(2)];
/// A rank that owes an answer and says nothing for this long is taken for lost.
pub const REPLY_TIMEOUT: Duration = Duration::from_secs(60);

/// Bytes for the messages that are on their way. Only what is used takes up memory.
pub const OUTBOX: usize = 256 << 20;

/// A rank's end of the talk. It sends `Out` and receives `In`.
pub struct Link<Out, In> {
    last_message: Instant,
    kinds: PhantomData<fn(Out) -> In>,
}

impl<Out: Serialize, In: DeserializeOwned> Link<Out, In> {
    pub fn new() -> Self {
        Self { last_message: Instant::now(), kinds: PhantomData }
    }

    pub fn ranks(&self) -> usize {
        SimpleCommunicator::world().size() as usize
    }

    /// Returns the message's length in bytes. MPI keeps a copy in the [`OUTBOX`], so this never waits for the
    /// other rank, which may be sending too, or frozen.
    pub fn send(&mut self, rank: usize, message: &Out) -> usize {
        let bytes = postcard::to_allocvec(message).expect("messages are plain data");
        SimpleCommunicator::world().process_at_rank(rank as i32).buffered_send(&bytes[..]);
        self.last_message = Instant::now();
        bytes.len()
    }

    /// A message and its sender, if one has come.
    pub fn poll(&mut self) -> Option<(usize, Result<In>)> {
        let (rank, bytes) = arrival()?;
        self.last_message = Instant::now();
        let unreadable =
            |_| Error::failure(format!("rank {rank} cannot be understood; {}", super::messages::SAME_BUILD));
        Some((rank, postcard::from_bytes(&bytes).map_err(unreadable)))
    }

    /// How long to wait before the next [`Link::poll`].
    pub fn pause_length(&self) -> Duration {
        (self.last_message.elapsed() / PAUSE_SHARE).clamp(PAUSES[0], PAUSES[1])
    }

    /// Returns the time that it meant to sleep. A sum of these leaves out any time for which the job was suspended.
    pub fn pause(&self) -> Duration {
        let length = self.pause_length();
        sleep(length);
        length
    }
}

fn arrival() -> Option<(usize, Vec<u8>)> {
    let world = SimpleCommunicator::world();
    // A probe that finds nothing lets MPI take in what has arrived, and only the next one sees it.
    let probe = || world.any_process().immediate_matched_probe();
    let (bytes, status) = probe().or_else(probe)?.matched_receive_vec();
    Some((status.source_rank() as usize, bytes))
}

pub fn silence() -> Error {
    Error::failure(format!("no answer for {} s; check that machine and the network", REPLY_TIMEOUT.as_secs()))
}
