//! Names for files that are safe on any file system, and unlike each other.

use std::path::Path;

/// Two such stems and a draft's ending fit in the 255 bytes that a file's name may have.
const MAX_STEM_BYTES: usize = 80;

/// The stem of a path that a user gave, as a part of a name that is safe on any file system.
pub fn safe_stem(path: &str) -> String {
    let stem = Path::new(path).file_stem().unwrap_or("policy".as_ref()).to_string_lossy();
    let kept = stem.char_indices().take_while(|(start, c)| start + c.len_utf8() <= MAX_STEM_BYTES);
    kept.map(|(_, c)| if c.is_alphanumeric() || c == '_' { c } else { '-' }).collect()
}

/// `name` for the first, and then `name-2`, `name-3` and so on.
pub fn numbered(name: &str, number: usize) -> String {
    if number == 1 { name.to_owned() } else { format!("{name}-{number}") }
}

/// The first [`numbered`] name that is unlike those `taken`, even where case does not count.
pub fn distinct_name(name: &str, taken: &[String]) -> String {
    let is_free = |name: &String| taken.iter().all(|other| other.to_lowercase() != name.to_lowercase());
    (1..=taken.len() + 1).map(|number| numbered(name, number)).find(is_free).unwrap_or_default()
}
