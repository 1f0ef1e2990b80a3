//! Playing generations: the one loop, the scoring of genomes, and what is remembered of past winners.

pub mod generation;
pub mod generation_loop;
pub mod hall_of_fame;
pub mod scorer;
pub mod shortlist;
pub mod time_limit;
