//! The cells of a table, and rows of them as CSV.

use std::ops::RangeTo;

use crate::digits::exact;

/// One cell.
#[derive(Clone)]
pub enum Field {
    /// Words, which may be the user's. Set flush left.
    Text(String),
    /// Digits that we wrote. Set flush right, and never escaped.
    Number(String),
}

impl Field {
    pub fn as_str(&self) -> &str {
        let (Self::Text(text) | Self::Number(text)) = self;
        text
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

macro_rules! exact_numbers {
    ($($number:ty),*) => {$(
        impl From<$number> for Field {
            fn from(number: $number) -> Self {
                Self::Number(number.to_string())
            }
        }
    )*};
}

exact_numbers!(u64, usize, bool);

impl From<f64> for Field {
    fn from(number: f64) -> Self {
        Self::Number(exact(number))
    }
}

/// `None` is an empty cell.
impl<T: Into<Self>> From<Option<T>> for Field {
    fn from(value: Option<T>) -> Self {
        value.map_or_else(|| Self::Number(String::new()), Into::into)
    }
}

/// An argument of [`row!`].
pub trait RowPart {
    fn add_to(self, row: &mut Vec<Field>);
}

impl<T: Into<Field>> RowPart for T {
    fn add_to(self, row: &mut Vec<Field>) {
        row.push(self.into());
    }
}

impl<I: IntoIterator<Item: Into<Field>>> RowPart for RangeTo<I> {
    fn add_to(self, row: &mut Vec<Field>) {
        row.extend(self.end.into_iter().map(Into::into));
    }
}

/// A row of [`Field`]s, from anything that converts to one. `..list` adds a field for each item of a list.
macro_rules! row {
    ($($part:expr),* $(,)?) => {{
        let mut row = Vec::new();
        $($crate::report::render::table::RowPart::add_to($part, &mut row);)*
        row
    }};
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
