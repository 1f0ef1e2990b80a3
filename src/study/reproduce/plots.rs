//! The numbers behind each picture of a reproduction.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::num::NonZeroU32;

use super::checks::Test;
use super::paper::{Claim, PanelKind, PanelSpec, PlotSpec, Source};
use super::results::{ClaimResult, TableResult};
use super::trials::{Trials, label};
use crate::error::Result;
use crate::eval::{Evaluator, Seeds};
use crate::stats::Estimate;
use crate::study::partial::PartialResults;
use crate::study::trial::Trial;
use crate::world::{Metric, Tally};

/// One picture.
pub struct PlotData {
    pub title: String,
    /// Each with a heading, which may be empty.
    pub panels: Vec<(String, PanelData)>,
}

pub enum PanelData {
    /// For each trial, a figure at each value of `key`.
    Sweep { metric: Metric, key: String, lines: Vec<(String, Vec<(f64, Measured)>)> },
    /// A figure for each trial, and the range in which a claim puts them.
    Rows { metric: Metric, rows: Vec<(String, Measured)>, range: Option<[f64; 2]> },
    /// For each trial, a level that holds from each x to the next.
    Tally { x: String, y: String, histogram: bool, lines: Vec<(String, Vec<[f64; 2]>)> },
}

/// Our figure, and any references for it.
pub struct Measured {
    pub ours: Estimate,
    pub references: Vec<ReferenceFigure>,
}

pub struct ReferenceFigure {
    pub source: Source,
    pub mean: f64,
    pub se: Option<f64>,
}

impl ReferenceFigure {
    /// By the normal approximation, since references rest on many episodes.
    pub fn ci95(&self) -> Option<[f64; 2]> {
        self.se.map(|se| [-1.96, 1.96].map(|z| self.mean + z * se))
    }
}

/// Makes plots from trials that have been played.
pub struct PlotBuilder<'a> {
    pub trials: &'a Trials,
    pub tables: &'a [TableResult],
    pub evaluator: &'a Evaluator,
    pub partial: &'a PartialResults,
    /// The recordings made so far, by their trials' numbers, since several panels may draw from one.
    pub recordings: HashMap<usize, Tally>,
}

