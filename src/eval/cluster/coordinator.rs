//! Rank 0's side: starting the other ranks, and handing them jobs as their threads come free.

use std::collections::HashMap;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread::sleep;
use std::time::{Duration, Instant};

use super::link::{Link, OUTBOX, REPLY_TIMEOUT, silence};
use super::messages::{LastCalibration, PackedJob, RankInfo, Reply, Request, SAME_BUILD};
use crate::error::{Error, Result};
use crate::eval::batch::Outcomes;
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
    jobs_sent: usize,
    /// Replies by their jobs' numbers, until the batch that sent each takes it.
    inbox: HashMap<usize, Outcomes>,
    last_poll: Instant,
    /// Once a rank has failed, no more jobs are handed out.
    fault: Option<Error>,
}

/// The jobs that one batch has sent and not had back: the first episode of each, by its number.
type Sent = HashMap<usize, usize>;

#[derive(Default)]
struct RemoteRank {
    machine: String,
    threads: usize,
    /// Sent and not yet answered: the number of each, and the length of its message.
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
        let (inbox, last_poll) = (HashMap::new(), Instant::now());
        let ranks = Ranks { link, remotes, unanswered_bytes: 0, jobs_sent: 0, inbox, last_poll, fault: None };
        Ok((Self(Mutex::new(ranks)), threads[0]))
    }

    fn ranks(&self) -> MutexGuard<'_, Ranks> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Workers for Coordinator {
    fn threads(&self) -> Vec<usize> {
        self.ranks().remotes.iter().map(|remote| remote.threads).collect()
    }

    /// The ranks are locked only for a moment at a time, so the batches of several runs can fill them together.
    fn share(&self, work: &Work<'_>, stop: &AtomicBool) {
        let mut sent = Sent::new();
        while !(work.has_failed() || sent.is_empty() && work.is_all_taken()) {
            if stop.load(Ordering::Relaxed) {
                return work.fail(Error::interrupted("interrupted"));
            }
            let mut ranks = self.ranks();
            if let Err(fault) = ranks.receive() {
                // A batch that has sent nothing is played on rank 0 alone.
                if !sent.is_empty() {
                    work.fail(fault);
                }
                return;
            }
            ranks.supply(work, &mut sent);
            let played = Vec::from_iter(ranks.inbox.extract_if(|number, _| sent.contains_key(number)));
            let pause = ranks.link.pause_length();
            drop(ranks);
            if played.is_empty() {
                sleep(pause);
            }
            for (number, outcomes) in played {
                work.deliver(sent.remove(&number).expect("only its own were taken"), Ok(outcomes));
            }
        }
    }
}

impl Ranks {
    /// Puts the replies that have come into the inbox.
    fn receive(&mut self) -> Result<()> {
        if self.fault.is_none() {
            self.fault = self.read_replies().and_then(|()| self.count_silence()).err();
        }
        self.fault.clone().map_or(Ok(()), Err)
    }

    fn read_replies(&mut self) -> Result<()> {
        while let Some((rank, reply)) = self.link.poll() {
            let remote = &mut self.remotes[rank - 1];
            remote.silent_for = Duration::ZERO;
            match reply? {
                Reply::Played(number, outcomes) => {
                    self.unanswered_bytes -=
                        remote.jobs.extract_if(.., |job| job.0 == number).map(|job| job.1).sum::<usize>();
                    self.inbox.insert(number, outcomes);
                }
                Reply::Failed(fault) => return Err(Error::from(fault).at(place(rank, &remote.machine))),
                _ => {}
            }
        }
        Ok(())
    }

    /// A longer gap between polls counts as one pause, since the whole job may have been suspended.
    fn count_silence(&mut self) -> Result<()> {
        let waited =
            std::mem::replace(&mut self.last_poll, Instant::now()).elapsed().min(self.link.pause_length());
        for (rank, remote) in (1..).zip(&mut self.remotes).filter(|(_, remote)| !remote.jobs.is_empty()) {
            remote.silent_for += waited;
            if remote.silent_for > REPLY_TIMEOUT {
                return Err(silence().at(place(rank, &remote.machine)));
            }
        }
        Ok(())
    }

    /// Every thread gets one job before any gets a second.
    fn supply(&mut self, work: &Work<'_>, sent: &mut Sent) {
        for (jobs_a_thread, spared) in [(1, 0), (2, PLENTY * work.threads)] {
            for (rank, remote) in (1..).zip(&mut self.remotes) {
                while remote.jobs.len() < jobs_a_thread * remote.threads
                    && self.unanswered_bytes < OUTBOX / 2
                    && let Some(episodes) = work.take(spared)
                {
                    let number = self.jobs_sent;
                    sent.insert(number, episodes.start);
                    let job =
                        Box::new(PackedJob::new(number, work.batch, episodes, &mut remote.last_calibration));
                    let bytes = self.link.send(rank, &Request::Play(job));
                    remote.jobs.push((number, bytes));
                    (self.jobs_sent, self.unanswered_bytes) = (number + 1, self.unanswered_bytes + bytes);
                }
            }
        }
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
