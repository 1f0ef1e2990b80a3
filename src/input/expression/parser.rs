//! Reading an expression by recursive descent. It is our own, since a name may hold a hyphen, as `time-uneaten` does,
//! and an error must name its column.

use super::{Binary, Step, Unary};
use crate::error::{Error, Result};
use crate::input::matching::choose;
use crate::input::mistakes::{NUMBER_FIX, look_alike, shown};
use crate::input::value::Value;

const MAX_CHARACTERS: usize = 4000;
/// The most brackets, signs and powers that may lie within each other. It bounds the recursion.
const MAX_DEPTH: usize = 50;
/// So far ahead it looks for the end of a number, and for a hyphen that belongs to a name.
const LONGEST_WORD: usize = 64;
const MINUS: [&str; 2] = ["-", "−"];
/// A sign comes before any that it begins with.
const COMPARISONS: [(&[&str], Binary); 6] = [
    (&["<=", "≤"], Binary::AtMost),
    (&[">=", "≥"], Binary::AtLeast),
    (&["<"], Binary::Less),
    (&[">"], Binary::Greater),
    (&["=="], Binary::Equal),
    (&["!=", "≠"], Binary::Unequal),
];
/// The operators that are words, which no variable can be called.
pub const WORDS: [&str; 3] = ["and", "or", "not"];

#[derive(Clone, Copy)]
enum Function {
    OfOne(Unary),
    OfSeveral(Binary),
    Clamp,
    If,
}

const FUNCTIONS: [(&str, Function); 12] = [
    ("abs", Function::OfOne(Unary::Abs)),
    ("sign", Function::OfOne(Unary::Sign)),
    ("sqrt", Function::OfOne(Unary::Sqrt)),
    ("exp", Function::OfOne(Unary::Exp)),
    ("ln", Function::OfOne(Unary::Ln)),
    ("log", Function::OfOne(Unary::Ln)),
    ("sin", Function::OfOne(Unary::Sin)),
    ("cos", Function::OfOne(Unary::Cos)),
    ("min", Function::OfSeveral(Binary::Min)),
    ("max", Function::OfSeveral(Binary::Max)),
    ("clamp", Function::Clamp),
    ("if", Function::If),
];

struct Parser<'a, V> {
    text: &'a str,
    /// What is still to be read. It never begins with a space.
    rest: &'a str,
    find: &'a dyn Fn(&str) -> Result<V>,
    steps: Vec<Step<V>>,
    depth: usize,
}

/// The place of the `=` in `NAME = EXPRESSION`. One within brackets, or that is part of a comparison, names nothing.
pub fn naming_sign(text: &str) -> Option<usize> {
    let place = text.find('=')?;
    let (before, after) = (&text[..place], &text[place + 1..]);
    let is_enclosed = before.matches('(').count() > before.matches(')').count();
    (!is_enclosed && !before.ends_with(['<', '>', '!']) && !after.starts_with('=')).then_some(place)
}

pub(super) fn parse<V>(text: &str, start: usize, find: &dyn Fn(&str) -> Result<V>) -> Result<Vec<Step<V>>> {
    if text.chars().nth(MAX_CHARACTERS).is_some() {
        return Err(Error::input(format!(
            "`{}` is longer than {MAX_CHARACTERS} characters; shorten it",
            shown(text)
        )));
    }
    let mut parser = Parser { text, rest: text[start..].trim_start(), find, steps: Vec::new(), depth: 0 };
    parser.either()?;
    if parser.rest.is_empty() { Ok(parser.steps) } else { Err(parser.unexpected("an operator such as `*`")) }
}

