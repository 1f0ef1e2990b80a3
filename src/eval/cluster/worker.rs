//! The side of every rank but the first: playing the jobs that it is sent.

use std::sync::atomic::AtomicBool;
use std::sync::{Arc, mpsc};
use std::time::{Duration, Instant};

use super::link::Link;
use super::messages::{LastCalibration, PackedJob, RankInfo, Reply, Request};
use crate::error::Result;
use crate::eval::Evaluator;
use crate::world::Registry;

/// A rank with jobs speaks at least this often.
const HEARTBEAT: Duration = Duration::from_secs(5);

struct Worker {
    link: Link<Reply, Request>,
    registry: Arc<Registry>,
    stop: Arc<AtomicBool>,
    evaluator: Option<Arc<Evaluator>>,
    last_calibration: LastCalibration,
    /// Taken and not yet answered.
    jobs: usize,
    finished: mpsc::Sender<Reply>,
}

/// Serves rank 0 until it says to leave, and returns its exit status. Once `stop` is set, jobs end as interrupted, and
/// rank 0 saves and stops.
pub fn serve(registry: &Registry, stop: Arc<AtomicBool>) -> u8 {
    let ((finished, replies), registry) = (mpsc::channel(), Arc::new(registry.clone()));
    let link = Link::new();
    let mut worker =
        Worker { link, registry, stop, evaluator: None, last_calibration: None, jobs: 0, finished };
    let mut spoke = Instant::now();
    let status = loop {
        let reply = match worker.link.poll() {
            Some((_, Ok(Request::Leave { status }))) => break status,
            Some((_, request)) => {
                worker.handle(request).unwrap_or_else(|error| Some(Reply::Failed(error.into())))
            }
            None => replies.recv_timeout(worker.link.pause_length()).ok().inspect(|_| worker.jobs -= 1),
        };
        if let Some(reply) = reply.or((worker.jobs > 0 && spoke.elapsed() > HEARTBEAT).then_some(Reply::Busy))
        {
            worker.link.send(0, &reply);
            spoke = Instant::now();
        }
    };
    worker.link.send(0, &Reply::Gone);
    status
}

impl Worker {
    /// Returns the reply, if it is ready at once.
    fn handle(&mut self, request: Result<Request>) -> Result<Option<Reply>> {
        Ok(match request? {
            Request::Introduce => Some(Reply::Here(RankInfo::own())),
            Request::Begin { threads } => {
                let mut evaluator = Evaluator::new(Some(threads))?;
                evaluator.runner.stop = Arc::clone(&self.stop);
                self.evaluator = Some(Arc::new(evaluator));
                Some(Reply::Ready)
            }
            Request::Play(job) => {
                self.start(*job);
                None
            }
            Request::Leave { .. } => None,
        })
    }

    /// A panic in the pool ends the process, and the launcher then ends the job.
    fn start(&mut self, mut job: PackedJob) {
        let evaluator = self.evaluator.as_ref().expect("rank 0 sends no job before `Begin`");
        let (own, registry, finished) =
            (Arc::clone(evaluator), Arc::clone(&self.registry), self.finished.clone());
        let (number, calibrations) = (job.number, job.calibrations(&mut self.last_calibration));
        self.jobs += 1;
        evaluator.pool.spawn_fifo(move || {
            let played = job.play(&calibrations, &own.runner, &registry);
            // Nobody listens once the rank has been told to leave.
            let _ = finished.send(
                played.map_or_else(|error| Reply::Failed(error.into()), |all| Reply::Played(number, all)),
            );
        });
    }
}
