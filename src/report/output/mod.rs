//! Writing results to files, without losing a file that was there.

mod format;
mod guard;
mod replay_file;
mod signature;

pub use format::Format;
pub use guard::Guard;
pub use replay_file::ReplayFile;
