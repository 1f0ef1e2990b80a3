//! Long work that leaves the interpreter free, and that Ctrl-C stops.

use std::sync::atomic::Ordering;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use pyo3::prelude::*;

use super::arguments::Whole;
use crate::error::{Error, Result};
use crate::eval::{Evaluator, MAX_THREADS};

/// Between looks at Python's signals.
const INTERVAL: Duration = Duration::from_millis(50);

/// Does `work` on a thread of its own, since Python runs its signal handlers only when its main thread asks it to.
///
/// The evaluator is new, since the threads of an earlier one would be missing in a process that has forked.
pub fn interruptibly<T: Send>(
    py: Python<'_>,
    threads: Option<Whole>,
    work: impl FnOnce(Evaluator) -> Result<T> + Send,
) -> PyResult<T> {
    let threads = threads.map(|threads| threads.count("threads", 1..=MAX_THREADS as u64)).transpose()?;
    let evaluator = Evaluator::new(threads)?;
    let stop = evaluator.stop_flag();
    py.detach(|| {
        thread::scope(|scope| {
            let (sender, receiver) = mpsc::channel();
            thread::Builder::new().spawn_scoped(scope, move || drop(sender.send(work(evaluator))))?;
            loop {
                match receiver.recv_timeout(INTERVAL) {
                    Ok(result) => return Ok(result?),
                    Err(RecvTimeoutError::Timeout) => {
                        Python::attach(|py| py.check_signals())
                            .inspect_err(|_| stop.store(true, Ordering::Relaxed))?;
                    }
                    Err(RecvTimeoutError::Disconnected) => {
                        return Err(Error::failure("the work gave no result").into());
                    }
                }
            }
        })
    })
}
