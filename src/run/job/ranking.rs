//! Experiments set against each other by the final test scores of their replicates.

use serde::Serialize;

use super::curves::Group;
use crate::policy::Side;
use crate::stats::{LEVEL, RankTest, holm_adjusted, quartiles};

/// It serialises as `plot --format json` prints it.
#[derive(Serialize)]
pub struct Ranking {
    pub groups: Vec<Scores>,
    /// Every two groups of one side that both have a score.
    pub tests: Vec<Verdict>,
}

/// The final test scores of one folder's runs, for one side.
#[derive(Serialize)]
pub struct Scores {
    pub group: String,
    pub side: Side,
    pub fitness: String,
    pub runs: usize,
    /// The runs that have been tested.
    pub n: usize,
    /// The fewest and most training episodes of its runs. Unequal budgets make a test unfair.
    pub episodes: [u64; 2],
    pub median: Option<f64>,
    pub q1: Option<f64>,
    pub q3: Option<f64>,
    pub scores: Vec<f64>,
}

#[derive(Serialize)]
pub struct Verdict {
    pub group: String,
    pub versus: String,
    pub side: Side,
    #[serde(flatten)]
    pub test: RankTest,
    pub p_holm: f64,
    pub significant: bool,
}

impl Ranking {
    /// Of named groups that measure the same thing. `None` unless one of them has replicates and a score.
    pub fn of<'a>(named: impl IntoIterator<Item = (String, &'a Group)>) -> Option<Self> {
        let groups: Vec<_> = named.into_iter().map(|(name, group)| Scores::new(name, group)).collect();
        if !groups.iter().any(|group| group.runs > 1 && group.n > 0) {
            return None;
        }
        let mut pairs = Vec::new();
        for (index, first) in groups.iter().enumerate() {
            for second in groups[index + 1..].iter().filter(|second| second.side == first.side) {
                pairs.extend(RankTest::of(&first.scores, &second.scores).map(|test| (first, second, test)));
            }
        }
        let adjusted = holm_adjusted(&pairs.iter().map(|(.., test)| test.p).collect::<Vec<_>>());
        let tests = pairs.into_iter().zip(adjusted).map(|((first, second, test), p_holm)| Verdict {
            group: first.group.clone(),
            versus: second.group.clone(),
            side: first.side,
            test,
            p_holm,
            significant: p_holm < LEVEL,
        });
        Some(Self { tests: tests.collect(), groups })
    }
}

impl Scores {
    fn new(name: String, group: &Group) -> Self {
        let scores: Vec<_> = group.runs.iter().filter_map(|run| run.test).collect();
        let [q1, median, q3] = quartiles(scores.clone()).map_or([None; 3], |three| three.map(Some));
        let references = &group.runs[0].references;
        let (side, fitness) = (references.side, references.fitness.clone());
        let spent = group.runs.iter().filter_map(|run| run.rows.last()).map(|row| row.episodes);
        let episodes = [spent.clone().min(), spent.max()].map(Option::unwrap_or_default);
        Self {
            group: name,
            episodes,
            side,
            fitness,
            runs: group.runs.len(),
            n: scores.len(),
            median,
            q1,
            q3,
            scores,
        }
    }
}
