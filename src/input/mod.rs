//! Reading what people type and save: text, names in any case, numbers in any spelling, and files of keys.

mod duration;
mod entry;
mod expression;
mod file;
mod json;
mod list;
mod matching;
mod mistakes;
mod names;
mod path;
mod range;
mod text;
mod toml;
mod value;

pub use duration::duration;
pub use entry::Entry;
#[cfg(test)]
pub use expression::tests::random_formula;
pub use expression::{Binary, Expression, Part, Unary, WORDS, naming_sign};
pub use file::{Given, InputFile, given, keys_of};
pub use list::{enclosed, split_assignment};
pub use matching::{choose, fold, listing, nearest, position, same_name};
pub use mistakes::{look_alike, shown};
pub use names::{Name, Names};
pub use path::{locate, looks_like_path, split_paths};
pub use range::expand_list;
pub use text::{MAX_MEGABYTES, read_text};
pub use value::Value;
