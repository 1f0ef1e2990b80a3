//! Charts, tables, documents and pages. Nothing here knows any kind of result.

pub mod chart;
pub mod document;
pub mod fonts;
pub mod labels;
pub mod page;
pub mod palette;
pub mod presentation;
pub mod prose;
pub mod raster;
pub mod table;
pub mod text;
pub mod world_axes;
