//! Reading a grid: one experiment for each named case and each combination of the varied values.

use std::path::Path;

use serde::{Deserialize, Serialize};

use super::Experiment;
use super::file::{self, CASES, Override, VARY, apply, key_path};
use crate::error::{At, Error, Result};
use crate::files;
use crate::input::{Entry, InputFile, Value, fold, read_text, shown};
use crate::world::Registry;

const MAX_KEYS: usize = 8;
const MAX_CELLS: usize = 1000;
const MAX_RUNS: usize = 10_000;
/// Of a folder's name, which a number may follow.
const MAX_NAME_BYTES: usize = 120;

/// What a file and its flags describe.
pub enum Plan {
    One(Box<Experiment>),
    Grid(Grid),
}

pub struct Grid {
    /// Those that vary, as they were written.
    pub keys: Vec<String>,
    /// By case and then by key, of which the last changes fastest. There is at least one.
    pub cells: Vec<(Cell, Experiment)>,
}

/// One experiment's place in a grid.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Cell {
    /// Of its folder.
    pub name: String,
    pub case: Option<String>,
    /// One for each key.
    pub values: Vec<String>,
    /// Whether it has `generations` or a stop rule.
    pub has_end: bool,
}

/// A varied key with its values, each also as text.
struct Axis<'a> {
    key: String,
    values: Vec<(String, Entry<'a>)>,
}

struct Case<'a> {
    name: Option<String>,
    changes: Vec<Entry<'a>>,
}

impl Plan {
    pub fn experiments(&self) -> Vec<&Experiment> {
        match self {
            Self::One(experiment) => vec![experiment],
            Self::Grid(grid) => grid.cells.iter().map(|(_, experiment)| experiment).collect(),
        }
    }

    /// `varied` holds the flags `--vary`. They come before the file's, and `overrides` before all else that it says.
    pub fn read(
        path: &Path,
        overrides: &[Override],
        varied: &[Override],
        registry: &Registry,
    ) -> Result<Self> {
        let text = read_text(path)?;
        let mut input = file::parse(path, &text, &[])?;
        let (overrides, varied) = (file::entries(&mut input, overrides)?, file::entries(&mut input, varied)?);
        let (cases, axes) = (cases(&mut input)?, axes(&mut input, &overrides, varied)?);
        let experiment = |changes: Vec<_>| {
            let mut input = input.clone();
            changes.into_iter().chain(overrides.clone()).try_for_each(|change| apply(&mut input, change))?;
            let experiment = Experiment::for_new_run(&input, registry)?;
            Ok((!experiment.stop.is_empty() || input.entry("search", "generations").is_some(), experiment))
        };
        if axes.is_empty() && cases[0].name.is_none() {
            return experiment(Vec::new()).map(|(_, experiment)| Self::One(Box::new(experiment)));
        }
        let combinations = check(&input, &cases, &axes)?;
        let (mut cells, mut names) = (Vec::new(), Vec::new());
        for (case, combination) in
            cases.iter().flat_map(|case| (0..combinations).map(move |number| (case, number)))
        {
            let mut stride = combinations;
            let chosen = Vec::from_iter(axes.iter().map(|axis| {
                stride /= axis.values.len();
                &axis.values[combination / stride % axis.values.len()]
            }));
            let name = files::distinct_name(&folder_name(case, &axes, &chosen), &names);
            let changes = case.changes.iter().chain(chosen.iter().map(|(_, entry)| entry)).cloned().collect();
            let (has_end, experiment) = experiment(changes).at(format_args!("cell `{name}`"))?;
            let values = chosen.iter().map(|(text, _)| text.clone()).collect();
            cells.push((Cell { name: name.clone(), case: case.name.clone(), values, has_end }, experiment));
            names.push(name);
        }
        let runs: usize = cells.iter().map(|(_, experiment)| experiment.budget().replicates).sum();
        if runs > MAX_RUNS {
            let why = format!(
                "the grid has {runs} runs, and the limit is {MAX_RUNS}; ask for fewer cells or replicates"
            );
            return Err(Error::input(why).at(path.display()));
        }
        Ok(Self::Grid(Grid { keys: axes.into_iter().map(|axis| axis.key).collect(), cells }))
    }
}

/// Whether two dotted keys are one key of an experiment.
pub fn is_same_key(a: &str, b: &str) -> bool {
    let [a, b] = [a, b].map(|key| key_path(key).map_or_else(|_| fold(key), |path| fold(&path.join("."))));
    a == b
}

