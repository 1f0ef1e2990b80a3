//! The policy files in `front/`, `archive/` and `pool/`. A user may keep files there too, so only the run's own are replaced.

use std::fs::{self, File};
use std::io::Write;
use std::path::Path;

use serde::{Deserialize, Serialize};

use super::artifacts::Checksums;
use super::folder::Folder;
use super::paths::{ARCHIVE, ARCHIVE_POLICIES, FRONT, FRONT_POLICIES, LEAGUE, POOL_POLICIES};
use crate::error::{Error, Result};
use crate::eval::Evaluator;
use crate::files;
use crate::files::limited_read;
use crate::policy::{Policy, PolicyFile};

/// A folder of policy files, and the file that lists them.
#[derive(Clone, Copy)]
pub struct MemberFiles {
    directory: &'static str,
    index: &'static str,
}

/// What `front.json`, `archive.json` and `league.json` all say of their files.
#[derive(Default, Deserialize)]
struct Index {
    #[serde(alias = "cells")]
    members: Vec<Listed>,
    checksums: Checksums,
}

#[derive(Deserialize)]
struct Listed {
    policy: String,
}

impl MemberFiles {
    pub const FRONT: Self = Self { directory: FRONT_POLICIES, index: FRONT };
    pub const ARCHIVE: Self = Self { directory: ARCHIVE_POLICIES, index: ARCHIVE };
    pub const POOL: Self = Self { directory: POOL_POLICIES, index: LEAGUE };

    /// Puts `members`, each with the stem of its name, in place of those that were written before. `index` makes the
    /// content of the list from their paths and checksums.
    ///
    /// The old files go first, and the new list comes before the new files. So whenever the process is killed, every
    /// file of ours is listed.
    pub fn replace<T: Serialize>(
        self,
        folder: &Folder,
        members: &[(String, &Policy)],
        evaluator: &Evaluator,
        index: impl FnOnce(Vec<String>, Checksums) -> T,
    ) -> Result<()> {
        folder.check_held()?;
        let old: Index = folder.read_json(self.index).unwrap_or_default();
        for Listed { policy: name } in &old.members {
            evaluator.keep_going()?;
            if self.is_as_written(folder, name, old.checksums.get(name)) {
                let path = folder.file(name);
                fs::remove_file(&path).map_err(|cause| Error::cannot_write(&path, cause))?;
            }
        }
        let mut names = Vec::new();
        let mut checksums = Checksums::new();
        for (stem, policy) in members {
            evaluator.keep_going()?;
            let text = PolicyFile::text(&policy.as_played()).into_bytes();
            let name = self.free_name(folder, stem, &text);
            checksums.insert(name.clone(), crc32fast::hash(&text));
            names.push(name);
        }
        folder.write_json(self.index, &index(names.clone(), checksums))?;
        let directory = folder.file(self.directory);
        fs::create_dir_all(&directory).map_err(|cause| Error::cannot_write(&directory, cause))?;
        for (name, (_, policy)) in names.iter().zip(members) {
            evaluator.keep_going()?;
            // Syncing thousands of files would take many seconds. `are_whole` finds any that a power cut has lost.
            let path = folder.file(name);
            if !path.exists() {
                let written = File::create_new(&path)
                    .and_then(|mut file| file.write_all(PolicyFile::text(&policy.as_played()).as_bytes()));
                written.map_err(|cause| Error::cannot_write(&path, cause))?;
            }
        }
        Ok(())
    }

    /// Whether each file that was written is there, and not empty.
    pub fn are_whole(self, folder: &Folder) -> bool {
        let index: Index = folder.read_json(self.index).unwrap_or_default();
        index.checksums.keys().all(|name| limited_read::has_content(&folder.file(name)))
    }

    /// An empty file is one of ours that a power cut has lost.
    fn is_as_written(self, folder: &Folder, name: &str, checksum: Option<&u32>) -> bool {
        let path = folder.file(name);
        let is_plain = Path::new(name).parent() == Some(self.directory.as_ref()) && !path.is_symlink();
        is_plain
            && limited_read::read(&path)
                .is_ok_and(|bytes| bytes.is_empty() || checksum == Some(&crc32fast::hash(&bytes)))
    }

    /// The first of `STEM.json`, `STEM-2.json` and so on that holds nothing, or this very `text`.
    fn free_name(self, folder: &Folder, stem: &str, text: &[u8]) -> String {
        let name = |number| format!("{}/{}.json", self.directory, files::numbered(stem, number));
        let is_free = |name: &String| {
            let path = folder.file(name);
            fs::symlink_metadata(&path).is_err() || limited_read::read(&path).is_ok_and(|bytes| bytes == text)
        };
        (1..).map(name).find(is_free).expect("a folder holds finitely many files")
    }
}
