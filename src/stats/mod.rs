//! Means, intervals and tests of difference. Throughout, NaN stands for a value that an episode lacks.

mod difference;
mod estimate;
mod rank;

pub use difference::Difference;
pub(crate) use difference::{LEVEL, holm, holm_adjusted};
pub use estimate::Estimate;
pub(crate) use estimate::{mean, median, standard_deviation};
pub(crate) use rank::{RankTest, quartiles};
