//! Fitnesses as the metric that they stand for, so that a reader never meets a negated one.

use crate::report::render::chart::Axis;
use crate::report::render::table::{ROUNDING, fixed, places, rounded, signed};
use crate::report::render::world_axes::{better, with_goal};
use crate::stats::Estimate;
use crate::world::Objective;

/// Shows the fitnesses of this objective. If it minimises a metric, their signs are turned back.
#[derive(Clone)]
pub struct AsMetric(pub Objective);

impl AsMetric {
    pub fn name(&self) -> &str {
        &self.0.metric.name
    }

    /// Of a fitness, or of a difference between two.
    pub fn value(&self, fitness: f64) -> f64 {
        self.0.fitness(fitness)
    }

    pub fn estimate(&self, fitness: &Estimate) -> Estimate {
        let ends = |[low, high]: [f64; 2]| if self.0.minimise { [high, low] } else { [low, high] };
        Estimate {
            mean: fitness.mean.map(|mean| self.value(mean)),
            ci95: fitness.ci95.map(|both| ends(both).map(|end| self.value(end))),
            ..*fitness
        }
    }

    pub fn goal(&self) -> &'static str {
        better(self.0.minimise)
    }

    /// To follow a number in a sentence. A share is a plain number.
    pub fn unit(&self) -> String {
        match self.0.metric.unit {
            "" | "share" => String::new(),
            unit => format!(" {unit}"),
        }
    }

    pub fn difference_axis(&self) -> Axis {
        let axis = Axis::new(format!("difference in {}", self.name()), self.0.metric.unit);
        with_goal(axis, self.0.minimise, "")
    }

    /// Such as `lower by 50 steps (95% interval of the difference: −70 to −30)`. The ends have the signs that tables
    /// give them.
    pub fn lead(&self, lead: &Estimate) -> String {
        let Estimate { mean, ci95, .. } = self.estimate(lead);
        let mean = mean.unwrap_or_default();
        let way = if mean < 0.0 { "lower" } else { "higher" };
        let size = |size: &str| {
            if mean == 0.0 { "the same".to_owned() } else { format!("{way} by {size}{}", self.unit()) }
        };
        let Some([low, high]) = ci95 else {
            return format!("{} (too few values for an interval)", size(&rounded(mean.abs(), 3)));
        };
        let places = places(mean, [low, high]);
        let size = size(&fixed(mean.abs(), places));
        if high - low <= ROUNDING * mean.abs() {
            return format!("{size} (all differences are equal)");
        }
        let [low, high] = [low, high].map(|end| signed(end, places).replace('-', "−"));
        format!("{size} (95% interval of the difference: {low} to {high})")
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::world::{Metric, Source};

    #[test]
    fn a_gain_in_a_minimised_metric_reads_as_lower_and_its_interval_has_the_signs_of_the_table() {
        let metric = |minimise| {
            AsMetric(Objective {
                source: Source::Metric(0),
                metric: (&Metric::new("time", "steps")).into(),
                minimise,
            })
        };
        let gain = Estimate { mean: Some(3.0), se: Some(2.0), ci95: Some([-1.5, 7.5]), n: 9 };
        let [higher, lower] = [false, true].map(|minimise| metric(minimise).lead(&gain));
        assert_eq!(higher, "higher by 3.0 steps (95% interval of the difference: −1.5 to +7.5)");
        assert_eq!(lower, "lower by 3.0 steps (95% interval of the difference: −7.5 to +1.5)");
        assert_eq!(metric(true).estimate(&gain).ci95, Some([-7.5, 1.5]));
    }
}
