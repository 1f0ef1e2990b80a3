//! The parts that a document is a list of.

use super::equations::Equations;
use crate::report::render::prose::Prose;
use crate::report::render::table::Table;

pub enum Block {
    Heading(Prose),
    Paragraph(Prose),
    Equations(Equations),
    Table { caption: Option<Prose>, table: Table },
}
