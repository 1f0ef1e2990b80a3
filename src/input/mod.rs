//! Reading what people type and save: text in any usual encoding, names in any case, numbers in any spelling.

mod names;
mod range;
mod text;
mod value;

pub use names::{choose, fold, listing, nearest, position, same_name};
pub use range::expand_list;
pub use text::read_text;
pub use value::{Value, split_assignment, split_list};
