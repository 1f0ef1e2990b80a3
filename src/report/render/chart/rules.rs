//! Reference lines, and their labels in the right margin.

use std::ops::Range;

use super::axis::Scale;
use super::look::{GAP, Pen, SMALL_SIZE, Weight};
use super::scene::{Anchor, Shape};
use super::{Rule, drawable, drawable_band, text};

/// The distance between neighbouring labels, in pixels.
const PITCH: f64 = 16.0;
/// The width that a line has to reach its label in, in pixels. More labels fan out further, and need more.
const LEADER: Range<f64> = 20.0..60.0;
const LEADER_PER_LABEL: f64 = 5.0;
const MAX_LABEL_WIDTH: f64 = 150.0;
/// The panel grows to hold the labels, so lines after these go without.
const MAX_LABELS: usize = 64;

/// The rules that can be drawn.
pub struct Rules(Vec<Rule>);

impl Rules {
    pub fn new(rules: &[Rule]) -> Self {
        let drawable =
            |rule: &Rule| Some(Rule { y: drawable(rule.y)?, band: drawable_band(rule.band), ..rule.clone() });
        Self(rules.iter().filter_map(drawable).collect())
    }

    pub fn ys(&self) -> impl Iterator<Item = f64> {
        self.0.iter().flat_map(|rule| rule.band.into_iter().flatten().chain([rule.y]))
    }

    pub fn margin_width(&self) -> f64 {
        let width =
            |rule: &Rule| text::width(&text::fit(&rule.label, SMALL_SIZE, MAX_LABEL_WIDTH).words, SMALL_SIZE);
        self.labelled().map(|rule| self.leader() + GAP / 2.0 + width(rule)).fold(0.0, f64::max)
    }

    pub fn margin_height(&self) -> f64 {
        self.labelled().count() as f64 * PITCH
    }

    pub fn shapes(&self, x: Scale, y: Scale) -> Vec<Shape> {
        let mut shapes = Vec::new();
        for rule in &self.0 {
            let shade = |[one, other]: [f64; 2]| {
                Shape::shaded_box((x.from, y.pixel(one)), (x.to, y.pixel(other)), rule.colour)
            };
            shapes.extend(rule.band.map(shade));
        }
        for rule in &self.0 {
            let (level, pen) =
                (y.pixel(rule.y), Pen { colour: rule.colour, weight: Weight::Thin, ..Pen::RULE });
            shapes.push(Shape::Line(vec![(x.to, level), (x.from, level)], pen));
        }
        let mut downwards: Vec<_> = self.labelled().collect();
        downwards.sort_by(|a, b| b.y.total_cmp(&a.y));
        let levels: Vec<f64> = downwards.iter().map(|rule| y.pixel(rule.y)).collect();
        for ((rule, &level), place) in downwards.iter().zip(&levels).zip(spread(&levels, y.to, y.from)) {
            let end = x.to + self.leader();
            let leader = vec![(x.to, level), (end - GAP / 2.0, place), (end, place)];
            shapes.push(Shape::Line(leader, Pen::solid(rule.colour, Weight::Thin)));
            let label = text::fit(&rule.label, SMALL_SIZE, MAX_LABEL_WIDTH);
            shapes.push(label.at((end + GAP / 2.0, place), Anchor::Start));
        }
        shapes
    }

    fn leader(&self) -> f64 {
        (self.labelled().count() as f64 * LEADER_PER_LABEL).clamp(LEADER.start, LEADER.end)
    }

    fn labelled(&self) -> impl Iterator<Item = &Rule> {
        self.0.iter().take(MAX_LABELS)
    }
}

/// The places nearest to the ascending `wishes` that are a pitch apart and within the bounds.
///
/// With each label's share of the pitch taken away this is isotonic regression, solved by pooling neighbours.
fn spread(wishes: &[f64], top: f64, bottom: f64) -> Vec<f64> {
    let mut pools: Vec<(f64, usize)> = Vec::new();
    for (index, wish) in wishes.iter().enumerate() {
        let (mut mean, mut count) = (wish - index as f64 * PITCH, 1);
        while let Some((above, more)) = pools.pop_if(|(above, _)| *above > mean) {
            mean = (mean * count as f64 + above * more as f64) / (count + more) as f64;
            count += more;
        }
        pools.push((mean, count));
    }
    let lowest_start = bottom - wishes.len().saturating_sub(1) as f64 * PITCH;
    let starts = pools.into_iter().flat_map(|(mean, count)| std::iter::repeat_n(mean, count));
    starts.enumerate().map(|(index, start)| start.min(lowest_start).max(top) + index as f64 * PITCH).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_crowded_labels_move_and_they_stay_in_bounds() {
        let places = spread(&[0.0, 0.0, 100.0, 200.0, 200.0, 299.0, 300.0], 0.0, 300.0);
        assert_eq!(places, [0.0, 16.0, 100.0, 192.0, 208.0, 284.0, 300.0]);
    }
}
