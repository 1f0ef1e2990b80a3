//! Setting a document as Markdown.

use unicode_width::UnicodeWidthStr;

use super::block::Block;
use crate::report::render::prose::Prose;
use crate::report::render::table::{Field, Table};
use crate::report::render::text::{pad, visible};

/// The least that a column's rule of dashes may be.
const LEAST_WIDTH: usize = 3;

pub(super) fn block(block: &Block) -> String {
    match block {
        Block::Heading(heading) => format!("## {}\n", prose(heading)),
        Block::Paragraph(paragraph) => prose(paragraph) + "\n",
        Block::Equations(equations) => format!("```\n{}```\n", equations.to_text()),
        Block::Table { caption: None, table } => grid(table),
        Block::Table { caption: Some(caption), table } => prose(caption) + "\n\n" + &grid(table),
    }
}

fn prose(prose: &Prose) -> String {
    prose.set(escape, code)
}

/// The columns line up in the source too.
fn grid(table: &Table) -> String {
    let cell = |(column, field): (usize, &Field)| match field {
        Field::Number(figure) => figure.clone(),
        // A bar ends a cell even inside code.
        Field::Text(text) if table.is_prose(column) => {
            Prose::from(&**text).set(escape, |text| code(text).replace('|', r"\|"))
        }
        Field::Text(text) => escape(&visible(text)),
    };
    let mut lines: Vec<Vec<String>> =
        table.lines().iter().map(|line| line.iter().enumerate().map(cell).collect()).collect();
    let mut rules = Vec::new();
    for column in 0..lines[0].len() {
        let widest = lines.iter().map(|line| line[column].width()).fold(LEAST_WIDTH, usize::max);
        let flush_right = table.has_numbers(column);
        lines.iter_mut().for_each(|line| line[column] = pad(&line[column], widest, flush_right));
        rules.push("-".repeat(widest - 1) + if flush_right { ":" } else { "-" });
    }
    lines.insert(1, rules);
    lines.iter().map(|line| format!("| {} |\n", line.join(" | "))).collect()
}

/// Brackets are left alone, as some readers take `\[` for mathematics. What would make a link of them is escaped.
fn escape(text: &str) -> String {
    let letters: Vec<char> = text.chars().collect();
    let mut escaped = String::new();
    for (place, &letter) in letters.iter().enumerate() {
        let around = [place.wrapping_sub(1), place + 1].map(|place| letters.get(place).copied());
        let is_in_word = around.iter().all(|letter| letter.is_some_and(char::is_alphanumeric));
        match letter {
            '<' => escaped += "&lt;",
            '>' => escaped += "&gt;",
            '&' => escaped += "&amp;",
            '(' if around[0] == Some(']') => escaped += "&#40;",
            '_' if is_in_word => escaped.push(letter),
            '_' | '\\' | '`' | '*' | '|' | '#' | '~' | '$' | '^' | '{' | '}' | '@' => {
                escaped.extend(['\\', letter])
            }
            _ => escaped.push(letter),
        }
    }
    escaped
}

/// Between fences that are longer than any run of backticks inside.
fn code(text: &str) -> String {
    let longest = text.split(|letter| letter != '`').map(str::len).max().unwrap_or(0);
    let (fence, space) = ("`".repeat(longest + 1), if longest > 0 { " " } else { "" });
    format!("{fence}{space}{text}{space}{fence}")
}
