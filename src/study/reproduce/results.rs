//! Our figures beside the references, and the verdicts.

use serde::Serialize;

use super::paper::{Claim, FigureSpec, Paper, Source, TableSpec};
use super::trials::{Trials, label};
use crate::error::{Error, Result};
use crate::stats::{Estimate, median};
use crate::study::trial::Trial;

/// One reference figure and ours.
#[derive(Serialize)]
pub struct FigureResult {
    /// The policies, and what differs from the defaults.
    pub trial: String,
    pub metric: String,
    pub reference: f64,
    pub reference_se: Option<f64>,
    pub episodes: usize,
    pub ours: Estimate,
    /// Ours minus the reference.
    pub difference: Option<f64>,
    /// The widest difference allowed. `None` for a figure that is only shown.
    pub tolerance: Option<f64>,
    /// `None` also if the trial failed.
    pub within: Option<bool>,
    #[serde(skip)]
    pub(super) played: Trial,
}

impl FigureResult {
    fn new(figure: &FigureSpec, trials: &Trials) -> Result<Self> {
        let reference =
            figure.mean.parse().map_err(|_| Error::failure(format!("`{}` is no mean", figure.mean)))?;
        let ((played, seeds), ours) =
            (trials.trial(&figure.trial)?, trials.estimate(&figure.trial, &figure.metric)?);
        let difference = ours.mean.map(|mean| mean - reference);
        let tolerance =
            figure.tolerance.map(|rule| rule.width(reference, &figure.mean, (figure.se, ours.se)));
        Ok(Self {
            trial: label(&figure.trial),
            metric: figure.metric.clone(),
            reference,
            reference_se: figure.se,
            episodes: seeds.count,
            ours,
            difference,
            tolerance,
            within: tolerance
                .filter(|_| !trials.has_failed(&figure.trial))
                .map(|width| difference.is_some_and(|difference| difference.abs() <= width)),
            played: played.clone(),
        })
    }

    /// The difference as a share of the reference.
    pub fn relative(&self) -> Option<f64> {
        self.difference.filter(|_| self.reference != 0.0).map(|difference| difference / self.reference.abs())
    }
}

/// The median size of the relative errors in one metric of a table.
#[derive(Serialize)]
pub struct Median {
    pub metric: String,
    pub error: Option<f64>,
    pub tolerance: f64,
    pub within: bool,
}

#[derive(Serialize)]
pub struct TableResult {
    pub name: String,
    pub title: String,
    pub origin: Source,
    pub fitted: bool,
    pub note: String,
    pub figures: Vec<FigureResult>,
    pub medians: Vec<Median>,
}

impl TableResult {
    pub(super) fn new(table: &TableSpec, paper: &Paper, trials: &Trials) -> Result<Self> {
        let figures = paper.figures.iter().filter(|figure| figure.table == table.name);
        let figures = figures.map(|figure| FigureResult::new(figure, trials)).collect::<Result<Vec<_>>>()?;
        let judge = |(metric, &tolerance): (&String, &f64)| {
            let errors =
                figures.iter().filter(|figure| figure.metric == *metric).filter_map(FigureResult::relative);
            let error = median(errors.map(f64::abs).collect());
            let within = error.is_some_and(|error| error <= tolerance);
            Median { metric: metric.clone(), error, tolerance, within }
        };
        let TableSpec { name, title, origin, fitted, note, .. } = table;
        let (name, title, note, medians) =
            (name.clone(), title.clone(), note.clone(), table.median.iter().map(judge).collect());
        Ok(Self { name, title, origin: *origin, fitted: *fitted, note, figures, medians })
    }

    /// Whether each thing that has a tolerance is within it.
    pub fn verdicts(&self) -> impl Iterator<Item = bool> {
        let medians = self.medians.iter().map(|median| median.within);
        self.figures.iter().filter_map(|figure| figure.within).chain(medians)
    }
}

/// A claim, and whether our episodes support it.
#[derive(Serialize)]
pub struct ClaimResult {
    pub name: String,
    pub says: String,
    pub holds: bool,
    pub known_to_fail: bool,
    pub fitted: bool,
    pub ours: bool,
    pub note: String,
    /// Whether one of its trials failed, so that it could not be tested.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub untested: bool,
}

impl ClaimResult {
    pub(super) fn new(claim: &Claim, trials: &Trials) -> Result<Self> {
        let (mut holds, mut untested) = (true, false);
        for check in &claim.checks {
            let texts = check.trials.iter().map(|trial| format!("{} {trial}", check.with));
            untested |= texts.clone().any(|text| trials.has_failed(&text));
            let series = texts.map(|text| trials.series(&text, &check.metric));
            holds &= check.test.passes(&series.collect::<Result<Vec<_>>>()?, check.by) != check.not;
        }
        let &Claim { known_to_fail, fitted, ours, .. } = claim;
        Ok(Self {
            name: claim.name.clone(),
            says: claim.says.clone(),
            holds: holds && !untested,
            untested,
            known_to_fail,
            fitted,
            ours,
            note: claim.note.clone(),
        })
    }

    pub fn verdict(&self) -> &'static str {
        match (self.holds, self.known_to_fail) {
            _ if self.untested => "NOT TESTED",
            (true, false) if self.fitted => "holds, but fitted",
            (true, false) => "holds",
            (false, true) => "fails, as is known",
            (true, true) => "HOLDS, UNEXPECTEDLY",
            (false, false) => "NOT SHOWN",
        }
    }
}
