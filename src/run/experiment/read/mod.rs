//! Reading an experiment: checking its keys, and filling in what it leaves out.

mod across;
mod limits;
mod objectives;
mod scoring;
mod sides;
mod space;
mod stages;
mod unknown_keys;

use std::path::Path;

use self::across::settings_sets;
use self::limits::check_limits;
use self::objectives::ObjectiveReader;
use self::scoring::individual_selection;
pub use self::sides::MAX_STARTS;
use self::sides::{SideReader, evolving_sides};
use self::space::SpaceReader;
use self::unknown_keys::refuse_unknown_keys;
use super::budget::{Budget, MAX_GENERATIONS};
use super::end::StopRules;
use super::file::{self, ExperimentFile, Override};
use super::{Experiment, Parent, assign};
use crate::error::{At, Error, Result};
use crate::eval::MAX_SEED;
use crate::input::{InputFile, Value, choose, given, listing, locate, read_text};
use crate::search::{ALGORITHMS, UnsupportedOption};
use crate::world::{Registry, Setting, Settings};

impl Experiment {
    /// Reads an experiment file.
    pub fn read(path: &Path, registry: &Registry) -> Result<Self> {
        Self::for_new_run(&file::parse(path, &read_text(path)?, &[])?, registry)
    }

    /// Reads the text of an experiment file. Paths in it start from the working folder.
    pub fn parse(text: &str, registry: &Registry) -> Result<Self> {
        Self::for_new_run(&file::parse(Path::new("experiment"), text, &[])?, registry)
    }

    /// Reads the experiment in a run's folder. The run has begun, so even an option that its algorithm cannot honour
    /// is left as it is.
    pub(crate) fn read_stored(path: &Path, registry: &Registry) -> Result<Self> {
        Self::read_stored_with(path, &[], registry)
    }

    /// The same, with `overrides` in place of what it says.
    pub(crate) fn read_stored_with(path: &Path, overrides: &[Override], registry: &Registry) -> Result<Self> {
        let text = read_text(path)?;
        let input = file::parse(path, &text, overrides)?;
        let mut file: ExperimentFile = input.deserialize()?;
        // A run's file names all its options, so a staged run that does not name `steering` began without it.
        if file.evolve.controller.as_ref().is_some_and(|name| &**name.get_ref() == "staged") {
            file.evolve.steering = file.evolve.steering.or(given(Value::new(false)));
        }
        // Likewise, a run that does not name `keep_alike` either has no such opponents or counts each of them.
        file.evolve.keep_alike = file.evolve.keep_alike.or(given(Value::new(true)));
        let this = Self::from_file(&input, file, registry)?;
        if !overrides.is_empty() {
            this.check_target(&input)?;
        }
        Ok(this)
    }

    /// An option that the algorithm cannot honour is refused if it was given. If it is a default, it becomes the
    /// nearest value that works.
    pub(super) fn for_new_run(input: &InputFile<'_>, registry: &Registry) -> Result<Self> {
        let mut this = Self::from_file(input, input.deserialize()?, registry)?;
        let unsupported = this.sides.iter().find_map(|side| (this.algorithm.unsupported)(&this.task(side)));
        if let Some(UnsupportedOption { option, nearest, why }) = unsupported {
            input.refuse(&input.get::<Value>("search", option)?, format!("`{option}` {why}"))?;
            assign(this.algorithm.options, &mut this.options, option, nearest);
        }
        this.check_target(input)?;
        if let Some(selection) = this.sides[0].individuals
            && input.get::<Value>("search", "population")?.is_none()
        {
            let needed = selection.least_population(this.most_agents(&this.sides[0]));
            this.set_budget("population", needed.max(this.budget().population) as u64);
            check_limits(&this).at(input.path().display())?;
        }
        Ok(this)
    }

    fn check_target(&self, input: &InputFile<'_>) -> Result<()> {
        let check = |_: &Value| self.stop.check_target(&self.sides[0], self.settings_sets());
        input.read(&input.get("search", "target")?, check).map(drop)
    }

    fn from_file(input: &InputFile<'_>, file: ExperimentFile, registry: &Registry) -> Result<Self> {
        let algorithms = ALGORITHMS.iter().map(|algorithm| algorithm.name);
        let algorithm =
            input.read(&file.search.algorithm, |name| choose(name, algorithms, "algorithm", ""))?;
        let algorithm = &ALGORITHMS[algorithm.unwrap_or(0)];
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
        let across =
            input.read(&file.evolve.across, |sets| settings_sets(sets, &settings))?.unwrap_or_default();
        let sets = if across.is_empty() { std::slice::from_ref(&settings) } else { &across };
        let space = &SpaceReader::new(input, &file, sets, evolving_sides(input, &file)?)?;
        let measures = &ObjectiveReader::new(input, &file, world.spec(), algorithm)?;
        let mut sides =
            SideReader { input, file: &file, spec: world.spec(), algorithm, space, measures }.sides()?;
        let keeps_alike =
            input.read(&file.evolve.keep_alike, |value| value.switch("keep_alike"))?.unwrap_or(false);
        sides.iter_mut().for_each(|side| side.count_presets_once(sets, keeps_alike));
        let value_of = |key: &Setting| {
            Ok(input.read(&input.get("search", key.name)?, |value| key.read(value))?.unwrap_or(key.default))
        };
        let budget = Budget::TABLE.iter().map(value_of).collect::<Result<_>>()?;
        let options = algorithm.options.iter().map(value_of).collect::<Result<_>>()?;
        let stop = StopRules::read(input, &file.search)?;
        if sides.len() > 1 && stop.target.is_some() {
            input.refuse(
                &file.search.target,
                "`target` is for one side, and both evolve; use `max_episodes` or `patience`",
            )?;
        }
        let records_genomes =
            input.read(&file.search.record_genomes, |value| value.switch("record_genomes"))?.unwrap_or(false);
        let parent = input.read(&file.evolve.parent, |name| {
            Ok(Parent { name: name.to_string(), path: locate(name, input.folder(&file.evolve.parent)) })
        })?;
        let mut experiment =
            Self { seed, settings, across, sides, algorithm, budget, options, stop, records_genomes, parent };
        experiment.sides[0].individuals = individual_selection(input, &file, &experiment)?;
        for settings in experiment.settings_sets() {
            let mut opponents = experiment.sides[0].against.iter();
            input.read(&file.evolve.against, |_| opponents.try_for_each(|team| settings.check_team(team)))?;
        }
        if !stop.is_empty() && input.get::<Value>("search", "generations")?.is_none() {
            experiment.set_budget("generations", MAX_GENERATIONS.into());
        }
        let (starts, population) =
            (1 + experiment.sides[0].other_starts.len(), experiment.budget().population);
        if starts > population {
            let why = format!(
                "`start` has {starts} policies, and `population` is {population}; raise `population`"
            );
            input.refuse(&file.evolve.start, why)?;
        }
        check_limits(&experiment).at(input.path().display())?;
        Ok(experiment)
    }
}
