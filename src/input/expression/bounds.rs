//! Bounds on the value of an expression, by interval arithmetic.

use std::ops::Range;

use super::{Binary, Expression, Part, Unary};

/// The least and the greatest value. Either may be infinite.
type Bounds = [f64; 2];

const ANY: Bounds = [f64::NEG_INFINITY, f64::INFINITY];
const TRUTH: Bounds = [0.0, 1.0];

impl<V: PartialEq> Expression<V> {
    /// No value lies outside these, if each variable keeps to the bounds that `bounds_of` gives.
    pub fn bounds(&self, bounds_of: impl Fn(&V) -> Bounds) -> Bounds {
        // Each operand comes with the places of its steps.
        let mut end = 0;
        let whole = self.fold(|part: Part<'_, V, (Range<usize>, Bounds)>| {
            let (start, bounds) = match part {
                Part::Number(number) => (end, [number; 2]),
                Part::Variable(variable) => (end, bounds_of(variable)),
                Part::Unary(operation, (steps, only)) => (steps.start, unary(operation, only)),
                Part::Binary(Binary::Multiply, [(left, same), (right, _)])
                    if self.0[left.clone()] == self.0[right.clone()] =>
                {
                    (left.start, binary(Binary::Power, same, [2.0; 2]))
                }
                Part::Binary(operation, [(steps, left), (_, right)]) => {
                    (steps.start, binary(operation, left, right))
                }
                Part::If([(steps, _), (_, [a, b]), (_, [c, d])]) => (steps.start, around([a, b, c, d])),
            };
            end += 1;
            (start..end, bounds)
        });
        whole.1
    }
}

fn unary(operation: Unary, [low, high]: Bounds) -> Bounds {
    match operation {
        Unary::Abs => around([low, high, 0.0_f64.max(low).min(high)].map(f64::abs)),
        Unary::Sqrt | Unary::Ln => around([low, high].map(|end| operation.apply(end.max(0.0)))),
        Unary::Negate | Unary::Exp | Unary::Sign => around([low, high].map(|end| operation.apply(end))),
        Unary::Sin | Unary::Cos => [-1.0, 1.0],
        Unary::Not => TRUTH,
    }
}

fn binary(operation: Binary, left: Bounds, right: Bounds) -> Bounds {
    let corners = |[a, b]: Bounds, [c, d]: Bounds| {
        around([(a, c), (a, d), (b, c), (b, d)].map(|(x, y)| operation.apply(x, y)))
    };
    let is_even_power = right[0] == right[1] && right[0] % 2.0 == 0.0;
    match operation {
        Binary::Divide if right[0] < 0.0 && right[1] > 0.0 => ANY,
        // The sign of a zero says from which side the divisor nears it.
        Binary::Divide if right[0] < 0.0 => corners(left, right.map(|end| -end.abs())),
        Binary::Divide => corners(left, right.map(f64::abs)),
        Binary::Power if is_even_power || left[0] >= 0.0 => corners(unary(Unary::Abs, left), right),
        Binary::Power => ANY,
        Binary::Add | Binary::Subtract | Binary::Multiply | Binary::Min | Binary::Max => corners(left, right),
        _ => TRUTH,
    }
}

/// A corner without a value, such as zero times infinity, lies between the others.
fn around<const N: usize>(values: [f64; N]) -> Bounds {
    let ends = [f64::min, f64::max].map(|pick| values.into_iter().fold(f64::NAN, pick));
    if ends[0].is_nan() { ANY } else { ends.map(|end| end + 0.0) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn bounds_are_those_worked_out_by_hand() {
        const INFINITY: f64 = f64::INFINITY;
        for (text, expected) in [
            ("share + 2 * share", [0.0, 3.0]),
            ("count * share", [0.0, INFINITY]),
            ("share / count", [0.0, INFINITY]),
            ("share / -count", [-INFINITY, 0.0]),
            ("1 / (share - 0.5)", ANY),
            ("(share - 0.75) ^ 2", [0.0, 0.5625]),
            ("(share - 0.75) * (share - 0.75)", [0.0, 0.5625]),
            ("abs(share - 3)", [2.0, 3.0]),
            ("ln(share)", [-INFINITY, 0.0]),
            ("min(count, 5) - sqrt(4 * share)", [-2.0, 5.0]),
            ("if(count > 3, 2 * share, -1) + (share == 1)", [-1.0, 3.0]),
            ("clamp(count, 2, 4) * sin(count)", [-4.0, 4.0]),
        ] {
            let most = |name: &str| Ok(if name == "share" { 1.0 } else { INFINITY });
            assert_eq!(
                Expression::parse(text, 0, most).unwrap().bounds(|&most| [0.0, most]),
                expected,
                "{text}"
            );
        }
    }
}
