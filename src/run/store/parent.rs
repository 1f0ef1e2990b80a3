//! The content of `parent.json`: the state of the run from which this one goes on.

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use super::checkpoint::Checkpoint;
use super::paths::{EXPERIMENT, PARENT};
use crate::error::{At, Error, Result};
use crate::files::limited_read;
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
    #[serde(flatten)]
    pub name: ParentName,
    /// The parent's [search fingerprint](Experiment::search_fingerprint).
    search: Map<String, Value>,
    /// As in its checkpoint.
    pub sides: Vec<(Value, Value)>,
}

impl ParentState {
    /// That of the experiment's parent, if it has one. It refuses a parent with another search.
    pub fn of(experiment: &Experiment) -> Result<Option<Self>> {
        let Some(Parent { name, path }) = &experiment.parent else { return Ok(None) };
        let state = if path.join(EXPERIMENT).exists() {
            let parent = Experiment::read_stored(
                &path.join(EXPERIMENT),
                &Registry::including(experiment.settings.world()),
            )?;
            let sides = Checkpoint::<Value>::newest(path)?.sides;
            let generations = sides.first().and_then(|(state, _)| state["generation"].as_u64()).unwrap_or(0);
            Self {
                name: ParentName { name: name.clone(), generations },
                search: parent.search_fingerprint(),
                sides,
            }
        } else {
            let copy = limited_read::read_checkpoint(path)
                .ok()
                .and_then(|bytes| serde_json::from_slice(&bytes).ok());
            let why = format!(
                "this `parent` is no run, nor a whole {PARENT}; give a folder that `redqueen evolve` made"
            );
            copy.ok_or(Error::input(why)).at(path.display())?
        };
        experiment.check_same_search(&state.search).at(path.display())?;
        Ok(Some(state))
    }
}
