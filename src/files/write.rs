//! Writing to a path that a user gave, which may be a file, a symbolic link, a device or a pipe.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use serde::Serialize;

use super::draft::Draft;
use super::links::Route;
use super::names::numbered;
use crate::error::{Error, Result};

/// Replaces the file that `path` leads to in one step, and makes its folder if need be.
pub fn write(path: &Path, bytes: impl AsRef<[u8]>) -> Result<()> {
    stream(path, &mut |file| file.write_all(bytes.as_ref()).map_err(|cause| Error::cannot_write(path, cause)))
}

/// [`write()`] for indented JSON.
pub fn write_json(path: &Path, value: &impl Serialize) -> Result<()> {
    write(path, json_text(path, value)?)
}

/// Indented JSON for the file at `path`, which only an error names.
pub fn json_text(path: &Path, value: &impl Serialize) -> Result<String> {
    Ok(serde_json::to_string_pretty(value).map_err(|cause| Error::cannot_write(path, cause))? + "\n")
}

/// [`write()`] for what is too large to hold. If `fill` fails, the old file stays.
pub fn stream(path: &Path, fill: &mut dyn FnMut(&mut dyn Write) -> Result<()>) -> Result<()> {
    let failed = |cause| Error::cannot_write(path, cause);
    let mut fill_buffered = |file: &mut dyn Write| {
        let mut writer = BufWriter::new(file);
        fill(&mut writer)?;
        writer.flush().map_err(failed)
    };
    if is_device(path) {
        // It appends, since /dev/stdout may lead to a log.
        return fill_buffered(&mut Pipe(File::options().append(true).open(path).map_err(failed)?));
    }
    let draft = draft_for(path).map_err(failed)?;
    fill_buffered(&mut draft.file())?;
    draft.file().sync_all().map_err(failed)?;
    draft.publish()
}

fn draft_for(path: &Path) -> io::Result<Draft> {
    Draft::new(&Route::of(path)?.end)
}

/// Refuses, before any work is spent, a path that [`write()`] could not write.
pub fn check_writable(path: &Path) -> Result<()> {
    let is_folder = Route::of(path).is_ok_and(|route| route.end.is_dir());
    if is_folder || path.to_string_lossy().ends_with(std::path::is_separator) {
        Err(Error::input(format!("{} is a folder; give the name of a file", path.display())))
    } else if is_device(path) {
        Ok(())
    } else {
        draft_for(path).map(drop).map_err(|cause| Error::input(Error::cannot_write(path, cause).to_string()))
    }
}

/// Whether this is a device, a pipe, or a stream such as /dev/stdout, which is filled and not replaced.
pub fn is_device(path: &Path) -> bool {
    // A stream is reached by a link in /proc or /dev, also when the shell has sent it to a plain file.
    let is_stream = |link: &PathBuf| link.starts_with("/proc") || link.parent() == Some(Path::new("/dev"));
    fs::metadata(path).is_ok_and(|found| !found.is_file() && !found.is_dir())
        || Route::of(path)
            .is_ok_and(|route| route.links.last().is_some_and(|link| is_stream(link) && link.is_file()))
}

/// Renames a file to `name`, or to the first [`numbered`] name that is free, and returns the new name.
pub fn set_aside(path: &Path, name: &str) -> Result<String> {
    let (stem, extension) = name.rsplit_once('.').unwrap_or((name, ""));
    let mut names = (1..).map(|number| format!("{}.{extension}", numbered(stem, number)));
    let free =
        names.find(|name| fs::symlink_metadata(path.with_file_name(name)).is_err()).unwrap_or_default();
    let place = path.with_file_name(&free);
    fs::rename(path, &place).map(|()| free).map_err(|cause| Error::cannot_write(&place, cause))
}

/// A file whose reader, such as `head`, may leave early.
struct Pipe(File);

impl Write for Pipe {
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
