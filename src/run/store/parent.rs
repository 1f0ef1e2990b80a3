//! The content of `parent.json`: the state of the run from which this one goes on.

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use super::checkpoint::{Checkpoint, SavedSide};
use super::manifest::read_experiment;
use super::migration::files as migration;
use super::paths::{EXPERIMENT, FORMAT, PARENT};
use crate::error::{At, Error, Result};
use crate::files::limited_read;
use crate::run::experiment::layout::Layout;
use crate::run::experiment::{Experiment, Parent};
use crate::world::Registry;

/// How a summary names a run's parent.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct ParentName {
    /// Its folder, as the experiment gave it.
    pub name: String,
    /// Those that it had played.
    pub generations: u64,
}

#[derive(Serialize, Deserialize)]
pub struct ParentState {
    format: u32,
    #[serde(flatten)]
    pub name: ParentName,
    /// The parent's [search fingerprint](Experiment::search_fingerprint).
    search: Map<String, Value>,
    /// The names behind its genomes, which the child takes over.
    pub layouts: [Layout; 2],
    /// As in its checkpoint.
    pub sides: Vec<SavedSide>,
}

impl ParentState {
    /// That of the experiment's parent, if it has one.
    pub fn of(experiment: &Experiment) -> Result<Option<Self>> {
        let Some(Parent { name, path }) = &experiment.parent else { return Ok(None) };
        if !path.join(EXPERIMENT).exists() {
            let copy = limited_read::read_checkpoint(path)
                .ok()
                .and_then(|bytes| serde_json::from_slice(&bytes).ok());
            let copy = copy.and_then(|copy| serde_json::from_value(migration::parent(copy, experiment)).ok());
            let why = format!(
                "this `parent` is no run, nor a whole {PARENT}; give a folder that `redqueen evolve` made"
            );
            return copy.map(Some).ok_or(Error::input(why)).at(path.display());
        }
        let parent = read_experiment(path, &[], &Registry::including(experiment.settings.world()))?;
        let sides = Checkpoint::newest(path, &parent)?.sides;
        let generations = sides.iter().find_map(|side| side.state["generation"].as_u64()).unwrap_or(0);
        let name = ParentName { name: name.clone(), generations };
        Ok(Some(Self {
            format: FORMAT,
            name,
            search: parent.search_fingerprint(),
            layouts: parent.layouts,
            sides,
        }))
    }

    /// Refuses a child with another search.
    pub fn check(&self, child: &Experiment) -> Result<()> {
        child.check_same_search(&self.search)
    }
}