/// A file without any has one case, which has no name and changes nothing.
fn cases<'a>(input: &mut InputFile<'a>) -> Result<Vec<Case<'a>>> {
    let fix = "write [[cases]] above each case, and give each a line such as `name = \"fast\"`";
    let mut cases: Vec<Case<'a>> = Vec::new();
    for item in input.take(CASES).map_or_else(Vec::new, |list| input.items(&list)) {
        let (names, changes): (Vec<_>, Vec<_>) =
            input.members(&item, fix)?.into_iter().partition(|entry| entry.key == "name");
        let name = names
            .first()
            .ok_or_else(|| Error::input(format!("a case has no name; {fix}")).at(input.place_of(&item)))?;
        let name = input.read_entry(name, |name| match name.to_string() {
            name if name.is_empty() => Err(Error::input("`name` is empty; give the case one")),
            name if cases.iter().any(|case| case.name.as_ref() == Some(&name)) => {
                Err(Error::input(format!("two cases are called `{}`; rename one", shown(&name))))
            }
            _ if cases.len() == MAX_CELLS => {
                Err(Error::input(format!("there are more than {MAX_CELLS} cases; list fewer")))
            }
            name => Ok(name),
        })?;
        cases.push(Case { name: Some(name), changes });
    }
    if cases.is_empty() {
        cases.push(Case { name: None, changes: Vec::new() });
    }
    Ok(cases)
}

/// A flag that sets or varies a key takes the place of the file's values for it.
fn axes<'a>(
    input: &mut InputFile<'a>,
    overrides: &[Entry<'a>],
    varied: Vec<Entry<'a>>,
) -> Result<Vec<Axis<'a>>> {
    let fix = "write [vary] once, above lines such as `ratio = [1, 2, 4]`";
    let mut lists = input.take(VARY).map_or(Ok(Vec::new()), |table| input.members(&table, fix))?;
    lists.retain(|list| !overrides.iter().chain(&varied).any(|flag| is_same_key(&flag.key, &list.key)));
    let mut axes: Vec<Axis<'a>> = Vec::new();
    for list in lists.into_iter().chain(varied) {
        let refuse =
            |why: &str| Err(Error::input(format!("`{}` {why}", shown(&list.key))).at(input.place_of(&list)));
        if axes.iter().any(|axis| is_same_key(&axis.key, &list.key)) {
            return refuse("is varied twice; give all of its values in one list");
        } else if overrides.iter().any(|flag| is_same_key(&flag.key, &list.key)) {
            return refuse("is also set by a flag; either set it or vary it");
        } else if axes.len() == MAX_KEYS {
            return refuse(&format!("is one key too many; vary at most {MAX_KEYS}"));
        }
        let mut values: Vec<(String, Entry<'a>)> = Vec::new();
        for entry in input.expanded(&list, MAX_CELLS)? {
            let text = input.read_entry(&entry, |value| Ok(value.to_string()))?;
            let text = text
                .parse::<i64>()
                .map(|whole| whole.to_string())
                .or(text.parse().map(|real: f64| Value::new(real).to_string()))
                .unwrap_or(text);
            if values.iter().any(|(earlier, _)| *earlier == text) {
                return refuse(&format!("has the value `{}` twice; give it once", shown(&text)));
            }
            values.push((text, entry));
        }
        axes.push(Axis { key: list.key, values });
    }
    Ok(axes)
}

/// Gives the number of combinations of the values.
fn check(input: &InputFile<'_>, cases: &[Case<'_>], axes: &[Axis<'_>]) -> Result<usize> {
    let mut changes = cases.iter().flat_map(|case| &case.changes);
    if let Some(change) = changes.find(|change| axes.iter().any(|axis| is_same_key(&axis.key, &change.key))) {
        let why = format!("`{}` is set by a case and also varied; do one or the other", change.key);
        return Err(Error::input(why).at(input.place_of(change)));
    }
    let combinations = axes.iter().fold(1, |count: usize, axis| count.saturating_mul(axis.values.len()));
    match combinations.saturating_mul(cases.len()) {
        ..=MAX_CELLS => Ok(combinations),
        cells => Err(Error::input(format!(
            "the grid has {cells} cells, and the limit is {MAX_CELLS}; vary fewer keys or values"
        ))
        .at(input.path().display())),
    }
}

/// Such as `fast_algorithm-ga_ratio-0.5`. It has no character that a shell, a list of policies or a file system reads.
fn folder_name(case: &Case<'_>, axes: &[Axis<'_>], chosen: &[&(String, Entry<'_>)]) -> String {
    let part = |(axis, (value, _)): (&Axis<'_>, &&(String, _))| {
        format!(
            "{} {}",
            axis.key.rsplit('.').next().unwrap_or_default(),
            value.strip_prefix('-').map_or_else(|| value.clone(), |rest| format!("minus {rest}"))
        )
    };
    let words = |part: String| {
        Vec::from_iter(
            part.split(|c: char| !c.is_alphanumeric() && !"_.".contains(c)).filter(|word| !word.is_empty()),
        )
        .join("-")
    };
    let name = Vec::from_iter(case.name.iter().cloned().chain(axes.iter().zip(chosen).map(part)).map(words))
        .join("_");
    let kept = String::from_iter(
        name.char_indices().take_while(|(start, _)| *start < MAX_NAME_BYTES).map(|(_, c)| c),
    );
    Some(kept.trim_matches('.')).filter(|name| !name.is_empty()).unwrap_or("cell").to_owned()
}
