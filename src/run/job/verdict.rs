//! How a folder's champions stand against the best of the paper's policies.

use crate::policy::Origin;
use crate::run::store::summary::{Standing, Summary};
use crate::stats::{Difference, mean};

/// Of one side. Figures are fitnesses, so higher is better.
pub struct Finding {
    /// The paper's policy with the highest mean in the tests.
    pub rival: String,
    /// The champions' mean and the rival's.
    pub means: [f64; 2],
    /// For one run, its test's own, paired by seed. For replicates, paired by replicate.
    pub lead: Difference,
    /// Each run's lead over the rival.
    pub leads: Vec<Difference>,
}

impl Finding {
    /// `None` if the champions or all of the paper's policies lack the metric.
    pub fn of(tests: &[&Summary]) -> Option<Self> {
        let row = |test: &'_ Summary, place: usize| test.panel().get(place).cloned();
        let column = |place: usize| {
            tests
                .iter()
                .map(move |test| row(test, place).and_then(|row| row.fitness.mean).unwrap_or(f64::NAN))
        };
        let is_papers = |(_, row): &(usize, &Standing)| row.origin == Origin::Paper.name();
        let papers = tests.first()?.panel().iter().enumerate().filter(is_papers);
        let (level, place, rival) = papers
            .filter_map(|(place, row)| Some((mean(column(place))?, place, row)))
            .reduce(|best, other| if other.0 > best.0 { other } else { best })?;
        let leads: Vec<_> =
            tests.iter().map(|test| row(test, place)?.champion_lead).collect::<Option<_>>()?;
        let lead = if let [only] = leads[..] { only } else { Difference::paired(column(0), column(place)) };
        let means = [mean(column(0))?, level];
        lead.estimate.mean.map(|_| Self { rival: rival.policy.clone(), means, lead, leads })
    }

    /// How many runs' own tests show their champion to be better, and how many worse.
    pub fn score(&self) -> [usize; 2] {
        let shown = self.leads.iter().filter(|lead| lead.significant);
        let better = shown.clone().filter(|lead| lead.estimate.mean > Some(0.0)).count();
        [better, shown.count() - better]
    }
}
