//! A folder's fitness curves and test scores. Reading them takes no lock, so the run may be going.

use crate::error::{Error, Result};
use crate::policy::{Policy, Team};
use crate::run::evolve::trend::Trend;
use crate::run::experiment::scoring::Scoring;
use crate::run::job::lookup::name_of;
use crate::run::job::record::CellRecord;
use crate::run::store::grid::GridFile;
use crate::run::store::history::History;
use crate::run::store::logs::generations::Row;
use crate::run::store::references::References;
use crate::stats::{Estimate, Range};
use crate::world::{Conditions, Settings};

/// A smoothed curve averages at least this many generations, once there are so many.
const LEAST_SMOOTHED: usize = 10;

/// One side of one folder: a single run, or its replicates.
#[derive(Clone, Debug)]
pub struct Group {
    /// The folder's name.
    pub name: String,
    /// Those that have begun. There is at least one.
    pub runs: Vec<History>,
    /// How many runs there will be in the end.
    pub planned: usize,
    /// Each set of settings that the curves and the test were played in. Empty if that is not known.
    pub settings: Vec<Settings>,
    /// The fixed opponents of the curves and the test. Empty if they are not known.
    pub opponents: Vec<Team>,
    /// `None` if it is not known.
    pub start: Option<Policy>,
    /// The names of fixed policies that the user calls something else, each with that label.
    pub labels: Vec<(String, String)>,
    /// What the name of its fitness leaves out, if anything.
    pub definition: Option<String>,
    /// Whether the population's scores rest on the start's calibration.
    pub is_training_approximate: bool,
    /// Whether several searches took turns, so that its generations are not of one population.
    pub has_challengers: bool,
    /// Whether its scores are a metric's negative.
    pub is_minimised: bool,
    /// The validation scores that are possible.
    pub range: Range,
}

impl Group {
    /// One group, or after coevolution the prey's and then the predators'.
    ///
    /// Curves can be drawn without the folder's experiment, such as those of a world that this program lacks.
    pub fn of(cell: &CellRecord) -> Result<Vec<Self>> {
        let folder = &cell.folder;
        let experiment = cell.experiment.as_ref().ok();
        if GridFile::is_in(folder) {
            let why = "this is a whole grid; give it alone, or give some of the folders in its `cells`";
            return Err(Error::input(why).at(folder.display()));
        }
        let mut sides = [Vec::new(), Vec::new()];
        for run in cell.runs.iter().filter(|run| run.has_begun() || !cell.has_replicates()) {
            sides.iter_mut().zip(run.histories()?).for_each(|(runs, history)| runs.push(history));
        }
        if sides[0].is_empty() {
            return Err(Error::input("no generation has finished yet; try again later").at(folder.display()));
        }
        let group = |runs: Vec<History>| {
            let evolving = experiment.and_then(|experiment| experiment.evolving(runs[0].references.side));
            Self {
                name: name_of(folder),
                planned: cell.runs.len(),
                settings: experiment.map_or_else(Vec::new, |experiment| experiment.settings_sets().to_vec()),
                opponents: evolving.map_or_else(Vec::new, |evolving| evolving.against.clone()),
                start: evolving.map(|evolving| evolving.start.clone()),
                labels: Vec::new(),
                definition: evolving.and_then(|evolving| evolving.fitness().definition()),
                is_training_approximate: (experiment.zip(evolving))
                    .is_some_and(|(experiment, evolving)| experiment.is_training_approximate(evolving)),
                has_challengers: (experiment.zip(evolving))
                    .is_some_and(|(experiment, it)| experiment.has_portfolio(it)),
                is_minimised: evolving
                    .is_some_and(|it| it.fitness().minimise && it.scoring != Scoring::WorstLead),
                range: (experiment.zip(evolving))
                    .map_or(Range::ANY, |(experiment, it)| it.curve_range(experiment.settings_sets())),
                runs,
            }
        };
        Ok(sides.into_iter().filter(|runs| !runs.is_empty()).map(group).collect())
    }

    pub fn references(&self) -> &References {
        &self.runs[0].references
    }

    pub fn conditions(&self) -> Option<Conditions> {
        (!self.settings.is_empty()).then(|| Conditions::across(&self.settings))
    }

    /// Whether both met the same opponents in the same settings, with the same fitness, so that their scores can be compared.
    pub fn has_conditions_of(&self, other: &Self) -> bool {
        self.definition == other.definition
            && same_items(&self.settings, &other.settings)
            && same_items(&self.opponents, &other.opponents)
    }
}

/// What the groups of one folder measure, such as `lifespan of savanna prey`.
pub fn measure(folder: &[Group]) -> String {
    let of_side = |group: &Group| {
        let References { world, side, fitness, .. } = group.references();
        format!("{fitness} of {world} {side}")
    };
    folder.iter().map(of_side).collect::<Vec<_>>().join(", coevolved with ")
}

/// Whether the lists are equal apart from their order.
fn same_items<T: PartialEq>(a: &[T], b: &[T]) -> bool {
    let count = |list: &[T], item: &T| list.iter().filter(|other| *other == item).count();
    a.len() == b.len() && a.iter().all(|item| count(a, item) == count(b, item))
}

impl History {
    pub fn trend(&self) -> Trend {
        let mut trend = Trend::default();
        self.rows.iter().for_each(|row| trend.add(row));
        trend
    }

    /// The same, with each `validation` and `lead` replaced by its mean over the last tenth of the generations up to it,
    /// within its stage. Unlike a maximum, a mean of noisy scores gains nothing from luck.
    pub fn smoothed(&self) -> Self {
        let (validations, leads) =
            (self.running_means(|row| row.validation), self.running_means(|row| row.lead));
        let rows = self.rows.iter().zip(validations.zip(leads)).map(|(&row, (validation, lead))| Row {
            validation,
            lead,
            ..row
        });
        Self { rows: rows.collect(), references: self.references.clone(), test: self.test }
    }

    /// The [running mean](Self::smoothed) of a `column` at this `place` among the rows, with its interval.
    pub fn running_estimate(&self, place: usize, column: fn(&Row) -> Option<f64>) -> Estimate {
        let window = self.rows[first_smoothed(place)..=place].iter();
        Estimate::of(window.filter(|row| row.stage == self.rows[place].stage).filter_map(column))
    }

    fn running_means(&self, column: fn(&Row) -> Option<f64>) -> impl Iterator<Item = Option<f64>> {
        let (mut first, mut sum, mut count) = (0, 0.0, 0_u32);
        self.rows.iter().enumerate().map(move |(place, row)| {
            (sum, count) = column(row).map_or((sum, count), |score| (sum + score, count + 1));
            while self.rows[first].stage != row.stage || first < first_smoothed(place) {
                (sum, count) =
                    column(&self.rows[first]).map_or((sum, count), |score| (sum - score, count - 1));
                first += 1;
            }
            (count > 0).then(|| sum / f64::from(count))
        })
    }
}

/// The earliest row of the running mean at this `place`. Early in a run the scores rise fast, so it has at most half of them.
fn first_smoothed(place: usize) -> usize {
    place - (place / 10).max(LEAST_SMOOTHED - 1).min(place / 2)
}
