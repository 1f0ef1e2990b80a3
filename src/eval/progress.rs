//! How long work tells the user where it stands.

use std::time::Duration;

/// What ends a task.
#[derive(Clone, Copy)]
pub enum Goal {
    Episodes(u64),
    Generations(u64),
    Runs(u64),
    Time(Duration),
    /// Only the scores will tell.
    Unknown,
}

/// Listens to long work. The default methods ignore everything.
pub trait Progress: Send + Sync {
    /// A task begins, and replaces the one before.
    fn begin(&self, _task: &str, _goal: Goal) {}

    /// More episodes of the task are done. Any thread may call it.
    fn advance(&self, _episodes: u64) {}

    /// A generation has finished, of `total` if a number ends the run. The `score` comes with its name.
    fn generation(&self, _number: u64, _total: Option<u64>, _score: (&str, Option<f64>)) {}

    /// One of a grid's runs has ended.
    fn run_ended(&self) {}

    /// Something that the user should read.
    fn note(&self, _message: &str) {}

    /// The task is over, and results are about to be printed.
    fn end(&self) {}
}

pub struct Silent;

impl Progress for Silent {}
