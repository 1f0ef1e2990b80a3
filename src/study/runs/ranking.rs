//! Experiments set against each other by the final test scores of their replicates.

use serde::Serialize;

use super::curves::Group;
use crate::policy::Side;
use crate::stats::{LEVEL, RankTest, SignedRankTest, holm_adjusted, quartiles};
use crate::world::Conditions;

/// It serialises as `plot --format json` prints it.
#[derive(Serialize)]
pub struct Ranking {
    pub groups: Vec<Scores>,
    /// Every two groups of one side that have scores, and that met the same opponents in the same settings.
    pub tests: Vec<GroupTest>,
    /// Whether some groups of one side met other opponents or settings than the rest.
    pub mixed_conditions: bool,
}

/// The final test scores of one folder's runs, for one side.
#[derive(Serialize)]
pub struct Scores {
    pub group: String,
    pub side: Side,
    pub fitness: String,
    /// Those that have not begun count too.
    pub runs: usize,
    /// The runs that have been tested.
    pub n: usize,
    /// The fewest and most training episodes of its runs. Unequal budgets make a test unfair.
    pub episodes: [u64; 2],
    pub median: Option<f64>,
    pub q1: Option<f64>,
    pub q3: Option<f64>,
    pub scores: Vec<f64>,
    /// For each score, the test episodes that have the fitness, and all that were played.
    pub test_episodes: Vec<[usize; 2]>,
    /// `None` if the folder's experiment could not be read.
    pub conditions: Option<Conditions>,
    pub against: Vec<String>,
}

/// Two groups compared.
#[derive(Serialize)]
pub struct GroupTest {
    pub group: String,
    pub versus: String,
    pub side: Side,
    #[serde(flatten)]
    pub unpaired: RankTest,
    /// That of the paired test if there is one.
    pub p_holm: f64,
    pub significant: bool,
    /// Over the runs whose seeds match, if any do. Such runs are not independent.
    pub paired: Option<SignedRankTest>,
    /// Whether any scores of so many runs could have been significant.
    pub enough_runs: bool,
    #[serde(skip)]
    pub conditions: Option<Conditions>,
}

impl Ranking {
    /// Of named groups that measure the same thing. `None` unless one of them has replicates and a score.
    pub fn of<'a>(named: impl IntoIterator<Item = (String, &'a Group)>) -> Option<Self> {
        let named: Vec<_> =
            named.into_iter().map(|(name, group)| (Scores::new(name, group), group)).collect();
        if !named.iter().any(|(scores, _)| scores.runs > 1 && scores.n > 0) {
            return None;
        }
        let (mut tests, mut mixed_conditions) = (Vec::new(), false);
        for (index, (first, group)) in named.iter().enumerate() {
            for (second, other) in named[index + 1..].iter().filter(|(second, _)| second.side == first.side) {
                if group.has_conditions_of(other) {
                    tests.extend(GroupTest::uncorrected(first, second, &pairs_by_seed(group, other)));
                } else {
                    mixed_conditions = true;
                }
            }
        }
        let corrected = |p: fn(&GroupTest) -> f64| holm_adjusted(&tests.iter().map(p).collect::<Vec<_>>());
        let (found, best_possible) = (corrected(GroupTest::p), corrected(GroupTest::least_p));
        for ((test, p_holm), least) in tests.iter_mut().zip(found).zip(best_possible) {
            (test.p_holm, test.significant, test.enough_runs) = (p_holm, p_holm < LEVEL, least < LEVEL);
        }
        Some(Self { groups: named.into_iter().map(|(scores, _)| scores).collect(), tests, mixed_conditions })
    }
}

impl GroupTest {
    fn uncorrected(first: &Scores, second: &Scores, pairs: &[[f64; 2]]) -> Option<Self> {
        Some(Self {
            group: first.group.clone(),
            versus: second.group.clone(),
            side: first.side,
            unpaired: RankTest::of(&first.scores, &second.scores)?,
            p_holm: 1.0,
            significant: false,
            paired: SignedRankTest::of(pairs),
            enough_runs: false,
            conditions: first.conditions.clone(),
        })
    }

    fn p(&self) -> f64 {
        self.paired.map_or(self.unpaired.p, |paired| paired.p)
    }

    fn least_p(&self) -> f64 {
        self.paired.map_or(self.unpaired.least_p, |paired| paired.least_p)
    }
}

/// The scores of the runs that have the same seed in both groups.
fn pairs_by_seed(first: &Group, second: &Group) -> Vec<[f64; 2]> {
    let partner = |seed| second.runs.iter().filter_map(|run| run.test).find(|test| test.seed == seed);
    first.runs.iter().filter_map(|run| Some([run.test?.fitness, partner(run.test?.seed)?.fitness])).collect()
}

impl Scores {
    fn new(name: String, group: &Group) -> Self {
        let tests = || group.runs.iter().filter_map(|run| run.test);
        let scores: Vec<_> = tests().map(|test| test.fitness).collect();
        let [q1, median, q3] = quartiles(scores.clone()).map_or([None; 3], |three| three.map(Some));
        let spent = group.runs.iter().filter_map(|run| run.rows.last()).map(|row| row.episodes);
        Self {
            group: name,
            side: group.references().side,
            fitness: group.references().fitness.clone(),
            runs: group.planned,
            n: scores.len(),
            episodes: [spent.clone().min(), spent.max()].map(Option::unwrap_or_default),
            median,
            q1,
            q3,
            scores,
            test_episodes: tests().map(|test| test.episodes).collect(),
            conditions: group.conditions(),
            against: group.opponents.iter().map(|opponent| opponent.name().to_owned()).collect(),
        }
    }
}
