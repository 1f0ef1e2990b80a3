//! Checking an experiment's entries, and filling in what they leave out.

use std::collections::HashSet;
use std::path::Path;

use super::entries::{Entry, SETTINGS, TOP_KEYS};
use super::experiment::{Budget, Experiment};
use super::final_test;
use crate::error::{At, Error, Result};
use crate::eval::{MAX_BATCH, MAX_SEED};
use crate::input::{choose, fold, listing, nearest, same_name};
use crate::policy::{CONTROLLER, Policy, Role, Side};
use crate::search::{ALGORITHMS, Algorithm};
use crate::world::{Objective, Registry, Setting, Settings, Spec};

const EVOLVE_KEYS: [&str; 6] = ["side", "controller", "start", "against", "fitness", "frozen"];
const MAX_OPPONENTS: usize = 100;

/// Of two entries for one key, the later holds. `path` is the place of errors that belong to no one entry.
pub fn read(entries: &[Entry], path: &Path, registry: &Registry) -> Result<Experiment> {
    let reader = Reader(entries);
    let algorithm = reader.get("search", "algorithm", |entry| {
        Ok(&ALGORITHMS[entry.value.choice("algorithm", ALGORITHMS.iter().map(|algorithm| algorithm.name))?])
    })?;
    let algorithm = algorithm.unwrap_or(&ALGORITHMS[0]);
    let world = reader.get("", "world", |entry| registry.find(entry.value.text("world")?))?;
    reader.refuse_unknown_keys(world.map(|world| world.spec()), algorithm)?;
    let world = world.ok_or_else(|| {
        let names = listing(registry.worlds().map(|world| world.spec().name));
        Error::input(format!("no world is named; begin the file with `world = \"NAME\"`, for {names}"))
            .at(path.display())
    })?;
    let spec = world.spec();

    let mut settings = Settings::new(world);
    let mut changes = reader.latest(SETTINGS).peekable();
    let last_change = changes.peek().map_or_else(|| path.display().to_string(), |entry| entry.place.clone());
    changes.try_for_each(|entry| settings.assign(&entry.key, &entry.value).at(&entry.place))?;
    settings.check().at(last_change)?;

    let side =
        reader.get("evolve", "side", |entry| entry.value.choice("side", Side::BOTH.map(Side::name)))?;
    let side = Side::BOTH[side.unwrap_or(0)];
    let (role, other) = (spec.role(side), spec.role(side.other()));
    reader.get("evolve", "controller", |entry| entry.value.choice("controller", [CONTROLLER]))?;
    let start =
        reader.get("evolve", "start", |entry| role.find(entry.value.text("start")?, &entry.folder))?;
    let against = reader.get("evolve", "against", |entry| opponents(entry, other))?;
    let objective = reader.get("evolve", "fitness", |entry| objective(entry, spec, algorithm))?;
    let experiment = Experiment {
        seed: reader.get("", "seed", |entry| entry.value.whole("seed", 0..=MAX_SEED))?.unwrap_or(1),
        settings,
        start: start.unwrap_or_else(|| role.first_preset()),
        against: against.unwrap_or_else(|| vec![other.first_preset()]),
        objective: objective.map_or_else(|| spec.fitness(side), Ok)?,
        frozen: reader.get("evolve", "frozen", |entry| frozen(entry, role))?.unwrap_or_default(),
        algorithm,
        budget: reader.search_values(Budget::TABLE)?,
        options: reader.search_values(algorithm.options)?,
    };
    check_batches(&experiment).at(path.display())?;
    Ok(experiment)
}

struct Reader<'a>(&'a [Entry]);

