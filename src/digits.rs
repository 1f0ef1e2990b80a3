//! Numbers as tables of data hold them.

use std::fmt::{Display, LowerExp};

/// The fewest digits that read back exactly. A very small or large number has an exponent, since pandas reads only the
/// first 17 digits of a number, and counts the zeros after the point among them.
pub fn exact<T: Copy + Into<f64> + Display + LowerExp>(number: T) -> String {
    let size = number.into().abs();
    if size == 0.0 || (1e-4..1e16).contains(&size) { number.to_string() } else { format!("{number:e}") }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_very_small_or_large_number_has_an_exponent() {
        let numbers = [0.0, 4.0, -0.00025, 1.8e-19, -2.5e-5, 1e100];
        assert_eq!(numbers.map(exact), ["0", "4", "-0.00025", "1.8e-19", "-2.5e-5", "1e100"]);
        assert_eq!([exact(0.1_f32), exact(3e-9_f32)], ["0.1", "3e-9"]);
    }
}
