//! Writing a report anew while its run is going.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use crate::error::Result;

/// The pauses double from the first of these to the second, so that a short run has a report too.
const PAUSES: [Duration; 2] = [Duration::from_secs(5), Duration::from_secs(300)];
/// A pause is at least this many times as long as the last refresh took.
const IDLE_FACTOR: u32 = 50;

/// Does the `work`, and calls `refresh` now and then until it is over. A refresh that fails is only left out.
pub fn refreshing<T>(refresh: impl Fn() -> Result<()> + Send, work: impl FnOnce() -> T) -> T {
    thread::scope(|scope| {
        let (_until_done, done) = mpsc::channel::<()>();
        let _ = thread::Builder::new().spawn_scoped(scope, move || {
            let mut pause = PAUSES[0];
            while done.recv_timeout(pause) == Err(RecvTimeoutError::Timeout) {
                let began = Instant::now();
                let _ = refresh();
                pause = (2 * pause).min(PAUSES[1]).max(IDLE_FACTOR * began.elapsed());
            }
        });
        work()
    })
}
