//! Progress on standard error: a bar on a terminal, and otherwise a plain line now and then.

use std::io::{self, IsTerminal};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};

use super::output::tell;
use crate::eval::{Goal, Progress};
use crate::report::render::table::{duration, significant};

const BAR_LENGTH: u64 = 1000;
const BAR_INTERVAL: Duration = Duration::from_millis(100);
/// Plain lines come further apart as a task goes on, from the first of these to the second.
const LINE_INTERVAL: [Duration; 2] = [Duration::from_secs(5), Duration::from_secs(300)];

#[derive(Default)]
pub struct Terminal(Mutex<Option<Meter>>);

/// How far one task has come.
struct Meter {
    name: String,
    goal: Goal,
    episodes: u64,
    /// Generations, or runs.
    steps: u64,
    status: String,
    began: Instant,
    shown: Instant,
    bar: Option<ProgressBar>,
}

impl Meter {
    fn share_done(&self) -> f64 {
        match self.goal {
            Goal::Episodes(total) => self.episodes as f64 / total.max(1) as f64,
            Goal::Generations(total) | Goal::Runs(total) => self.steps as f64 / total.max(1) as f64,
            Goal::Unknown => 0.0,
            Goal::Time(total) => self.began.elapsed().div_duration_f64(total.max(BAR_INTERVAL)),
        }
        .min(1.0)
    }

    fn is_due(&self) -> bool {
        let between_lines = || (self.began.elapsed() / 10).clamp(LINE_INTERVAL[0], LINE_INTERVAL[1]);
        self.shown.elapsed() >= if self.bar.is_some() { BAR_INTERVAL } else { between_lines() }
    }

    fn show(&mut self) {
        self.shown = Instant::now();
        let done = self.share_done();
        let left = self.began.elapsed().as_secs_f64() * (1.0 - done) / done;
        let eta = if done > 0.0 { format!(", ETA {}", duration(left)) } else { String::new() };
        let words = match self.goal {
            Goal::Unknown => {
                format!("{} so far{}", duration(self.began.elapsed().as_secs_f64()), self.status)
            }
            _ => format!("{:.0}%{eta}{}", 100.0 * done, self.status),
        };
        match &self.bar {
            Some(bar) => {
                bar.set_position((done * BAR_LENGTH as f64) as u64);
                bar.set_message(words);
            }
            None => tell(&format!("{}: {words}", self.name)),
        }
    }
}

impl Drop for Meter {
    fn drop(&mut self) {
        self.bar.iter().for_each(ProgressBar::finish_and_clear);
    }
}

impl Terminal {
    fn task(&self) -> MutexGuard<'_, Option<Meter>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Progress for Terminal {
    fn begin(&self, name: &str, goal: Goal) {
        self.end();
        let style = ProgressStyle::with_template("{prefix} {bar:16} {wide_msg}").ok();
        let bar =
            style.map(|style| ProgressBar::new(BAR_LENGTH).with_style(style).with_prefix(name.to_owned()));
        let bar = bar.filter(|bar| io::stderr().is_terminal() && !bar.is_hidden());
        let (name, now) = (name.to_owned(), Instant::now());
        let mut task =
            Meter { name, goal, episodes: 0, steps: 0, status: String::new(), began: now, shown: now, bar };
        if task.bar.is_some() {
            task.show();
        }
        *self.task() = Some(task);
    }

    fn advance(&self, episodes: u64) {
        if let Some(task) = &mut *self.task() {
            task.episodes += episodes;
            if task.is_due() {
                task.show();
            }
        }
    }

    fn generation(&self, number: u64, total: Option<u64>, (name, score): (&str, Option<f64>)) {
        if let Some(task) = &mut *self.task() {
            let is_first = task.status.is_empty();
            let total = total.map_or_else(String::new, |total| format!("/{total}"));
            task.status = format!(", generation {number}{total}, {name} {}", significant(score));
            task.steps += 1;
            if is_first {
                task.show();
            }
        }
    }

    fn run_ended(&self) {
        if let Some(task) = &mut *self.task() {
            task.steps += 1;
            task.status = format!(", runs ended: {}", task.steps);
            if task.is_due() {
                task.show();
            }
        }
    }

    fn note(&self, message: &str) {
        let say = || tell(&format!("note: {message}"));
        match self.task().as_ref().and_then(|task| task.bar.as_ref()) {
            Some(bar) => bar.suspend(say),
            None => say(),
        }
    }

    fn end(&self) {
        *self.task() = None;
    }
}
