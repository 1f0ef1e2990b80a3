//! The settings in which a policy that was named by its run has evolved.

use crate::error::{At, Result};
use crate::policy::{Policy, SettingChanges};
use crate::run::job::lookup::{enclosing_run, experiment_of};
use crate::world::{Registry, Settings};

/// Each set of its run. There is none for a policy that is from no run.
///
/// They are built from what the run changed, so a default that follows a choice still follows it.
pub(super) fn evolved_settings(policy: &Policy, registry: &Registry) -> Result<Vec<Settings>> {
    let defaults = Settings::new(registry.find(policy.role().world)?);
    let build = |changes: &SettingChanges| {
        changes.iter().try_fold(defaults.clone(), |settings, (key, value)| settings.with(key, value))
    };
    changes_in_run(policy, registry)?.iter().map(build).collect()
}

/// The same policy, which now knows those settings even if its run is moved or deleted.
#[cfg(feature = "python")]
pub fn with_evolved_settings(policy: Policy, registry: &Registry) -> Result<Policy> {
    let Some(source) = policy.source().cloned() else { return Ok(policy) };
    let evolved_in = Some(changes_in_run(&policy, registry)?);
    Ok(policy.with_source(crate::policy::PolicySource { evolved_in, ..source }))
}

fn changes_in_run(policy: &Policy, registry: &Registry) -> Result<Vec<SettingChanges>> {
    let Some(source) = policy.source() else { return Ok(Vec::new()) };
    if let Some(known) = &source.evolved_in {
        return Ok(known.clone());
    }
    let Some(run) = enclosing_run(&source.path) else { return Ok(Vec::new()) };
    let experiment = experiment_of(&run, registry)
        .at(format_args!("cannot tell in which settings `{}` evolved", source.name))?;
    let changes = |set: &Settings| {
        let changes = set.changes_from(&Settings::new(set.world()));
        changes.into_iter().map(|change| (change.key, change.value)).collect()
    };
    let sets = experiment.settings_sets().iter().filter(|set| set.world().spec().name == policy.role().world);
    Ok(sets.map(changes).collect())
}
