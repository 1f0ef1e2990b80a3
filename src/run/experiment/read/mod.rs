//! Reading an experiment: checking its keys, and filling in what it leaves out.

mod across;
mod limits;
mod objectives;
mod scoring;
mod sides;
mod space;
mod stages;
mod training;
mod unknown_keys;

use std::path::Path;

pub(super) use self::across::WIDE;
use self::across::settings_sets;
use self::limits::check_limits;
use self::objectives::ObjectiveReader;
use self::scoring::{scoring, selects_individuals};
pub use self::sides::MAX_STARTS;
use self::sides::{SideReader, evolving_sides};
use self::unknown_keys::refuse_unknown_keys;
use super::budget::Budget;
use super::evolving_side::{EvolvingSide, Opponents};
use super::file::{self, ExperimentFile, Override};
use super::layout::Layout;
use super::{End, Experiment, Parent, assign};
use crate::error::{At, Error, Result};
use crate::eval::MAX_SEED;
use crate::input::{InputFile, Value, choose, listing, locate, read_text};
use crate::policy::Side;
use crate::search::{ALGORITHMS, AUTO, Algorithm, GA, UnsupportedOption};
use crate::world::{Registry, Setting, Settings};

impl Experiment {
    /// Reads an experiment file.
    pub fn read(path: &Path, registry: &Registry) -> Result<Self> {
        Self::with_an_end(path, &read_text(path)?, registry)
    }

    /// Reads the text of an experiment file. Paths in it start from the working folder.
    pub fn parse(text: &str, registry: &Registry) -> Result<Self> {
        Self::with_an_end(Path::new("experiment"), text, registry)
    }

    fn with_an_end(path: &Path, text: &str, registry: &Registry) -> Result<Self> {
        let this = Self::for_new_run(&file::parse(path, text, &[])?, registry)?;
        Ok(Self { end: this.end.or_default(0), ..this })
    }

    /// Reads the experiment in a run's folder, with `overrides` in place of what it says. The run has begun, so even an option that
    /// its algorithm cannot honour is left as it is, and so is its target.
    pub(crate) fn read_stored(path: &Path, overrides: &[Override], registry: &Registry) -> Result<Self> {
        let text = read_text(path)?;
        let input = file::parse(path, &text, overrides)?;
        let this = Self::from_file(&input, registry)?;
        if overrides.iter().any(End::is_rule) {
            this.check_targets(&input)?;
        }
        Ok(this)
    }

    /// An option that the algorithm cannot honour is refused if it was given. If it is a default, it becomes the
    /// nearest value that works.
    pub(super) fn for_new_run(input: &InputFile<'_>, registry: &Registry) -> Result<Self> {
        let mut this = Self::from_file(input, registry)?;
        this.check_targets(input)?;
        if input.get::<Value>("search", "population")?.is_none() {
            let needed = |side: &EvolvingSide| {
                Some(side.scoring.individuals()?.least_population(this.agents(side).max()?))
            };
            let population = this.sides.iter().filter_map(needed).fold(this.budget().population, usize::max);
            if population > this.budget().population {
                this.set_budget("population", population);
                check_limits(&this).at(input.path().display())?;
            }
        }
        let unsupported = this.sides.iter().find_map(|side| (this.algorithm.unsupported)(&this.task(side)));
        if let Some(UnsupportedOption { option, nearest, why }) = unsupported {
            input.refuse(&input.get::<Value>("search", option)?, format!("`{option}` {why}"))?;
            assign(this.algorithm.options, &mut this.options, option, nearest);
        }
        Ok(this)
    }

    fn check_targets(&self, input: &InputFile<'_>) -> Result<()> {
        self.sides.iter().try_for_each(|side| self.end.check_target(input, side, self.settings_sets()))
    }

