//! An evolutionary run: its experiment, its folder and its generation loop.

mod history;

pub(crate) use history::{History, Reference, References, Row};
