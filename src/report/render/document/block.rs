//! The parts that a document is a list of.

use crate::report::render::prose::Prose;
use crate::report::render::table::Table;

pub enum Block {
    Heading(Prose),
    Paragraph(Prose),
    Table { caption: Option<Prose>, table: Table },
}
