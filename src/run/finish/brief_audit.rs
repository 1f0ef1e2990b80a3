//! The part of an audit that every run has.

use crate::error::Result;
use crate::eval::{Case, CaseResult, Counts, Goal, LeadTest, Purpose, built_in_opponents};
use crate::grouping::unique_by;
use crate::policy::{Policy, Team};
use crate::random::Stream;
use crate::run::evolve::event::{Event, Task, Tell};
use crate::run::evolve::evolution::SideState;
use crate::run::evolve::scorer::Scorer;
use crate::run::store::summary::BriefAudit;
use crate::world::Settings;

/// With fewer seeds a case would show too little, so a short run plays fewer cases instead. More would show no more than is worth knowing.
const SEEDS: [usize; 2] = [20, 400];

/// Plays every case on as many seeds as the run has earned, or else a random sample of the cases. It always plays one.
pub fn run(scorer: Scorer<'_>, champion: &Policy, state: &SideState, tell: Tell<'_>) -> Result<BriefAudit> {
    let Scorer { experiment, evolving, evaluator, .. } = scorer;
    let built_in = built_in_opponents(evolving.against[0].role())?;
    let opponents = Vec::from_iter(built_in.iter().chain(&evolving.against));
    let sets = &Settings::audited(experiment.settings_sets(), &[champion]);
    let (fitness, champion) = (&evolving.fitness(), [Team::from(champion.clone())]);
    let cases = Case::distinct(&opponents, sets, std::slice::from_ref(fitness));

    let on = |count| LeadTest {
        evaluator,
        fitness,
        seeds: experiment.seeds(Purpose::Test, state.generation, count),
    };
    let budget = experiment.audit_episodes(evolving, state.training_episodes);
    let [least, most] = SEEDS.map(|seeds| seeds.min(experiment.budget().test_episodes));
    let calibrations =
        Vec::from_iter(cases.iter().map(|case| calibration_episodes(case, &champion[0], scorer)));
    let of_two_seeds: u64 = cases.iter().map(|case| on(2).episodes(case, 1)).sum();
    let affordable = budget.saturating_sub(calibrations.iter().sum()) / of_two_seeds * 2;
    let test = on((affordable as usize).clamp(least, most));

    let mut order = Vec::from_iter(0..cases.len());
    Stream::new(test.seeds.for_another(Purpose::Search, 1).get(0)).shuffle(&mut order);
    let mut spent = 0;
    let is_affordable = |&place: &usize| {
        let is_first = spent == 0;
        spent += test.episodes(&cases[place], 1) + calibrations[place];
        is_first || spent <= budget
    };
    let mut chosen = Vec::from_iter(order.into_iter().take_while(is_affordable));
    chosen.sort_unstable();

    let episodes = chosen.iter().map(|&place| test.episodes(&cases[place], 1)).sum();
    tell(Event::Began(Task::Auditing, Goal::Episodes(episodes)));
    let trained = experiment.training_cases(evolving);
    let mut results = Vec::new();
    for case in chosen.into_iter().map(|place| &cases[place]) {
        let result = test.results(&champion, case, &experiment.settings)?.swap_remove(0);
        results.push(CaseResult { trained_on: case.is_among(&trained), ..result });
    }
    Ok(BriefAudit {
        episodes: test.seeds.count,
        all_cases: cases.len(),
        counts: Counts::of(&results),
        cases: results,
    })
}

/// Those that must be played before the `champion` and the paper's policies can play a case.
fn calibration_episodes(case: &Case<'_>, champion: &Team, scorer: Scorer<'_>) -> u64 {
    let papers = Vec::from_iter(case.papers(&scorer.evolving.fitness()).into_iter().map(Team::from));
    let needed = papers.iter().chain([champion]).filter_map(|team| {
        let pairing = case.pairing(team);
        (case.settings.world().spec().calibrate)(pairing.prey, pairing.predator)
    });
    unique_by(needed, PartialEq::eq).iter().map(|calibration| calibration.episodes as u64).sum()
}
