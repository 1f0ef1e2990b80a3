//! The tables, sentences and picture of an audit.

use super::missing;
use crate::eval::{CaseResult, Counts, Position};
use crate::grouping::{group_by, unique_by};
use crate::report::render::chart::{
    Axis, CHAMPION, Figure, Forest, ForestRow, GREY, INK, LegendKey, Marker, Panel, Pen, SKY, Style, Weight,
};
use crate::report::render::document::Document;
use crate::report::render::presentation::{CONDITIONS, ESTIMATE_COLUMNS, Presentable, estimate_fields};
use crate::report::render::prose::{Prose, plain};
use crate::report::render::table::{Field, Table, count, decimals, plus_minus, row, signed, significant};
use crate::run::store::summary::{BriefAudit, Summary};
use crate::stats::{Estimate, extremes};
use crate::study::audit::{AuditResult, Exploitation};

const OWN_SETTINGS: &str = "own settings";
/// A sentence names at most so many opponents in one place.
const MOST_NAMED: usize = 4;
const BOUND: &str = "These scores are a bound and no guarantee: more exploiters, or a larger budget, may push any of them lower.";

impl Presentable for AuditResult {
    const NAME: &str = "audit";

    fn document(&self) -> Document {
        let Self { conditions, side, fitness, seed, episodes, .. } = self;
        let of_policy = |cases: &[CaseResult]| {
            let caption = Prose::from(conditions.for_side(*side) + " ").code(&cases[0].policy).words(&format!(
                ", seed {seed}, episodes for each case: {episodes}.\nIts lead in `{}` over the paper's best, paired by seed. \
                 In brackets it is level, and a * marks a case that it trained on:",
                plain(fitness)
            ));
            let sentence = format!(
                "`{}` {}",
                plain(&cases[0].policy),
                positions(cases, ["leads", "is", "trails"], |score| *score)
            );
            Document::default().captioned(caption, lead_table(cases)).notes([sentence])
        };
        let all = (self.policies.len() > 1).then(|| {
            format!(
                "Together, the {} policies {}",
                self.policies.len(),
                positions(&self.cases, ["lead", "are", "trail"], |score| *score)
            )
        });
        let present =
            self.cases.iter().filter(|case| case.error.is_none()).map(|case| [case.lead.n, *episodes]);
        let caution = missing::caution("One of these leads rests", fitness, present);
        self.by_policy()
            .map(of_policy)
            .collect::<Document>()
            .notes(all)
            .notes(caution)
            .then(self.exploiter_table())
    }

    fn tidy(&self) -> Table {
        let of_case = |case: &CaseResult| {
            let position = case.position().map(|position| look(position).0);
            let met = row!["case", &case.policy, &case.against, case.changes(), case.trained_on];
            let scores =
                row![case.score, case.paper.as_ref(), case.paper_score, ..estimate_fields(&case.lead)];
            row![..met, ..scores, position, ""]
        };
        let of_exploiters =
            self.exploiters.iter().flat_map(|Exploitation { policy, budget, runs, .. }| {
                runs.iter().map(move |run| {
                    let scores = row![run.score.mean, "", "", ..ESTIMATE_COLUMNS.map(|_| "")];
                    row!["exploiter", policy, &run.folder, "", false, ..scores, "", *budget]
                })
            });
        let lead = ESTIMATE_COLUMNS.map(|column| format!("lead_{column}"));
        let first = ["kind", "policy", "against", "settings", "trained_on", "score", "paper", "paper_score"];
        Table::new(
            row![..first, ..lead, "position", "budget"],
            self.cases.iter().map(of_case).chain(of_exploiters),
        )
        .with_column(CONDITIONS, &self.conditions.changes())
    }
}

impl AuditResult {
    fn exploiter_table(&self) -> Document {
        let Some(Exploitation { budget, runs, .. }) = self.exploiters.first() else {
            return Document::default();
        };
        let line = |Exploitation { policy, is_paper, worst, runs, .. }: &Exploitation| {
            let each = Vec::from_iter(runs.iter().map(|run| significant(run.score.mean))).join(", ");
            let name = if *is_paper { format!("{policy} (the paper's best)") } else { policy.clone() };
            row![name, plus_minus(worst, self.episodes), Field::Number(each)]
        };
        let caption = format!(
            "`{}` against {} each, evolved from scratch for {}:",
            plain(&self.fitness),
            count(runs.len(), "exploiter"),
            count(budget, "training episode")
        );
        let table = Table::new(["policy", "worst", "against each"], self.exploiters.iter().map(line));
        Document::default().captioned(caption, table).notes([BOUND])
    }

    /// A panel for each opponent, with a row for each set of settings and in it a marker for each policy.
    pub fn draw(&self) -> Figure {
        let sets = unique_by(self.cases.iter().map(CaseResult::changes), PartialEq::eq);
        let ends =
            self.cases.iter().flat_map(|case| case.lead.ci95.into_iter().flatten().chain(case.lead.mean));
        let covers = extremes(ends);
        let marker = |case: &&CaseResult| {
            let pen = look(case.position().unwrap_or(Position::Level)).1;
            Marker::of(&case.lead, pen, if case.trained_on { Style::Hollow } else { Style::Filled })
        };
        let panel = |cases: Vec<&CaseResult>| {
            let row = |set: &String| {
                ForestRow::new(set_label(set), cases.iter().filter(|case| case.changes() == *set).map(marker))
            };
            Panel::Forest(Forest {
                title: format!("against {}", cases[0].against),
                x: Axis::new(format!("lead in {}", self.fitness), self.unit),
                rows: sets.iter().map(row).collect(),
                baseline: Some(0.0),
                covers,
            })
        };
        let names = Vec::from_iter(self.policies.iter().map(|policy| policy.name.as_str())).join(", ");
        let order = if self.policies.len() > 1 { ", from the top in each row" } else { "" };
        let title = format!(
            "{}: the lead of {names} over the paper's best{order}",
            self.conditions.for_side(self.side)
        );
        let key = |position| LegendKey::new(look(position).0, look(position).1, Style::Filled).banded();
        let trained =
            LegendKey::new("hollow: it trained on this case", Pen::solid(INK, Weight::Thin), Style::Hollow);
        let keys = [Position::Leads, Position::Level, Position::Trails].map(key).into_iter();
        let keys = keys.chain(self.cases.iter().any(|case| case.trained_on).then_some(trained));
        Figure::new(title, group_by(&self.cases, |a, b| a.against == b.against).into_iter().map(panel))
            .with_legend(keys)
    }
}

