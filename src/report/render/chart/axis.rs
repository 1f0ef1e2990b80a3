//! Choosing an axis's range, ticks and tick labels.

/// The share of the data's range that is left free at each end.
const PADDING: f64 = 0.03;
/// A range narrower than this share of its values is rounding noise, and is drawn as flat.
const FLAT: f64 = 1e-9;
/// Values nearer to zero than this are drawn as zero, which keeps a tick's step a normal number.
const SMALLEST_VALUE: f64 = 1e-280;
/// The share of a flat curve's value that is shown on each side of it.
const FLAT_REACH: f64 = 0.1;
/// Labels are written in full when the largest is in this range, and with an exponent otherwise.
const PLAIN: std::ops::Range<f64> = 1e-4..1e8;
const GROUPED_FROM: f64 = 1e4;
/// The share by which a tick at a power of ten may fall short of it.
const ROUNDING: f64 = 1e-14;

/// A finite range of values that has a width.
#[derive(Clone, Copy, Debug)]
pub struct Range {
    low: f64,
    high: f64,
    whole: bool,
}

pub struct Tick {
    pub value: f64,
    pub label: String,
}

impl Range {
    /// The values must be drawable.
    pub fn around(values: impl Iterator<Item = f64>, whole: bool) -> Self {
        let ends = values.map(|value| (value, value)).reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)));
        let (low, high) = ends.unwrap_or((0.0, 1.0));
        let size = low.abs().max(high.abs());
        let reach = if size < SMALLEST_VALUE {
            1.0
        } else if high - low <= size * FLAT {
            size * FLAT_REACH
        } else {
            (high - low) * PADDING
        };
        Self { low: low - reach, high: high + reach, whole }
    }

    /// At most `most + 1` ticks, a step of 1, 2 or 5 times a power of ten apart.
    pub fn ticks(self, most: usize) -> Vec<Tick> {
        let least_step = ((self.high - self.low) / most as f64).max(if self.whole { 1.0 } else { 0.0 });
        let power = libm::floor(libm::log10(least_step));
        let (digit, power) = [(1.0, power), (2.0, power), (5.0, power)]
            .into_iter()
            .find(|(digit, power)| digit * libm::exp10(*power) >= least_step)
            .unwrap_or((1.0, power + 1.0));
        let step = digit * libm::exp10(power);
        let multiples = (self.low / step).ceil() as i64..=(self.high / step).floor() as i64;
        let values: Vec<f64> = multiples.map(|multiple| multiple as f64 * step).collect();
        let largest = values.iter().fold(0.0, |largest, value| value.abs().max(largest));
        values.into_iter().map(|value| Tick { value, label: label(value, largest, power) }).collect()
    }

    /// A value in the notation of the ticks, to about a hundredth of the range.
    pub fn figure(self, value: f64) -> String {
        let power = libm::floor(libm::log10((self.high - self.low) / 100.0));
        label(value, self.low.abs().max(self.high.abs()), power)
    }

    /// Puts the low end at the pixel `from` and the high end at `to`.
    pub fn onto(self, from: f64, to: f64) -> Scale {
        Scale { range: self, from, to }
    }
}

#[derive(Clone, Copy)]
pub struct Scale {
    range: Range,
    pub from: f64,
    pub to: f64,
}

impl Scale {
    pub fn pixel(self, value: f64) -> f64 {
        let Range { low, high, .. } = self.range;
        self.from + (value - low) / (high - low) * (self.to - self.from)
    }
}

/// All labels of an axis share a notation, and end at the step's digit.
fn label(value: f64, largest: f64, step_power: f64) -> String {
    let size = value.abs();
    let digits = if size == 0.0 {
        "0".to_owned()
    } else if !PLAIN.contains(&largest) {
        let power = libm::floor(libm::log10(size * (1.0 + ROUNDING)));
        format!("{size:.*e}", (power - step_power) as usize)
    } else if largest >= GROUPED_FROM && step_power >= 0.0 {
        grouped(size.round() as u64)
    } else {
        format!("{size:.*}", -step_power as usize)
    };
    format!("{}{digits}", if value < 0.0 { "-" } else { "" }).replace('-', "−")
}

fn grouped(number: u64) -> String {
    match number / 1000 {
        0 => number.to_string(),
        thousands => format!("{},{:03}", grouped(thousands), number % 1000),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn labels(low: f64, high: f64, whole: bool) -> String {
        let ticks = Range::around([low, high].into_iter(), whole).ticks(5);
        ticks.into_iter().map(|tick| tick.label).collect::<Vec<_>>().join(" ")
    }

    #[test]
    fn labels_are_tidy_at_every_magnitude() {
        assert_eq!(labels(0.0044, 0.0047, false), "0.0044 0.0045 0.0046 0.0047");
        assert_eq!(labels(-7400.0, 100.0, false), "−6000 −4000 −2000 0");
        assert_eq!(labels(0.0, 1e6, false), "0 500,000 1,000,000");
        assert_eq!(labels(0.0, 1.5e12, false), "0 5e11 1.0e12 1.5e12");
        assert_eq!(labels(1e-7, 3e-7, false), "1.0e−7 1.5e−7 2.0e−7 2.5e−7 3.0e−7");
    }

    #[test]
    fn a_whole_axis_has_no_fractions() {
        assert_eq!(labels(1.0, 1.0, true), "1");
        assert_eq!(labels(1.0, 2.0, true), "1 2");
    }

    #[test]
    fn a_flat_range_is_widened_around_its_value() {
        assert_eq!(labels(0.0, 0.0, false), "−1.0 −0.5 0 0.5 1.0");
        assert_eq!(labels(0.3, 0.1 + 0.2, false), "0.28 0.30 0.32");
    }
}
