//! A grid's source: its file with the flags put in, and with copies in place of the files that it names.

use toml::{Table, Value};

use super::Experiment;
use super::file::apply;
use crate::error::{Error, Result};
use crate::input::{Entry, InputFile};

const COPIES: &str = "copies";
/// The keys of `[evolve]` that can name files.
const FILE_KEYS: [&str; 3] = ["start", "against", "parent"];

pub struct Source {
    /// All but the copies.
    pub(super) table: Table,
    /// Each says `of` what it is a copy, and gives that key another value.
    copies: Vec<Value>,
    inputs: Vec<Input>,
}

/// The value of a key that can name files.
struct Input {
    /// What its copy says that it is a copy of.
    description: String,
    key: &'static str,
    /// The place of the first cell that has it.
    cell: usize,
    has_copy: bool,
}

/// The keys of each copy in a file.
pub struct Copies<'a>(Vec<(String, Vec<Entry<'a>>)>);

pub(super) fn names_files(key: &str) -> bool {
    FILE_KEYS.iter().any(|own| key.ends_with(own))
}

impl Source {
    /// Takes the copies out of the `input`.
    pub(super) fn new<'a>(input: &mut InputFile<'a>) -> Result<(Self, Copies<'a>)> {
        let mut this = Self { table: Table::new(), copies: Vec::new(), inputs: Vec::new() };
        let mut copies = Vec::new();
        for item in input.take(COPIES).map_or_else(Vec::new, |list| input.items(&list)) {
            let members = input.members(&item, "leave [[copies]] as redqueen wrote it")?;
            let (of, changes): (Vec<_>, _) = members.into_iter().partition(|entry| entry.key == "of");
            let of = of.last().map(|of| input.read_entry(of, |of| Ok(of.to_string()))).transpose()?;
            copies.push((of.unwrap_or_default(), changes));
            this.copies.push(input.toml_of(&item, true)?);
        }
        Ok((this, Copies(copies)))
    }

    /// Makes the `input` of the cell at this place name the copies, as far as there are any.
    pub(super) fn redirect<'a>(
        &mut self,
        input: &mut InputFile<'a>,
        copies: &Copies<'a>,
        cell: usize,
    ) -> Result<()> {
        for key in FILE_KEYS {
            let text = |section, key| {
                input.read_entry(&input.entry(section, key)?, |value| Ok(value.to_string())).ok()
            };
            let Some(named) = text("evolve", key) else { continue };
            // What a name stands for depends on the world and the side, and a population's size on the room for it.
            let room = text("search", "population").filter(|_| named.contains(":population"));
            let within =
                Vec::from_iter([text("", "world"), text("evolve", "side"), room].into_iter().flatten());
            let description = format!("{key} = {named}, in {}", within.join(" "));
            let copy = copies.0.iter().find(|(of, _)| *of == description).map(|(_, changes)| changes);
            copy.into_iter().flatten().try_for_each(|change| apply(input, change.clone()))?;
            if self.inputs.iter().all(|known| known.description != description) {
                self.inputs.push(Input { description, key, cell, has_copy: copy.is_some() });
            }
        }
        Ok(())
    }

    /// The same for another folder, which has none of the copies.
    pub fn without_copies(self) -> Self {
        Self { copies: Vec::new(), ..self }
    }

    /// The text of the source, once all that the `cells` name has been copied. `keep` takes a number that no copy has
    /// yet, copies what an experiment names, and makes it name the copies.
    pub fn text(
        mut self,
        cells: &[&Experiment],
        mut keep: impl FnMut(usize, &mut Experiment) -> Result<()>,
    ) -> Result<String> {
        let written = |experiment: &Experiment| {
            Value::try_from(experiment.to_file().evolve).map_err(|cause| Error::failure(cause.to_string()))
        };
        let is_new_folder = self.copies.is_empty();
        self.inputs.retain(|input| is_new_folder || !input.has_copy);
        for inputs in self.inputs.chunk_by(|a, b| a.cell == b.cell) {
            let mut experiment = cells[inputs[0].cell].clone();
            let before = written(&experiment)?;
            keep(self.copies.len() + 1, &mut experiment)?;
            let after = written(&experiment)?;
            let is_copied = |input: &&Input| input.has_copy || before.get(input.key) != after.get(input.key);
            for Input { description, key, .. } in inputs.iter().filter(is_copied) {
                let of = ("of".to_owned(), description.as_str().into());
                let change = (format!("evolve.{key}"), after[key].clone());
                self.copies.push(Table::from_iter([of, change]).into());
            }
        }
        self.table.extend((!self.copies.is_empty()).then(|| (COPIES.to_owned(), self.copies.into())));
        Ok(self.table.to_string())
    }
}
