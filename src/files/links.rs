//! Where a path leads through symbolic links and `..`, and whether two paths lead to one file.

use std::path::{Component, Path, PathBuf};
use std::{env, fs, io};

/// Linux follows as many.
const MAX_LINKS: usize = 40;

/// The way to a file. Unlike [`fs::canonicalize`], it can be found for a file that does not exist yet.
pub struct Route {
    /// The symbolic links on the way.
    pub links: Vec<PathBuf>,
    /// An absolute path without links and `..`.
    pub end: PathBuf,
}

impl Route {
    pub fn of(path: &Path) -> io::Result<Self> {
        let start = if path.is_absolute() { PathBuf::new() } else { env::current_dir()? };
        let mut route = Self { links: Vec::new(), end: start };
        route.follow(path)?;
        Ok(route)
    }

    fn follow(&mut self, path: &Path) -> io::Result<()> {
        for part in path.components().filter(|part| *part != Component::CurDir) {
            if part == Component::ParentDir {
                self.end.pop();
                continue;
            }
            self.end.push(part);
            if let Ok(target) = fs::read_link(&self.end) {
                if self.links.len() == MAX_LINKS {
                    return Err(io::Error::other("its symbolic links lead in a circle"));
                }
                self.links.push(self.end.clone());
                self.end.pop();
                self.follow(&target)?;
            }
        }
        Ok(())
    }
}

/// Makes a folder and its parents, also where a symbolic link leads to one that does not exist yet.
pub fn make_folder(path: &Path) -> io::Result<()> {
    fs::create_dir_all(Route::of(path)?.end)?;
    // The system finds `new/../run` only once `new` exists.
    fs::create_dir_all(path)
}

/// The device and inode of a file, which all of its hard links share.
#[derive(Clone, Copy, PartialEq)]
pub struct FileId(u64, u64);

impl FileId {
    #[cfg(unix)]
    pub fn of(metadata: &fs::Metadata) -> Option<Self> {
        use std::os::unix::fs::MetadataExt;
        Some(Self(metadata.dev(), metadata.ino()))
    }

    #[cfg(not(unix))]
    pub fn of(_: &fs::Metadata) -> Option<Self> {
        None
    }
}
