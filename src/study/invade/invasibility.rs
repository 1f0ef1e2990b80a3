//! Which values of one gene invade which: the figures of a pairwise invasibility plot.

use serde::Serialize;

use super::pair::Point;
use crate::stats::holm;

#[derive(Serialize)]
pub struct Invasibility {
    /// The policy whose other genes all share.
    pub base: String,
    pub gene: &'static str,
    /// Ascending.
    pub values: Vec<f64>,
    /// For each value of the residents, each other value of the mutants. Holm's correction is across one resident's.
    pub points: Vec<ValuePoint>,
    /// The values over which no mutant has a lead that is shown.
    pub uninvaded: Vec<f64>,
}

#[derive(Serialize)]
pub struct ValuePoint {
    pub resident_value: f64,
    pub mutant_value: f64,
    #[serde(flatten)]
    pub point: Point,
}

/// The places of each resident and each other mutant among so many values.
pub(super) fn pairs(values: usize) -> impl Iterator<Item = [usize; 2]> {
    (0..values)
        .flat_map(move |resident| (0..values).map(move |mutant| [resident, mutant]))
        .filter(|[a, b]| a != b)
}

impl Invasibility {
    /// There are two or more `values`, and one of the `points` for each of their [`pairs`].
    pub(super) fn new(base: &str, gene: &'static str, values: &[f64], points: &[Point]) -> Self {
        let point = |([resident, mutant], &point): ([usize; 2], _)| ValuePoint {
            resident_value: values[resident],
            mutant_value: values[mutant],
            point,
        };
        let (mut points, mut uninvaded) =
            (Vec::from_iter(pairs(values.len()).zip(points).map(point)), Vec::new());
        for mutants in points.chunks_mut(values.len() - 1) {
            holm(mutants.iter_mut().map(|one| &mut one.point.lead));
            let is_invaded = mutants.iter().any(|one| one.point.lead.is_positive() == Some(true));
            uninvaded.extend((!is_invaded).then_some(mutants[0].resident_value));
        }
        Self { base: base.to_owned(), gene, values: values.to_vec(), points, uninvaded }
    }

    /// For each value in turn, the points at which it is the residents'.
    pub fn by_resident(&self) -> impl Iterator<Item = &[ValuePoint]> {
        self.points.chunks(self.values.len() - 1)
    }
}