/// Each rule of the grammar binds tighter than the one before it.
impl<V> Parser<'_, V> {
    fn either(&mut self) -> Result<()> {
        self.chain(Self::both, &[(&["or"], Binary::Or)])
    }

    fn both(&mut self) -> Result<()> {
        self.chain(Self::denial, &[(&["and"], Binary::And)])
    }

    fn denial(&mut self) -> Result<()> {
        if self.take(&["not"]) {
            return self.nested(Self::denial).map(|()| self.steps.push(Step::Unary(Unary::Not)));
        }
        self.comparison()
    }

    fn comparison(&mut self) -> Result<()> {
        self.sum()?;
        let Some(operation) = self.take_operator(&COMPARISONS) else { return Ok(()) };
        self.sum()?;
        self.steps.push(Step::Binary(operation));
        if COMPARISONS.iter().any(|(signs, _)| self.next_of(signs).is_some()) {
            let why = "a comparison cannot follow another; join two with `and`, as in `a < b and b < c`";
            return Err(self.here(Error::input(why)));
        }
        Ok(())
    }

    fn sum(&mut self) -> Result<()> {
        self.chain(Self::product, &[(&["+"], Binary::Add), (&MINUS, Binary::Subtract)])
    }

    fn product(&mut self) -> Result<()> {
        self.chain(Self::signed, &[(&["*", "×", "·"], Binary::Multiply), (&["/", "÷"], Binary::Divide)])
    }

    /// Operands with any of the `operators` between them, taken from the left.
    fn chain(&mut self, operand: fn(&mut Self) -> Result<()>, operators: &[(&[&str], Binary)]) -> Result<()> {
        operand(self)?;
        while let Some(operation) = self.take_operator(operators) {
            operand(self)?;
            self.steps.push(Step::Binary(operation));
        }
        Ok(())
    }

    /// A power binds tighter than the minus before it, and powers are taken from the right.
    fn signed(&mut self) -> Result<()> {
        if self.take(&MINUS) {
            return self.nested(Self::signed).map(|()| self.steps.push(Step::Unary(Unary::Negate)));
        }
        self.take(&["+"]);
        self.operand()?;
        if self.take(&["^", "**"]) {
            self.nested(Self::signed).map(|()| self.steps.push(Step::Binary(Binary::Power)))?;
        }
        Ok(())
    }

    fn operand(&mut self) -> Result<()> {
        match self.rest.chars().next() {
            _ if self.take(&["("]) => self.nested(Self::either).and_then(|()| self.require(")")),
            Some('0'..='9' | '.') => self.number(),
            Some(first) if (first.is_alphabetic() || first == '_') && self.next_of(&WORDS).is_none() => {
                self.name()
            }
            _ => Err(self.unexpected("a number, a name or `(`")),
        }
    }

    fn number(&mut self) -> Result<()> {
        let is_number =
            |&end: &usize| self.rest.get(..end).is_some_and(|start| Value::word(start).number().is_some());
        let longest =
            self.rest.find(|c: char| !c.is_ascii_digit() && !"._eE+-".contains(c)).unwrap_or(self.rest.len());
        let end = (1..=longest.min(LONGEST_WORD))
            .rev()
            .find(is_number)
            .ok_or_else(|| self.unexpected("a number"))?;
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
        let mut ends =
            Vec::from_iter(self.rest[..length].match_indices('-').map(|(end, _)| end).chain([length]));
        ends.truncate(ends.partition_point(|&end| end <= LONGEST_WORD).max(1));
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
        let names = FUNCTIONS.map(|(name, _)| name);
        let place = choose(&self.rest[..end], names, "function", "").map_err(|error| self.here(error))?;
        self.skip(end);
        self.require("(")?;
        self.nested(Self::either)?;
        match FUNCTIONS[place].1 {
            Function::OfOne(operation) => self.steps.push(Step::Unary(operation)),
            Function::OfSeveral(operation) => {
                self.next_argument([Step::Binary(operation)])?;
                while self.rest.starts_with(',') {
                    self.next_argument([Step::Binary(operation)])?;
                }
            }
            Function::Clamp => {
                self.next_argument([Step::Binary(Binary::Max)])?;
                self.next_argument([Step::Binary(Binary::Min)])?;
            }
            Function::If => {
                self.next_argument([])?;
                self.next_argument([Step::If])?;
            }
        }
        // `abs(0,5)` has a decimal comma, but `if(a,1,0,1)` has an argument too many.
        if self.rest.starts_with(',') && matches!(FUNCTIONS[place].1, Function::Clamp | Function::If) {
            let why = format!(
                "`{}` takes three arguments; write `)`, and any decimals with a point",
                FUNCTIONS[place].0
            );
            return Err(self.here(Error::input(why)));
        }
        self.require(")")
    }

    /// A comma and an argument, which is followed by these `steps`.
    fn next_argument(&mut self, steps: impl IntoIterator<Item = Step<V>>) -> Result<()> {
        self.require(",")?;
        self.nested(Self::either).map(|()| self.steps.extend(steps))
    }

    fn nested(&mut self, inner: fn(&mut Self) -> Result<()>) -> Result<()> {
        if self.depth == MAX_DEPTH {
            return Err(
                self.here(Error::input(format!("it is nested more than {MAX_DEPTH} deep; simplify it")))
            );
        }
        self.depth += 1;
        inner(self).map(|()| self.depth -= 1)
    }

    fn take_operator(&mut self, operators: &[(&[&str], Binary)]) -> Option<Binary> {
        operators.iter().find(|(signs, _)| self.take(signs)).map(|&(_, operation)| operation)
    }

    fn take(&mut self, signs: &[&str]) -> bool {
        self.next_of(signs).map(|sign| self.skip(sign.len())).is_some()
    }

    /// The one of these `signs` that comes next. A word may be in any case, and must end there.
    fn next_of<'s>(&self, signs: &[&'s str]) -> Option<&'s str> {
        let in_word = |c: char| c.is_alphanumeric() || c == '_';
        let is_next = |sign: &&str| {
            self.rest.split_at_checked(sign.len()).is_some_and(|(start, after)| {
                start.eq_ignore_ascii_case(sign) && !(sign.ends_with(in_word) && after.starts_with(in_word))
            })
        };
        signs.iter().copied().find(is_next)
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
        let first = self.rest.chars().next().map(String::from);
        self.here(Error::input(match self.next_of(&WORDS).map(String::from).or(first) {
            _ if is_in_number => format!("a comma cannot stand here; {NUMBER_FIX}"),
            Some(found) => {
                let fix = look_alike(&found).or(borrowed_sign(&found));
                let fix = fix.map_or_else(|| format!("write {wanted}"), str::to_owned);
                format!("`{}` cannot stand here; {fix}", shown(&found))
            }
            None => format!("it ends too soon; add {wanted}"),
        }))
    }

    fn here(&self, error: Error) -> Error {
        error.at(format_args!("column {} of `{}`", self.read().chars().count() + 1, shown(self.text)))
    }
}

/// The fix for a sign that other languages have.
fn borrowed_sign(sign: &str) -> Option<&'static str> {
    match sign {
        "=" => Some("compare with `==`"),
        "&" => Some("write `and`"),
        "|" => Some("write `or`, or `abs(x)`"),
        "!" => Some("write `not`"),
        "?" => Some("write `if(condition, a, b)`"),
        _ => None,
    }
}
