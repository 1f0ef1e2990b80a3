//! Tables, for the terminal and as CSV.

mod numbers;

use maud::{Markup, html};
use textwrap::{Options, WordSplitter};
use unicode_width::UnicodeWidthStr;

pub use numbers::{duration, interval, p_value, plus_minus, rounded, significant};

/// A table wider than this many characters is printed in several blocks.
const PAGE_WIDTH: usize = 118;
const GAP: &str = "  ";

/// Our own prose, in lines that leave room for a column beside them.
pub fn wrap(prose: &str) -> String {
    const LINE_WIDTH: usize = 96;
    textwrap::fill(prose.trim(), Options::new(LINE_WIDTH).word_splitter(WordSplitter::NoHyphenation)) + "\n"
}

/// One cell.
#[derive(Clone)]
pub enum Field {
    /// Words, which may be the user's. Set flush left.
    Text(String),
    /// Digits that we wrote. Set flush right, and never escaped.
    Figure(String),
}

impl Field {
    fn as_str(&self) -> &str {
        let (Self::Text(text) | Self::Figure(text)) = self;
        text
    }

    fn for_terminal(&self) -> String {
        let escape = |c: char| if c.is_control() { c.escape_default().to_string() } else { c.to_string() };
        self.as_str().chars().map(escape).collect()
    }

    /// A spreadsheet would run text that begins like a formula, so such text gets an apostrophe before it.
    fn for_csv(&self) -> String {
        let is_formula = matches!(self, Self::Text(text) if text.trim_start_matches(' ').starts_with(['=', '+', '-', '@', '\t', '\r']));
        format!("{}{}", if is_formula { "'" } else { "" }, self.as_str())
    }
}

impl From<&str> for Field {
    fn from(text: &str) -> Self {
        Self::Text(text.to_owned())
    }
}

impl From<&String> for Field {
    fn from(text: &String) -> Self {
        Self::Text(text.clone())
    }
}

impl From<String> for Field {
    fn from(text: String) -> Self {
        Self::Text(text)
    }
}

macro_rules! exact_figures {
    ($($number:ty),*) => {$(
        impl From<$number> for Field {
            fn from(number: $number) -> Self {
                Self::Figure(number.to_string())
            }
        }
    )*};
}

exact_figures!(f64, u64, usize, bool);

/// `None` is an empty cell.
impl<T: Into<Self>> From<Option<T>> for Field {
    fn from(value: Option<T>) -> Self {
        value.map_or_else(|| Self::Figure(String::new()), Into::into)
    }
}

/// A row of [`Field`]s, from anything that converts to one.
macro_rules! row {
    ($($field:expr),* $(,)?) => { vec![$($crate::report::table::Field::from($field)),*] };
}
pub(crate) use row;

/// CSV of a header and rows, without holding them all as fields.
pub fn csv(lines: impl IntoIterator<Item = Vec<Field>>) -> String {
    const IN_MEMORY: &str = "writing text to memory cannot fail";
    let mut writer = csv::WriterBuilder::new().flexible(true).from_writer(Vec::new());
    for line in lines {
        writer.write_record(line.iter().map(Field::for_csv)).expect(IN_MEMORY);
    }
    String::from_utf8(writer.into_inner().expect(IN_MEMORY)).expect(IN_MEMORY)
}

pub struct Table {
    /// The header, and then the rows.
    lines: Vec<Vec<Field>>,
}

impl Table {
    /// Each row must be as long as the header.
    pub fn new(
        header: impl IntoIterator<Item = impl Into<Field>>,
        rows: impl IntoIterator<Item = Vec<Field>>,
    ) -> Self {
        let header = header.into_iter().map(Into::into).collect();
        Self { lines: std::iter::once(header).chain(rows).collect() }
    }

    pub fn into_csv(self) -> String {
        csv(self.lines)
    }

    pub fn to_text(&self) -> String {
        self.block(&(0..self.lines[0].len()).collect::<Vec<_>>())
    }

    /// In as many blocks as it takes to fit a page, each of which repeats the first `keys` columns.
    pub fn to_pages(&self, keys: usize) -> String {
        let key_columns: Vec<usize> = (0..keys).collect();
        let mut pages = vec![key_columns.clone()];
        for column in keys..self.lines[0].len() {
            let mut page = pages.pop().unwrap_or_default();
            let used: usize = page.iter().map(|&column| self.width(column) + GAP.len()).sum();
            if page.len() > keys && used + self.width(column) > PAGE_WIDTH {
                pages.push(std::mem::replace(&mut page, key_columns.clone()));
            }
            page.push(column);
            pages.push(page);
        }
        pages.iter().map(|page| self.block(page)).collect::<Vec<_>>().join("\n")
    }

    /// A `<table>`. The cells of a column that is set flush right have the class `figure`.
    pub fn to_html(&self) -> Markup {
        let classes: Vec<_> =
            (0..self.lines[0].len()).map(|column| self.has_figures(column).then_some("figure")).collect();
        html! {
            table {
                thead { tr {
                    @for (field, class) in self.lines[0].iter().zip(&classes) {
                        th scope="col" class=[class] { (field.for_terminal()) }
                    }
                } }
                tbody {
                    @for line in &self.lines[1..] {
                        tr { @for (field, class) in line.iter().zip(&classes) { td class=[class] { (field.for_terminal()) } } }
                    }
                }
            }
        }
    }

    fn has_figures(&self, column: usize) -> bool {
        self.lines.iter().any(|line| matches!(&line[column], Field::Figure(figure) if !figure.is_empty()))
    }

    fn width(&self, column: usize) -> usize {
        self.lines.iter().map(|line| line[column].for_terminal().width()).max().unwrap_or(0)
    }

    fn block(&self, columns: &[usize]) -> String {
        let layout: Vec<_> =
            columns.iter().map(|&column| (column, self.width(column), self.has_figures(column))).collect();
        let mut text = String::new();
        for line in &self.lines {
            let padded = layout.iter().map(|&(column, width, flush_right)| {
                let shown = line[column].for_terminal();
                let padding = " ".repeat(width - shown.width());
                if flush_right { padding + &shown } else { shown + &padding }
            });
            text += padded.collect::<Vec<_>>().join(GAP).trim_end();
            text.push('\n');
        }
        text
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

    #[test]
    fn columns_line_up_whatever_a_name_holds() {
        let table = Table::new(["name", "x"], [row!["狼", 10.0], row!["a\nb", 2.0]]);
        assert_eq!(table.to_text(), "name   x\n狼    10\na\\nb   2\n");
    }

    #[test]
    fn a_wide_table_repeats_its_keys_on_each_page() {
        let wide = "w".repeat(PAGE_WIDTH / 2);
        let table = Table::new(["key", &wide, &wide], []);
        assert_eq!(table.to_pages(1), format!("key  {wide}\n\nkey  {wide}\n"));
    }
}
