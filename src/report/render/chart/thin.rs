//! Reducing a curve to what a column of pixels can show.

use super::scene::Point;

/// A place along the x axis, in pixels, and what is there if anything.
pub type Slot<T> = (f64, Option<T>);

/// The unbroken stretches of a line, with the highest and lowest point of each column and both ends.
pub fn line(slots: &[Slot<f64>]) -> Vec<Vec<Point>> {
    let reduce = |columns: Vec<Vec<Point>>| {
        let mut kept = vec![columns[0][0]];
        for column in &columns {
            let by_height = |a: &&Point, b: &&Point| a.1.total_cmp(&b.1);
            let extremes = [column.iter().min_by(by_height), column.iter().max_by(by_height)];
            let mut extremes: Vec<Point> = extremes.into_iter().flatten().copied().collect();
            extremes.sort_by(|a, b| a.0.total_cmp(&b.0));
            // Evenly spaced strokes fill a noisy curve's envelope without white streaks.
            let crowded = column.len() > extremes.len();
            kept.extend(extremes.into_iter().map(|(x, y)| (if crowded { column[0].0 } else { x }, y)));
        }
        kept.extend(columns.last().and_then(|column| column.last()));
        kept.dedup();
        kept
    };
    stretches(slots).into_iter().map(reduce).collect()
}

/// The unbroken stretches of a band, with the outer edges of each column.
pub fn band(slots: &[Slot<[f64; 2]>]) -> Vec<Vec<(f64, [f64; 2])>> {
    let envelope = |column: Vec<(f64, [f64; 2])>| {
        let edges = || column.iter().flat_map(|(_, edges)| *edges);
        (column[0].0, [edges().fold(f64::MAX, f64::min), edges().fold(f64::MIN, f64::max)])
    };
    stretches(slots).into_iter().map(|columns| columns.into_iter().map(envelope).collect()).collect()
}

/// Stretches of columns of values, none empty. Only a column with no value at all is a break, so the number of
/// stretches is bounded by the width too.
fn stretches<T: Copy>(slots: &[Slot<T>]) -> Vec<Vec<Vec<(f64, T)>>> {
    let columns: Vec<Vec<(f64, T)>> = slots
        .chunk_by(|a, b| a.0.floor() == b.0.floor())
        .map(|column| column.iter().filter_map(|&(x, value)| Some((x, value?))).collect())
        .collect();
    columns.split(Vec::is_empty).filter(|stretch| !stretch.is_empty()).map(<[_]>::to_vec).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_lone_spike_survives_thinning() {
        let mut slots: Vec<_> =
            (0..100_000).map(|i| (f64::from(i) / 1000.0, Some(f64::from(i % 3)))).collect();
        slots[54_321].1 = Some(99.0);
        slots[54_400].1 = Some(-99.0);
        slots[60_500].1 = None;
        let [kept] = &line(&slots)[..] else { panic!("a gap narrower than a pixel broke the line") };
        assert!(kept.len() <= 202);
        assert!(kept.contains(&(54.0, 99.0)) && kept.contains(&(54.0, -99.0)));
        assert!(kept.is_sorted_by(|a, b| a.0 <= b.0));
    }

    #[test]
    fn a_missing_value_breaks_the_line() {
        let slots = [(0.0, Some(1.0)), (5.0, None), (10.0, Some(2.0)), (15.0, Some(3.0))];
        assert_eq!(line(&slots), [vec![(0.0, 1.0)], vec![(10.0, 2.0), (15.0, 3.0)]]);
    }

    #[test]
    fn a_band_keeps_its_outer_edges() {
        assert_eq!(band(&[(0.1, Some([4.0, 1.0])), (0.6, Some([6.0, 3.0]))]), [[(0.1, [1.0, 6.0])]]);
    }
}
