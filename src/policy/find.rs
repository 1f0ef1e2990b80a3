//! Finding the policy that a name or a path stands for.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::median::{CELLS, median_replicate, median_words};
use super::policy::Policy;
use super::role::Role;
use super::side::Side;
use super::source::PolicySource;
use super::species::Species;
use super::{file, mixture_file};
use crate::error::{Error, Result};
use crate::input::{choose, locate, looks_like_path, position, read_text, shown};

/// Makes a policy of the text that was read from a path.
type Parse = fn(Role, &Path, &str) -> Result<Policy>;

impl Role {
    /// The preset of this name, or else the policy file or run folder at this path, taken from `folder`, or else
    /// the built-in champion of this name.
    pub fn find(self, name: &str, folder: &Path) -> Result<Policy> {
        self.find_by(Self::policy_from_text, name, folder)
    }

    /// The policy or the mixture in the `text` of a policy file at `path`.
    pub(crate) fn policy_from_text(self, path: &Path, text: &str) -> Result<Policy> {
        mixture_file::parse(self, path, text, &|member, folder| self.find_by(file::parse, member, folder))
    }

    fn find_by(self, parse: Parse, name: &str, folder: &Path) -> Result<Policy> {
        if self.is_team(name, folder) {
            return Err(Error::input(format!(
                "`{}` is no file or folder, and a mixed team cannot stand here; name one policy",
                shown(name)
            )));
        }
        let path = locate(name, folder);
        let is_path = path.exists() || looks_like_path(name);
        let policy = if name.is_empty() || !is_path || position(name, self.preset_names()).is_some() {
            self.built_in(name)
        } else if path.is_dir() {
            self.read_by(parse, name, &path, &champion_path(&path, Some(self.side))?)
        } else if !path.exists() && Path::new(name).exists() {
            let why = "no such file; a path starts from the folder of the file that holds it, not from the working one";
            Err(Error::input(why).at(path.display()))
        } else {
            self.read_by(parse, name, &path, &path)
        };
        Ok(policy?.named(name))
    }

    /// The policy in `file`, which is the `path` that `name` leads to, or lies within it.
    pub(crate) fn read(self, name: &str, path: &Path, file: &Path) -> Result<Policy> {
        self.read_by(Self::policy_from_text, name, path, file)
    }

    fn read_by(self, parse: Parse, name: &str, path: &Path, file: &Path) -> Result<Policy> {
        let policy = parse(self, file, &read_text(file)?)?;
        let absolute = |path: &Path| std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
        Ok(policy.named(name).with_source(PolicySource {
            name: name.to_owned(),
            path: absolute(path),
            file: absolute(file),
            replicate: median_words(path, self.side),
            evolved_in: None,
        }))
    }

    /// Whether `text` can only be meant for a mixed team.
    pub(super) fn is_team(self, text: &str, folder: &Path) -> bool {
        text.contains('+') && !self.has(text, folder)
    }

    /// Whether something is built in under this name, or lies at this path.
    pub(super) fn has(self, name: &str, folder: &Path) -> bool {
        !name.is_empty() && (position(name, self.built_in_names()).is_some() || locate(name, folder).exists())
    }

    fn built_in_names(self) -> impl Iterator<Item = &'static str> {
        self.preset_names().chain(self.species.champions.iter().map(|champion| champion.name))
    }

    pub(crate) fn champions(self) -> Result<Vec<Policy>> {
        self.species.champions.iter().map(|champion| self.built_in(champion.name)).collect()
    }

    /// The preset or champion of this name.
    pub(crate) fn built_in(self, name: &str) -> Result<Policy> {
        let Species { presets, champions, .. } = self.species;
        match choose(name, self.built_in_names(), "policy", &self.within())?.checked_sub(presets.len()) {
            Some(place) => Ok(file::parse(self, Path::new(name), champions[place].text)?.named(name)),
            None => self.preset(name),
        }
    }
}

impl Policy {
    /// Where [`Role::find`] read it from.
    pub(crate) fn source(&self) -> Option<&PolicySource> {
        self.source.as_deref()
    }

    pub(crate) fn with_source(self, source: PolicySource) -> Self {
        Self { source: Some(Arc::new(source)), ..self }
    }
}

/// The file in which a run folder keeps its champion, or that of one `side` if both evolved.
pub fn champion_file(side: Option<Side>) -> String {
    side.map_or_else(|| "champion.json".to_owned(), |side| format!("champion-{side}.json"))
}

/// The champion's file in a run's folder. Of a folder of replicates, it is the median one's.
pub fn champion_path(folder: &Path, side: Option<Side>) -> Result<PathBuf> {
    let run = median_replicate(folder, side).map_or_else(|| folder.to_owned(), |(run, _)| run);
    let of_side = |side: Side| run.join(champion_file(Some(side)));
    let found =
        side.map(of_side).into_iter().chain([run.join(champion_file(None))]).find(|path| path.exists());
    found.ok_or_else(|| {
        let why = if side.is_none() && Side::BOTH.into_iter().any(|side| of_side(side).exists()) {
            "both sides evolved here; give --side prey or --side predator"
        } else if folder.join(CELLS).is_dir() {
            "this is a whole grid; give one of the folders in its `cells`"
        } else {
            "this folder has no champion.json; finish its run with `redqueen resume`"
        };
        Error::input(why).at(folder.display())
    })
}
