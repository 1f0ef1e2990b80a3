//! Sorting points into Pareto fronts. Higher is better in every objective, and `None` is a missing one.

use std::cmp::Ordering;

use ndarray::{ArrayView1, ArrayView2};

type Objectives<'a> = ArrayView1<'a, Option<f64>>;

/// The rows that none dominates, then those that only these dominate, and so on. Each front is in row order.
///
/// This is Zhang, Tian, Cheng and Jin's efficient non-dominated sort, with binary search. Points are placed in an
/// order in which none dominates an earlier one, so each goes to the first front that does not dominate it.
pub fn fronts(objectives: ArrayView2<'_, Option<f64>>) -> Vec<Vec<usize>> {
    let points: Vec<Objectives<'_>> = objectives.rows().into_iter().collect();
    let mut order: Vec<usize> = (0..points.len()).collect();
    order.sort_by(|&a, &b| precedence(points[b], points[a]));
    // With two objectives, a front's newest member is its best in the second, so it speaks for them all.
    let witnesses = if objectives.ncols() == 2 { 1 } else { usize::MAX };
    let mut fronts: Vec<Vec<usize>> = Vec::new();
    for place in order {
        let rank = fronts.partition_point(|front| {
            front.iter().rev().take(witnesses).any(|&member| dominates(points[member], points[place]))
        });
        match fronts.get_mut(rank) {
            Some(front) => front.push(place),
            None => fronts.push(vec![place]),
        }
    }
    fronts.iter_mut().for_each(|front| front.sort_unstable());
    fronts
}

/// Whether `a` lacks fewer objectives than `b`, or as many and is better in one and worse in none.
fn dominates(a: Objectives<'_>, b: Objectives<'_>) -> bool {
    match present(a).cmp(&present(b)) {
        Ordering::Equal => a.iter().zip(b).all(|(a, b)| a >= b) && a != b,
        order => order.is_gt(),
    }
}

/// A total order in which a point is greater than all that it dominates.
fn precedence(a: Objectives<'_>, b: Objectives<'_>) -> Ordering {
    present(a).cmp(&present(b)).then_with(|| a.iter().partial_cmp(b).unwrap_or(Ordering::Equal))
}

fn present(point: Objectives<'_>) -> usize {
    point.iter().flatten().count()
}

#[cfg(test)]
mod tests {
    use ndarray::{Array2, array};

    use super::*;
    use crate::random::Stream;
    use crate::stats::mean;

    #[test]
    fn fronts_peel_in_order_and_a_missing_objective_comes_after_all_others() {
        let objectives = array![[99.0, f64::NAN], [1.0, 1.0], [3.0, 1.0], [1.0, 3.0], [0.0, 0.0], [3.0, 1.0]]
            .mapv(|score| mean([score]));
        assert_eq!(fronts(objectives.view()), [vec![2, 3, 5], vec![1], vec![4], vec![0]]);
    }

    #[test]
    fn fronts_equal_those_peeled_by_comparing_every_pair() {
        let values = [None, Some(-1.0), Some(-0.0), Some(0.0), Some(1.0), Some(2.0), Some(3.0)];
        for seed in 0..300 {
            let (mut stream, shape) = (Stream::new(seed), (seed as usize % 40, 2 + seed as usize % 3));
            let points = Array2::from_shape_simple_fn(shape, || values[stream.below(7) as usize]);
            let mut rest: Vec<usize> = (0..shape.0).collect();
            for front in fronts(points.view()) {
                let is_free =
                    |&own: &usize| !rest.iter().any(|&by| dominates(points.row(by), points.row(own)));
                let peeled: Vec<usize>;
                (peeled, rest) = rest.iter().copied().partition(is_free);
                assert_eq!(front, peeled, "{points:?}");
            }
            assert!(rest.is_empty());
        }
    }
}
