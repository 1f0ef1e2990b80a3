//! What the terminal and the report both say of champions in a team shared with the paper's best.

use crate::grouping::unique_by;
use crate::report::render::table::{count, interval, significant};
use crate::run::store::summary::{SharedTeam, Summary};
use crate::study::runs::verdict::{Judgement, shared_lead};

/// From one side's summary of each run. `None` if they have no such test.
pub fn sentence(runs: &[&Summary]) -> Option<String> {
    let tests: Vec<&SharedTeam> = runs.iter().map(|run| run.shared_team.as_ref()).collect::<Option<_>>()?;
    let (lead, [own, papers]) = shared_lead(&tests);
    let (unit, who, [leads, trails, has]) = match tests[..] {
        [] => return None,
        [_] => ("test seed", "the champion", ["leads", "trails", "has"]),
        _ => ("replicate", "the champions", ["lead", "trail", "have"]),
    };
    let verdict = match Judgement::of(&lead) {
        Judgement::Better => leads.to_owned(),
        Judgement::Worse => trails.to_owned(),
        Judgement::NotShown => format!("{has} no lead that this test shows"),
    };
    let partners = unique_by(tests.iter().map(|test| format!("`{}`", test.with)), PartialEq::eq).join(" or ");
    Some(format!(
        "In a team shared half and half with {partners}, {who} {verdict}: an agent's own `{}` is {} against {}, a lead of {} over {}.",
        tests[0].metric,
        significant(own),
        significant(papers),
        interval(&lead.estimate, 0).as_str(),
        count(lead.estimate.n, unit),
    ))
}
