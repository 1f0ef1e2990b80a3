//! Results to standard output, and everything else to standard error.

use std::io::{self, Write};
use std::path::Path;

use clap::{Args, ValueEnum};

use crate::error::{Error, Result};
use crate::report::render::presentation::Presentable;

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    Table,
    Json,
    Csv,
    #[value(alias = "md")]
    Markdown,
    #[value(alias = "tex")]
    Latex,
    Html,
}

#[derive(Args)]
pub struct Output {
    /// How to print the result
    #[arg(long, value_enum, default_value_t = Format::Table, ignore_case = true)]
    format: Format,
}

impl Output {
    pub fn print(&self, result: &impl Presentable) -> Result<()> {
        let text = match self.format {
            Format::Table => result.document().to_text(),
            Format::Markdown => result.document().to_markdown(),
            Format::Latex => result.document().to_latex(),
            Format::Html => result.document().to_html().into_string() + "\n",
            Format::Json => serde_json::to_string_pretty(result).map_err(|cause| failure(&cause))? + "\n",
            Format::Csv => result.tidy().into_csv(),
        };
        print_text(&text)
    }
}

pub fn print_text(text: &str) -> Result<()> {
    match io::stdout().write_all(text.as_bytes()) {
        // A reader such as `head` may leave early.
        Err(cause) if cause.kind() != io::ErrorKind::BrokenPipe => Err(failure(&cause)),
        _ => Ok(()),
    }
}

fn failure(cause: &dyn std::fmt::Display) -> Error {
    Error::failure(format!("cannot print the result: {cause}"))
}

/// Unlike `eprintln!`, this does not panic when the terminal has gone, as it may overnight.
pub fn tell(message: &str) {
    let _ = writeln!(io::stderr(), "{message}");
}

pub fn wrote(path: &Path) {
    tell(&format!("Wrote {}", path.display()));
}

/// A path as it can be pasted into a shell.
pub fn shell_word(path: &Path) -> String {
    let text = path.display().to_string();
    let is_plain = text.chars().all(|c| c.is_alphanumeric() || "/._-".contains(c));
    if is_plain { text } else { format!("'{}'", text.replace('\'', r"'\''")) }
}
