//! Sending and awaiting messages. MPI's own waits spin, and would take a core from the episodes, so these sleep.

use std::collections::VecDeque;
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
pub const PATIENCE: Duration = Duration::from_secs(60);

/// A rank's end of the talk. It sends `Out` and receives `In`.
pub struct Link<Out, In> {
    /// What arrived while a send was waiting, with its sender.
    inbox: VecDeque<(usize, Vec<u8>)>,
    last_message: Instant,
    kinds: PhantomData<fn(Out) -> In>,
}

impl<Out: Serialize, In: DeserializeOwned> Link<Out, In> {
    pub fn new() -> Self {
        Self { inbox: VecDeque::new(), last_message: Instant::now(), kinds: PhantomData }
    }

    pub fn ranks(&self) -> usize {
        SimpleCommunicator::world().size() as usize
    }

    /// It keeps receiving meanwhile, or two ranks that send each other long messages would wait for ever.
    pub fn send(&mut self, rank: usize, message: &Out) {
        let (world, bytes) = (SimpleCommunicator::world(), postcard::to_allocvec(message));
        let bytes = bytes.expect("messages are plain data");
        self.last_message = Instant::now();
        mpi::request::scope(|scope| {
            let mut request = world.process_at_rank(rank as i32).immediate_send(scope, &bytes[..]);
            let mut waited = Duration::ZERO;
            while let Err(unfinished) = request.test() {
                request = unfinished;
                self.inbox.extend(arrival());
                waited += self.pause();
                if waited > PATIENCE {
                    // MPI cannot take a message back, so there is no way to return an error.
                    eprintln!("error: {}", silence(rank));
                    world.abort(1);
                }
            }
        });
    }

    /// A message and its sender, if one has come.
    pub fn poll(&mut self) -> Option<(usize, Result<In>)> {
        let (rank, bytes) = self.inbox.pop_front().or_else(arrival)?;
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

pub fn silence(rank: usize) -> Error {
    let seconds = PATIENCE.as_secs();
    Error::failure(format!("rank {rank} has not answered for {seconds} s; check its machine and the network"))
}
