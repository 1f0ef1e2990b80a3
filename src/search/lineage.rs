//! Telling which genome comes from which.

use ndarray::ArrayView1;

use crate::random::mix;

/// The [ids](genome_id) of a genome's parents. A child that copies one parent has no second.
pub type Parents = [Option<u64>; 2];

/// A hash of a point, so a genome that passes on unchanged keeps its id. It fits in a JSON number.
pub fn genome_id(point: ArrayView1<'_, f64>) -> u64 {
    point.iter().fold(0, |id, gene| mix(id, (gene + 0.0).to_bits())) >> (u64::BITS - f64::MANTISSA_DIGITS)
}
