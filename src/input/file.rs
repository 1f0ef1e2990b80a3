//! A TOML or JSON file that a person may have typed, read with serde, with the line of each value for errors.

use std::ops::Range;
use std::path::Path;

use serde::Serialize;
use serde::de::{DeserializeOwned, IntoDeserializer};
use toml::Spanned;
use toml::de::{DeString, DeTable, DeValue};

use super::matching::fold;
use super::mistakes::{BACKSLASH_FIX, may_be_thousands, shown};
use super::text::lines_before;
use super::value::Value;
use crate::error::{Error, Result};

/// Well above the 20,000 weights of the largest policy. It bounds the memory that a faulty file can take.
const MAX_VALUES: usize = 50_000;

/// A key that a file may leave out. Its value has a span, which [`InputFile`] turns into a line or a flag.
pub type Given<T> = Option<Spanned<T>>;

/// A value for a file that we write.
pub fn given<T>(value: impl Into<T>) -> Given<T> {
    Some(Spanned::new(0..0, value.into()))
}

/// The keys that a struct is written with.
pub fn keys_of(fields: impl Serialize) -> Vec<String> {
    let object = serde_json::json!(fields);
    object.as_object().into_iter().flat_map(|object| object.keys().cloned()).collect()
}

/// A parsed file, with every key [folded](fold). A `section` is the key of a table in it, or `""` for the top.
#[derive(Clone)]
pub struct InputFile<'a> {
    path: &'a Path,
    pub(super) text: &'a str,
    pub(super) table: DeTable<'a>,
    /// The flags that have set a key. Their spans follow the end of the text, one byte for each.
    pub(super) flags: Vec<&'a str>,
    value_count: usize,
}

impl<'a> InputFile<'a> {
    pub fn toml(path: &'a Path, text: &'a str) -> Result<Self> {
        Self::new(path, text, super::toml::parse(text))
    }

    pub fn json(path: &'a Path, text: &'a str) -> Result<Self> {
        Self::new(path, text, super::json::parse(text))
    }

    fn new(path: &'a Path, text: &'a str, parsed: Result<DeTable<'a>, Spanned<String>>) -> Result<Self> {
        let mut file = Self { path, text, table: DeTable::new(), flags: Vec::new(), value_count: 0 };
        let table = parsed.map_err(|fault| file.error(fault.span(), fault.get_ref()))?;
        file.table = file.normalise_table(table, None)?;
        Ok(file)
    }

    /// Call it for each section before [`InputFile::deserialize`], which would fill a struct from a list too.
    pub fn require_table(&self, section: &str, fix: &str) -> Result<()> {
        match self.table.get(section).filter(|value| !value.get_ref().is_table()) {
            Some(value) => Err(self.error(value.span(), format!("`{section}` holds no keys; {fix}"))),
            None => Ok(()),
        }
    }

    /// The whole file. Keys that `T` lacks are ignored.
    pub fn deserialize<T: DeserializeOwned>(&self) -> Result<T> {
        self.typed(Spanned::new(0..0, DeValue::Table(self.table.clone())))
    }

    /// One key that is declared as data or that must be read before the others.
    pub fn get<T: DeserializeOwned>(&self, section: &str, key: &str) -> Result<Given<T>> {
        let value = self.section(section).and_then(|table| table.get(fold(key).as_str()));
        value.map(|value| self.typed(value.clone())).transpose()
    }

    /// Checks each key of a section in the order given, and puts its place before any error.
    pub fn check_keys(&self, section: &str, mut check: impl FnMut(&str) -> Result<()>) -> Result<()> {
        let mut keys = self.section(section).into_iter().flat_map(DeTable::keys);
        keys.try_for_each(|key| check(key.get_ref()).map_err(|error| error.at(self.place(key.span()))))
    }

    /// Likewise with each key's value, for a section whose keys a world declares.
    pub fn read_each(&self, section: &str, mut read: impl FnMut(&str, &Value) -> Result<()>) -> Result<()> {
        for (key, value) in self.section(section).into_iter().flatten() {
            self.read(&Some(self.typed(value.clone())?), |value| read(key.get_ref(), value))?;
        }
        Ok(())
    }

    /// The place of the last key of a section, or else of the whole file.
    pub fn last_place(&self, section: &str) -> String {
        let last = self.section(section).and_then(|table| table.keys().next_back());
        last.map_or_else(|| self.path.display().to_string(), |key| self.place(key.span()))
    }

    pub fn path(&self) -> &Path {
        self.path
    }

