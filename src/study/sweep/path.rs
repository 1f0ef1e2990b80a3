//! The way that a run took through the plane of two swept keys.

use std::path::Path;

use crate::error::{Error, Result};
use crate::study::runs::summaries::JobSummaries;
use crate::world::{Key, Registry, Spec};

pub struct RunPath {
    pub name: String,
    /// From the start, through some of the generations' winners, to the champion or the latest best.
    pub points: Vec<[f64; 2]>,
}

/// Of replicates, it is the median one's.
pub fn path_of(run: &Path, keys: &[Key], spec: &Spec, registry: &Registry) -> Result<RunPath> {
    let &[across, up] = keys else {
        return Err(Error::input("a path needs two keys; give --vary twice"));
    };
    let summaries = JobSummaries::read(&[run.to_owned()], registry)?;
    let values = |key: Key| {
        let mut sides = summaries.sides().filter(|side| side.evolving.role().world == spec.name);
        let found = sides.find_map(|side| {
            let is_own = |name| {
                key == Key::Gene(side.evolving.side(), name)
                    || key.is_setting(name) && side.evolving.role().body_place(name).is_ok()
            };
            let place = side.evolving.traits.iter().position(|gene| is_own(gene.name))?;
            let winners = side.best.trail.iter().map(|(_, traits)| traits[place]);
            let [start, end] =
                [&side.evolving.ancestor, &side.best.policy].map(|policy| policy.trait_values()[place]);
            Some(Vec::from_iter([start].into_iter().chain(winners).chain([end])))
        });
        found.ok_or_else(|| {
            Error::input(format!(
                "`{key}` of {} did not evolve in {}; vary two genes of that run",
                spec.name,
                run.display()
            ))
        })
    };
    let points = values(across)?.into_iter().zip(values(up)?).map(Into::into).collect();
    let job = &summaries.folders[0];
    let replicate = job.has_replicates().then(|| format!(" ({})", job.typical().name));
    Ok(RunPath { name: job.name.clone() + &replicate.unwrap_or_default(), points })
}
