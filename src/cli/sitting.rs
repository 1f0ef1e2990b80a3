//! What `evolve` and `resume` share: playing a run to its end, and saying how it ended.

use std::path::Path;

use super::output::{Output, shell_word, tell};
use crate::error::{Error, ErrorKind, Result};
use crate::eval::Evaluator;
use crate::files;
use crate::report::{Presentable, draw_run, report};
use crate::run::{Job, Limits, REPORT};
use crate::study::digest::Digest;
use crate::world::Registry;

pub struct Sitting<'a> {
    pub folder: &'a Path,
    pub limits: Limits,
    pub evaluator: &'a Evaluator,
    pub output: &'a Output,
    pub registry: &'a Registry,
}

impl Sitting<'_> {
    pub fn play(&self, mut job: Job) -> Result<()> {
        let Self { folder, limits, evaluator, .. } = *self;
        let ended = match &mut job {
            Job::Single(run) => run.finish_within(limits, evaluator).map(|summary| self.show(&summary)),
            Job::Replicates(all) => all.finish_within(limits, evaluator).map(|summary| self.show(&summary)),
        };
        evaluator.progress().end();
        let (position, resume) = (job.position(), format!("redqueen resume {}", shell_word(folder)));
        // A report tells by the lock whether its run is going.
        drop(job);
        let shown = ended.map_err(|error| match error.kind() {
            ErrorKind::Input => error,
            ErrorKind::Failure => Error::failure(format!("{error}\nThen go on with: {resume}")),
            ErrorKind::Interrupted => {
                // Before the first generation there is nothing to draw or report.
                let _ = (draw_run(folder), self.write_report());
                Error::interrupted(format!("Stopped and saved {position}. Go on with: {resume}"))
            }
        })?;
        let reported = self.write_report();
        shown?;
        tell(&format!("\nThe results and curves are in {}", folder.display()));
        match reported {
            Ok(()) => tell(&format!("Open {} to read them", folder.join(REPORT).display())),
            Err(error) => tell(&format!(
                "note: the run is whole, but has no new report: {error}\nTry again with: redqueen report {}",
                shell_word(folder)
            )),
        }
        Ok(())
    }

    fn show(&self, result: &impl Presentable) -> Result<()> {
        self.evaluator.progress().end();
        let drawn = draw_run(self.folder);
        self.output.print(result)?;
        drawn.map_err(|error| Error::failure(error.to_string()))
    }

    fn write_report(&self) -> Result<()> {
        let digest = Digest::read(&[self.folder.to_owned()], self.registry)?;
        files::write(&self.folder.join(REPORT), report(&digest, self.registry)?)
    }
}
