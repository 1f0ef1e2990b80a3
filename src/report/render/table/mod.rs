//! Tables, and their forms as CSV and HTML.

mod field;
mod numbers;
mod terminal;

use maud::{Markup, html};

use super::prose::Prose;
use super::text::visible;
pub(crate) use field::row;
pub use field::{Field, RowPart, csv};
pub use numbers::{
    ROUNDING, count, count_range, decimals, duration, fixed, interval, p_value, places, plus_minus, rounded,
    signed, significant, trimmed,
};

pub struct Table {
    /// The header, and then the rows.
    lines: Vec<Vec<Field>>,
    /// How many columns begin each block, if the table is too wide for one.
    keys: usize,
    /// Whether the last column holds sentences of our own, in which backticks mark code.
    ends_in_prose: bool,
    /// Whether a terminal wraps those sentences.
    wraps: bool,
}

impl Table {
    /// Each row must be as long as the header.
    pub fn new(
        header: impl IntoIterator<Item = impl Into<Field>>,
        rows: impl IntoIterator<Item = Vec<Field>>,
    ) -> Self {
        let lines = std::iter::once(row![..header]).chain(rows).collect();
        Self { lines, keys: 0, ends_in_prose: false, wraps: false }
    }

    /// Adds a last column, with the same text in every row.
    pub fn with_column(mut self, header: &str, text: &str) -> Self {
        self.lines[0].push(header.into());
        self.lines[1..].iter_mut().for_each(|row| row.push(text.into()));
        self
    }

    /// Lets it be set in several blocks, each of which repeats the first `keys` columns.
    pub fn keyed(self, keys: usize) -> Self {
        Self { keys, ..self }
    }

    /// Says that the last column holds sentences of our own.
    pub fn ending_in_prose(self) -> Self {
        Self { ends_in_prose: true, ..self }
    }

    /// The same, for sentences that are too long for one line of a terminal.
    pub fn ending_in_paragraphs(self) -> Self {
        Self { wraps: true, ..self.ending_in_prose() }
    }

    /// The header, and then the rows.
    pub fn lines(&self) -> &[Vec<Field>] {
        &self.lines
    }

    pub fn is_prose(&self, column: usize) -> bool {
        self.ends_in_prose && column + 1 == self.lines[0].len()
    }

    pub fn into_csv(self) -> String {
        csv(self.lines)
    }

    /// A `<table>`. The cells of a column that is set flush right have the class `figure`.
    pub fn to_html(&self) -> Markup {
        self.to_html_with(&[])
    }

    /// The same, with a last column that holds each row's `links`, if there are any.
    pub fn to_html_with(&self, links: &[Markup]) -> Markup {
        let classes: Vec<_> =
            (0..self.lines[0].len()).map(|column| self.has_numbers(column).then_some("figure")).collect();
        html! {
            table {
                thead { tr {
                    @for (field, class) in self.lines[0].iter().zip(&classes) {
                        th scope="col" class=[class] { (visible(field.as_str())) }
                    }
                    @if !links.is_empty() { th scope="col" { "see" } }
                } }
                tbody {
                    @for (place, line) in self.lines[1..].iter().enumerate() {
                        tr {
                            @for (column, (field, class)) in line.iter().zip(&classes).enumerate() {
                                @let text = visible(field.as_str());
                                td class=[class] { @if self.is_prose(column) { (Prose::from(&*text)) } @else { (text) } }
                            }
                            @if let Some(links) = links.get(place) { td.links { (links) } }
                        }
                    }
                }
            }
        }
    }

    /// Whether the column is set flush right.
    pub fn has_numbers(&self, column: usize) -> bool {
        self.lines.iter().any(|line| matches!(&line[column], Field::Number(figure) if !figure.is_empty()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_is_no_formula_in_csv_and_a_negative_number_is_still_a_number() {
        let table = Table::new(["name", "x"], [row!["=1+1", -2.5], row!["a,\"b\"", None::<f64>]]);
        assert_eq!(table.into_csv(), "name,x\n'=1+1,-2.5\n\"a,\"\"b\"\"\",\n");
    }
}
