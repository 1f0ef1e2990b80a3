//! One number that evolution may change, and the scale on which it is searched.

use std::ops::RangeInclusive;

use super::origin::Origin;

/// One number of a genome.
#[derive(Clone, Copy, Debug)]
pub struct Gene {
    pub(crate) name: &'static str,
    pub(crate) about: &'static str,
    pub(crate) origin: Origin,
    pub(crate) default: f64,
    pub(crate) min: f64,
    pub(crate) max: f64,
    pub(crate) knee: Option<f64>,
    pub(crate) is_whole: bool,
}

impl Gene {
    /// A gene of the paper's that is searched in equal steps.
    pub const fn linear(name: &'static str, default: f64, min: f64, max: f64) -> Self {
        Self { name, about: "", origin: Origin::Paper, default, min, max, knee: None, is_whole: false }
    }

    /// A gene that spans orders of magnitude. It is searched in equal steps up to about `knee` above `min`, and
    /// in equal ratios beyond, so a `min` of zero stays reachable.
    pub const fn log(name: &'static str, default: f64, min: f64, max: f64, knee: f64) -> Self {
        Self { knee: Some(knee), ..Self::linear(name, default, min, max) }
    }

    /// Describes it, for `redqueen list`.
    pub const fn about(self, about: &'static str) -> Self {
        Self { about, ..self }
    }

    /// Says whose it is, if not the paper's.
    pub const fn origin(self, origin: Origin) -> Self {
        Self { origin, ..self }
    }

    /// Says that the world plays the nearest whole number. Champions and tables then show that number.
    pub const fn whole(self) -> Self {
        Self { is_whole: true, ..self }
    }

    /// The number that is played for this `value`.
    pub(crate) fn played(&self, value: f64) -> f64 {
        // The worlds round in single precision.
        if self.is_whole { f64::from((value as f32).round()).clamp(self.min, self.max) } else { value }
    }

    pub(crate) fn bounds(&self) -> RangeInclusive<f64> {
        self.min..=self.max
    }

    pub(super) fn is_sound(&self) -> bool {
        let span = self.max - self.min;
        let has_scale = span.is_finite() && span > 0.0 && self.knee.is_none_or(|knee| knee > 0.0);
        has_scale && self.bounds().contains(&self.default)
    }

    /// Where `value` lies on the search scale, from 0 at `min` to 1 at `max`.
    pub(crate) fn to_unit(self, value: f64) -> f64 {
        let (above, span) = (value - self.min, self.max - self.min);
        self.knee.map_or(above / span, |knee| libm::log1p(above / knee) / libm::log1p(span / knee))
    }

    /// The inverse of [`Gene::to_unit`]. The ends of the scale give the bounds exactly.
    pub(crate) fn at_unit(self, unit: f64) -> f64 {
        let span = self.max - self.min;
        let above = self.knee.map_or(unit * span, |knee| knee * libm::expm1(unit * libm::log1p(span / knee)));
        if unit >= 1.0 { self.max } else { (self.min + above).clamp(self.min, self.max) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_log_gene_gives_each_decade_an_equal_share_and_reaches_zero() {
        let gene = Gene::log("x", 0.0, 0.0, 999.0, 1.0);
        assert_eq!([gene.at_unit(0.0), gene.at_unit(1.0)], [0.0, 999.0]);
        for (unit, value) in [(1.0 / 3.0, 9.0), (2.0 / 3.0, 99.0)] {
            assert!((gene.at_unit(unit) - value).abs() < 1e-9);
            assert!((gene.to_unit(value) - unit).abs() < 1e-12);
        }
    }

    #[test]
    fn a_linear_gene_is_halfway_at_the_middle_of_its_bounds() {
        let gene = Gene::linear("x", 0.0, -1.0, 3.0);
        assert_eq!([gene.at_unit(0.5), gene.to_unit(1.0)], [1.0, 0.5]);
    }
}
