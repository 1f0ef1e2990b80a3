//! Where on the disk a policy came from.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};

/// Changes to a world's default settings, each as a key and the text of its value.
pub type SettingChanges = Vec<(String, String)>;

/// A policy keeps its source when it is renamed, or given other genes.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PolicySource {
    /// As the user named it.
    pub name: String,
    /// The file or run folder that the name led to. It is absolute, as is `file`.
    pub path: PathBuf,
    /// The policy file that was read.
    pub file: PathBuf,
    /// For a folder of replicates, the one that stands for it, as in `replicate-02, the median of 3`.
    pub replicate: Option<String>,
    /// Each set of settings that its run evolved in, if they were read in advance because the run may be gone later.
    pub evolved_in: Option<Vec<SettingChanges>>,
}
