//! Showing results to people. It reads results and computes none.

mod chart;
mod fitness;

pub(crate) use chart::Picture;
pub(crate) use fitness::fitness_chart;
