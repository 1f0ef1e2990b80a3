//! The file that makes a grid again, worked out from its cells' own experiments.

use toml::{Table, Value};

use crate::files::distinct_name;
use crate::grouping::{group_by, unique_by};
use crate::policy::Policy;
use crate::report::views::grid::Looks;
use crate::run::experiment::grid::{Cell, is_same_key};
use crate::run::job::record::{CellRecord, JobRecord};

pub struct Source {
    /// As TOML.
    pub text: String,
    /// The files that it needs, each named by the path at which it asks for it.
    pub policies: Vec<Policy>,
}

/// A key of an experiment, after the tables that lead to it, and its value.
type Entry = (Vec<String>, Value);

impl Source {
    /// `None` if no cell can be read.
    ///
    /// It has the grid's own keys and cases if those say all that the cells differ in. Otherwise each cell is a case.
    pub fn of(record: &JobRecord, looks: &Looks<'_>) -> Option<Self> {
        let mut policies = Vec::new();
        let cells = Vec::from_iter(
            record.cells.iter().filter_map(|own| Some((&own.cell, entries(own, &mut policies)?))),
        );
        let is_regular = cells.len() == record.cells.len() && record.cells.iter().all(|cell| !cell.is_timed);
        let varied = varied(&record.keys, &cells).filter(|_| is_regular);
        let case = |cell: &Cell| if varied.is_some() { cell.case.clone() } else { Some(looks.name(cell)) };
        let shared = |cells: &[&(&Cell, Vec<Entry>)]| {
            let is_varied = |path: &[String]| {
                varied.iter().flat_map(Table::keys).any(|key| is_same_key(key, &path.join(".")))
            };
            let is_shared =
                |entry: &&Entry| !is_varied(&entry.0) && cells.iter().all(|(_, own)| own.contains(entry));
            Some(Vec::from_iter(cells.first()?.1.iter().filter(is_shared).cloned()))
        };
        let common = shared(&Vec::from_iter(&cells))?;
        let cases = group_by(&cells, |a, b| case(a.0) == case(b.0));
        let cases = Vec::from_iter(cases.iter().filter_map(|cells| {
            let name = (vec!["name".to_owned()], case(cells[0].0)?.into());
            let own = shared(cells)?.into_iter().filter(|entry| !common.contains(entry));
            Some(Value::Table(nested([name].into_iter().chain(own))))
        }));
        let mut file = nested(common);
        file.extend(varied.filter(|keys| !keys.is_empty()).map(|keys| ("vary".to_owned(), keys.into())));
        file.extend((!cases.is_empty()).then(|| ("cases".to_owned(), cases.into())));
        Some(Self { text: file.to_string(), policies })
    }
}

/// Each key's values. `None` unless every cell's experiment has them as the grid gave them.
fn varied(keys: &[String], cells: &[(&Cell, Vec<Entry>)]) -> Option<Table> {
    let values = |(place, key): (usize, &String)| {
        let value = |(cell, entries): &(&Cell, Vec<Entry>)| {
            let (_, value) = entries.iter().find(|(path, _)| is_same_key(key, &path.join(".")))?;
            let given = &cell.values[place];
            let is_given = match value {
                Value::String(text) => text == given,
                Value::Float(number) => given.parse() == Ok(*number),
                other => other.to_string() == *given,
            };
            is_given.then(|| value.clone())
        };
        let values = cells.iter().map(value).collect::<Option<Vec<_>>>()?;
        Some((key.clone(), unique_by(values, PartialEq::eq).into()))
    };
    keys.iter().enumerate().map(values).collect()
}

/// A cell's experiment. Two cells can hold different `policies` of one name, so each gets a name that no other has.
fn entries(cell: &CellRecord, policies: &mut Vec<Policy>) -> Option<Vec<Entry>> {
    let mut experiment = cell.experiment.as_ref().ok()?.clone();
    if cell.is_timed {
        experiment.set_budget("generations", cell.runs.iter().map(|run| run.generations).fold(1, u64::max));
    }
    let rename = |policy: &Policy| {
        if policy.as_preset().is_some() {
            return Ok(policy.name().to_owned());
        }
        let stem = policy.name().trim_end_matches(".json");
        if let Some(known) = policies.iter().find(|known| *known == policy && known.name().starts_with(stem))
        {
            return Ok(known.name().to_owned());
        }
        let taken =
            Vec::from_iter(policies.iter().map(|known| known.name().trim_end_matches(".json").to_owned()));
        let name = distinct_name(stem, &taken) + ".json";
        policies.push(policy.clone().named(name.clone()));
        Ok(name)
    };
    experiment.rename_policies(rename).ok()?;
    Some(flat(&[], experiment.to_toml().parse().ok()?))
}

fn flat(path: &[String], table: Table) -> Vec<Entry> {
    let entries = |(key, value): (String, Value)| {
        let path = [path, &[key]].concat();
        match value {
            Value::Table(inner) => flat(&path, inner),
            value => vec![(path, value)],
        }
    };
    table.into_iter().flat_map(entries).collect()
}

fn nested(entries: impl IntoIterator<Item = Entry>) -> Table {
    let mut file = Table::new();
    for (mut path, value) in entries {
        let key = path.pop();
        let table = path.into_iter().try_fold(&mut file, |table, name| {
            table.entry(name).or_insert(Value::Table(Table::new())).as_table_mut()
        });
        if let Some((table, key)) = table.zip(key) {
            table.insert(key, value);
        }
    }
    file
}
