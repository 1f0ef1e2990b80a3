//! Reading what is measured: the fitness, the descriptors, and their constants.

use crate::error::{Error, Result};
use crate::input::{Entry, Given, InputFile, Names, listing, same_name, shown};
use crate::policy::Side;
use crate::run::experiment::evolving_side::EvolvingSide;
use crate::run::experiment::file::ExperimentFile;
use crate::search::{ALGORITHMS, Algorithm, Columns};
use crate::world::{Objective, Spec};

const MAX_OBJECTIVES: usize = 32;
const MAX_CONSTANTS: usize = 100;

pub struct ObjectiveReader<'a> {
    input: &'a InputFile<'a>,
    file: &'a ExperimentFile,
    spec: &'static Spec,
    algorithm: &'static Algorithm,
    pub constants: Vec<(String, f64)>,
}

impl<'a> ObjectiveReader<'a> {
    pub fn new(
        input: &'a InputFile<'a>,
        file: &'a ExperimentFile,
        spec: &'static Spec,
        algorithm: &'static Algorithm,
    ) -> Result<Self> {
        let mut this = Self { input, file, spec, algorithm, constants: Vec::new() };
        for entry in this.constant_entries()? {
            let value = input.read_entry(&entry, |value| {
                this.check_constant(&entry.key)?;
                value.real(&entry.key, -1e100..=1e100).map_err(|_| {
                    Error::input(format!(
                        "`{}` is {}; give one number, with a point for decimals",
                        entry.key,
                        value.quoted()
                    ))
                })
            })?;
            this.constants.push((entry.key, value));
        }
        Ok(this)
    }

    fn constant_entries(&self) -> Result<Vec<Entry<'a>>> {
        let table = self.input.entry("evolve", "constants");
        table.map_or(Ok(Vec::new()), |table| {
            self.input.members(&table, "write [evolve.constants] above lines such as `price = 20`")
        })
    }

    fn check_constant(&self, name: &str) -> Result<()> {
        let fix = if !name.starts_with(char::is_alphabetic)
            || !name.chars().all(|c| c.is_alphanumeric() || c == '_')
        {
            "use a letter, and then letters, digits and `_`".to_owned()
        } else if self.spec.objective(name, &[]).is_ok() {
            format!("{} has that name already, so choose another", self.spec.name)
        } else if self.constants.len() == MAX_CONSTANTS {
            format!("declare at most {MAX_CONSTANTS}")
        } else {
            return Ok(());
        };
        Err(Error::input(format!("`{}` cannot be a constant; {fix}", shown(name))))
    }

    /// One that nothing reads is most likely misspelled.
    pub fn refuse_unused_constants(&self, sides: &[EvolvingSide]) -> Result<()> {
        let columns = Vec::from_iter(sides.iter().flat_map(EvolvingSide::columns));
        let used = Vec::from_iter(columns.iter().flat_map(Objective::constants));
        for entry in self
            .constant_entries()?
            .iter()
            .filter(|entry| !used.iter().any(|(name, _)| same_name(name, &entry.key)))
        {
            let why = format!(
                "no expression reads the constant `{}`; use it in `fitness`, or remove it",
                entry.key
            );
            self.input.read_entry(entry, |_| Err::<(), _>(Error::input(why)))?;
        }
        Ok(())
    }

    pub fn objectives(&self, fitness: &Given<Names>, side: Side) -> Result<Vec<Objective>> {
        let takes_several = self.algorithm.columns == Columns::SeveralObjectives;
        let objectives = self.input.read(fitness, |names| {
            let objectives = self.distinct_metrics(names)?;
            let fix = match (takes_several, objectives.len()) {
                (true, 2..) | (false, 1) => return Ok(objectives),
                (true, _) => "takes several; list two or more".to_owned(),
                (false, _) => {
                    format!("takes one; give one, or use {}", algorithms_for(Columns::SeveralObjectives))
                }
            };
            let count = objectives.len();
            let name = self.algorithm.name;
            Err(Error::input(format!("the fitness names {count} metrics, and `{name}` {fix}")))
        })?;
        if objectives.is_none() && takes_several {
            self.refuse_algorithm("needs several objectives; list them in [evolve] as `fitness`")?;
        }
        objectives.map_or_else(|| Ok(vec![self.spec.fitness(side)?]), Ok)
    }

    pub fn descriptors(&self) -> Result<Vec<Objective>> {
        let descriptors = &self.file.search.descriptors;
        if self.algorithm.columns != Columns::Mapped {
            let why = format!("`descriptors` is for {}; remove it", algorithms_for(Columns::Mapped));
            self.input.refuse(descriptors, why)?;
        } else if descriptors.is_none() {
            self.refuse_algorithm("needs two metrics to map; list them in [search] as `descriptors`")?;
        }
        let metrics = self.input.read(descriptors, |names| {
            let why = format!("`descriptors` is {:?}; list two metrics, without signs", names.expressions());
            let metrics = self.distinct_metrics(names)?;
            let is_valid = metrics.len() == 2 && metrics.iter().all(|metric| !metric.minimise);
            if is_valid { Ok(metrics) } else { Err(Error::input(why)) }
        })?;
        Ok(metrics.unwrap_or_default())
    }

    fn distinct_metrics(&self, names: &Names) -> Result<Vec<Objective>> {
        let mut metrics: Vec<Objective> = Vec::new();
        for name in names.expressions() {
            if metrics.len() == MAX_OBJECTIVES {
                return Err(Error::input(format!(
                    "the list has more than {MAX_OBJECTIVES} items; list fewer"
                )));
            }
            let objective = self.spec.objective(name, &self.constants)?;
            if metrics.iter().any(|other| same_name(&other.metric.name, &objective.metric.name)) {
                let name = objective.metric.name;
                return Err(Error::input(format!("the list names `{name}` twice; keep one")));
            }
            metrics.push(objective);
        }
        Ok(metrics)
    }

    /// The default algorithm fits every experiment, so one that does not was given and has a place.
    pub fn refuse_algorithm(&self, why: &str) -> Result<()> {
        self.input.refuse(&self.file.search.algorithm, format!("`{}` {why}", self.algorithm.name))
    }
}

pub fn algorithms_for(columns: Columns) -> String {
    let suitable = ALGORITHMS.iter().filter(|algorithm| algorithm.columns == columns);
    listing(suitable.map(|algorithm| algorithm.name))
}
