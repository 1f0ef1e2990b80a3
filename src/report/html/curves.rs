//! The fitness curves, shared by the folders that measure the same thing, and the rank tests of their replicates.

use maud::{Markup, html};

use super::blocks::{figure, names, table};
use crate::error::Result;
use crate::report::Curves;
use crate::report::table::{Field, Table, p_value, row, significant};
use crate::study::digest::{Digest, League};
use crate::study::{Ranking, Scores, Verdict};
use crate::world::Registry;

pub fn section(digest: &Digest, registry: &Registry) -> Result<Markup> {
    Ok(html! {
        @if digest.leagues.len() > 1 {
            p { "These folders differ in world, side or fitness. Only those that measure the same thing share a plot." }
        }
        @for league in &digest.leagues {
            @if digest.leagues.len() > 1 {
                h3 { (league.members.iter().map(|&place| &*digest.folders[place].name).collect::<Vec<_>>().join(", ")) }
            }
            @if !league.is_level {
                p.caution { "These runs met different settings or opponents, which alone can set their scores apart." }
            }
            (figure(&Curves::new(&league.curves, None)?.draw(registry), &how_to_read(digest, league))?)
            @if let Some(ranking) = league.ranking.as_ref().filter(|ranking| !ranking.tests.is_empty()) {
                (ranks(ranking))
            }
        }
    })
}

fn how_to_read(digest: &Digest, league: &League) -> Markup {
    let experiment = &digest.folders[league.members[0]].experiment;
    let goals = experiment.camps.iter().map(|camp| camp.fitness());
    let negated: Vec<_> = goals.filter(|goal| goal.minimise).map(|goal| goal.metric.name).collect();
    html! {
        "Higher is better" @if !negated.is_empty() { ", so " (names(negated)) " appears negated" } ". "
        "Read the best so far against the fixed policies' level lines, which were scored on the same few seeds. \
         As a maximum it is partly luck, so only the final test says how good a champion is."
        @if experiment.is_coevolution() {
            " Scores against evolving opponents can stay flat while both sides improve."
        }
    }
}

fn ranks(Ranking { groups, tests }: &Ranking) -> Markup {
    let scores = groups.iter().map(|Scores { group, side, fitness, n, episodes, median, q1, q3, .. }| {
        let [median, q1, q3] = [median, q1, q3].map(|figure| significant(*figure));
        row![
            group,
            side.name(),
            fitness,
            *n,
            episodes[1],
            Field::Figure(median),
            Field::Figure(format!("{q1} to {q3}"))
        ]
    });
    let verdicts = tests.iter().map(|Verdict { group, versus, side, test, p_holm, significant }| {
        let (chance, verdict) =
            (Field::Figure(format!("{:.2}", test.a)), if *significant { "yes" } else { "not shown" });
        row![group, versus, side.name(), chance, p_value(Some(*p_holm)), verdict]
    });
    html! {
        h4 { "Rank tests" }
        p {
            "Each run counts once, by its champion's fitness in the final test. The tests are Mann and Whitney's, and A \
             is the chance that a run of the first folder beats one of the second."
            @if groups.iter().any(|group| group.episodes != [groups[0].episodes[0]; 2]) {
                " The runs trained on different numbers of episodes, which alone can explain a difference."
            }
        }
        (table(&Table::new(["folder", "side", "fitness", "tested runs", "episodes", "median", "quartiles"], scores)))
        (table(&Table::new(["folder", "versus", "side", "A", "p (Holm)", "different"], verdicts)))
    }
}
