//! The `[[cases]]` and `[vary]` of a file, which make it a grid.

use toml::Table;

use super::file::{CASES, VARY, is_same_key};
use super::source::names_files;
use crate::error::{At, Error, Result};
use crate::grouping::unique_by;
use crate::input::{Entry, InputFile, Value, fold, shown};

const MAX_KEYS: usize = 8;
const MAX_CELLS: usize = 1000;
/// The longest name of a folder, which a number may follow.
const MAX_NAME_BYTES: usize = 120;

/// A varied key with its values, each also as text.
pub struct Axis<'a> {
    pub key: String,
    values: Vec<(String, Entry<'a>)>,
}

pub struct Case<'a> {
    pub name: Option<String>,
    pub changes: Vec<Entry<'a>>,
}

/// One file that says it all.
pub fn written<'a>(input: &InputFile<'a>, cases: &[Case<'a>], axes: &[Axis<'a>]) -> Result<Table> {
    let value = |entry: &Entry<'a>| input.toml_of(entry, names_files(&entry.key));
    let axis = |axis: &Axis<'a>| {
        let values = axis.values.iter().map(|(_, entry)| value(entry)).collect::<Result<Vec<_>>>()?;
        Ok((axis.key.clone(), values.into()))
    };
    let case = |case: &Case<'a>| {
        let name = case.name.iter().map(|name| Ok(("name".to_owned(), name.as_str().into())));
        name.chain(case.changes.iter().map(|change| Ok((change.key.clone(), value(change)?))))
            .collect::<Result<Table>>()
    };
    let mut table: Table = input.deserialize()?;
    // `resume` adds keys to `[search]`, and must leave the text that a new grid has.
    if let Some(toml::Value::Table(search)) = table.get_mut("search") {
        let mut keys = Vec::from_iter(std::mem::take(search));
        keys.sort_by(|a, b| a.0.cmp(&b.0));
        let whole = |value: &toml::Value| value.as_str()?.parse().ok().map(toml::Value::Integer);
        search.extend(keys.into_iter().map(|(key, value)| (key, whole(&value).unwrap_or(value))));
    }
    let varied = axes.iter().map(axis).collect::<Result<Table>>()?;
    let named = cases.iter().filter(|case| case.name.is_some()).map(case).collect::<Result<Vec<_>>>()?;
    table.extend((!varied.is_empty()).then(|| (VARY.to_owned(), varied.into())));
    table.extend((!named.is_empty()).then(|| (CASES.to_owned(), named.into())));
    Ok(table)
}

/// A file without any has one case, which has no name and changes nothing.
pub fn cases<'a>(input: &mut InputFile<'a>) -> Result<Vec<Case<'a>>> {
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

/// A flag that sets or varies a key takes the place of the file's values for it, unless it `enlarges` them.
pub fn axes<'a>(
    input: &mut InputFile<'a>,
    overrides: &[Entry<'a>],
    varied: Vec<Entry<'a>>,
    enlarges: bool,
) -> Result<Vec<Axis<'a>>> {
    let fix = "write [vary] once, above lines such as `ratio = [1, 2, 4]`";
    let mut lists = input.take(VARY).map_or(Ok(Vec::new()), |table| input.members(&table, fix))?;
    let (added, replacing) = if enlarges { (varied, Vec::new()) } else { (Vec::new(), varied) };
    lists.retain(|list| !overrides.iter().chain(&replacing).any(|flag| is_same_key(&flag.key, &list.key)));
    let mut axes: Vec<Axis<'a>> = Vec::new();
    for list in lists.into_iter().chain(replacing) {
        let refuse =
            |why: &str| Err(Error::input(format!("`{}` {why}", shown(&list.key))).at(input.place_of(&list)));
        if axes.iter().any(|axis| is_same_key(&axis.key, &list.key)) {
            return refuse("is varied twice; give all of its values in one list");
        } else if overrides.iter().any(|flag| is_same_key(&flag.key, &list.key)) {
            return refuse("is also set by a flag; either set it or vary it");
        } else if axes.len() == MAX_KEYS {
            return refuse(&format!("is one key too many; vary at most {MAX_KEYS}"));
        }
        axes.push(Axis { values: values(input, &list)?, key: fold(&list.key) });
    }
    for list in added {
        let why = format!(
            "this grid does not vary `{}`, and its cells are named for the keys that it does; start a new grid",
            shown(&list.key)
        );
        let axis = axes
            .iter_mut()
            .find(|axis| is_same_key(&axis.key, &list.key))
            .ok_or(Error::input(why))
            .at(input.place_of(&list))?;
        // A list that has all the old values also gives their order.
        let typed = values(input, &list)?;
        let is_whole = axis.values.iter().all(|(old, _)| typed.iter().any(|(text, _)| text == old));
        let old = std::mem::take(&mut axis.values).into_iter().filter(|_| !is_whole);
        axis.values = unique_by(old.chain(typed), |a, b| a.0 == b.0);
    }
    Ok(axes)
}

