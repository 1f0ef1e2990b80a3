//! The metrics of every episode of many genomes, for an optimiser outside the crate.

use super::lineup::{Lineup, mean_over_sets};
use crate::error::{Error, Result};
use crate::eval::{Evaluator, MAX_BATCH, Pairing, Played};

/// Plays the first prey against the first predator, the second against the second, and so on, on the seeds of a
/// comparison. A side with one team has it in every row.
pub fn scores(lineup: &Lineup, episodes: usize, seed: u64, evaluator: &Evaluator) -> Result<Played> {
    let Lineup { settings, prey, predators, .. } = lineup;
    let rows = prey.len().max(predators.len());
    if ![prey.len(), predators.len()].iter().all(|&count| count == 1 || count == rows) {
        return Err(Error::input(format!(
            "there are {} prey and {} predators; give one side a single policy, or both the same number",
            prey.len(),
            predators.len()
        )));
    }
    let most = MAX_BATCH / lineup.sets().len() as u64;
    if rows as u64 * episodes as u64 > most {
        let why = format!(
            "{rows} genomes × {episodes} episodes is above the limit of {most}; ask for fewer of either"
        );
        return Err(Error::input(why));
    }
    lineup.check_teams()?;
    let pairing =
        |row: usize| Pairing::new(settings, &prey[row % prey.len()], &predators[row % predators.len()]);
    let pairings = Vec::from_iter((0..rows).map(pairing));
    lineup.play_pairings(&pairings, episodes, seed, evaluator).map(mean_over_sets)
}
