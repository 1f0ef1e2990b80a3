//! The lead over the paper's best at each point of a sweep.

use std::collections::HashMap;

use serde::{Deserialize, Serialize};

use super::Sweep;
use crate::error::{ErrorKind, Result};
use crate::eval::{Case, LeadTest, MAX_BATCH};
use crate::stats::{Difference, Estimate, mean};
use crate::study::trial::Trial;
use crate::world::{Key, Objective};

/// In the metric that the sweep shows, which is never negated.
#[derive(Clone, Serialize, Deserialize)]
pub struct PaperLead {
    /// The paper's best at this point, by the side's fitness.
    pub paper: String,
    pub paper_score: Option<f64>,
    /// Paired by seed.
    pub lead: Estimate,
}

/// The paper's best in one case, with its value in each episode.
pub struct Rival {
    name: String,
    values: Vec<f64>,
}

impl Rival {
    pub fn lead_of(&self, own: Vec<f64>, shown: &Objective) -> PaperLead {
        let values = || self.values.iter().copied();
        let lead = Difference::paired_within(own, values(), shown.metric.range).estimate;
        PaperLead { paper: self.name.clone(), paper_score: mean(values()), lead }
    }
}

/// The rivals that have been played, by [the name of their case](Sweep::case_name).
#[derive(Default)]
pub struct Rivals(HashMap<String, Option<Rival>>);

impl Rivals {
    /// Plays the rival of the first of these `points`, and gives as many of them as now lack none. So a stop loses the
    /// work of one rival at most. Where the world cannot play it, the point has no lead.
    pub fn prepare<'a>(
        &mut self,
        sweep: &Sweep,
        points: &'a [usize],
        test: LeadTest<'_>,
    ) -> Result<&'a [usize]> {
        if let Some(name) = self.lacked_by(sweep, points[0]) {
            if (self.0.len() * sweep.episodes) as u64 > MAX_BATCH {
                self.0.clear();
            }
            let rival = match test.rival_values(&sweep.case(&sweep.trial(points[0])?), &sweep.objective()?) {
                Err(error) if error.kind() == ErrorKind::Interrupted => return Err(error),
                played => played.ok().flatten(),
            };
            self.0.insert(name, rival.map(|(paper, values)| Rival { name: paper.name().to_owned(), values }));
        }
        Ok(&points[..points.iter().take_while(|&&index| self.lacked_by(sweep, index).is_none()).count()])
    }

    fn lacked_by(&self, sweep: &Sweep, index: usize) -> Option<String> {
        sweep.case_name(index).filter(|name| !self.0.contains_key(name))
    }

    pub fn at(&self, sweep: &Sweep, index: usize) -> Option<&Rival> {
        self.0.get(&sweep.case_name(index)?)?.as_ref()
    }
}

impl Sweep {
    /// The same for all points that have one opponent in one set of settings. `None` if the point's policy is one of the
    /// paper's own, which needs no lead.
    pub(super) fn case_name(&self, index: usize) -> Option<String> {
        let (side, pair, predators) =
            (self.subject(), index / self.points_per_pair(), self.lineup.predators.len());
        let (own, opponent) = side.arrange(pair / predators, pair % predators);
        let team = &self.lineup.of_side(side)[own];
        let levels =
            self.levels(index).filter(|(key, _)| !matches!(key, Key::Gene(whose, _) if *whose == side));
        (team.is_mixed() || !team.members()[0].is_papers())
            .then(|| format!("{opponent} {:?}", Vec::from_iter(levels)))
    }

    pub(super) fn case<'a>(&self, trial: &'a Trial) -> Case<'a> {
        Case::new(self.subject().arrange(&trial.prey, &trial.predator).1, &trial.settings)
    }
}
