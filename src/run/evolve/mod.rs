//! Playing generations: the one loop, the scoring of genomes, and what is remembered of past winners.

pub mod champion;
pub mod cost;
pub mod evolution;
pub mod generation;
pub mod generation_loop;
pub mod hall_of_fame;
mod references;
pub mod scorer;
pub mod scoring;
pub mod shortlist;
pub mod stop;
pub mod time_limit;
pub mod trend;
