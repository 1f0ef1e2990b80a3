//! Questions about fixed policies.

mod compare;
mod tournament;

pub use compare::Comparison;
pub use tournament::{Cell, Contrast, Tournament};
