//! The rounds of a league. At the end of each, both sides' pools gain members, and the payoffs are filled in.

use super::pool::{Member, fill_payoffs};
use super::state::{Exploiter, League, MOST_HELD_OUT, ROUND_EPISODES, ROUNDS_A_HELD_OUT};
use crate::error::Result;
use crate::eval::{Evaluator, Purpose};
use crate::policy::Policy;
use crate::run::evolve::champion::Champion;
use crate::run::evolve::evolution::Evolution;
use crate::run::evolve::opponents::findings::Findings;
use crate::run::evolve::opponents::hardness::Hardness;
use crate::run::evolve::scorer::Scorer;
use crate::run::experiment::Experiment;
use crate::run::experiment::evolving_side::Opponents;
use crate::run::store::league::Kind;

fn is_round_over(sides: &[&Evolution]) -> bool {
    let spent =
        |side: &&Evolution| side.state.training_episodes.saturating_sub(side.state.league.round_began);
    sides[0].evolving.opponents == Opponents::League
        && sides.iter().map(spent).sum::<u64>() / ROUND_EPISODES > sides[0].state.league.rounds
}

/// About the episodes that [`next_round`] will play.
pub(in crate::run::evolve) fn next_round_episodes(experiment: &Experiment, sides: &[&Evolution]) -> u64 {
    // Two newcomers of each side meet the other's pool.
    let pairs =
        if is_round_over(sides) { sides.iter().map(|side| 2 * (side.pool.len() + 1)).sum() } else { 0 };
    (pairs * experiment.settings_sets().len() * experiment.budget().validation_episodes) as u64
}

/// For each of the `sides`, its part of the next round, if the present one is over.
pub(in crate::run::evolve) fn next_round(
    experiment: &Experiment,
    sides: &[&Evolution],
    evaluator: &Evaluator,
) -> Result<Vec<Findings>> {
    let rounds = sides[0].state.league.rounds;
    let latest = |side: &&Evolution| Some(Champion::of(side.state.shortlist.last_winner()?, &side.evolving));
    let mains = is_round_over(sides).then(|| sides.iter().map(latest).collect::<Option<Vec<_>>>());
    let Some(mains) = mains.flatten() else { return Ok(Vec::new()) };
    // The first is held out early, so that even a short league has one.
    let joins = (rounds + 1) % ROUNDS_A_HELD_OUT != 2;
    let ([mut prey, mut predators], mut episodes) =
        with_newcomers(experiment, sides, &mains, [joins, !joins], evaluator)?;
    let seeds = experiment.seeds(Purpose::Probe, 0, experiment.budget().validation_episodes);
    let pairs = fill_payoffs([&mut prey.pool, &mut predators.pool], experiment, seeds, evaluator)?.len();
    episodes += (pairs * experiment.settings_sets().len() * seeds.count) as u64;

    let kept = [prey.pool.members_to_keep(&predators.pool), predators.pool.members_to_keep(&prey.pool)];
    let findings = |(place, mut league): (usize, League)| {
        league.pool = league.pool.keeping(&kept[place], &kept[1 - place]);
        league.held_out.drain(..league.held_out.len().saturating_sub(MOST_HELD_OUT));
        let payoffs = league.pool.newest_main().map(|place| &league.pool.payoffs[place]);
        let hardness = payoffs.map(|payoffs| Hardness::knowing(payoffs)).unwrap_or_default();
        // Both sides are scored in each of these episodes.
        let probe_episodes = (episodes + place as u64) / 2;
        Findings { hardness: Some(hardness), league: Some(league), probe_episodes, ..Findings::default() }
    };
    Ok([prey, predators].into_iter().enumerate().map(findings).collect())
}

/// Each side's league with its present round ended, and the episodes that this took. The `mains` join the pools. Each
/// exploiter joins its pool too, or is held out, or both. The newcomers have no payoffs yet.
pub fn with_newcomers(
    experiment: &Experiment,
    sides: &[&Evolution],
    mains: &[Champion],
    [joins, is_held_out]: [bool; 2],
    evaluator: &Evaluator,
) -> Result<([League; 2], u64)> {
    let mut episodes = 0;
    let mut ended = |place: usize| -> Result<League> {
        let side @ Evolution { evolving, state, pool, .. } = sides[place];
        let (exploit, choosing) =
            side.best_exploit(Scorer::new(experiment, evolving, evaluator), sides[1 - place])?;
        episodes += choosing;
        let rounds = state.league.rounds + 1;
        let member = |kind, generation, policy: &Policy| Member {
            kind,
            round: rounds,
            generation,
            policy: evolving.layout.store(policy),
        };
        let is_new = |policy: &&Policy| pool.iter().all(|member| member != *policy);
        let Champion { policy: main, generation } = &mains[place];
        let exploit =
            exploit.as_ref().filter(is_new).map(|policy| member(Kind::Exploiter, state.generation, policy));
        let mut league = League {
            rounds,
            round_began: state.training_episodes,
            exploiter: Exploiter::default(),
            ..state.league.clone()
        };
        let main = Some(main).filter(is_new).map(|main| member(Kind::Main, *generation, main));
        league.pool.evolved.extend(main.into_iter().chain(exploit.clone().filter(|_| joins)));
        league.held_out.extend(exploit.filter(|_| is_held_out));
        Ok(league)
    };
    let leagues = [ended(0)?, ended(1)?];
    Ok((leagues, episodes))
}
