//! Rank 0's side: hiring the other ranks, and handing them jobs as their threads come free.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use super::link::{Link, OUTBOX, PATIENCE, silence};
use super::messages::{Job, LastCalibration, Order, Reply, SAME_BUILD, Seat};
use crate::error::{Error, Result};
use crate::eval::evaluator::Workers;
use crate::eval::work::Work;

/// While each thread has this many episodes to come, a rank gets its next jobs early, so that it never waits.
const PLENTY: usize = 2;
/// How long the ranks have to leave.
const NOTICE: Duration = Duration::from_secs(5);

pub struct Coordinator(Mutex<Gang>);

struct Gang {
    link: Link<Order, Reply>,
    /// From rank 1 on.
    hands: Vec<Hand>,
    /// The length of all their jobs' messages, which is the most that the outbox can hold now.
    unanswered_bytes: usize,
    /// After an error, replies to dropped jobs may still come, so no more are handed out.
    is_broken: bool,
}

struct Hand {
    machine: String,
    threads: usize,
    /// Sent and not yet answered: the first episode of each, and the length of its message.
    jobs: Vec<(usize, usize)>,
    /// For how long it has had jobs and said nothing.
    silent_for: Duration,
    calibration_result: LastCalibration,
}

impl Coordinator {
    /// Starts the threads of the other ranks, and says how many rank 0 should have.
    pub fn hire(threads: Option<usize>) -> Result<(Self, usize)> {
        let mut link = Link::new();
        let seats = ask_all(&mut link, &|_| Order::Introduce)?.into_iter().filter_map(|reply| match reply {
            Reply::Here(seat) => Some(seat),
            _ => None,
        });
        let seats: Vec<_> = std::iter::once(Seat::own()).chain(seats).collect();
        if let Some((rank, seat)) =
            seats.iter().enumerate().find(|(_, seat)| seat.version != seats[0].version)
        {
            let why =
                format!("it is redqueen {}, and rank 0 is {}; {SAME_BUILD}", seat.version, seats[0].version);
            return Err(Error::input(why).at(place(rank, &seat.machine)));
        }
        let fair = |seat: &Seat| (seat.cores / seats.iter().filter(|other| *other == seat).count()).max(1);
        let threads: Vec<_> = seats.iter().map(|seat| threads.unwrap_or_else(|| fair(seat))).collect();
        let mut hands = Vec::new();
        for (rank, reply) in (1..).zip(ask_all(&mut link, &|rank| Order::Begin { threads: threads[rank] })?) {
            let machine = seats[rank].machine.clone();
            if let Reply::Failed(fault) = reply {
                return Err(Error::from(fault).at(place(rank, &machine)));
            }
            hands.push(Hand {
                machine,
                threads: threads[rank],
                jobs: Vec::new(),
                silent_for: Duration::ZERO,
                calibration_result: None,
            });
        }
        Ok((Self(Mutex::new(Gang { link, hands, unanswered_bytes: 0, is_broken: false })), threads[0]))
    }

    fn gang(&self) -> MutexGuard<'_, Gang> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Workers for Coordinator {
    fn threads(&self) -> Vec<usize> {
        self.gang().hands.iter().map(|hand| hand.threads).collect()
    }

    fn share(&self, work: &Work<'_>, stop: &AtomicBool) {
        let mut gang = self.gang();
        if !gang.is_broken {
            gang.oversee(work, stop).unwrap_or_else(|error| work.fail(error));
            gang.is_broken = work.has_failed();
        }
    }
}

impl Gang {
    fn oversee(&mut self, work: &Work<'_>, stop: &AtomicBool) -> Result<()> {
        // Every thread gets one job before any gets a second.
        for is_early in [false, true] {
            (1..=self.hands.len()).for_each(|rank| self.supply(rank, work, is_early));
        }
        while self.hands.iter().any(|hand| !hand.jobs.is_empty()) && !work.has_failed() {
            if stop.load(Ordering::Relaxed) {
                return Err(Error::interrupted("interrupted"));
            }
            let Some((rank, reply)) = self.link.poll() else {
                self.wait()?;
                continue;
            };
            let hand = &mut self.hands[rank - 1];
            hand.silent_for = Duration::ZERO;
            match reply? {
                Reply::Played(first, outcomes) => {
                    self.unanswered_bytes -=
                        hand.jobs.extract_if(.., |job| job.0 == first).map(|job| job.1).sum::<usize>();
                    self.supply(rank, work, true);
                    work.deliver(first, Ok(outcomes));
                }
                Reply::Failed(fault) => return Err(Error::from(fault).at(place(rank, &hand.machine))),
                _ => {}
            }
        }
        Ok(())
    }

    fn supply(&mut self, rank: usize, work: &Work<'_>, may_be_early: bool) {
        let hand = &mut self.hands[rank - 1];
        let most = if may_be_early { 2 * hand.threads } else { hand.threads };
        while hand.jobs.len() < most
            && self.unanswered_bytes < OUTBOX / 2
            && let Some(episodes) =
                work.take(if hand.jobs.len() < hand.threads { 0 } else { PLENTY * work.threads })
        {
            let job = Box::new(Job::new(work.batch, episodes, &mut hand.calibration_result));
            let (first, bytes) = (job.first, self.link.send(rank, &Order::Play(job)));
            hand.jobs.push((first, bytes));
            self.unanswered_bytes += bytes;
        }
    }

    fn wait(&mut self) -> Result<()> {
        let pause = self.link.pause();
        for (rank, hand) in (1..).zip(&mut self.hands).filter(|(_, hand)| !hand.jobs.is_empty()) {
            hand.silent_for += pause;
            if hand.silent_for > PATIENCE {
                return Err(silence().at(place(rank, &hand.machine)));
            }
        }
        Ok(())
    }
}

/// Each other rank's reply to its `order`, from rank 1 on.
fn ask_all(link: &mut Link<Order, Reply>, order: &dyn Fn(usize) -> Order) -> Result<Vec<Reply>> {
    let mut replies: Vec<_> = (1..link.ranks()).map(|_| None).collect();
    for rank in 1..link.ranks() {
        link.send(rank, &order(rank));
    }
    let mut waited = Duration::ZERO;
    while let Some(missing) = replies.iter().position(Option::is_none) {
        match link.poll() {
            Some((rank, reply)) => replies[rank - 1] = Some(reply?),
            None if waited > PATIENCE => return Err(silence().at(format_args!("rank {}", missing + 1))),
            None => waited += link.pause(),
        }
    }
    Ok(replies.into_iter().flatten().collect())
}

/// Returns the ranks that have not left in time.
pub fn dismiss_all(status: u8) -> Vec<usize> {
    let mut link = Link::<Order, Reply>::new();
    let (mut staying, mut waited) = (Vec::from_iter(1..link.ranks()), Duration::ZERO);
    for &rank in &staying {
        link.send(rank, &Order::Leave { status });
    }
    while !staying.is_empty() && waited < NOTICE {
        match link.poll() {
            Some((gone, Ok(Reply::Gone))) => staying.retain(|&rank| rank != gone),
            Some(_) => {}
            None => waited += link.pause(),
        }
    }
    staying
}

fn place(rank: usize, machine: &str) -> String {
    format!("rank {rank} on {machine}")
}
