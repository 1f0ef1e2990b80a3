//! Formulas over named variables, as people type them. Fitnesses and rules share this one language.

mod bounds;
mod operations;
mod parser;
#[cfg(test)]
pub mod tests;

pub use self::operations::{Binary, Unary};
pub use self::parser::{WORDS, naming_sign};
use crate::error::Result;

/// A larger number counts as missing, so that sums of squares stay finite.
const LARGEST: f64 = 1e100;

/// Its steps are in reverse Polish order: each takes its operands from those before it.
#[derive(Debug, PartialEq)]
pub struct Expression<V>(Vec<Step<V>>);

#[derive(Debug, PartialEq)]
enum Step<V> {
    Number(f64),
    Variable(V),
    Unary(Unary),
    Binary(Binary),
    If,
}

/// A part of an expression, with what has been made of its operands.
pub enum Part<'a, V, T> {
    Number(f64),
    Variable(&'a V),
    Unary(Unary, T),
    Binary(Binary, [T; 2]),
    /// The condition, and then the two branches.
    If([T; 3]),
}

impl<V> Expression<V> {
    /// Reads `text` from the byte at `start` on. `find` gives the variable of a name. An error names its column in the whole text.
    pub fn parse(text: &str, start: usize, find: impl Fn(&str) -> Result<V>) -> Result<Self> {
        parser::parse(text, start, &find).map(Self)
    }

    /// Takes away a minus that stands before the whole. Says whether there was one.
    pub fn remove_sign(&mut self) -> bool {
        self.0.pop_if(|last| matches!(last, Step::Unary(Unary::Negate))).is_some()
    }

    pub fn variables(&self) -> impl Iterator<Item = &V> {
        self.0
            .iter()
            .filter_map(|step| if let Step::Variable(variable) = step { Some(variable) } else { None })
    }

    /// How many numbers and variables it has.
    pub fn operands(&self) -> usize {
        self.0.iter().filter(|step| matches!(step, Step::Number(_) | Step::Variable(_))).count()
    }

    /// What `make` makes of the whole. It is given each part after that part's operands.
    pub fn fold<T>(&self, mut make: impl FnMut(Part<'_, V, T>) -> T) -> T {
        fn operands<T, const N: usize>(stack: &mut Vec<T>) -> [T; N] {
            let mut last = stack.drain(stack.len() - N..);
            std::array::from_fn(|_| last.next().expect("the parser has put it there"))
        }
        let mut stack = Vec::new();
        for step in &self.0 {
            let made = make(match step {
                Step::Number(number) => Part::Number(*number),
                Step::Variable(variable) => Part::Variable(variable),
                Step::Unary(operation) => {
                    let [only] = operands(&mut stack);
                    Part::Unary(*operation, only)
                }
                Step::Binary(operation) => Part::Binary(*operation, operands(&mut stack)),
                Step::If => Part::If(operands(&mut stack)),
            });
            stack.push(made);
        }
        stack.swap_remove(0)
    }

    /// NaN if a part that it needs has no value, as after a division by zero.
    pub fn evaluate(&self, value_of: impl Fn(&V) -> f64) -> f64 {
        let whole = self.fold(|part| {
            let value = part.value(&value_of);
            if value.abs() <= LARGEST { value } else { f64::NAN }
        });
        // Adding zero turns -0 into 0.
        whole + 0.0
    }
}

impl<V> Part<'_, V, f64> {
    pub fn value(self, value_of: impl Fn(&V) -> f64) -> f64 {
        match self {
            Self::Number(number) => number,
            Self::Variable(variable) => value_of(variable),
            Self::Unary(operation, x) => operation.apply(x),
            Self::Binary(operation, [a, b]) => operation.apply(a, b),
            Self::If(operands) => operations::branch(operands),
        }
    }
}
