//! Arithmetic over named variables, as people type it.

mod bounds;
mod parser;
#[cfg(test)]
mod tests;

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
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Unary {
    Negate,
    Abs,
    Sqrt,
    Exp,
    Ln,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Binary {
    Add,
    Subtract,
    Multiply,
    Divide,
    Power,
    Min,
    Max,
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

    /// NaN if any part has no value, as after a division by zero.
    pub fn evaluate(&self, value_of: impl Fn(&V) -> f64) -> f64 {
        let mut stack = Vec::new();
        for step in &self.0 {
            let mut operand = || stack.pop().expect("the parser has put it there");
            let value = match step {
                Step::Number(number) => *number,
                Step::Variable(variable) => value_of(variable),
                Step::Unary(operation) => operation.apply(operand()),
                Step::Binary(operation) => {
                    let right = operand();
                    operation.apply(operand(), right)
                }
            };
            if !(-LARGEST..=LARGEST).contains(&value) {
                return f64::NAN;
            }
            stack.push(value);
        }
        // Adding zero turns -0 into 0.
        stack[0] + 0.0
    }
}

impl Unary {
    fn apply(self, x: f64) -> f64 {
        match self {
            Self::Negate => -x,
            Self::Abs => x.abs(),
            Self::Sqrt => x.sqrt(),
            Self::Exp => libm::exp(x),
            Self::Ln => libm::log(x),
        }
    }
}

impl Binary {
    fn apply(self, a: f64, b: f64) -> f64 {
        match self {
            Self::Add => a + b,
            Self::Subtract => a - b,
            Self::Multiply => a * b,
            Self::Divide => a / b,
            Self::Power => libm::pow(a, b),
            Self::Min => a.min(b),
            Self::Max => a.max(b),
        }
    }
}
