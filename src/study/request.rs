//! What identifies a study's saved work: the whole of what it was asked, with every name resolved.
//!
//! A study derives `Serialize` and skips no field, so a new field cannot be left out by mistake.

use std::fmt::Debug;

use serde::{Serialize, Serializer};
use serde_json::{Value, json};

use crate::error::{Error, Result};
use crate::policy::{PolicyFile, Team};
use crate::world::Settings;

/// Only an equal request, to the same version of the program, takes up a study's results.
pub struct Request(pub(super) String);

impl Request {
    pub fn new(study: &impl Serialize) -> Result<Self> {
        let study = serde_json::to_value(study)
            .map_err(|cause| Error::failure(format!("cannot describe the study: {cause}")))?;
        Ok(Self(json!({ "redqueen": env!("CARGO_PKG_VERSION"), "study": study }).to_string()))
    }

    /// Each request has its own name, so that another command in the same folder leaves the file alone.
    pub fn file_name(&self, stem: &str) -> String {
        format!("{stem}-{}.partial", checksum(&self.0))
    }
}

pub(super) fn checksum(text: &str) -> String {
    format!("{:08x}", crc32fast::hash(text.as_bytes()))
}

/// For a value whose `Debug` form holds all of it, and no address.
pub(super) fn as_debug<S: Serializer>(value: &impl Debug, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(&format_args!("{value:?}"))
}

/// With the world's metrics and the version of its rules.
pub(super) fn as_settings<S: Serializer>(settings: &Settings, serializer: S) -> Result<S::Ok, S::Error> {
    let spec = settings.world().spec();
    let metrics = Vec::from_iter(spec.metrics.iter().map(|metric| metric.name));
    (spec.name, spec.results_version, metrics, settings.shown()).serialize(serializer)
}

pub(super) fn as_team<S: Serializer>(team: &Team, serializer: S) -> Result<S::Ok, S::Error> {
    described(team).serialize(serializer)
}

pub(super) fn as_teams<S: Serializer>(teams: &[Team], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(teams.iter().map(described))
}

fn described(team: &Team) -> Value {
    let members = Vec::from_iter(team.members().iter().map(PolicyFile::from));
    json!({ "name": team.name(), "members": members, "shares": team.shares() })
}
