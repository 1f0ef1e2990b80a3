//! Reading an expression by recursive descent. It is our own, since a name may hold a hyphen, as `time-uneaten` does,
//! and an error must name its column.

use super::{Binary, Step, Unary};
use crate::error::{Error, Result};
use crate::input::matching::choose;
use crate::input::mistakes::{NUMBER_FIX, look_alike, shown};
use crate::input::value::Value;

/// It also bounds the depth of the recursion.
const MAX_CHARACTERS: usize = 500;
const MINUS: [&str; 2] = ["-", "−"];
const OF_ONE: [(&str, Unary); 4] =
    [("abs", Unary::Abs), ("sqrt", Unary::Sqrt), ("exp", Unary::Exp), ("ln", Unary::Ln)];
const OF_TWO: [(&str, Binary); 2] = [("min", Binary::Min), ("max", Binary::Max)];

struct Parser<'a, V> {
    text: &'a str,
    /// What is still to be read. It never begins with a space.
    rest: &'a str,
    find: &'a dyn Fn(&str) -> Result<V>,
    steps: Vec<Step<V>>,
}

pub(super) fn parse<V>(text: &str, start: usize, find: &dyn Fn(&str) -> Result<V>) -> Result<Vec<Step<V>>> {
    if text.chars().nth(MAX_CHARACTERS).is_some() {
        return Err(Error::input(format!(
            "`{}` is longer than {MAX_CHARACTERS} characters; shorten it",
            shown(text)
        )));
    }
    let mut parser = Parser { text, rest: text[start..].trim_start(), find, steps: Vec::new() };
    parser.sum()?;
    if parser.rest.is_empty() { Ok(parser.steps) } else { Err(parser.unexpected("an operator such as `*`")) }
}

impl<V> Parser<'_, V> {
    fn sum(&mut self) -> Result<()> {
        self.chain(Self::product, [(&["+"], Binary::Add), (&MINUS, Binary::Subtract)])
    }

    fn product(&mut self) -> Result<()> {
        self.chain(Self::signed, [(&["*", "×", "·"], Binary::Multiply), (&["/", "÷"], Binary::Divide)])
    }

    /// Operands with any of the `operators` between them, taken from the left.
    fn chain(
        &mut self,
        operand: fn(&mut Self) -> Result<()>,
        operators: [(&[&str], Binary); 2],
    ) -> Result<()> {
        operand(self)?;
        while let Some((_, operation)) = operators.into_iter().find(|(signs, _)| self.take(signs)) {
            operand(self)?;
            self.steps.push(Step::Binary(operation));
        }
        Ok(())
    }

    /// A power binds tighter than the minus before it, and powers are taken from the right.
    fn signed(&mut self) -> Result<()> {
        if self.take(&MINUS) {
            return self.signed().map(|()| self.steps.push(Step::Unary(Unary::Negate)));
        }
        self.take(&["+"]);
        self.operand()?;
        if self.take(&["^", "**"]) {
            self.signed().map(|()| self.steps.push(Step::Binary(Binary::Power)))?;
        }
        Ok(())
    }

    fn operand(&mut self) -> Result<()> {
        match self.rest.chars().next() {
            _ if self.take(&["("]) => self.sum().and_then(|()| self.require(")")),
            Some('0'..='9' | '.') => self.number(),
            Some(first) if first.is_alphabetic() || first == '_' => self.name(),
            _ => Err(self.unexpected("a number, a name or `(`")),
        }
    }

    fn number(&mut self) -> Result<()> {
        let is_number =
            |&end: &usize| self.rest.get(..end).is_some_and(|start| Value::word(start).number().is_some());
        let longest =
            self.rest.find(|c: char| !c.is_ascii_digit() && !"._eE+-".contains(c)).unwrap_or(self.rest.len());
        let end = (1..=longest).rev().find(is_number).ok_or_else(|| self.unexpected("a number"))?;
        let number = Value::word(&self.rest[..end])
            .real("the number", 0.0..=f64::MAX)
            .map_err(|_| self.unexpected("a smaller number"))?;
        self.steps.push(Step::Number(number));
        self.skip(end);
        Ok(())
    }

    /// Takes the longest known name, so a hyphen is a minus only where it cannot belong to one.
    fn name(&mut self) -> Result<()> {
        let length =
            self.rest.find(|c: char| !c.is_alphanumeric() && !"_.-".contains(c)).unwrap_or(self.rest.len());
        let ends = Vec::from_iter(self.rest[..length].match_indices('-').map(|(end, _)| end).chain([length]));
        if self.rest[ends[0]..].trim_start().starts_with('(') {
            return self.call(ends[0]);
        }
        let found = ends.iter().rev().find_map(|&end| Some((end, (self.find)(&self.rest[..end]).ok()?)));
        let (end, variable) = match found {
            Some(found) => found,
            None => (ends[0], (self.find)(&self.rest[..ends[0]]).map_err(|error| self.here(error))?),
        };
        self.steps.push(Step::Variable(variable));
        self.skip(end);
        Ok(())
    }

    fn call(&mut self, end: usize) -> Result<()> {
        let names = OF_ONE.iter().map(|(name, _)| *name).chain(OF_TWO.map(|(name, _)| name));
        let place = choose(&self.rest[..end], names, "function", "").map_err(|error| self.here(error))?;
        self.skip(end);
        self.require("(")?;
        self.sum()?;
        let step = match place.checked_sub(OF_ONE.len()) {
            None => Step::Unary(OF_ONE[place].1),
            Some(place) => {
                self.require(",")?;
                self.sum()?;
                Step::Binary(OF_TWO[place].1)
            }
        };
        self.steps.push(step);
        self.require(")")
    }

    fn take(&mut self, signs: &[&str]) -> bool {
        signs.iter().find(|sign| self.rest.starts_with(**sign)).map(|sign| self.skip(sign.len())).is_some()
    }

    fn require(&mut self, sign: &str) -> Result<()> {
        if self.take(&[sign]) { Ok(()) } else { Err(self.unexpected(&format!("`{sign}`"))) }
    }

    fn skip(&mut self, bytes: usize) {
        self.rest = self.rest[bytes..].trim_start();
    }

    fn read(&self) -> &str {
        &self.text[..self.text.len() - self.rest.len()]
    }

    fn unexpected(&self, wanted: &str) -> Error {
        let is_digit = |c: char| c.is_ascii_digit();
        let is_in_number = self.read().ends_with(is_digit)
            && self.rest.strip_prefix(',').is_some_and(|rest| rest.starts_with(is_digit));
        self.here(Error::input(match self.rest.chars().next().map(String::from) {
            _ if is_in_number => format!("a comma cannot stand here; {NUMBER_FIX}"),
            Some(found) => {
                let fix = look_alike(&found).map_or_else(|| format!("write {wanted}"), str::to_owned);
                format!("`{}` cannot stand here; {fix}", shown(&found))
            }
            None => format!("it ends too soon; add {wanted}"),
        }))
    }

    fn here(&self, error: Error) -> Error {
        error.at(format_args!("column {} of `{}`", self.read().chars().count() + 1, shown(self.text)))
    }
}
