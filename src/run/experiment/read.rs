//! Checking an experiment's entries, and filling in what they leave out.

use std::collections::HashSet;
use std::path::Path;

use super::entries::{Entry, SETTINGS, TOP_KEYS};
use super::read_sides::SideReader;
use super::{Budget, Experiment, test_plan};
use crate::error::{At, Error, Result};
use crate::eval::{MAX_BATCH, MAX_SEED};
use crate::input::{Value, choose, enclosed, fold, listing, nearest, same_name, shown, split_assignment};
use crate::search::{ALGORITHMS, Algorithm};
use crate::world::{Registry, Setting, Settings, Spec};

const EVOLVE_KEYS: [&str; 10] = [
    "side",
    "controller",
    "hidden",
    "start",
    "against",
    "across",
    "fitness",
    "frozen",
    "predator_fitness",
    "predator_frozen",
];
const MAX_SETS: usize = 100;
/// The most numbers in one population, which keeps a checkpoint to some tens of megabytes.
const MAX_POPULATION_SIZE: usize = 2_000_000;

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

    let seed = reader.get("", "seed", |entry| entry.value.whole("seed", 0..=MAX_SEED))?.unwrap_or(1);
    let experiment = Experiment {
        seed,
        across: reader.get("evolve", "across", |entry| settings_sets(entry, &settings))?.unwrap_or_default(),
        settings,
        sides: SideReader { reader: &reader, spec, algorithm }.sides()?,
        algorithm,
        budget: reader.search_values(Budget::TABLE)?,
        options: reader.search_values(algorithm.options)?,
    };
    check_batches(&experiment).at(path.display())?;
    Ok(experiment)
}

pub struct Reader<'a>(&'a [Entry]);

impl Reader<'_> {
    /// The entries of a section that no later one overrides, last first.
    fn latest(&self, section: &str) -> impl Iterator<Item = &Entry> {
        let mut seen = HashSet::new();
        self.0.iter().rev().filter(move |entry| entry.section == section && seen.insert(fold(&entry.key)))
    }

    pub fn get<T>(
        &self,
        section: &str,
        key: &str,
        read: impl FnOnce(&Entry) -> Result<T>,
    ) -> Result<Option<T>> {
        let entry = self.latest(section).find(|entry| same_name(&entry.key, key));
        entry.map(|entry| read(entry).at(&entry.place)).transpose()
    }

    /// Fails, at its place, if the key is given. `why` follows its name in the error.
    pub fn refuse(&self, section: &str, key: &str, why: &str) -> Result<()> {
        self.get(section, key, |_| Err::<(), _>(Error::input(format!("`{key}` {why}")))).map(drop)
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
            (
                "search",
                [vec!["algorithm", "descriptors"], names(Budget::TABLE), names(algorithm.options)].concat(),
            ),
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
                    "unknown key `{}` {}; put `{meant}` {}, or use --set {}=VALUE",
                    shown(key),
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

/// Each item is `key=value key=value`, which changes `base`.
fn settings_sets(entry: &Entry, base: &Settings) -> Result<Vec<Settings>> {
    let items = entry.value.texts("across")?;
    if items.len() > MAX_SETS {
        return Err(Error::input(format!(
            "`across` has {} sets of settings; list at most {MAX_SETS}",
            items.len()
        )));
    }
    let set = |item: &str| {
        let (mut settings, mut seen) = (base.clone(), HashSet::new());
        let changes = enclosed(item, '{', '}').unwrap_or(item);
        let tight = changes.split('=').map(str::trim).collect::<Vec<_>>().join("=");
        // A change ends where the next key begins, so that a decimal comma stays in its value.
        let mut changes: Vec<String> = Vec::new();
        for piece in tight.split_inclusive(|c: char| c.is_whitespace() || c == ',') {
            match changes.last_mut() {
                Some(change) if !piece.contains('=') => *change += piece,
                _ => changes.push(piece.to_owned()),
            }
        }
        for change in &changes {
            let (key, value) = split_assignment(change.trim_end().trim_end_matches(','))?;
            settings.assign(key, &Value::typed(value))?;
            if !seen.insert(fold(key)) {
                return Err(Error::input(format!("`{key}` is given twice; keep one")));
            }
        }
        settings.check().map(|()| settings)
    };
    items.into_iter().map(|item| set(item).at(format_args!("`{}` in `across`", shown(item)))).collect()
}

fn check_batches(experiment: &Experiment) -> Result<()> {
    let (budget, settings_sets) = (experiment.budget(), experiment.settings_sets().len());
    for evolving in &experiment.sides {
        let (fixed, tested) =
            (evolving.against.len() * settings_sets, test_plan::pairing_count(experiment, evolving));
        let sampled = if experiment.is_coevolution() { (budget.hall_of_fame + 2) * settings_sets } else { 0 };
        for (keys, pairings, episodes) in [
            (
                "`population` or `episodes`",
                budget.population * experiment.training_pairings(evolving),
                budget.episodes,
            ),
            ("`shortlist` or `validation_episodes`", budget.shortlist * fixed, budget.validation_episodes),
            ("`curve_episodes`", tested.max(sampled), budget.curve_episodes),
            ("`test_episodes`", tested, budget.test_episodes),
        ] {
            if pairings as u64 * episodes as u64 > MAX_BATCH {
                return Err(Error::input(format!(
                    "{pairings} pairings × {episodes} episodes is above the limit of {MAX_BATCH} at once; lower {keys}"
                )));
            }
        }
        let (population, length) = (budget.population, evolving.ancestor.genome().len());
        if population * length > MAX_POPULATION_SIZE {
            return Err(Error::input(format!(
                "{population} genomes of {length} numbers is above the limit of {MAX_POPULATION_SIZE}; lower \
                 `population` or `hidden`"
            )));
        }
    }
    Ok(())
}
