//! How a folder's champions stand against the best of the paper's policies.

use crate::grouping::group_by;
use crate::policy::Origin;
use crate::run::store::summary::{Standing, Summary};
use crate::stats::{Difference, mean};

/// What a test shows of a difference in fitness.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Judgement {
    Better,
    Worse,
    NotShown,
}

impl Judgement {
    pub fn of(lead: &Difference) -> Self {
        match (lead.significant, lead.estimate.mean > Some(0.0)) {
            (true, true) => Self::Better,
            (true, false) => Self::Worse,
            (false, _) => Self::NotShown,
        }
    }
}

/// Of one side. Figures are fitnesses, so higher is better.
pub struct Verdict {
    /// The name of the fitness.
    pub fitness: String,
    /// The paper's policy with the highest mean in the tests.
    pub rival: String,
    /// The champions' mean and the rival's.
    pub means: [f64; 2],
    /// For one run, its test's own, paired by seed. For replicates, paired by replicate.
    pub lead: Difference,
    /// Each run's lead over the rival.
    pub leads: Vec<Difference>,
    /// For each run, the test episodes in which both policies have the fitness, and all that were played.
    pub episodes: Vec<[usize; 2]>,
    /// The most champions that any of the runs has tested.
    pub tests: u64,
    /// Each opponent or set of settings in which some run's champion is worse than its start.
    pub weaknesses: Vec<Weakness>,
}

pub struct Weakness {
    pub start: Standing,
    /// The runs that show it.
    pub runs: usize,
}

impl Weakness {
    fn all(runs: &[&Summary]) -> Vec<Self> {
        let rows = runs.iter().flat_map(|run| &run.test[run.panel().len()..]);
        let worse =
            rows.filter(|row| row.champion_lead.as_ref().map(Judgement::of) == Some(Judgement::Worse));
        let alike = |a: &&Standing, b: &&Standing| (&a.against, &a.settings) == (&b.against, &b.settings);
        group_by(worse, alike)
            .into_iter()
            .map(|rows| Self { start: rows[0].clone(), runs: rows.len() })
            .collect()
    }
}

impl Verdict {
    /// From one side's summary of each run. `None` if the champions or all of the paper's policies lack the fitness.
    pub fn of(runs: &[&Summary]) -> Option<Self> {
        let means = |place: usize| {
            let rows = runs.iter().map(move |run| run.panel().get(place));
            rows.map(|row| row.and_then(|row| row.fitness.mean).unwrap_or(f64::NAN))
        };
        let is_papers = |(_, row): &(usize, &Standing)| row.origin == Origin::Paper.name();
        let papers = runs.first()?.panel().iter().enumerate().filter(is_papers);
        let (rivals_mean, place, rival) = papers
            .filter_map(|(place, row)| Some((mean(means(place))?, place, row)))
            .reduce(|best, other| if other.0 > best.0 { other } else { best })?;
        let leads: Vec<_> =
            runs.iter().map(|run| run.panel().get(place)?.champion_lead).collect::<Option<_>>()?;
        let lead = if let [only] = leads[..] { only } else { Difference::paired(means(0), means(place)) };
        lead.estimate.mean?;
        let episodes = runs.iter().zip(&leads).map(|(run, lead)| [lead.estimate.n, run.test_episodes]);
        Some(Self {
            fitness: runs[0].fitness.clone(),
            rival: rival.policy.clone(),
            means: [mean(means(0))?, rivals_mean],
            lead,
            episodes: episodes.collect(),
            leads,
            tests: runs.iter().map(|run| run.tests).max()?,
            weaknesses: Weakness::all(runs),
        })
    }

    /// The number of runs whose own test shows this.
    pub fn runs_judged(&self, judgement: Judgement) -> usize {
        self.leads.iter().filter(|lead| Judgement::of(lead) == judgement).count()
    }
}
