//! Reading what people type and save: text in any usual encoding, names in any case, numbers in any spelling.

mod duration;
mod list;
mod mistakes;
mod names;
mod range;
mod text;
mod value;

pub use duration::duration;
pub use list::{enclosed, locate, looks_like_path, split_assignment, split_paths};
pub use mistakes::{line_fix, look_alike, shown};
pub use names::{choose, fold, listing, nearest, position, same_name};
pub use range::expand_list;
pub use text::read_text;
pub use value::Value;
