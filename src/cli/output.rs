//! Results to standard output, and everything else to standard error.

use std::io::{self, Write};
use std::path::Path;

use clap::{Args, ValueEnum};

use crate::error::{Error, Result};
use crate::files;
use crate::report::render::presentation::Presentable;

#[derive(Clone, Copy, ValueEnum)]
enum TextFormat {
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
    #[arg(long, value_enum, default_value_t = TextFormat::Table, ignore_case = true)]
    format: TextFormat,
    /// With --format latex, label the tables tab:NAME, tab:NAME-2, ... [default: what they show, such as sweep]
    #[arg(long, value_name = "NAME", value_parser = table_label)]
    table_label: Option<String>,
}

impl Output {
    pub fn print<T: Presentable>(&self, result: &T) -> Result<()> {
        let text = match self.format {
            TextFormat::Table => result.document().to_text(),
            TextFormat::Markdown => result.document().to_markdown(),
            TextFormat::Latex => result.document().to_latex(self.table_label.as_deref().unwrap_or(T::NAME)),
            TextFormat::Html => result.document().to_html().into_string() + "\n",
            TextFormat::Json => serde_json::to_string_pretty(result).map_err(|cause| failure(&cause))? + "\n",
            TextFormat::Csv => result.tidy().into_csv(),
        };
        print_text(&text)
    }

    /// Does both even if one fails, so that the other still keeps the work.
    pub fn print_and_save<T: Presentable>(
        &self,
        result: &T,
        save: impl FnOnce() -> Result<()>,
    ) -> Result<()> {
        let printed = self.print(result);
        save().and(printed)
    }
}

fn table_label(text: &str) -> Result<String> {
    let name = text.strip_prefix("tab:").unwrap_or(text);
    let is_plain = !name.is_empty() && name.chars().all(|c| c.is_ascii_alphanumeric() || "-:._".contains(c));
    is_plain
        .then(|| name.to_owned())
        .ok_or_else(|| Error::input("use only the letters a to z, digits, `-`, `:`, `.` and `_`"))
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

/// Writes a file, and says so.
pub fn save(path: &Path, bytes: impl AsRef<[u8]>) -> Result<()> {
    files::write(path, bytes).map(|()| wrote(path))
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
