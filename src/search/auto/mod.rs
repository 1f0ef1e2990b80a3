//! The default search, which chooses its own methods and sizes.

mod factors;
mod member;
mod portfolio;
mod recipe;
mod rounds;
mod sizes;

use self::factors::FactorSearch;
use self::portfolio::Portfolio;
use super::optimiser::{Algorithm, Columns};

pub const ALGORITHM: Algorithm = Algorithm {
    name: "auto",
    columns: Columns::OneObjective,
    options: &[],
    chooses_sizes: true,
    unsupported: |_| None,
    begin: |task| match &task.network {
        None => Box::new(FactorSearch::begin(task)),
        Some(network) => Box::new(Portfolio::begin(task, network)),
    },
    restore: |task, state| match &task.network {
        None => Ok(Box::new(FactorSearch::restore(task, state)?)),
        Some(network) => Ok(Box::new(Portfolio::restore(task, network, state)?)),
    },
};
