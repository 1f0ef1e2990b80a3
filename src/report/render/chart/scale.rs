//! The range of an axis, and the labels of its ticks.

use std::ops::Range;

use plotters::coord::ranged1d::{KeyPointHint, NoDefaultFormatting, Ranged, ValueFormatter};
use plotters::coord::types::{RangedCoordf64, RangedCoordi64};

use super::svg::GAP;
use super::text::{self, SMALL};
use crate::stats::extremes;

/// The share of the data's range that is left free at each end.
const PADDING: f64 = 0.03;
/// A range narrower than this share of its values is rounding noise, and is drawn as flat.
const FLAT: f64 = 1e-9;
/// The share of a flat curve's value that is shown on each side of it.
const FLAT_REACH: f64 = 0.1;
/// Beyond these, the step between ticks would not be a normal number, or the width of a range not finite.
const SMALLEST_VALUE: f64 = 1e-280;
const LARGEST_VALUE: f64 = 1e300;
/// Labels are written in full when the largest is in this range, and with an exponent otherwise.
const PLAIN: Range<f64> = 1e-4..1e8;
const GROUPED_FROM: f64 = 1e4;
/// The share by which a tick at a power of ten may fall short of it.
const ROUNDING: f64 = 1e-14;
/// A logarithmic axis whose ends have a smaller ratio has ticks at 3, 30 and so on too.
const FEW_DECADES: f64 = 200.0;
pub const MOST_TICKS: usize = 10;

pub fn drawable(value: f64) -> Option<f64> {
    value.is_finite().then(|| value.clamp(-LARGEST_VALUE, LARGEST_VALUE))
}

pub fn drawable_band(band: Option<[f64; 2]>) -> Option<[f64; 2]> {
    let [one, other] = band?;
    Some([drawable(one)?, drawable(other)?])
}

/// The coordinate of one axis, as plotters takes it.
pub struct Scale {
    pub range: Range<f64>,
    /// Each with its label.
    pub ticks: Vec<(f64, String)>,
    /// On a logarithmic axis, what is added to each value first.
    pub log: Option<f64>,
}

impl Scale {
    /// Holds the drawable values, with at most `most` ticks, which fall on whole numbers if `whole`.
    pub fn around(values: impl Iterator<Item = f64>, whole: bool, most: usize) -> Self {
        let [low, high] = extremes(values.filter_map(drawable)).unwrap_or([0.0, 1.0]);
        let reach = match low.abs().max(high.abs()) {
            ..SMALLEST_VALUE => 1.0,
            size if high - low <= size * FLAT => size * FLAT_REACH,
            _ => (high - low) * PADDING,
        };
        Self::with_ticks(low - reach..high + reach, whole, most)
    }

    /// Holds values that span a decade or more, with ticks at powers of ten. Any zero among them stands a little before
    /// the least of the others. `None` for any other values.
    pub fn logarithmic(values: impl Iterator<Item = f64>, length: i32) -> Option<Self> {
        let values = Vec::from_iter(values.filter_map(drawable));
        let [least, high] = extremes(values.iter().copied().filter(|&value| value != 0.0))
            .filter(|&[least, high]| least >= SMALLEST_VALUE && high >= 10.0 * least)?;
        let has_zero = values.contains(&0.0);
        let shift = if has_zero { least / 2.0 } else { 0.0 };
        let [low, high] = [if has_zero { shift } else { least }, high + shift].map(libm::log10);
        let [low, high] =
            [low - (high - low) * PADDING, high + (high - low) * PADDING].map(|end| libm::exp10(end) - shift);
        let powers = libm::log10(low.max(shift)).floor() as i32..=libm::log10(high).floor() as i32;
        let with_ticks = |(multiples, step): (&[f64], usize)| {
            let decades = powers.clone().step_by(step).map(f64::from);
            let ticks = decades.flat_map(|power| {
                multiples.iter().map(move |multiple| (multiple * libm::exp10(power), power))
            });
            let ticks = ticks
                .filter(|(tick, _)| (low.max(shift)..=high).contains(tick))
                .map(|(tick, power)| (tick, number(tick, tick, power)));
            Self {
                range: low..high,
                ticks: has_zero.then(|| (0.0, "0".to_owned())).into_iter().chain(ticks).collect(),
                log: Some(shift),
            }
        };
        let with_threes = (high < FEW_DECADES * least).then_some((&[1.0, 3.0][..], 1));
        with_threes
            .into_iter()
            .chain((1..=MOST_TICKS).map(|step| (&[1.0][..], step)))
            .map(with_ticks)
            .find(|scale| scale.has_room(length))
    }

