//! Questions about fixed policies.

mod compare;
mod tournament;
mod trial;

pub use compare::Comparison;
pub use tournament::{Cell, Contrast, Tournament};