/// Each value of a `list`, also as text.
fn values<'a>(input: &InputFile<'a>, list: &Entry<'a>) -> Result<Vec<(String, Entry<'a>)>> {
    let mut values: Vec<(String, Entry<'a>)> = Vec::new();
    for entry in input.expanded(list, MAX_CELLS)? {
        let text = input.read_entry(&entry, |value| Ok(value.to_string()))?;
        let whole = text.parse::<i64>().map(|whole| whole.to_string());
        let text = whole.or(text.parse().map(|real: f64| Value::new(real).to_string())).unwrap_or(text);
        if values.iter().any(|(earlier, _)| *earlier == text) {
            let why = format!("`{}` has the value `{}` twice; give it once", shown(&list.key), shown(&text));
            return Err(Error::input(why).at(input.place_of(list)));
        }
        values.push((text, entry));
    }
    Ok(values)
}

/// Gives the number of combinations of the values.
pub fn check(input: &InputFile<'_>, cases: &[Case<'_>], axes: &[Axis<'_>]) -> Result<usize> {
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

/// The value of each key in the combination with this `number`. The last key changes fastest.
pub fn combination<'a, 'b>(axes: &'b [Axis<'a>], number: usize) -> Vec<&'b (String, Entry<'a>)> {
    let mut stride: usize = axes.iter().map(|axis| axis.values.len()).product();
    let value = |axis: &'b Axis<'a>| {
        stride /= axis.values.len();
        &axis.values[number / stride % axis.values.len()]
    };
    axes.iter().map(value).collect()
}

/// Such as `fast_algorithm-ga_ratio-0.5`. It has no character that a shell, a list of policies or a file system reads.
pub fn folder_name(case: &Case<'_>, axes: &[Axis<'_>], chosen: &[&(String, Entry<'_>)]) -> String {
    let part = |(axis, (value, _)): (&Axis<'_>, &&(String, _))| {
        let key = axis.key.rsplit('.').next().unwrap_or_default();
        value.strip_prefix('-').map_or_else(|| format!("{key} {value}"), |size| format!("{key} minus {size}"))
    };
    let hyphenated = |part: String| {
        let words = part.split(|c: char| !c.is_alphanumeric() && !"_.".contains(c));
        Vec::from_iter(words.filter(|word| !word.is_empty())).join("-")
    };
    let parts = case.name.iter().cloned().chain(axes.iter().zip(chosen).map(part));
    let name = Vec::from_iter(parts.map(hyphenated)).join("_");
    let kept = name.char_indices().take_while(|(start, _)| *start < MAX_NAME_BYTES);
    let kept = String::from_iter(kept.map(|(_, c)| c));
    Some(kept.trim_matches('.')).filter(|name| !name.is_empty()).unwrap_or("cell").to_owned()
}