impl PlotBuilder<'_> {
    pub fn plot(&mut self, plot: &PlotSpec) -> Result<PlotData> {
        let panels = plot.panels.iter().map(|panel| Ok((panel.with.clone(), self.panel(panel)?)));
        Ok(PlotData { title: plot.title.clone(), panels: panels.collect::<Result<_>>()? })
    }

    pub fn claim(&self, claim: &Claim, result: &ClaimResult) -> Result<PlotData> {
        let panels = claim.checks.iter().map(|check| {
            let range = if let Test::Between(range) = check.test { Some(range) } else { None };
            Ok((check.with.clone(), self.rows(&check.with, &check.trials, &check.metric, range)?))
        });
        let title = format!("{}: {}", claim.says.replace('`', ""), result.verdict());
        Ok(PlotData { title, panels: panels.collect::<Result<_>>()? })
    }

    fn panel(&mut self, PanelSpec { with, trials, kind }: &PanelSpec) -> Result<PanelData> {
        match kind {
            PanelKind::Rows { metric } => self.rows(with, trials, metric, None),
            PanelKind::Sweep { metric, vary, values } => {
                let mut lines = Vec::new();
                for trial in trials {
                    let at = |value: f64| self.measured(&format!("{with} {trial} {vary}={value}"), metric);
                    let points = values.iter().map(|&value| Ok((value, at(value)?)));
                    lines.push((label(trial), points.collect::<Result<_>>()?));
                }
                Ok(PanelData::Sweep { metric: self.trials.metric(metric)?, key: vary.clone(), lines })
            }
            PanelKind::Tally { tally, x, y, until, bin } => {
                let mut lines = Vec::new();
                for text in trials.iter().filter(|text| !self.trials.has_failed(&format!("{with} {text}"))) {
                    let (trial, seeds) = self.trials.trial(&format!("{with} {text}"))?;
                    let counts = Vec::from_iter(self.record(trial, seeds)?.series(tally));
                    let levels = bin.map_or_else(
                        || running_sum(&counts, seeds.count, *until),
                        |bin| histogram(&counts, bin, *until),
                    );
                    lines.push((label(text), levels));
                }
                Ok(PanelData::Tally { x: x.clone(), y: y.clone(), histogram: bin.is_some(), lines })
            }
        }
    }

    fn rows(
        &self,
        with: &str,
        trials: &[String],
        metric: &str,
        range: Option<[f64; 2]>,
    ) -> Result<PanelData> {
        let row = |trial: &String| Ok((label(trial), self.measured(&format!("{with} {trial}"), metric)?));
        let rows = trials.iter().map(row).collect::<Result<_>>()?;
        Ok(PanelData::Rows { metric: self.trials.metric(metric)?, rows, range })
    }

    fn measured(&self, text: &str, metric: &str) -> Result<Measured> {
        let (trial, _) = self.trials.trial(text)?;
        let mut references = Vec::new();
        for TableResult { origin, figures, .. } in self.tables {
            for figure in figures.iter().filter(|figure| figure.metric == metric && figure.played == *trial) {
                references.push(ReferenceFigure {
                    source: *origin,
                    mean: figure.reference,
                    se: figure.reference_se,
                });
            }
        }
        Ok(Measured { ours: self.trials.estimate(text, metric)?, references })
    }

    fn record(&mut self, trial: &Trial, seeds: Seeds) -> Result<&Tally> {
        let number = self.trials.number(trial);
        if let Entry::Vacant(entry) = self.recordings.entry(number) {
            let key = format!("{}/recording/{number}", self.trials.world.spec().name);
            if let Some(tally) = self.partial.get(&key) {
                entry.insert(tally);
            } else {
                self.partial
                    .add(&key, &*entry.insert(self.evaluator.record(&trial.pairing(), seeds)?.tally))?;
            }
        }
        Ok(&self.recordings[&number])
    }
}

/// The sum so far at each change, for one episode on average, from 0 to `until`.
fn running_sum(counts: &[(u32, f64)], episodes: usize, until: u32) -> Vec<[f64; 2]> {
    let mut sum = 0.0;
    let origin = counts.first().is_none_or(|&(x, _)| x > 0).then_some((0, 0.0));
    let shown = counts.iter().copied().filter(|&(x, _)| x <= until);
    let level = |(x, amount): (u32, f64)| {
        sum += amount;
        [x.into(), sum / episodes as f64]
    };
    origin.into_iter().chain(shown).chain([(until, 0.0)]).map(level).collect()
}

/// Each bin's share of all the counts, those past `until` included.
fn histogram(counts: &[(u32, f64)], width: NonZeroU32, until: u32) -> Vec<[f64; 2]> {
    let total: f64 = counts.iter().map(|(_, amount)| amount).sum();
    let share =
        |bin: u32| counts.iter().filter(|&&(x, _)| x / width == bin).map(|(_, amount)| amount / total).sum();
    (0..until / width).map(|bin| [(bin * width.get()).into(), share(bin)]).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    const COUNTS: [(u32, f64); 4] = [(1, 2.0), (4, 2.0), (5, 1.0), (12, 3.0)];

    #[test]
    fn a_running_sum_spans_the_whole_axis() {
        let by_hand = [[0.0, 0.0], [1.0, 1.0], [4.0, 2.0], [5.0, 2.5], [10.0, 2.5]];
        assert_eq!(running_sum(&COUNTS, 2, 10), by_hand);
    }

    #[test]
    fn a_histograms_shares_count_what_lies_past_its_end() {
        assert_eq!(histogram(&COUNTS, NonZeroU32::new(5).unwrap(), 10), [[0.0, 0.5], [5.0, 0.125]]);
    }
}