    pub fn has_section(&self, section: &str) -> bool {
        self.section(section).is_some()
    }

    /// Uses a value if it was given, and puts its place before any error.
    pub fn read<T, U>(&self, key: &Given<T>, read: impl FnOnce(&T) -> Result<U>) -> Result<Option<U>> {
        let at =
            |value: &Spanned<T>| read(value.get_ref()).map_err(|error| error.at(self.place(value.span())));
        key.as_ref().map(at).transpose()
    }

    /// Fails if the key was given.
    pub fn refuse<T>(&self, key: &Given<T>, why: impl Into<String>) -> Result<()> {
        key.as_ref().map_or(Ok(()), |value| Err(self.error(value.span(), why)))
    }

    /// Where a path in this value starts from: the file's folder, or for a flag the working one.
    pub fn folder<T>(&self, key: &Given<T>) -> &'a Path {
        let is_flag = key.as_ref().is_some_and(|value| value.span().start > self.text.len());
        self.path.parent().filter(|_| !is_flag).unwrap_or(Path::new(""))
    }

    /// Such as `night.toml:12` or `--set ratio=2`.
    pub fn place(&self, span: Range<usize>) -> String {
        match span.start.checked_sub(self.text.len() + 1) {
            Some(flag) => self.flags[flag].to_owned(),
            None => format!("{}:{}", self.path.display(), lines_before(self.text, span.start) + 1),
        }
    }

    pub(super) fn error(&self, span: Range<usize>, why: impl Into<String>) -> Error {
        Error::input(why).at(self.place(span))
    }

    pub(super) fn section(&self, section: &str) -> Option<&DeTable<'a>> {
        if section.is_empty() { Some(&self.table) } else { self.table.get(section)?.get_ref().as_table() }
    }

    pub(super) fn typed<T: DeserializeOwned>(&self, value: Spanned<DeValue<'a>>) -> Result<T> {
        let whole = value.span();
        T::deserialize(value.into_deserializer())
            .map_err(|cause| self.error(cause.span().unwrap_or(whole), cause.message()))
    }

    /// Folds the keys. With the span of a `flag`, everything in the table takes that span.
    fn normalise_table(&mut self, table: DeTable<'a>, flag: Option<&Range<usize>>) -> Result<DeTable<'a>> {
        let mut folded = DeTable::new();
        for (key, value) in table {
            let key = Spanned::new(flag.cloned().unwrap_or(key.span()), DeString::from(fold(key.get_ref())));
            if let Some((first, _)) = folded.get_key_value(&key) {
                let (name, first) = (shown(key.get_ref()), self.place(first.span()));
                let why = format!("`{name}` is given twice, as it is also set at {first}; keep one");
                return Err(self.error(key.span(), why));
            }
            folded.insert(key, self.normalise(value, flag)?);
        }
        Ok(folded)
    }

    /// Does what needs a value's spelling, which serde does not pass on.
    pub(super) fn normalise(
        &mut self,
        value: Spanned<DeValue<'a>>,
        flag: Option<&Range<usize>>,
    ) -> Result<Spanned<DeValue<'a>>> {
        let span = flag.cloned().unwrap_or(value.span());
        self.value_count += 1;
        if self.value_count > MAX_VALUES {
            let why = format!("there are more than {MAX_VALUES} values; check that it is the right file");
            return Err(self.error(span, why));
        }
        let written = self.text.get(span.clone()).unwrap_or_default();
        let as_text = |text: String| DeValue::String(text.into());
        let value = match value.into_inner() {
            DeValue::Table(table) => DeValue::Table(self.normalise_table(table, flag)?),
            DeValue::Array(items) => DeValue::Array(
                items.into_iter().map(|item| self.normalise(item, flag)).collect::<Result<_>>()?,
            ),
            // As in `"runs\night"`, where `\n` has become a line break.
            DeValue::String(text)
                if written.starts_with('"') && written.contains('\\') && text.contains(char::is_control) =>
            {
                return Err(self.error(span, format!("in `{}`, {BACKSLASH_FIX}", shown(written))));
            }
            // These stay text for their key to judge. `10.000` is a sound real, but a doubtful whole number.
            DeValue::Float(real)
                if may_be_thousands(real.as_str()) || !real.as_str().parse().is_ok_and(f64::is_finite) =>
            {
                as_text(real.to_string())
            }
            DeValue::Integer(whole) if i64::from_str_radix(whole.as_str(), whole.radix()).is_err() => {
                as_text(whole.to_string())
            }
            other => other,
        };
        Ok(Spanned::new(span, value))
    }
}
