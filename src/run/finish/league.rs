//! The end of a league: the payoffs on fresh seeds, each side's champion and mixture, and the course of the race.

use ndarray::{Array2, Axis};

use crate::error::Result;
use crate::eval::{Evaluator, Goal, Purpose, Seeds};
use crate::files::safe_stem;
use crate::policy::{Policy, PolicyFile, Team};
use crate::run::evolve::champion::{Champion, artifact_seeds};
use crate::run::evolve::event::{Event, Task, Tell};
use crate::run::evolve::evolution::Evolution;
use crate::run::evolve::generation_loop::GenerationLoop;
use crate::run::evolve::opponents::league::pool::{Pool, fill_payoffs, least, meet};
use crate::run::evolve::opponents::league::rounds::with_newcomers;
use crate::run::evolve::opponents::league::state::League;
use crate::run::experiment::Experiment;
use crate::run::experiment::evolving_side::EvolvingSide;
use crate::run::store::league::{
    Kind, LeagueFile, LeagueResult, ListedMember, Payoffs, Race, RaceSide, WorstCase,
};
use crate::run::store::member_files::MemberFiles;
use crate::run::store::paths::{MIXTURES, RACE};
use crate::search::ranking;
use crate::stats::{Estimate, Maximin, mean, worst_place};

/// One side's pool, once all payoffs are known.
struct FinalPool {
    /// Their files are yet to be named.
    members: Vec<ListedMember>,
    teams: Vec<Team>,
    champion: usize,
    mixture: Policy,
    guarantee: f64,
}

/// Ends the present round with each side's best `mains`, and writes the league's files. Gives each side's champion and result.
pub fn conclude(
    run: &GenerationLoop,
    mains: &[Champion],
    evaluator: &Evaluator,
    tell: Tell<'_>,
) -> Result<Vec<(Champion, LeagueResult)>> {
    let GenerationLoop { experiment, evolutions, folder, .. } = run;
    let counts = experiment.league_seeds(evolutions.iter().map(|side| side.state.training_episodes).sum());
    tell(Event::Began(Task::League, Goal::Episodes(counts.episodes)));
    // Nobody trains on the last exploiters, so they can both join the pools and measure progress.
    let (mut leagues, _) =
        with_newcomers(experiment, &Vec::from_iter(evolutions), mains, [true; 2], evaluator)?;
    leagues.iter_mut().for_each(|league| league.pool.payoffs.clear());
    let seeds = artifact_seeds(experiment, counts.payoffs);
    let played =
        fill_payoffs(leagues.each_mut().map(|league| &mut league.pool), experiment, seeds, evaluator)?;
    let pools = [0, 1].map(|place| {
        let variance = mean(played.iter().filter_map(|both| both[place].se).map(|error| error * error));
        let error = variance.unwrap_or(0.0).sqrt();
        FinalPool::of(&leagues[place].pool, error, &mains[place].policy, experiment, &experiment.sides[place])
    });

    let test_seeds = |count| experiment.seeds(Purpose::Test, run.generation(), count);
    let race = |place: usize| {
        race(experiment, evolutions, place, &leagues[1 - place], test_seeds(counts.race), evaluator)
    };
    let race = Race { world: world(experiment), episodes: counts.race, sides: [race(0)?, race(1)?] };
    let mut results = Vec::new();
    for (place, FinalPool { members, teams, champion, mixture, guarantee }) in pools.iter().enumerate() {
        let opponents = &pools[1 - place].teams;
        let tested = [teams[*champion].clone(), mixture.clone().into()];
        let scores = table(experiment, place, &tested, opponents, test_seeds(counts.test), evaluator)?;
        let [worst_case, mixture_worst_case] = [&scores[0], &scores[1]].map(|scores| {
            let worst = worst_place(scores.iter().map(|score| score.mean)).expect("a pool has its founders");
            WorstCase { against: opponents[worst].name().to_owned(), fitness: scores[worst] }
        });
        let intervals = worst_case.fitness.ci95.zip(mixture_worst_case.fitness.ci95);
        let result = LeagueResult {
            opponents: opponents.len(),
            champion: members[*champion].name.clone(),
            worst_case,
            mixture: mixture
                .alternatives()
                .map(|(member, share)| (member.name().to_owned(), share))
                .collect(),
            guarantee: *guarantee,
            mixture_worst_case,
            is_mixture_safer: intervals.is_some_and(|([_, high], [low, _])| high < low),
            race: race.sides[place].result(),
        };
        results.push((
            Champion::new(teams[*champion].members()[0].clone(), members[*champion].generation),
            result,
        ));
    }

    folder.write_json(RACE, &race)?;
    pools
        .iter()
        .zip(MIXTURES)
        .try_for_each(|(pool, name)| folder.write_json(name, &PolicyFile::from(&pool.mixture)))?;
    let listed = || pools.iter().flat_map(|pool| &pool.members);
    let stems = listed().map(|member| format!("{}-{}", member.side, safe_stem(&member.name)));
    let policies = pools.iter().flat_map(|pool| &pool.teams).map(|team| &team.members()[0]);
    MemberFiles::POOL.replace(
        folder,
        &Vec::from_iter(stems.zip(policies)),
        evaluator,
        |paths, checksums| LeagueFile {
            world: world(experiment),
            episodes: counts.payoffs,
            members: listed()
                .zip(paths)
                .map(|(member, policy)| ListedMember { policy, ..member.clone() })
                .collect(),
            payoffs: [0, 1].map(|place| Payoffs {
                side: experiment.sides[place].side(),
                fitness: experiment.sides[place].fitness().to_string(),
                values: leagues[place].pool.payoffs.clone(),
            }),
            checksums,
        },
    )?;
    Ok(results)
}

