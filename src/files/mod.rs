//! Writing files safely, following links, and making names for files.

mod draft;
pub mod limited_read;
pub mod lines;
mod links;
mod names;
mod write;

pub use draft::{Draft, remove_drafts};
pub use links::{FileId, Route, make_folder};
pub use names::{distinct_name, numbered, safe_stem};
pub use write::{check_writable, is_device, json_text, set_aside, stream, write, write_json};
