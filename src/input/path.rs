//! Paths as people type them.

use std::path::{Path, PathBuf};

use super::list::split_list;

/// The items of a list of names and paths. A path from `folder` that holds a comma is one item.
pub fn split_paths<'a>(text: &'a str, folder: &Path) -> Vec<&'a str> {
    if !text.is_empty() && locate(text, folder).exists() { vec![text] } else { split_list(text).collect() }
}

/// Whether this can only be a path, and not the name of something built in.
pub fn looks_like_path(text: &str) -> bool {
    text.contains(['/', '\\', '.'])
}

/// Where a path leads from `folder`. If nothing is there as it stands, `\` is taken for `/` and `~` for home.
pub fn locate(path: &str, folder: &Path) -> PathBuf {
    let (literal, slashed) = (folder.join(path), path.replace('\\', "/"));
    let from_home = if slashed == "~" { Some("") } else { slashed.strip_prefix("~/") };
    match from_home.zip(std::env::home_dir()) {
        _ if literal.symlink_metadata().is_ok() => literal,
        Some((rest, home)) => home.join(rest.trim_start_matches('/')),
        None => folder.join(slashed),
    }
}
