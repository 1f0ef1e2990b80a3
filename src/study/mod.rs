//! Questions about fixed policies.

mod compare;
pub(crate) mod reproduce;
mod tournament;
mod trial;

pub use compare::Comparison;
pub use tournament::{Cell, Contrast, Tournament};