    fn from_file(input: &InputFile<'_>, registry: &Registry) -> Result<Self> {
        if input.has_section("rules") {
            let why =
                "this is a policy, and no experiment; to tune its constants, name it as the `start` of one";
            return Err(Error::input(why).at(input.path().display()));
        }
        let file: ExperimentFile = input.deserialize()?;
        let algorithm = algorithm(input, &file)?;
        let world = input.read(&file.world, |name| registry.find(name))?;
        refuse_unknown_keys(input, world.map(|world| world.spec()), algorithm)?;
        let world = world.ok_or_else(|| {
            let names = listing(registry.worlds().map(|world| world.spec().name));
            Error::input(format!("no world is named; begin the file with `world = \"NAME\"`, for {names}"))
                .at(input.path().display())
        })?;

        let mut settings = Settings::new(world);
        input.read_each("settings", |name, value| settings.assign(name, value))?;
        settings.check().at(input.last_place("settings"))?;

        let seed = input.read(&file.seed, |seed| seed.whole("seed", 0..=MAX_SEED))?.unwrap_or(1);
        let listed = file.evolve.across.clone().filter(|_| !training::is_wide(&file.evolve));
        let across =
            input.read(&listed, |sets| settings_sets("across", sets, &settings))?.unwrap_or_default();
        let sets = if across.is_empty() { std::slice::from_ref(&settings) } else { &across };
        let evolving = evolving_sides(input, &file)?;
        let measures = &ObjectiveReader::new(input, &file, world.spec(), algorithm)?;
        let spec = world.spec();
        let opponents = training::opponents(input, &file.evolve, spec, algorithm, &evolving)?;
        let mut sides =
            SideReader { input, file: &file, spec, algorithm, opponents, sets, measures }.sides(&evolving)?;
        let keeps_alike =
            input.read(&file.evolve.keep_alike, |value| value.switch("keep_alike"))?.unwrap_or(false);
        let budget = search_keys(input, &Budget::keys(algorithm))?;
        let population = Budget::read(&budget).population;
        for side in &mut sides {
            side.count_presets_once(sets, keeps_alike);
            side.scoring = scoring(input, &file.evolve, algorithm, side, sets)?;
            for settings in sets {
                input.read(&file.evolve.against, |_| {
                    side.against.iter().try_for_each(|team| settings.check_team(team))
                })?;
            }
            let starts = 1 + side.other_starts.len();
            if starts > population {
                let why = format!(
                    "`start` has {starts} policies, and `population` is {population}; raise `population`"
                );
                input.refuse(&file.evolve.start, why)?;
            }
        }
        let options = search_keys(input, algorithm.options)?;
        let end = End::read(input, &file.search)?;
        if end.targets[sides.len()..].iter().any(Option::is_some) {
            input.refuse(
                &file.search.predator_target,
                "`predator_target` is for `side = \"both\"`; use `target`",
            )?;
        }
        let records_genomes =
            input.read(&file.search.record_genomes, |value| value.switch("record_genomes"))?.unwrap_or(false);
        let parent = input.read(&file.evolve.parent, |name| {
            Ok(Parent { name: name.to_string(), path: locate(name, input.folder(&file.evolve.parent)) })
        })?;
        let layouts = Side::BOTH.map(|side| Layout::of(world.spec().role(side)));
        let mut experiment = Self {
            seed,
            wide_sets: training::wide_sets(input, &file.evolve, &settings, &sides)?,
            settings,
            across,
            sides,
            layouts,
            algorithm,
            budget,
            options,
            end,
            records_genomes,
            parent,
        };
        if opponents == Opponents::Wide {
            experiment.sides[0].wide_cases = experiment.wide_cases(&experiment.sides[0]);
        }
        check_limits(&experiment).at(input.path().display())?;
        Ok(experiment)
    }
}

/// The algorithm that is named. Otherwise it is `auto`, unless the file has an option of `ga` or selects individuals.
fn algorithm(input: &InputFile<'_>, file: &ExperimentFile) -> Result<&'static Algorithm> {
    let names = ALGORITHMS.iter().map(|algorithm| algorithm.name);
    if let Some(place) = input.read(&file.search.algorithm, |name| choose(name, names, "algorithm", ""))? {
        return Ok(&ALGORITHMS[place]);
    }
    let has_ga_option = GA.options.iter().any(|option| input.entry("search", option.name).is_some());
    Ok(if has_ga_option || selects_individuals(input, &file.evolve)? { &GA } else { &AUTO })
}

/// The value of each of these `keys` of `[search]`, or its default.
fn search_keys(input: &InputFile<'_>, keys: &[Setting]) -> Result<Vec<f64>> {
    let read = |key: &Setting| {
        Ok(input.read(&input.get("search", key.name)?, |value| key.read(value))?.unwrap_or(key.default))
    };
    keys.iter().map(read).collect()
}
