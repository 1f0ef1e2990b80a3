//! Means, intervals and tests of difference. Throughout, NaN stands for a value that an episode lacks.

mod difference;
mod estimate;

pub use difference::Difference;
pub(crate) use difference::holm;
pub use estimate::Estimate;
pub(crate) use estimate::{mean, median, standard_deviation};
