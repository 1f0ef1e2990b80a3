//! Setting a table in columns of characters.

use unicode_width::UnicodeWidthStr;

use super::{Field, Table, row};
use crate::report::render::text::{pad, visible, wrap};

/// A table with key columns that is wider than this many characters is printed in several blocks.
const PAGE_WIDTH: usize = 118;
const GAP: &str = "  ";

impl Table {
    pub fn to_text(&self) -> String {
        if self.wraps {
            return Self::new(self.lines[0].clone(), self.lines[1..].iter().flat_map(|row| wrapped(row)))
                .to_text();
        }
        self.pages(PAGE_WIDTH).iter().map(|page| self.block(page)).collect::<Vec<_>>().join("\n")
    }

    /// The columns of each block, for a page of this many characters. Without keys there is one block.
    pub fn pages(&self, page_width: usize) -> Vec<Vec<usize>> {
        let (mut pages, mut page) = (Vec::new(), Vec::from_iter(0..self.keys));
        for column in self.keys..self.lines[0].len() {
            let used: usize = page.iter().map(|&column| self.width(column) + GAP.len()).sum();
            if self.keys > 0 && page.len() > self.keys && used + self.width(column) > page_width {
                pages.push(std::mem::replace(&mut page, (0..self.keys).collect()));
            }
            page.push(column);
        }
        pages.push(page);
        pages
    }

    fn width(&self, column: usize) -> usize {
        self.lines.iter().map(|line| visible(line[column].as_str()).width()).max().unwrap_or(0)
    }

    fn block(&self, columns: &[usize]) -> String {
        let layout: Vec<_> =
            columns.iter().map(|&column| (column, self.width(column), self.has_numbers(column))).collect();
        let mut text = String::new();
        for line in &self.lines {
            let padded = layout.iter().map(|&(column, width, flush_right)| {
                pad(&visible(line[column].as_str()), width, flush_right)
            });
            text += padded.collect::<Vec<_>>().join(GAP).trim_end();
            text.push('\n');
        }
        text
    }
}

/// A row for each line of the last field.
fn wrapped(row: &[Field]) -> Vec<Vec<Field>> {
    let Some((last, others)) = row.split_last() else { return Vec::new() };
    let line = |(number, line): (usize, &str)| {
        if number == 0 { row![..others.to_vec(), line] } else { row![..vec![""; others.len()], line] }
    };
    wrap(last.as_str()).lines().enumerate().map(line).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn columns_line_up_whatever_a_name_holds() {
        let table = Table::new(["name", "x"], [row!["狼", 10.0], row!["a\nb", 2.0]]);
        assert_eq!(table.to_text(), "name   x\n狼    10\na\\nb   2\n");
    }

    #[test]
    fn a_wide_table_repeats_its_keys_on_each_page() {
        let wide = "w".repeat(PAGE_WIDTH / 2);
        let table = Table::new(["key", &wide, &wide], []).keyed(1);
        assert_eq!(table.to_text(), format!("key  {wide}\n\nkey  {wide}\n"));
    }
}