impl FinalPool {
    /// `error` is the usual standard error of a payoff, and `main` the best policy of the side's own search.
    fn of(pool: &Pool, error: f64, main: &Policy, experiment: &Experiment, evolving: &EvolvingSide) -> Self {
        let teams = pool.teams(experiment, evolving).expect("they were stored just now");
        let founders = teams.len() - pool.evolved.len();
        let payoffs = pool.table();
        let worst = payoffs.map_axis(Axis(1), least);
        let main = teams.iter().position(|team| team == main).or(pool.newest_main()).unwrap_or(0);
        let may_be_champion = |&place: &usize| match evolving.scoring.individuals() {
            // What evolves among individuals is the question, and a choice by the team's score would overrule it.
            Some(_) => place == main,
            None => place >= founders || place == main || evolving.could_evolve(&teams[place].members()[0]),
        };
        let candidates = Vec::from_iter((0..teams.len()).filter(may_be_champion));
        let champion = best_member(&payoffs, &candidates, evolving.against.len(), error);
        let Maximin { mut shares, guarantee } = Maximin::of(payoffs.view());
        // Where every mixture has the same worst case, the solver's answer may be the weakest member.
        if guarantee <= worst[champion] {
            shares = (0..teams.len()).map(|place| f64::from(place == champion)).collect();
        }
        let listed = |(place, team): (usize, &Team)| {
            let evolved = place.checked_sub(founders).map(|place| &pool.evolved[place]);
            ListedMember {
                side: evolving.side(),
                name: team.name().to_owned(),
                kind: evolved.map_or(Kind::Founder, |member| member.kind),
                generation: evolved.map_or(0, |member| member.generation),
                policy: String::new(),
                worst_case: worst[place],
                is_champion: place == champion,
                share: shares[place],
            }
        };
        let mixed = teams.iter().zip(&shares).filter(|(_, share)| **share > 0.0);
        let mixture =
            Policy::mixture(mixed.map(|(team, &share)| (team.members()[0].as_played(), share)).collect());
        Self { members: teams.iter().enumerate().map(listed).collect(), teams, champion, mixture, guarantee }
    }
}

