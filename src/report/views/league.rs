//! What the terminal and the report both say of a league.

use crate::report::render::prose::plain;
use crate::report::render::table::{count, interval, significant};
use crate::run::store::league::{Course, LeagueResult, RaceResult, WorstCase};
use crate::run::store::paths::MIXTURES;
use crate::run::store::summary::Summary;

/// One side's champion and mixture.
pub fn safety(summary: &Summary) -> Option<String> {
    let LeagueResult {
        opponents,
        champion,
        worst_case,
        mixture,
        guarantee,
        mixture_worst_case,
        is_mixture_safer,
        ..
    } = summary.league.as_ref()?;
    let worst = |WorstCase { against, fitness }: &WorstCase| {
        format!("{}, against `{}`", significant(fitness.mean), plain(against))
    };
    let why = match (summary.relatedness, summary.champion_generation) {
        (Some(_), _) => " in its pool",
        (None, 0) => ", a founder, so no member that evolved has a better worst case",
        (None, _) => ", the member with the best worst case",
    };
    let own = format!(
        "The champion is `{}`{why}. In the test, its worst `{}` over the other pool's {} is {}.",
        plain(champion),
        plain(&summary.fitness),
        count(opponents, "member"),
        worst(worst_case)
    );
    let file = MIXTURES[summary.side as usize];
    if mixture.len() == 1 {
        return Some(format!(
            "{own} No mixture guarantees more than `{}` alone, which is all that `{file}` holds.",
            plain(&mixture[0].0)
        ));
    }
    let lesson =
        if *is_mixture_safer { " So no single champion is safe: name the mixture instead." } else { "" };
    Some(format!(
        "{own} The best mixture, `{file}`, has {} members. It guarantees {} by the payoffs, and its worst case in the test is {}.{lesson}",
        mixture.len(),
        significant(Some(*guarantee)),
        worst(mixture_worst_case)
    ))
}

/// Whether the race progresses or cycles for one side, and so whether more episodes would help.
pub fn race(RaceResult { course, opponents, first, last, unbeaten, gain, setbacks }: &RaceResult) -> String {
    let Some(gain) = gain.filter(|_| *course != Course::TooShort) else {
        return "The league is too short to tell whether the race progresses or cycles, or whether more episodes would help."
            .to_owned();
    };
    let named =
        |names: &[String]| Vec::from_iter(names.iter().map(|name| format!("`{}`", plain(name)))).join(", ");
    let fallen = named(setbacks);
    let measured = match &unbeaten[..] {
        [] => "In the last half it".to_owned(),
        some => format!(
            "No winner did well against {}. In the last half, the worst case against the others",
            named(some)
        ),
    };
    let answer = match course {
        Course::Progresses => "So the race progresses for this side, and more episodes should help".to_owned(),
        Course::Cycles => format!(
            "Later winners fell far below earlier ones against {fallen}. So the race cycles for this side, and more episodes are \
             unlikely to give a safer single champion"
        ),
        Course::Level | Course::TooShort => {
            "So the race neither progresses nor cycles for this side, as far as this shows, and more episodes may add little".to_owned()
        }
    };
    format!(
        "Against {} that it never met, this side's worst case went from {} to {}. {measured} changed, with its 95% \
         interval, by {}. {answer}.",
        count(opponents, "opponent"),
        significant(*first),
        significant(*last),
        interval(&gain, 0).as_str()
    )
}

/// The same for replicates, in counts. `None` if they are no leagues.
pub fn races(runs: &[&Summary]) -> Option<String> {
    let leagues = Vec::from_iter(runs.iter().filter_map(|run| run.league.as_ref()));
    let [progresses, cycles, level, short] =
        [Course::Progresses, Course::Cycles, Course::Level, Course::TooShort]
            .map(|course| leagues.iter().filter(|league| league.race.course == course).count());
    let mixed = leagues.iter().filter(|league| league.is_mixture_safer).count();
    (!leagues.is_empty()).then(|| {
        format!(
            "By this side's worst case against opponents that it never met, the race progresses in {progresses} of {}, cycles in \
             {cycles}, does neither in {level}, and is too short to tell in {short}. More episodes should help where it \
             progresses. In {mixed}, no single champion is as safe as the best mixture.",
            count(leagues.len(), "replicate")
        )
    })
}
