//! Rank 0's side: starting the other ranks, and handing them jobs as their threads come free.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use super::link::{Link, OUTBOX, REPLY_TIMEOUT, silence};
use super::messages::{LastCalibration, PackedJob, RankInfo, Reply, Request, SAME_BUILD};
use crate::error::{Error, Result};
use crate::eval::evaluator::Workers;
use crate::eval::work::Work;

/// While each thread has this many episodes to come, a rank gets its next jobs early, so that it never waits.
const PLENTY: usize = 2;
/// How long the ranks have to leave.
const EXIT_TIMEOUT: Duration = Duration::from_secs(5);

pub struct Coordinator(Mutex<Ranks>);

struct Ranks {
    link: Link<Request, Reply>,
    /// From rank 1 on.
    remotes: Vec<RemoteRank>,
    /// The length of all their jobs' messages, which is the most that the outbox can hold now.
    unanswered_bytes: usize,
    /// After an error, replies to dropped jobs may still come, so no more are handed out.
    is_broken: bool,
}

#[derive(Default)]
struct RemoteRank {
    machine: String,
    threads: usize,
    /// Sent and not yet answered: the first episode of each, and the length of its message.
    jobs: Vec<(usize, usize)>,
    /// For how long it has had jobs and said nothing.
    silent_for: Duration,
    last_calibration: LastCalibration,
}

impl Coordinator {
    /// Starts the threads of the other ranks, and says how many rank 0 should have.
    pub fn start(threads: Option<usize>) -> Result<(Self, usize)> {
        let mut link = Link::new();
        let infos =
            ask_all(&mut link, &|_| Request::Introduce)?.into_iter().filter_map(|reply| match reply {
                Reply::Here(info) => Some(info),
                _ => None,
            });
        let infos: Vec<_> = std::iter::once(RankInfo::own()).chain(infos).collect();
        let version = &infos[0].version;
        if let Some((rank, info)) = infos.iter().enumerate().find(|(_, info)| info.version != *version) {
            let why = format!("it is redqueen {}, and rank 0 is {version}; {SAME_BUILD}", info.version);
            return Err(Error::input(why).at(place(rank, &info.machine)));
        }
        let fair =
            |info: &RankInfo| (info.cores / infos.iter().filter(|other| *other == info).count()).max(1);
        let threads: Vec<_> = infos.iter().map(|info| threads.unwrap_or_else(|| fair(info))).collect();
        let mut remotes = Vec::new();
        for (rank, reply) in (1..).zip(ask_all(&mut link, &|rank| Request::Begin { threads: threads[rank] })?)
        {
            let machine = infos[rank].machine.clone();
            if let Reply::Failed(fault) = reply {
                return Err(Error::from(fault).at(place(rank, &machine)));
            }
            remotes.push(RemoteRank { machine, threads: threads[rank], ..RemoteRank::default() });
        }
        Ok((Self(Mutex::new(Ranks { link, remotes, unanswered_bytes: 0, is_broken: false })), threads[0]))
    }

    fn ranks(&self) -> MutexGuard<'_, Ranks> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Workers for Coordinator {
    fn threads(&self) -> Vec<usize> {
        self.ranks().remotes.iter().map(|remote| remote.threads).collect()
    }

    fn share(&self, work: &Work<'_>, stop: &AtomicBool) {
        let mut ranks = self.ranks();
        if !ranks.is_broken {
            ranks.distribute(work, stop).unwrap_or_else(|error| work.fail(error));
            ranks.is_broken = work.has_failed();
        }
    }
}

impl Ranks {
    fn distribute(&mut self, work: &Work<'_>, stop: &AtomicBool) -> Result<()> {
        // Every thread gets one job before any gets a second.
        for is_early in [false, true] {
            (1..=self.remotes.len()).for_each(|rank| self.supply(rank, work, is_early));
        }
        while self.remotes.iter().any(|remote| !remote.jobs.is_empty()) && !work.has_failed() {
            if stop.load(Ordering::Relaxed) {
                return Err(Error::interrupted("interrupted"));
            }
            let Some((rank, reply)) = self.link.poll() else {
                self.wait()?;
                continue;
            };
            let remote = &mut self.remotes[rank - 1];
            remote.silent_for = Duration::ZERO;
            match reply? {
                Reply::Played(first, outcomes) => {
                    self.unanswered_bytes -=
                        remote.jobs.extract_if(.., |job| job.0 == first).map(|job| job.1).sum::<usize>();
                    self.supply(rank, work, true);
                    work.deliver(first, Ok(outcomes));
                }
                Reply::Failed(fault) => return Err(Error::from(fault).at(place(rank, &remote.machine))),
                _ => {}
            }
        }
        Ok(())
    }

    fn supply(&mut self, rank: usize, work: &Work<'_>, may_be_early: bool) {
        let remote = &mut self.remotes[rank - 1];
        let most = if may_be_early { 2 * remote.threads } else { remote.threads };
        while remote.jobs.len() < most
            && self.unanswered_bytes < OUTBOX / 2
            && let Some(episodes) =
                work.take(if remote.jobs.len() < remote.threads { 0 } else { PLENTY * work.threads })
        {
            let job = Box::new(PackedJob::new(work.batch, episodes, &mut remote.last_calibration));
            let (first, bytes) = (job.first, self.link.send(rank, &Request::Play(job)));
            remote.jobs.push((first, bytes));
            self.unanswered_bytes += bytes;
        }
    }

    fn wait(&mut self) -> Result<()> {
        let pause = self.link.pause();
        for (rank, remote) in (1..).zip(&mut self.remotes).filter(|(_, remote)| !remote.jobs.is_empty()) {
            remote.silent_for += pause;
            if remote.silent_for > REPLY_TIMEOUT {
                return Err(silence().at(place(rank, &remote.machine)));
            }
        }
        Ok(())
    }
}

/// Each other rank's reply to its `request`, from rank 1 on.
fn ask_all(link: &mut Link<Request, Reply>, request: &dyn Fn(usize) -> Request) -> Result<Vec<Reply>> {
    let mut replies: Vec<_> = (1..link.ranks()).map(|_| None).collect();
    for rank in 1..link.ranks() {
        link.send(rank, &request(rank));
    }
    let mut waited = Duration::ZERO;
    while let Some(missing) = replies.iter().position(Option::is_none) {
        match link.poll() {
            Some((rank, reply)) => replies[rank - 1] = Some(reply?),
            None if waited > REPLY_TIMEOUT => return Err(silence().at(format_args!("rank {}", missing + 1))),
            None => waited += link.pause(),
        }
    }
    Ok(replies.into_iter().flatten().collect())
}

/// Returns the ranks that have not left in time.
pub fn stop_all(status: u8) -> Vec<usize> {
    let mut link = Link::<Request, Reply>::new();
    let (mut staying, mut waited) = (Vec::from_iter(1..link.ranks()), Duration::ZERO);
    for &rank in &staying {
        link.send(rank, &Request::Leave { status });
    }
    while !staying.is_empty() && waited < EXIT_TIMEOUT {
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
