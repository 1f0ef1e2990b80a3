//! One run, from its first generation to its tested champion.

use std::path::Path;

use super::ancestry;
use crate::error::{Error, Result};
use crate::eval::Evaluator;
use crate::run::evolve::generation_loop::GenerationLoop;
use crate::run::evolve::time_limit::Limits;
use crate::run::experiment::Experiment;
use crate::run::finish::FinalEvaluation;
use crate::run::store::folder::Folder;
use crate::run::store::paths::{CLOCK, EXPERIMENT};
use crate::run::store::summary::Summary;
use crate::world::Registry;

/// An experiment and the folder that it runs in, which is locked for as long as this exists.
pub struct Run(pub(super) GenerationLoop);

impl Run {
    /// Begins a run in a folder that holds none.
    pub fn create(mut experiment: Experiment, folder: &Path) -> Result<Self> {
        refuse_replicates(&experiment)?;
        ancestry::resolve(&mut experiment)?;
        GenerationLoop::open(Folder::create(folder, &mut experiment)?, experiment).map(Self)
    }

    /// Continues a run from its last checkpoint.
    pub fn open(folder: &Path, registry: &Registry) -> Result<Self> {
        let folder = Folder::open(folder)?;
        let experiment = Experiment::read_stored(&folder.file(EXPERIMENT), registry)?;
        refuse_replicates(&experiment)?;
        GenerationLoop::open(folder, experiment).map(Self)
    }

    /// Plays the generations that are left, chooses a champion, tests it, and writes both to the folder.
    pub fn finish(mut self, evaluator: &Evaluator) -> Result<Summary> {
        self.finish_within(Limits::default(), evaluator)
    }

    pub(crate) fn finish_within(&mut self, limits: Limits, evaluator: &Evaluator) -> Result<Summary> {
        let (stopped_by, clock) = self.0.play(limits, evaluator)?;
        let summary = FinalEvaluation { run: &self.0, stopped_by, clock: &clock, evaluator }
            .conclude()
            .map_err(|error| self.0.failed(error))?;
        self.0.folder.write_json(CLOCK, &clock.saved_at_end())?;
        Ok(summary)
    }
}

fn refuse_replicates(experiment: &Experiment) -> Result<()> {
    let count = experiment.budget().replicates;
    let why = format!("`replicates` is {count}, and this is one run; use 1, or the command line");
    if count == 1 { Ok(()) } else { Err(Error::input(why)) }
}
