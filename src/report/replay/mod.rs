//! Replays: a page to play, a GIF, a still with tracks, and a table.

mod captions;
mod csv;
mod gif;
mod legend;
mod marks;
mod page;
pub(super) mod plan;
mod tracks;
mod viewport;

pub use captions::omissions;
pub use csv::Rows;
#[cfg(feature = "python")]
pub use gif::still::still;
pub use gif::{GIF_LIMIT, gif};
pub use page::{PAGE_LIMIT, player, player_assets, replay_page};
pub use tracks::{TRACKS_LIMIT, tracks};
