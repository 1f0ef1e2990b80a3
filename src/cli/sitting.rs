//! What `evolve` and `resume` share: playing a run to its end, and saying how it ended.

use std::path::Path;

use super::output::{Output, shell_word, tell};
use crate::error::{Error, ErrorKind, Result};
use crate::eval::Evaluator;
use crate::report::draw_fitness;
use crate::run::{Limits, PLOTS, Run};

pub fn play(
    mut run: Run,
    folder: &Path,
    limits: Limits,
    evaluator: &Evaluator,
    output: &Output,
) -> Result<()> {
    let finished = run.finish_within(limits, evaluator);
    evaluator.progress().end();
    let draw = || draw_fitness(&[folder], &PLOTS.map(|name| folder.join(name)));
    let resume = format!("redqueen resume {}", shell_word(folder));
    match finished {
        Ok(summary) => {
            let drawn = draw();
            output.print(&summary)?;
            drawn.map_err(|error| Error::failure(error.to_string()))?;
            tell(&format!("\nThe champion, curves and summary are in {}", folder.display()));
            Ok(())
        }
        Err(error) => Err(match error.kind() {
            ErrorKind::Input => error,
            ErrorKind::Failure => Error::failure(format!("{error}\nThen go on with: {resume}")),
            ErrorKind::Interrupted => {
                // Before the first generation there is nothing to draw.
                let _ = draw();
                Error::interrupted(format!(
                    "Stopped and saved after generation {}. Go on with: {resume}",
                    run.generation()
                ))
            }
        }),
    }
}
