//! Writing a file so that a kill or a power cut leaves the old one or the new one, never a part; and naming files.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use serde::Serialize;

use crate::error::{Error, Result};

const DRAFT_EXTENSION: &str = "redqueen-draft";
/// Two such stems and a draft's ending fit in the 255 bytes that a file's name may have.
const MAX_STEM_BYTES: usize = 80;

/// Replaces the file at `path` in one step, and makes its folder if need be.
pub fn write(path: &Path, bytes: impl AsRef<[u8]>) -> Result<()> {
    stream(path, &mut |file| file.write_all(bytes.as_ref()).map_err(|cause| Error::cannot_write(path, cause)))
}

/// What [`stream`] calls for the content of a file.
type Fill<'a> = &'a mut dyn FnMut(&mut dyn Write) -> Result<()>;

/// [`write`] for what is too large to hold. If `fill` fails, the old file stays.
pub fn stream(path: &Path, fill: Fill<'_>) -> Result<()> {
    if is_outlet(path) {
        // It appends, since /dev/stdout may lead to a log.
        let file =
            File::options().append(true).open(path).map_err(|cause| Error::cannot_write(path, cause))?;
        return pour(&mut Outlet(file), path, fill);
    }
    Draft::stream(path, fill)?.publish()
}

/// Whether this is a device, a pipe, or a name such as /dev/stdout, which a rename would replace instead of filling.
fn is_outlet(path: &Path) -> bool {
    let is_in = |folder: &str| path.parent() == Some(Path::new(folder));
    fs::metadata(path).is_ok_and(|found| !found.is_file() && !found.is_dir())
        || path.is_symlink() && ["/dev", "/dev/fd", "/proc/self/fd"].into_iter().any(is_in)
}

/// A file whose reader, such as `head`, may leave early.
struct Outlet(File);

impl Write for Outlet {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        match self.0.write(bytes) {
            Err(cause) if cause.kind() == io::ErrorKind::BrokenPipe => Ok(bytes.len()),
            written => written,
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}

fn pour(file: &mut dyn Write, place: &Path, fill: Fill<'_>) -> Result<()> {
    let mut writer = BufWriter::new(file);
    fill(&mut writer)?;
    writer.flush().map_err(|cause| Error::cannot_write(place, cause))
}

/// [`write`] for indented JSON.
pub fn write_json(path: &Path, value: &impl Serialize) -> Result<()> {
    let text = serde_json::to_string_pretty(value).map_err(|cause| Error::cannot_write(path, cause))?;
    write(path, text + "\n")
}

/// Refuses, before any work is spent, a path that [`write`] could not write.
pub fn check_writable(path: &Path) -> Result<()> {
    match fs::metadata(path) {
        Ok(found) if found.is_dir() => {
            Err(Error::input(format!("{} is a folder; give the name of a file", path.display())))
        }
        _ if is_outlet(path) => Ok(()),
        _ => Draft::write(path, b"").map(drop).map_err(|error| Error::input(error.to_string())),
    }
}

/// Deletes the drafts that a killed process left in a folder.
pub fn remove_drafts(folder: &Path) {
    let paths = fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
    for path in paths.filter(|path| path.extension().is_some_and(|extension| extension == DRAFT_EXTENSION)) {
        let _ = fs::remove_file(path);
    }
}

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

/// A file that is whole on the disk beside its place. Dropped unpublished, it is deleted.
pub struct Draft {
    draft: PathBuf,
    place: PathBuf,
}

impl Draft {
    pub fn write(place: &Path, bytes: &[u8]) -> Result<Self> {
        Self::stream(place, &mut |file| {
            file.write_all(bytes).map_err(|cause| Error::cannot_write(place, cause))
        })
    }

    fn stream(place: &Path, fill: Fill<'_>) -> Result<Self> {
        let mut name = place.as_os_str().to_owned();
        name.push(format!(".{}.{DRAFT_EXTENSION}", std::process::id()));
        let this = Self { draft: name.into(), place: place.to_owned() };
        let file = fs::create_dir_all(this.folder()).and_then(|()| File::create(&this.draft));
        let mut file = file.map_err(|cause| Error::cannot_write(place, cause))?;
        pour(&mut file, place, fill)?;
        file.sync_all().map_err(|cause| Error::cannot_write(place, cause))?;
        Ok(this)
    }

    pub fn publish(self) -> Result<()> {
        fs::rename(&self.draft, &self.place).map_err(|cause| Error::cannot_write(&self.place, cause))?;
        // This makes the rename itself last. Windows and some network file systems cannot sync a folder.
        let _ = File::open(self.folder()).and_then(|folder| folder.sync_all());
        Ok(())
    }

    fn folder(&self) -> &Path {
        self.place.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."))
    }
}

impl Drop for Draft {
    fn drop(&mut self) {
        let _ = fs::remove_file(&self.draft);
    }
}