impl Reader<'_> {
    /// The entries of a section that no later one overrides, last first.
    fn latest(&self, section: &str) -> impl Iterator<Item = &Entry> {
        let mut seen = HashSet::new();
        self.0.iter().rev().filter(move |entry| entry.section == section && seen.insert(fold(&entry.key)))
    }

    fn get<T>(&self, section: &str, key: &str, read: impl FnOnce(&Entry) -> Result<T>) -> Result<Option<T>> {
        let entry = self.latest(section).find(|entry| same_name(&entry.key, key));
        entry.map(|entry| read(entry).at(&entry.place)).transpose()
    }

    fn search_values(&self, keys: &[Setting]) -> Result<Vec<f64>> {
        let value = |key: &Setting| self.get("search", key.name, |entry| key.read(&entry.value));
        keys.iter().map(|key| Ok(value(key)?.unwrap_or(key.default))).collect()
    }

    fn refuse_unknown_keys(&self, spec: Option<&Spec>, algorithm: &Algorithm) -> Result<()> {
        let names = |keys: &[Setting]| keys.iter().map(|key| key.name).collect::<Vec<_>>();
        let sections = [
            ("", TOP_KEYS.to_vec()),
            (SETTINGS, spec.map_or_else(Vec::new, |spec| names(spec.settings))),
            ("evolve", EVOLVE_KEYS.to_vec()),
            ("search", [vec!["algorithm"], names(Budget::TABLE), names(algorithm.options)].concat()),
        ];
        let within = |section: &str| {
            if section.is_empty() { "at the top of the file".to_owned() } else { format!("in [{section}]") }
        };
        for Entry { section, key, place, .. } in self.0 {
            let everywhere: Vec<&str> = sections.iter().flat_map(|(_, keys)| keys).copied().collect();
            let meant = nearest(key, &everywhere).unwrap_or(key);
            let mut homes = sections.iter().filter(|(_, keys)| keys.contains(&meant)).map(|(home, _)| home);
            if let Some(home) = homes.clone().next().filter(|_| homes.all(|home| home != section)) {
                let dotted = format!("{home}.{meant}");
                return Err(Error::input(format!(
                    "unknown key `{key}` {}; put `{meant}` {}, or use --set {}=VALUE",
                    within(section),
                    within(home),
                    dotted.trim_start_matches('.')
                ))
                .at(place));
            }
            // Without a world the settings are not known, and the missing world is the error to report.
            if spec.is_some() || *section != SETTINGS {
                let keys = sections.iter().filter(|(name, _)| name == section).flat_map(|(_, keys)| keys);
                choose(key, keys.copied(), "key", &within(section)).at(place)?;
            }
        }
        Ok(())
    }
}

fn opponents(entry: &Entry, role: Role) -> Result<Vec<Policy>> {
    let names = entry.value.texts("against")?;
    if names.len() > MAX_OPPONENTS {
        return Err(Error::input(format!(
            "`against` has {} policies; list at most {MAX_OPPONENTS}",
            names.len()
        )));
    }
    let policies =
        names.into_iter().map(|name| role.find(name, &entry.folder)).collect::<Result<Vec<_>>>()?;
    role.check_cast(&policies)?;
    Ok(policies)
}

fn objective(entry: &Entry, spec: &Spec, algorithm: &Algorithm) -> Result<Objective> {
    match entry.value.texts("fitness")?[..] {
        [metric] => spec.objective(metric),
        ref several => Err(Error::input(format!(
            "`fitness` names {} metrics, and `{}` takes one; give one, or `-metric` to minimise it",
            several.len(),
            algorithm.name
        ))),
    }
}

fn frozen(entry: &Entry, role: Role) -> Result<Vec<usize>> {
    let names = entry.value.texts("frozen")?;
    let mut places = names.into_iter().map(|name| role.gene_place(name)).collect::<Result<Vec<_>>>()?;
    places.sort_unstable();
    places.dedup();
    if places.len() == role.species.genes.len() {
        return Err(Error::input("`frozen` names every gene, so nothing can evolve; leave at least one out"));
    }
    Ok(places)
}

fn check_batches(experiment: &Experiment) -> Result<()> {
    let (budget, panel) = (experiment.budget(), experiment.against.len());
    let tested = final_test::pairing_count(experiment);
    for (keys, pairings, episodes) in [
        ("`population` or `episodes`", budget.population * panel, budget.episodes),
        ("`shortlist` or `validation_episodes`", budget.shortlist * panel, budget.validation_episodes),
        ("`curve_episodes`", tested, budget.curve_episodes),
        ("`test_episodes`", tested, budget.test_episodes),
    ] {
        if pairings as u64 * episodes as u64 > MAX_BATCH {
            return Err(Error::input(format!(
                "{pairings} pairings × {episodes} episodes is above the limit of {MAX_BATCH} at once; lower {keys}"
            )));
        }
    }
    Ok(())
}
