//! What `evolve` and `resume` share: playing a run to its end, and saying how it ended.

use std::path::Path;

use super::output::{Output, shell_word, tell};
use crate::error::{Error, ErrorKind, Result};
use crate::eval::Evaluator;
use crate::report::{Presentable, draw_run};
use crate::run::{Job, Limits};

pub fn play(
    mut job: Job,
    folder: &Path,
    limits: Limits,
    evaluator: &Evaluator,
    output: &Output,
) -> Result<()> {
    let ended = match &mut job {
        Job::Single(run) => {
            run.finish_within(limits, evaluator).map(|summary| show(&summary, folder, evaluator, output))
        }
        Job::Replicates(all) => {
            all.finish_within(limits, evaluator).map(|summary| show(&summary, folder, evaluator, output))
        }
    };
    evaluator.progress().end();
    let resume = format!("redqueen resume {}", shell_word(folder));
    ended.map_err(|error| match error.kind() {
        ErrorKind::Input => error,
        ErrorKind::Failure => Error::failure(format!("{error}\nThen go on with: {resume}")),
        ErrorKind::Interrupted => {
            // Before the first generation there is nothing to draw.
            let _ = draw_run(folder);
            Error::interrupted(format!("Stopped and saved {}. Go on with: {resume}", job.position()))
        }
    })?
}

fn show(result: &impl Presentable, folder: &Path, evaluator: &Evaluator, output: &Output) -> Result<()> {
    evaluator.progress().end();
    let drawn = draw_run(folder);
    output.print(result)?;
    drawn.map_err(|error| Error::failure(error.to_string()))?;
    tell(&format!("\nThe results and curves are in {}", folder.display()));
    Ok(())
}