fn look(position: Position) -> (&'static str, Pen) {
    let (word, colour) = match position {
        Position::Leads => ("leads", SKY),
        Position::Level => ("level", GREY),
        Position::Trails => ("trails", CHAMPION),
    };
    (word, Pen::solid(colour, Weight::Thin))
}

fn set_label(changes: &str) -> String {
    if changes.is_empty() { OWN_SETTINGS } else { changes }.to_owned()
}

/// The leads of one policy, with a row for each set of settings and a column for each opponent.
pub fn lead_table(cases: &[CaseResult]) -> Table {
    let opponents = unique_by(cases.iter().map(|case| &case.against), PartialEq::eq);
    let largest = cases.iter().filter_map(|case| case.lead.mean).fold(0.0, |most, lead| lead.abs().max(most));
    let figure = |case: &&CaseResult| {
        let lead = case.lead.mean.map(|lead| signed(lead, decimals(largest, 3))).unwrap_or_default();
        let lead = match case.position() {
            None => case.error.as_ref().map_or("no lead", |_| "failed").to_owned(),
            Some(Position::Level) => format!("({lead})"),
            Some(_) => lead,
        };
        if case.trained_on { format!("* {lead}") } else { lead }
    };
    let line = |set: Vec<&CaseResult>| {
        let against =
            |name: &&String| set.iter().find(|case| case.against == **name).map(figure).unwrap_or_default();
        row![set_label(&set[0].changes()), ..opponents.iter().map(against).map(Field::Number)]
    };
    let lines = group_by(cases, |a, b| a.settings == b.settings).into_iter().map(line);
    Table::new(row!["settings", ..opponents.iter().copied()], lines).keyed(1)
}

/// The rest of a sentence whose subject played these `cases`, and then where it trails most. `shown` turns a fitness
/// into what the reader sees.
fn positions(
    cases: &[CaseResult],
    [leads, is, trails]: [&str; 3],
    shown: impl Fn(&Estimate) -> Estimate,
) -> String {
    let whom = |position| {
        let there = cases.iter().filter(|case| case.position() == Some(position));
        let mut groups = group_by(there, |a, b| a.against == b.against);
        groups.sort_by_key(|group| std::cmp::Reverse(group.len()));
        let named = groups
            .iter()
            .take(MOST_NAMED)
            .map(|group| format!("{} against `{}`", group.len(), plain(&group[0].against)));
        let named = Vec::from_iter(
            named.chain((groups.len() > MOST_NAMED).then(|| "the rest against others".to_owned())),
        );
        if named.is_empty() { String::new() } else { format!(" ({})", named.join(", ")) }
    };
    let counts = Counts::of(cases);
    let mut text = format!(
        "{leads} the paper's best in {} of {}, {is} level in {}{}, and {trails} in {}{}.",
        counts.leads,
        count(cases.len(), "case"),
        counts.level,
        whom(Position::Level),
        counts.trails,
        whom(Position::Trails)
    );
    let lost = cases.iter().filter(|case| case.position() == Some(Position::Trails));
    if let Some(worst) =
        lost.reduce(|worst, case| if case.lead.mean < worst.lead.mean { case } else { worst })
    {
        let at = Some(worst.changes())
            .filter(|set| !set.is_empty())
            .map(|set| format!(" at {set}"))
            .unwrap_or_default();
        let [own, papers] =
            [worst.score, worst.paper_score].map(|score| significant(shown(&Estimate::of(score)).mean));
        let [against, paper] = [&worst.against, worst.paper.as_deref().unwrap_or_default()].map(plain);
        let whose = cases
            .iter()
            .any(|case| case.policy != worst.policy)
            .then(|| format!("`{}` ", plain(&worst.policy)));
        let whose = whose.unwrap_or_default();
        text += &format!(
            " The worst is {whose}against `{against}`{at}, with {own} where `{paper}` has {papers}."
        );
    }
    match cases.iter().filter(|case| case.position().is_none()).count() {
        0 => text,
        unknown => text + &format!(" No lead could be measured in {}.", count(unknown, "case")),
    }
}

/// What the brief audits of one side's `runs` found, if they have any.
pub fn brief_sentence(runs: &[&Summary], shown: impl Fn(&Estimate) -> Estimate) -> Option<String> {
    let audits: Vec<&BriefAudit> = runs.iter().filter_map(|run| run.audit.as_ref()).collect();
    let cases = Vec::from_iter(audits.iter().flat_map(|audit| &audit.cases).cloned());
    let (subject, verbs) = match audits.len() {
        0 => return None,
        1 => ("the champion", ["leads", "is", "trails"]),
        _ => ("the champions", ["lead", "are", "trail"]),
    };
    let all: usize = audits.iter().map(|audit| audit.all_cases).sum();
    let rest = if cases.len() < all { format!(" `redqueen audit` plays all {all}.") } else { String::new() };
    Some(format!(
        "In a brief audit over opponents and settings, {subject} {}{rest}",
        positions(&cases, verbs, shown)
    ))
}
