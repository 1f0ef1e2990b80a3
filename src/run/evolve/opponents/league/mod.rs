//! The league: each side trains against a pool of the other's policies, which exploiters keep adding to.

mod exploiter;
mod panel;
pub mod pool;
pub mod rounds;
pub mod state;
