//! The operators and functions of an expression. NaN is a missing value, and a truth is 1 or 0.

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Unary {
    Negate,
    Not,
    Abs,
    Sign,
    Sqrt,
    Exp,
    Ln,
    Sin,
    Cos,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Binary {
    Add,
    Subtract,
    Multiply,
    Divide,
    Power,
    Min,
    Max,
    Less,
    AtMost,
    Greater,
    AtLeast,
    Equal,
    Unequal,
    And,
    Or,
}

impl Unary {
    pub fn apply(self, x: f64) -> f64 {
        match self {
            _ if x.is_nan() => f64::NAN,
            Self::Negate => -x,
            Self::Not => f64::from(x == 0.0),
            Self::Abs => x.abs(),
            Self::Sign => f64::from(x > 0.0) - f64::from(x < 0.0),
            Self::Sqrt => x.sqrt(),
            Self::Exp => libm::exp(x),
            Self::Ln => libm::log(x),
            Self::Sin => libm::sin(x),
            Self::Cos => libm::cos(x),
        }
    }
}

impl Binary {
    /// The result is missing if an operand is, unless `a` alone settles an `and` or an `or`.
    pub fn apply(self, a: f64, b: f64) -> f64 {
        match self {
            Self::And if a == 0.0 => 0.0,
            Self::Or if a.abs() > 0.0 => 1.0,
            _ if a.is_nan() || b.is_nan() => f64::NAN,
            Self::Add => a + b,
            Self::Subtract => a - b,
            Self::Multiply => a * b,
            Self::Divide => a / b,
            Self::Power => libm::pow(a, b),
            Self::Min => a.min(b),
            Self::Max => a.max(b),
            Self::Less => f64::from(a < b),
            Self::AtMost => f64::from(a <= b),
            Self::Greater => f64::from(a > b),
            Self::AtLeast => f64::from(a >= b),
            Self::Equal => f64::from(a == b),
            Self::Unequal => f64::from(a != b),
            Self::And | Self::Or => f64::from(b != 0.0),
        }
    }
}

/// The branch that the `condition` picks. The other may be missing.
pub(super) fn branch([condition, yes, no]: [f64; 3]) -> f64 {
    match condition {
        _ if condition.is_nan() => f64::NAN,
        0.0 => no,
        _ => yes,
    }
}
