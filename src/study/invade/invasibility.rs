//! Which values of one gene invade which: the figures of a pairwise invasibility plot.

use serde::Serialize;

use super::pair::Point;
use crate::stats::{holm, unseen_share};

/// A lead below this share of the residents' outcome is next to nothing. It is our choice.
pub const NEGLIGIBLE_LEAD: f64 = 0.02;

#[derive(Serialize)]
pub struct Invasibility {
    /// The policy whose other genes all share.
    pub base: String,
    pub gene: &'static str,
    /// Ascending.
    pub values: Vec<f64>,
    /// For each value of the residents, each other value of the mutants. Holm's correction is across one resident's.
    pub points: Vec<ValuePoint>,
    /// The values over which every mutant is shown to gain next to nothing.
    pub uninvaded: Vec<f64>,
    /// The values that nothing is shown to invade, but where the episodes leave room for a gain.
    pub undecided: Vec<f64>,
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
        let mut points = Vec::from_iter(pairs(values.len()).zip(points).map(point));
        let mut uninvaded = Vec::new();
        let mut undecided = Vec::new();
        for mutants in points.chunks_mut(values.len() - 1) {
            holm(mutants.iter_mut().map(|one| &mut one.point.lead));
            if mutants.iter().all(|one| one.point.lead.is_positive() != Some(true)) {
                // The claim is about all mutants at once, so their intervals need no correction.
                let is_shown = mutants.iter().all(|one| gains_next_to_nothing(&one.point));
                if is_shown { &mut uninvaded } else { &mut undecided }.push(mutants[0].resident_value);
            }
        }
        Self { base: base.to_owned(), gene, values: values.to_vec(), points, uninvaded, undecided }
    }

    /// For each value in turn, the points at which it is the residents'.
    pub fn by_resident(&self) -> impl Iterator<Item = &[ValuePoint]> {
        self.points.chunks(self.values.len() - 1)
    }
}

fn gains_next_to_nothing(Point { resident, lead, .. }: &Point) -> bool {
    let margin = NEGLIGIBLE_LEAD * resident.mean.unwrap_or(0.0).abs();
    // Episodes that all tie give an interval of no width, and may only have missed a rare gain.
    let has_evidence =
        lead.estimate.se > Some(0.0) || lead.significant || unseen_share(lead.estimate.n) <= NEGLIGIBLE_LEAD;
    has_evidence && lead.estimate.ci95.is_some_and(|[_, most]| most <= margin)
}