/// The one of the `candidates` that has the best worst case. The first so many columns of the `payoffs` are the other pool's `founders`.
///
/// Where one opponent defeats every member, their worst cases differ only by luck, so those within an `error` count as equal. The
/// best mean then decides, in which the founders weigh half. In a plain mean, many evolved opponents of one kind would make a specialist win.
fn best_member(payoffs: &Array2<f64>, candidates: &[usize], founders: usize, error: f64) -> usize {
    let worst = |place: usize| least(payoffs.row(place));
    let best = candidates.iter().fold(f64::NEG_INFINITY, |best, &place| best.max(worst(place)));
    let merit = |&place: &usize| {
        let halves = <[_; 2]>::from(payoffs.row(place).split_at(Axis(0), founders));
        mean(halves.iter().filter_map(|half| mean(half.iter().copied())))
            .filter(|_| worst(place) >= best - error)
    };
    candidates[ranking(&Vec::from_iter(candidates.iter().map(merit)))[0]]
}

/// The past winners of the side at this `place`, against the built-in champions and the exploiters that the `other` side held out.
fn race(
    experiment: &Experiment,
    sides: &[Evolution],
    place: usize,
    other: &League,
    seeds: Seeds,
    evaluator: &Evaluator,
) -> Result<RaceSide> {
    let (evolving, theirs) = (&sides[place].evolving, &sides[1 - place].evolving);
    let held_out = other.held_out.iter().filter_map(|member| member.restore(theirs));
    let opponents = theirs.role().champions()?.into_iter().chain(held_out).map(Team::from);
    let opponents = Vec::from_iter(opponents.filter(|team| !evolving.against.contains(team)));
    let (generations, winners): (Vec<_>, Vec<_>) = sides[place]
        .timeline()
        .into_iter()
        .map(|(generation, winner)| (generation, Team::from(winner)))
        .unzip();
    Ok(RaceSide {
        side: evolving.side(),
        fitness: evolving.fitness().to_string(),
        opponents: opponents.iter().map(|team| team.name().to_owned()).collect(),
        generations,
        scores: table(experiment, place, &winners, &opponents, seeds, evaluator)?,
    })
}

/// The fitness of the side at this `place`, by each of its `own` teams and each of the `opponents`.
fn table(
    experiment: &Experiment,
    place: usize,
    own: &[Team],
    opponents: &[Team],
    seeds: Seeds,
    evaluator: &Evaluator,
) -> Result<Vec<Vec<Estimate>>> {
    let side = experiment.sides[place].side();
    let pairs =
        own.iter().flat_map(|team| opponents.iter().map(move |other| side.arrange(team, other).into()));
    let mut played = meet(&Vec::from_iter(pairs), experiment, seeds, evaluator)?.into_iter();
    Ok(own.iter().map(|_| played.by_ref().take(opponents.len()).map(|both| both[place]).collect()).collect())
}

fn world(experiment: &Experiment) -> String {
    experiment.settings.world().spec().name.to_owned()
}

#[cfg(test)]
mod tests {
    use ndarray::array;

    use super::*;

    #[test]
    fn among_equal_worst_cases_the_founders_weigh_half() {
        // The plain means are 0.3, 0.35 and 0.1. With the one founder as half, they are 0.5, 0.3 and 0.1.
        let payoffs = array![[0.9, 0.0, 0.15, 0.15], [0.2, 0.01, 0.6, 0.59], [0.1, 0.1, 0.1, 0.1]];
        assert_eq!(best_member(&payoffs, &[0, 1], 1, 0.02), 0);
        assert_eq!(best_member(&payoffs, &[0, 1], 1, 0.005), 1);
        assert_eq!(best_member(&payoffs, &[0, 1, 2], 1, 0.02), 2);
    }
}
