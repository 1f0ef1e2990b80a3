//! The tables of `plot`.

use super::missing;
use crate::grouping::unique_by;
use crate::report::render::document::Document;
use crate::report::render::presentation::{CONDITIONS, Presentable};
use crate::report::render::table::{Field, Table, count, p_value, row, significant};
use crate::report::render::text::wrap;
use crate::study::runs::ranking::{GroupTest, Ranking, Scores};
use crate::world::Conditions;

const UNPAIRED: &str =
    "A is the chance that a run of the group beats one of the other, and U counts those cases.";
const PAIRED: &str = "Runs with the same seed are paired, and Wilcoxon's signed-rank test gives p. Where no seeds \
                      match, Mann and Whitney's test gives it.";
const TOO_FEW: &str = "With too few runs, a test cannot reach significance whatever the scores. One test needs at \
                       least 6 pairs, or 4 runs against 4 with other seeds, and several tests need more.";
const UNEVEN: &str = "The runs spent different numbers of episodes, which alone can explain a difference.";
const MIXED: &str = "Groups that met different settings or opponents, or that define their fitness differently, are not tested against each other.";

impl Presentable for Ranking {
    const NAME: &str = "ranking";

    fn document(&self) -> Document {
        let episodes =
            self.groups.iter().flat_map(|group| group.test_episodes.iter().map(move |&it| (group, it)));
        let cautions = unique_by(episodes.clone().map(|(group, _)| &group.fitness), PartialEq::eq);
        let cautions = cautions.into_iter().filter_map(|fitness| {
            let own = episodes.clone().filter(|(group, _)| group.fitness == *fitness);
            missing::caution("One of these scores rests", fitness, own.map(|(_, episodes)| episodes))
        });
        self.scores().notes(cautions).then(self.rank_tests()).notes(self.mixed_conditions.then_some(MIXED))
    }

    fn tidy(&self) -> Table {
        let changes = |conditions: &Option<Conditions>| {
            conditions.as_ref().map_or_else(|| "unknown".to_owned(), Conditions::changes)
        };
        let groups = self.groups.iter().map(|scores| {
            let Scores { group, side, fitness, runs, n, median, q1, q3, conditions, against, .. } = scores;
            let figures = row!["scores", group, side.name(), fitness, *runs, *n, *median, *q1, *q3];
            row![..figures, ..[""; 11], against.join(" "), changes(conditions)]
        });
        let tests = self.tests.iter().map(|test| {
            let GroupTest { group, versus, side, unpaired, paired, .. } = test;
            let unpaired = row![unpaired.a, unpaired.u, unpaired.exact, unpaired.p];
            let paired =
                paired.map_or_else(|| row!["", "", ""], |paired| row![paired.pairs, paired.w, paired.p]);
            let end = row![test.significant, test.enough_runs, "", changes(&test.conditions)];
            row!["test", group, side.name(), ..[""; 6], versus, ..unpaired, test.p_holm, ..paired, ..end]
        });
        let header = [
            &["kind", "group", "side", "fitness", "runs", "n", "median", "q1", "q3"][..],
            &["versus", "a", "u", "exact", "p", "p_holm"],
            &["pairs", "w", "p_paired", "significant", "enough_runs", "against", CONDITIONS],
        ];
        Table::new(header.concat(), groups.chain(tests))
    }
}

impl Ranking {
    fn scores(&self) -> Document {
        let line = |scores: &Scores| {
            let Scores { group, side, fitness, n, runs, episodes: [fewest, most], .. } = scores;
            let tested = if n < runs { format!("{n} of {runs}") } else { n.to_string() };
            let spent = if fewest < most { format!("{fewest} to {most}") } else { most.to_string() };
            let quartiles = [scores.median, scores.q1, scores.q3].map(significant);
            let figures = [tested, spent].into_iter().chain(quartiles).map(Field::Number);
            let own = [named(&scores.conditions), scores.against.join(", ")];
            row![group, side.name(), fitness, ..figures, ..own.iter().filter(|_| self.mixed_conditions)]
        };
        let shared =
            ["group", "side", "fitness", "n", "episodes", "median", "lower quartile", "upper quartile"];
        let header = row![..shared, ..[CONDITIONS, "against"].into_iter().filter(|_| self.mixed_conditions)];
        let caption = format!("Final test scores{}, one for each run:", self.in_shared_conditions());
        Document::default().captioned(caption, Table::new(header, self.groups.iter().map(line)))
    }

    fn rank_tests(&self) -> Document {
        if self.tests.is_empty() {
            return Document::default();
        }
        let line = |test: &GroupTest| {
            let GroupTest { group, versus, side, unpaired, paired, .. } = test;
            let wins = paired.map(|paired| format!("{} of {}", paired.wins, count(paired.pairs, "pair")));
            let different = match (test.significant, test.enough_runs) {
                (true, _) => "yes",
                (false, true) => "not shown",
                (false, false) => "too few runs",
            };
            let (a, p) = (Field::Number(format!("{:.2}", unpaired.a)), p_value(Some(test.p_holm)));
            row![
                group,
                versus,
                side.name(),
                a,
                unpaired.u,
                wins.as_deref().unwrap_or("unpaired"),
                p,
                different
            ]
        };
        let header = ["group", "versus", "side", "A", "U", "group is higher in", "p (Holm)", "different"];
        let caption = wrap(&format!("Rank tests{}. {UNPAIRED} {PAIRED}", self.in_shared_conditions()));
        let spent = self.groups[0].episodes[0];
        Document::default()
            .captioned(caption, Table::new(header, self.tests.iter().map(line)))
            .notes(self.tests.iter().any(|test| !test.enough_runs).then_some(TOO_FEW))
            .notes(self.groups.iter().any(|group| group.episodes != [spent; 2]).then_some(UNEVEN))
    }