    /// Whether its labels fit side by side in this length.
    fn has_room(&self, length: i32) -> bool {
        let distance =
            |pair: &[(f64, String)]| self.map(&pair[1].0, (0, length)) - self.map(&pair[0].0, (0, length));
        self.ticks.windows(2).all(|pair| distance(pair) >= self.label_width() + 2 * GAP)
    }

    /// With as many ticks as have room for their labels side by side in this length.
    pub fn uncrowded(self, whole: bool, length: i32) -> Self {
        let mut fewer = (1..=MOST_TICKS).rev().map(|most| Self::with_ticks(self.range(), whole, most));
        fewer.find(|scale| scale.has_room(length)).unwrap_or(Self { ticks: Vec::new(), ..self })
    }

    /// Plotters chooses among whole multiples of a power of ten. Among floats, it finds no ticks in a tiny range.
    pub fn with_ticks(range: Range<f64>, whole: bool, most: usize) -> Self {
        let power = if whole { fine_power(&range).max(0.0) } else { fine_power(&range) };
        let unit = libm::exp10(power);
        let (first, last) = ((range.start / unit).ceil() as i64, (range.end / unit).floor() as i64);
        let mut multiples = RangedCoordi64::from(first..last).key_points(most);
        multiples.retain(|multiple| (first..=last).contains(multiple));
        let zeros =
            (1..10).take_while(|&zeros| multiples.iter().all(|multiple| multiple % 10_i64.pow(zeros) == 0));
        let power = power + zeros.count() as f64;
        let values = || multiples.iter().map(|&multiple| multiple as f64 * unit);
        let largest = values().map(f64::abs).fold(0.0, f64::max);
        Self {
            range,
            ticks: values().map(|value| (value, number(value, largest, power))).collect(),
            log: None,
        }
    }

    /// A value in the notation of the ticks, to about a hundredth of the range.
    pub fn label(&self, value: f64) -> String {
        number(value, self.range.start.abs().max(self.range.end.abs()), fine_power(&self.range))
    }

    /// That of the widest label.
    pub fn label_width(&self) -> i32 {
        self.ticks.iter().map(|(_, label)| text::width(label, SMALL)).max().unwrap_or(0)
    }
}

impl Ranged for Scale {
    type FormatOption = NoDefaultFormatting;
    type ValueType = f64;

    fn map(&self, value: &f64, limit: (i32, i32)) -> i32 {
        let Range { start, end } = self.range;
        let [start, end, value] = [start, end, value.clamp(start, end)]
            .map(|at| self.log.map_or(at, |shift| libm::log10(at + shift)));
        RangedCoordf64::from(start..end).map(&value, limit)
    }

    fn key_points<Hint: KeyPointHint>(&self, hint: Hint) -> Vec<f64> {
        self.ticks.iter().map(|tick| tick.0).filter(|_| !hint.weight().allow_light_points()).collect()
    }

    fn range(&self) -> Range<f64> {
        self.range.clone()
    }
}

impl ValueFormatter<f64> for Scale {
    fn format_ext(&self, value: &f64) -> String {
        self.ticks.iter().find(|tick| tick.0 == *value).map(|tick| tick.1.clone()).unwrap_or_default()
    }
}

/// The power of ten of a hundredth of the range.
fn fine_power(range: &Range<f64>) -> f64 {
    libm::floor(libm::log10((range.end - range.start) / 100.0))
}

/// All labels of an axis share a notation, which the largest decides, and end at the digit of `last_power`.
fn number(value: f64, largest: f64, last_power: f64) -> String {
    let size = value.abs();
    let digits = if size == 0.0 {
        "0".to_owned()
    } else if !PLAIN.contains(&largest) {
        let power = libm::floor(libm::log10(size * (1.0 + ROUNDING)));
        format!("{size:.*e}", (power - last_power) as usize)
    } else if largest >= GROUPED_FROM && last_power >= 0.0 {
        grouped(size.round() as u64)
    } else {
        format!("{size:.*}", -last_power as usize)
    };
    format!("{}{digits}", if value < 0.0 { "-" } else { "" }).replace('-', "−")
}

fn grouped(number: u64) -> String {
    match number / 1000 {
        0 => number.to_string(),
        thousands => format!("{},{:03}", grouped(thousands), number % 1000),
    }
}
