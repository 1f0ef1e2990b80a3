//! The formats of outputs, and telling whether a file that exists has one of them.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use crate::policy::PolicyFile;
use crate::run::experiment::MAX_KILOBYTES;

/// Enough for the whole of any PDF or text report that we write, since those are known by their ends.
const MAX_READ_BYTES: u64 = 8 << 20;
/// How the tables of `--raw` and of a replay begin. `--raw` takes any name, so an extension may not tell.
const EPISODE_HEADERS: [&str; 2] = ["prey,predator,", "step,side,id,"];

#[derive(Clone, Copy, PartialEq)]
pub enum Format {
    Csv,
    Html,
    Svg,
    Png,
    Pdf,
    Gif,
    Policy,
}

impl Format {
    /// The one that a name's extension stands for. None stands for a policy, since JSON holds many things.
    pub fn of_name(path: &Path) -> Option<Self> {
        match path.extension()?.to_ascii_lowercase().to_str()? {
            "csv" => Some(Self::Csv),
            "html" | "htm" => Some(Self::Html),
            "svg" => Some(Self::Svg),
            "png" => Some(Self::Png),
            "pdf" => Some(Self::Pdf),
            "gif" => Some(Self::Gif),
            _ => None,
        }
    }

    /// As in "this is not ...".
    pub(super) fn noun(self) -> &'static str {
        match self {
            Self::Csv => "a CSV table",
            Self::Html => "a web page",
            Self::Svg => "an SVG picture",
            Self::Png => "a PNG picture",
            Self::Pdf => "a PDF",
            Self::Gif => "a GIF",
            Self::Policy => "a policy",
        }
    }

    /// Whether the file at `path`, which begins with `content`, has this format.
    pub(super) fn is_of(self, path: &Path, content: &str) -> bool {
        let is_named_so = Self::of_name(path) == Some(self);
        let is_binary = content.contains('\0');
        let is_other_text = || content.trim_start().starts_with('{') || is_toml(content);
        match (self, Self::of_content(content)) {
            (Self::Policy, _) => PolicyFile::read(path).is_ok(),
            (_, Some(found)) => found == self && is_named_so,
            (Self::Csv, None) if EPISODE_HEADERS.iter().any(|header| content.starts_with(header)) => true,
            // Plain text has no mark of its format, so its name must tell.
            (Self::Csv | Self::Html | Self::Svg, None) => is_named_so && !is_binary && !is_other_text(),
            (Self::Png | Self::Pdf | Self::Gif, None) => false,
        }
    }

    /// The one whose mark the content begins with.
    pub(super) fn of_content(content: &str) -> Option<Self> {
        let marks = [
            ("\u{fffd}png\r\n", Self::Png),
            ("%pdf-", Self::Pdf),
            ("gif87a", Self::Gif),
            ("gif89a", Self::Gif),
            ("<!doctype html", Self::Html),
            ("<html", Self::Html),
            ("<svg", Self::Svg),
        ];
        let start = String::from_iter(content.trim_start().chars().take(20)).to_lowercase();
        marks.into_iter().find(|(mark, _)| start.starts_with(mark)).map(|(_, format)| format)
    }
}

fn is_toml(content: &str) -> bool {
    content.len() <= MAX_KILOBYTES << 10 && content.parse::<toml::Table>().is_ok_and(|keys| !keys.is_empty())
}

/// As much of a file as tells what it is.
pub(super) fn beginning(path: &Path) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)?.take(MAX_READ_BYTES).read_to_end(&mut bytes)?;
    Ok(bytes)
}
