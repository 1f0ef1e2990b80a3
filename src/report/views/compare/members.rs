//! What `compare` shows of the members of mixed teams.

use std::collections::BTreeMap;

use crate::policy::Side;
use crate::report::render::document::Document;
use crate::report::render::presentation::estimate_fields;
use crate::report::render::table::{Field, Table, interval, p_value, plus_minus, row, trimmed};
use crate::study::{MemberOutcome, Tournament};

impl Tournament {
    /// Empty without a mixed team.
    pub(super) fn members_document(&self) -> Document {
        let episodes = self.cells[0].episodes;
        let of_side = |side: Side| {
            let members = || self.members.iter().filter(move |member| member.side == side);
            let line =
                |MemberOutcome { prey, predator, member, agents, outcome, lead, .. }: &MemberOutcome| {
                    let (team, against) = side.arrange(prey, predator);
                    let own = row![Field::Number(trimmed(*agents, 4)), plus_minus(outcome, episodes)];
                    let test = row![
                        lead.map(|lead| interval(&lead.estimate, episodes)),
                        lead.map(|lead| p_value(lead.p_holm))
                    ];
                    row![team, against, member, ..own, ..test]
                };
            let header = [
                "team",
                "against",
                "member",
                "agents",
                members().next()?.metric,
                "lead over the first [95%]",
                "p (Holm)",
            ];
            let caption = format!(
                "The members of mixed {side} teams in {}, each by the mean outcome of its own agents:",
                self.conditions
            );
            Some(Document::default().captioned(caption, Table::new(header, members().map(line)).keyed(3)))
        };
        Side::BOTH.into_iter().filter_map(of_side).collect()
    }

    /// The tidy table, with the members' rows below it and two more columns for them.
    pub(super) fn with_member_rows(&self, header: Vec<Field>, rows: Vec<Vec<Field>>) -> Table {
        let mut rows = Vec::from_iter(rows.into_iter().map(|fields| row![..fields, "", ""]));
        for (at, MemberOutcome { prey, predator, side, member, agents, metric, outcome, lead, place, .. }) in
            self.members.iter().enumerate()
        {
            let line = |kind, estimate, test: Vec<Field>| {
                row![
                    kind,
                    prey,
                    predator,
                    *metric,
                    ..estimate_fields(estimate),
                    side.name(),
                    ..test,
                    member,
                    *agents
                ]
            };
            rows.push(line("member", outcome, row![..[""; 3]]));
            let first = &self.members[at - place].member;
            rows.extend(
                lead.as_ref()
                    .map(|lead| line("member_lead", &lead.estimate, row![first, lead.p, lead.p_holm])),
            );
        }
        Table::new(row![..header, "member", "agents"], rows)
    }

    /// The columns of `--raw` for members, such as `prey_member_2`. Each says for every pair where its episodes have it.
    pub(super) fn member_columns(&self) -> Vec<(String, Vec<Option<usize>>)> {
        let mut columns = BTreeMap::new();
        for &MemberOutcome { side, place, series: [pair, column], .. } in &self.members {
            let new = || (format!("{side}_member_{}", place + 1), vec![None; self.cells.len()]);
            columns.entry((side as usize, place)).or_insert_with(new).1[pair] = Some(column);
        }
        columns.into_values().collect()
    }
}
