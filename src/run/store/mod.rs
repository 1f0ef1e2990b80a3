//! The run folder: where each file lies, what it holds, and how it is written and read.

mod append_only;
pub mod artifacts;
pub mod best_genomes;
pub mod checkpoint;
pub mod folder;
pub mod generations;
pub mod limited_read;
pub mod lock;
pub mod logs;
pub mod member_files;
pub mod ownership;
pub mod paths;
pub mod references;
pub mod summary;
