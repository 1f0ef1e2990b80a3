//! Reference lines, with labels in the right margin that avoid each other.

use plotters::prelude::{PathElement, Rectangle};

use super::axes::Axes;
use super::colour::Colour;
use super::pen::{Pen, Weight};
use super::scale::{drawable, drawable_band};
use super::svg::{Drawn, GAP, PX, width_of};
use super::text::{Anchor, Label, SMALL};

const MAX_LABEL_WIDTH: i32 = 150 * PX;

/// A horizontal reference line.
#[derive(Clone, Debug, PartialEq)]
pub struct Rule {
    pub label: String,
    pub colour: Colour,
    pub y: f64,
    pub band: Option<[f64; 2]>,
}

pub struct Rules<'a> {
    drawable: Vec<&'a Rule>,
    /// From the top down.
    labels: Vec<(&'a Rule, Label)>,
    /// The width in which a line reaches its label. More labels fan out further, and need more.
    leader: i32,
}

impl<'a> Rules<'a> {
    pub fn new(rules: &'a [Rule], chart_width: i32) -> Self {
        let drawable: Vec<_> = rules.iter().filter(|rule| drawable(rule.y).is_some()).collect();
        let label = |&rule: &&'a Rule| {
            (rule, Label::new(&rule.label, SMALL, MAX_LABEL_WIDTH.min(chart_width * 3 / 10), 4))
        };
        let mut labels: Vec<_> = drawable.iter().map(label).collect();
        labels.sort_by(|a, b| b.0.y.total_cmp(&a.0.y));
        let leader = (labels.len() as i32 * 5 * PX).max(20 * PX).min(chart_width / 14);
        Self { drawable, labels, leader }
    }

    pub fn values(&self) -> impl Iterator<Item = f64> {
        self.drawable.iter().flat_map(|rule| rule.band.into_iter().flatten().chain([rule.y]))
    }

    pub fn labels_width(&self) -> i32 {
        self.labels.iter().map(|(_, label)| self.leader + GAP / 2 + label.width).max().unwrap_or(0)
    }

    pub fn labels_height(&self) -> i32 {
        self.labels.iter().map(|(_, label)| label.height).sum()
    }

    pub fn draw(&self, axes: &Axes<'_>) -> Drawn {
        let (Axes { area, left, right, .. }, level) = (axes, |y| axes.position(0.0, y).1);
        let pen = |rule: &Rule| Pen { colour: rule.colour, weight: Weight::Thin, ..Pen::RULE };
        for rule in &self.drawable {
            let Some([low, high]) = drawable_band(rule.band) else { continue };
            area.draw(&Rectangle::new([(*left, level(high)), (*right, level(low))], pen(rule).shade()))?;
        }
        for rule in &self.drawable {
            area.draw(&PathElement::new([(*right, level(rule.y)), (*left, level(rule.y))], pen(rule)))?;
        }
        let wishes: Vec<_> = self.labels.iter().map(|(rule, label)| (level(rule.y), label.height)).collect();
        for ((rule, label), middle) in self.labels.iter().zip(spread(&wishes, axes.bottom)) {
            let end = right + self.leader;
            let leader = [(*right, level(rule.y)), (end - GAP / 2, middle), (end, middle)];
            area.draw(&PathElement::new(leader, Pen::solid(rule.colour, Weight::Thin)))?;
            label.draw(area, (end + GAP / 2, middle), Anchor::Start)?;
        }
        Ok(())
    }
}

/// Vertical lines. Each name stands upright beside its line, where the `rules` leave most room. If the next line is in its
/// way, it joins that line's.
pub fn draw_marks(marks: &[(f64, String)], rules: &[Rule], axes: &Axes<'_>) -> Drawn {
    let heights = rules.iter().filter(|rule| rule.y.is_finite()).map(|rule| axes.position(1.0, rule.y).1);
    let mut heights = Vec::from_iter(heights.chain([0, axes.bottom]));
    heights.sort_unstable();
    let widest = heights.windows(2).max_by_key(|pair| pair[1] - pair[0]);
    let middle = widest.map_or(0, |pair| pair[0].midpoint(pair[1]));
    let places: Vec<i32> = marks.iter().map(|(x, _)| axes.position(*x, 0.0).0).chain([i32::MAX]).collect();
    let mut names = Vec::new();
    for ((_, name), pair) in marks.iter().zip(places.windows(2)) {
        axes.area.draw(&PathElement::new([(pair[0], 0), (pair[0], axes.bottom)], Pen::MARK))?;
        names.extend((!name.is_empty()).then_some(name.as_str()));
        let label = Label::new(&names.join(" → "), SMALL, axes.bottom - GAP, 4);
        if !names.is_empty() && pair[0] + label.height < pair[1] {
            let across =
                (pair[0] + (label.height + GAP / 2) / 2).min(width_of(&axes.area) - label.height / 2);
            let down = middle.max(label.width / 2).min(axes.bottom - GAP / 2 - label.width / 2);
            label.draw(&axes.area, (across, down), Anchor::Upright)?;
            names.clear();
        }
    }
    Ok(())
}

/// Takes the wished middle and the height of each label, from the top down. Gives the nearest middles at which
/// the labels are apart and between 0 and `bottom`.
///
/// Once the heights of the labels above are taken away, this is isotonic regression, solved by pooling neighbours.
pub(super) fn spread(wishes: &[(i32, i32)], bottom: i32) -> Vec<i32> {
    let (mut pools, mut offsets, mut stacked) = (Vec::<(i32, i32)>::new(), Vec::new(), 0);
    for &(wish, height) in wishes {
        offsets.push(stacked + height / 2);
        let (mut sum, mut count) = (wish - stacked - height / 2, 1);
        while let Some((above, more)) = pools.pop_if(|(above, more)| *above / *more > sum / count) {
            (sum, count) = (sum + above, count + more);
        }
        pools.push((sum, count));
        stacked += height;
    }
    let tops = pools.into_iter().flat_map(|(sum, count)| std::iter::repeat_n(sum / count, count as usize));
    tops.zip(offsets).map(|(top, offset)| top.min(bottom - stacked).max(0) + offset).collect()
}
