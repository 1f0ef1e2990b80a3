//! How a folder's champions stand against the best of the paper's policies.

use crate::eval::paper_best;
use crate::grouping::group_by;
use crate::policy::Origin;
use crate::run::job::record::CellRecord;
use crate::run::store::summary::{SharedTeam, Standing, Summary, paper_best_row};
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
    /// Each opponent and set of settings in which the paper's best there beats some run's champion.
    pub losses: Vec<Loss>,
    /// The same for the start, wherever the paper's best does not win too.
    pub losses_to_start: Vec<Loss>,
    /// Whether every opponent and set of settings has a row for the paper's best. A stored test may lack them.
    pub is_complete: bool,
}

/// A part of the test in which one policy beats the champion.
pub struct Loss {
    /// The rows of the champion and of that policy, in each run that shows it.
    pub rows: Vec<[Standing; 2]>,
}

impl Loss {
    /// That policy's row in the first of those runs.
    pub fn rival(&self) -> &Standing {
        &self.rows[0][1]
    }

    /// The losses to the policy that `rival` picks from each block of rows after the first.
    fn all(runs: &[&Summary], rival: fn(&[Standing]) -> Option<&Standing>) -> Vec<Self> {
        let mut lost = Vec::new();
        for run in runs {
            let pairs = run.blocks().skip(1).filter_map(|block| Some([block.first()?, rival(block)?]));
            let pairs = Vec::from_iter(pairs.filter(|[_, rival]| beats_champion(rival)));
            // A mean over several losses is no further one.
            let is_mean = |row: &Standing| pairs.iter().any(|[part, _]| is_part_of(part, row));
            lost.extend(
                pairs.iter().filter(|[champion, _]| !is_mean(champion)).map(|pair| pair.map(Standing::clone)),
            );
        }
        let alike = |[_, a]: &[Standing; 2], [_, b]: &[Standing; 2]| {
            (&a.policy, &a.against, &a.settings) == (&b.policy, &b.against, &b.settings)
        };
        group_by(lost, alike).into_iter().map(|rows| Self { rows }).collect()
    }
}

fn beats_champion(row: &Standing) -> bool {
    row.champion_lead.as_ref().map(Judgement::of) == Some(Judgement::Worse)
}

/// Whether `whole` is a mean over the opponents and settings of `part`, and over more.
fn is_part_of(part: &Standing, whole: &Standing) -> bool {
    let is_within = part.against.iter().all(|name| whole.against.contains(name))
        && (whole.settings.is_none() || whole.settings == part.settings);
    is_within && (&part.against, &part.settings) != (&whole.against, &whole.settings)
}

impl CellRecord {
    /// Of the side at this place, over the runs that have been tested.
    pub fn verdict(&self, side: usize) -> Option<Verdict> {
        Verdict::of(&Vec::from_iter(
            self.runs.iter().filter_map(|run| run.summary.as_ref()?.sides().nth(side)),
        ))
    }
}

impl Verdict {
    /// From one side's summary of each run. `None` if the champions or all of the paper's policies lack the fitness.
    pub fn of(runs: &[&Summary]) -> Option<Self> {
        let is_papers = |row: &&Standing| row.origin == Origin::Paper.name();
        let rows_of = |name: &str| -> Option<Vec<&Standing>> {
            runs.iter()
                .map(|run| run.panel().iter().filter(is_papers).find(|row| row.policy == name))
                .collect()
        };
        let means =
            |rows: &[&Standing]| Vec::from_iter(rows.iter().map(|row| row.fitness.mean.unwrap_or(f64::NAN)));
        let champions = means(&runs.iter().map(|run| run.test.first()).collect::<Option<Vec<_>>>()?);
        let papers = runs.first()?.panel().iter().filter_map(|row| rows_of(&row.policy));
        let (rivals, rivals_mean) = paper_best(papers, |rows| mean(means(rows)))?;
        let leads: Vec<_> = rivals.iter().map(|row| row.champion_lead).collect::<Option<_>>()?;
        let lead =
            if let [only] = leads[..] { only } else { Difference::paired(champions.clone(), means(&rivals)) };
        lead.estimate.mean?;
        let episodes = runs.iter().zip(&leads).map(|(run, lead)| [lead.estimate.n, run.test_episodes]);
        Some(Self {
            fitness: runs[0].fitness.clone(),
            rival: rivals[0].policy.clone(),
            means: [mean(champions)?, rivals_mean],
            lead,
            episodes: episodes.collect(),
            leads,
            tests: runs.iter().map(|run| run.tests).max()?,
            losses: Loss::all(runs, paper_best_row),
            losses_to_start: Loss::all(runs, |block| {
                block.get(1).filter(|_| !paper_best_row(block).is_some_and(beats_champion))
            }),
            is_complete: !runs.iter().any(|run| run.lacks_rivals),
        })
    }

    /// The number of runs whose own test shows this.
    pub fn runs_judged(&self, judgement: Judgement) -> usize {
        self.leads.iter().filter(|lead| Judgement::of(lead) == judgement).count()
    }
}

/// The champions' lead in a shared team, and the mean outcomes of their half and of the paper's. The lead of one run is
/// over its test seeds, and that of several over the runs.
pub fn shared_lead(tests: &[&SharedTeam]) -> (Difference, [Option<f64>; 2]) {
    let means =
        |half: fn(&SharedTeam) -> Option<f64>| tests.iter().map(move |test| half(test).unwrap_or(f64::NAN));
    let own = means(|test| test.champion.mean);
    let papers = means(|test| test.paper.mean);
    let lead = if let [only] = tests { only.lead } else { Difference::paired(own.clone(), papers.clone()) };
    (lead, [mean(own), mean(papers)])
}
