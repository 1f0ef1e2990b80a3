//! Evolutionary runs. Each folder imports only those before it: `experiment`, `store`, `evolve`, `finish`, `job`.

pub mod evolve;
pub mod experiment;
pub mod finish;
pub mod job;
pub mod store;
