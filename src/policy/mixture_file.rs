//! Reading a policy file that may hold a mixture.

use std::path::Path;

use serde_json::Value as Json;

use super::file::{self, PolicyFile, own_keys};
use super::policy::Policy;
use super::role::Role;
use super::team::{MAX_MEMBERS, SHARES};
use crate::error::{At, Error, Result};
use crate::input::{MAX_MEGABYTES, Value, choose};

const EXAMPLE: &str = r#"{"policy": "NAME", "share": 1}"#;

/// Finds the single policy of a name, from a folder.
type FindMember<'a> = &'a dyn Fn(&str, &Path) -> Result<Policy>;

/// The mixture or the single policy in the `text` that was read from `path`.
pub(super) fn parse(role: Role, path: &Path, text: &str, find: FindMember<'_>) -> Result<Policy> {
    let (file, input) = PolicyFile::parse_for(role, path, text)?;
    let folder = input.folder(&file.mixture);
    let Some(mixture) = input.read(&file.mixture, |list| read(list, role, folder, find))? else {
        return file.single(role, &input, None);
    };
    for key in own_keys() {
        let why = format!("a mixture has no `{key}` of its own; give it to each member's `policy`");
        input.refuse(&input.get::<Json>("", key)?, why)?;
    }
    Ok(mixture)
}

fn read(list: &Json, role: Role, folder: &Path, find: FindMember<'_>) -> Result<Policy> {
    let items =
        list.as_array().filter(|items| (1..=MAX_MEMBERS).contains(&items.len())).ok_or_else(|| {
            Error::input(format!("`mixture` must be a list of 1 to {MAX_MEMBERS} members, as in [{EXAMPLE}]"))
        })?;
    let member = |(number, item)| read_member(item, role, folder, find).at(format_args!("member {number}"));
    let mixture = Policy::mixture((1..).zip(items).map(member).collect::<Result<_>>()?);
    // A run keeps a copy with every member written out, which it must be able to read again.
    if PolicyFile::text(&mixture).len() as u64 > MAX_MEGABYTES << 20 {
        return Err(Error::input(format!(
            "its members take more than {MAX_MEGABYTES} MB together; list fewer"
        )));
    }
    Ok(mixture)
}

fn read_member(item: &Json, role: Role, folder: &Path, find: FindMember<'_>) -> Result<(Policy, f64)> {
    let mut fields = [None; 2];
    for (key, value) in item.as_object().into_iter().flatten() {
        fields[choose(key, ["policy", "share"], "key", "in a member")?] = Some(value);
    }
    let [Some(policy), Some(share)] = fields else {
        return Err(Error::input(format!("it needs a `policy` and a `share`, as in {EXAMPLE}")));
    };
    let share = share.as_str().map_or_else(|| Value::word(share), Value::word).real("share", SHARES)?;
    let policy = match policy.as_str() {
        // So deep in a JSON file, an object arrives as its text.
        Some(text) if text.starts_with('{') => file::parse(role, Path::new("policy"), text),
        Some(name) => find(name, folder),
        None if policy.is_object() => file::parse(role, Path::new("policy"), &policy.to_string()),
        None => Err(Error::input(format!("`policy` is {policy}; give a name, a path or {{ ... }}"))),
    };
    Ok((policy?, share))
}
