//! Each world a second time, in scalar code written for reading.
//!
//! They share nothing with the tuned worlds but the declarations, so they serve as the oracles of the
//! differential tests and as the benchmark's baselines.

mod chance;
mod pack;
mod reef;
mod savanna;
mod shoal;
mod swarm;
mod vector;

pub use pack::Pack;
pub use reef::Reef;
pub use savanna::Savanna;
pub use shoal::Shoal;
pub use swarm::Swarm;

use redqueen::{Registry, World};

/// The built-in world that a plain one stands in for.
pub fn tuned(name: &str) -> &'static dyn World {
    Registry::default().find(name).expect("a built-in world")
}

/// Divides one prey among its `catchers`.
fn share_catch(catches: &mut [f64], catchers: &[usize]) {
    catchers.iter().for_each(|&predator| catches[predator] += 1.0 / catchers.len() as f64);
}