    /// Such as ` in pack (wolf_speed=0.6)`. It is empty if the groups differ, and the table names each one's own.
    fn in_shared_conditions(&self) -> String {
        let shared = named(&self.groups[0].conditions);
        if self.mixed_conditions { String::new() } else { format!(" in {shared}") }
    }
}

fn named(conditions: &Option<Conditions>) -> String {
    conditions.as_ref().map_or_else(|| "unknown settings".to_owned(), Conditions::to_string)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::policy::Side;
    use crate::report::views::curves::tests::replicates;
    use crate::run::store::history::TestScore;
    use crate::study::runs::curves::Group;

    /// Its runs have the seeds from `first_seed` on.
    fn tested(name: &str, side: Side, first_seed: u64, scores: &[f64]) -> Group {
        let mut group = replicates(name, side, &vec![2; scores.len()]);
        for ((run, &fitness), seed) in group.runs.iter_mut().zip(scores).zip(first_seed..) {
            run.test = (!fitness.is_nan()).then_some(TestScore { seed, fitness, episodes: [6, 6] });
        }
        group
    }

    fn ranking(groups: &[Group]) -> Option<Ranking> {
        Ranking::of(groups.iter().map(|group| (group.name.clone(), group)))
    }

    #[test]
    fn single_runs_and_untested_replicates_are_not_ranked() {
        let groups = [tested("a", Side::Prey, 0, &[1.0]), tested("b", Side::Prey, 0, &[f64::NAN; 2])];
        assert!(ranking(&groups).is_none());
    }

    #[test]
    fn groups_meet_within_their_side_and_one_correction_covers_both_sides() {
        let from = |low: f64| [0.0, 1.0, 2.0, 3.0, 4.0].map(|step| low + step);
        let ranking = ranking(&[
            tested("ga", Side::Prey, 0, &from(10.0)),
            tested("ga", Side::Predator, 0, &from(0.0)),
            tested("random", Side::Prey, 100, &[&from(0.0)[..], &[f64::NAN]].concat()),
            tested("random", Side::Predator, 100, &from(0.0)),
        ])
        .unwrap();
        // Five against five can be dealt in 252 ways, of which two are as far apart.
        let found: Vec<_> =
            ranking.tests.iter().map(|it| (it.side, it.unpaired.a, it.p_holm, it.significant)).collect();
        assert_eq!(found, [(Side::Prey, 1.0, 4.0 / 252.0, true), (Side::Predator, 0.5, 1.0, false)]);
        let (text, csv) = (ranking.document().to_text(), ranking.tidy().into_csv());
        assert!(text.contains("5 of 6") && text.contains("0.016"), "{text}");
        assert!(csv.contains("\nscores,ga,prey,lifespan,5,5,12,11,13,,,,,,,,,,,,,\n"), "{csv}");
        assert!(
            csv.ends_with("\ntest,ga,predator,,,,,,,random,0.5,12.5,true,1,1,,,,false,true,,\n"),
            "{csv}"
        );
    }

    #[test]
    fn where_seeds_match_the_paired_test_finds_a_steady_gain_that_the_unpaired_one_misses() {
        let scores = [10.0, 20.0, 30.0, 40.0, 50.0, 60.0];
        let verdict = |first_seed| {
            let ahead = tested("ahead", Side::Prey, 0, &scores.map(|score| score + 1.0));
            let test =
                ranking(&[ahead, tested("behind", Side::Prey, first_seed, &scores)]).unwrap().tests.remove(0);
            (test.paired.map(|paired| paired.p), test.significant)
        };
        // Of the 64 ways to sign six differences, two have them all alike.
        assert_eq!([verdict(0), verdict(100)], [(Some(2.0 / 64.0), true), (None, false)]);
    }

    #[test]
    fn a_test_says_when_no_scores_could_have_made_it_significant() {
        let enough = |runs: usize, first_seeds: &[u64]| {
            let group = |&seed: &u64| tested("a", Side::Prey, seed, &vec![1.0; runs]);
            let ranking = ranking(&first_seeds.iter().map(group).collect::<Vec<_>>()).unwrap();
            !ranking.document().to_text().contains("cannot reach significance")
        };
        assert_eq!([enough(5, &[0, 0]), enough(6, &[0, 0])], [false, true]);
        assert_eq!([enough(3, &[0, 100]), enough(4, &[0, 100])], [false, true]);
        // Three tests triple the least p of 2/70.
        assert!(!enough(4, &[0, 100, 200]));
    }
}
