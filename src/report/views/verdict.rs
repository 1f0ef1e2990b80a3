//! What the terminal and the report both say beside a verdict.

use super::missing;
use crate::run::job::verdict::{Judgement, Verdict, Weakness};

/// Why the verdict may be wrong.
pub fn caution(verdict: &Verdict) -> Option<String> {
    let rests =
        if verdict.leads.len() > 1 { "In one replicate, this verdict rests" } else { "This verdict rests" };
    missing::caution(rests, &verdict.fitness, verdict.episodes.iter().copied())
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
    if let [first, ..] = &verdict.weaknesses[..] {
        let place = |Weakness { start, runs }: &Weakness| {
            let share = if leads.len() > 1 {
                format!(" in {runs} of {} replicates", leads.len())
            } else {
                String::new()
            };
            format!("against {}{share}", start.conditions())
        };
        remarks.push(format!(
            "The champion is worse than its start (`{}`) {}. To guard against that, train on those conditions too, with \
             `aggregate = \"worst-lead\"`.",
            first.start.policy,
            Vec::from_iter(verdict.weaknesses.iter().map(place)).join(", and ")
        ));
    }
    if *tests > 1 {
        remarks.push(format!(
            "This is the run's test number {tests}. Reporting only the best of several tests overstates it."
        ));
    }
    remarks
}
