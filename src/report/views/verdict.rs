//! What the terminal and the report both say beside a verdict.

use super::missing;
use crate::report::render::prose::plain;
use crate::report::render::table::{interval, significant};
use crate::run::store::summary::{Standing, Summary};
use crate::stats::{Estimate, mean};
use crate::study::runs::verdict::{Judgement, Loss, Verdict};

/// Why the verdict may be wrong.
pub fn caution(verdict: &Verdict) -> Option<String> {
    let rests =
        if verdict.leads.len() > 1 { "In one replicate, this verdict rests" } else { "This verdict rests" };
    missing::caution(rests, &verdict.fitness, verdict.episodes.iter().copied())
}

/// A sentence for each part of the test that the champion loses. `shown` turns a fitness into what the reader sees.
pub fn losses(verdict: &Verdict, shown: impl Fn(&Estimate) -> Estimate) -> Vec<String> {
    let sentence = |loss @ Loss { rows }: &Loss, whose: &str| {
        let rival = loss.rival();
        let [own, rivals] = [0, 1]
            .map(|place| significant(mean(rows.iter().filter_map(|pair| shown(&pair[place].fitness).mean))));
        let leads = Vec::from_iter(rows.iter().filter_map(|[_, rival]| Some(rival.champion_lead?.estimate)));
        let lead = match leads[..] {
            [only] => only,
            _ => Estimate::of(leads.iter().filter_map(|lead| lead.mean)),
        };
        let share = match verdict.leads.len() {
            1 => String::new(),
            runs => format!(" in {} of {runs} replicates", rows.len()),
        };
        format!(
            "Against {}, the champion loses to {whose} `{}`{share}: {own} against {rivals}, a \
             difference of {}.",
            case(rival),
            plain(&rival.policy),
            interval(&shown(&lead), 0).as_str()
        )
    };
    let to_papers = verdict.losses.iter().map(|loss| sentence(loss, "the paper's"));
    to_papers.chain(verdict.losses_to_start.iter().map(|loss| sentence(loss, "its start"))).collect()
}

/// The opponents of a row of the test, and its settings if the run has several sets.
pub fn case(row: &Standing) -> String {
    let against = match &row.against[..] {
        [one] => format!("`{}`", plain(one)),
        panel => format!("the panel of {}", panel.len()),
    };
    row.settings.as_ref().map_or_else(|| against.clone(), |settings| format!("{against} at {settings}"))
}

/// Whether the test or the brief audit of any of the `runs` shows a loss.
pub fn has_losses(verdict: &Verdict, runs: &[&Summary]) -> bool {
    let trails = |run: &&Summary| run.audit.as_ref().is_some_and(|audit| audit.counts.trails > 0);
    !verdict.losses.is_empty() || !verdict.losses_to_start.is_empty() || runs.iter().any(trails)
}

/// What to do about such a loss, unless both sides evolved or the run has done it.
pub fn loss_advice(verdict: &Verdict, runs: &[&Summary]) -> Option<&'static str> {
    let is_narrow = |run: &&Summary| {
        run.wide_cases.is_none() && run.relatedness.is_none() && !run.has_met_other_champion()
    };
    (has_losses(verdict, runs) && runs.iter().all(is_narrow)).then_some(
        "To guard against such losses, train with `against = \"all\"` and `across = \"wide\"` in [evolve].",
    )
}

/// What else a reader must know before quoting it.
pub fn remarks(verdict: &Verdict) -> Vec<String> {
    let (Verdict { lead, leads, tests, .. }, mut remarks) = (verdict, Vec::new());
    if leads.len() > 1 {
        let [better, worse, not_shown] =
            [Judgement::Better, Judgement::Worse, Judgement::NotShown].map(|it| verdict.runs_judged(it));
        remarks.push(format!(
            "Replicate by replicate: {better} better, {worse} worse, {not_shown} not shown to differ."
        ));
    }
    if !lead.significant && lead.estimate.ci95.is_some_and(|[low, high]| low > 0.0 || high < 0.0) {
        let why = "the verdict is corrected for the test's other comparisons, and the interval is not";
        remarks.push(format!("The interval leaves out zero, but {why}."));
    }
    if !verdict.is_complete {
        remarks.push(
            "Against the other opponents, this stored test has the start alone. `redqueen compare --like` on the run's \
             folder sets the champion beside all of the paper's policies."
                .to_owned(),
        );
    }
    if *tests > 1 {
        remarks.push(format!(
            "This is the run's test number {tests}. Reporting only the best of several tests overstates it."
        ));
    }
    remarks
}
