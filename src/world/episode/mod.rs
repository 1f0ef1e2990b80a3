//! What a world is given to play, and what it gives back and shows.

pub(super) mod arena;
#[expect(clippy::module_inception)]
pub(super) mod episode;
pub(crate) mod scene;
pub(super) mod tally;
