//! The tables of `plot`.

use crate::report::render::document::Document;
use crate::report::render::presentation::Presentable;
use crate::report::render::table::{Field, Table, p_value, row, significant, wrap};
use crate::run::job::ranking::{Ranking, Scores, Verdict};

impl Presentable for Ranking {
    fn document(&self) -> Document {
        let line = |group: &Scores| {
            let Scores { n, runs, .. } = group;
            let count = if n < runs { format!("{n} of {runs}") } else { n.to_string() };
            let [fewest, most] = group.episodes;
            let spent = if fewest < most { format!("{fewest} to {most}") } else { most.to_string() };
            let figures = [group.median, group.q1, group.q3].map(|figure| Field::Figure(significant(figure)));
            [
                row![
                    &group.group,
                    group.side.name(),
                    &group.fitness,
                    Field::Figure(count),
                    Field::Figure(spent)
                ],
                figures.into(),
            ]
            .concat()
        };
        let header =
            ["group", "side", "fitness", "n", "episodes", "median", "lower quartile", "upper quartile"];
        let groups = Table::new(header, self.groups.iter().map(line));
        let mut document = Document::default().captioned("Final test scores, one for each run:", groups);
        if !self.tests.is_empty() {
            let line = |Verdict { group, versus, side, test, p_holm, significant }: &Verdict| {
                let (a, verdict) = (format!("{:.2}", test.a), if *significant { "yes" } else { "not shown" });
                row![group, versus, side.name(), Field::Figure(a), test.u, p_value(Some(*p_holm)), verdict]
            };
            let header = ["group", "versus", "side", "A", "U", "p (Holm)", "different"];
            let key = wrap(
                "Mann-Whitney rank tests. A is the chance that a run of the group beats one of the other:",
            );
            let spent = self.groups[0].episodes[0];
            let is_uneven = self.groups.iter().any(|group| group.episodes != [spent; 2]);
            let warning =
                "The runs spent different numbers of episodes, which alone can explain a difference.";
            let tests = Table::new(header, self.tests.iter().map(line));
            document = document.captioned(key, tests).note(is_uneven.then_some(warning));
        }
        document
    }

    fn tidy(&self) -> Table {
        let groups =
            self.groups.iter().map(|Scores { group, side, fitness, runs, n, median, q1, q3, .. }| {
                let scores = row!["scores", group, side.name(), fitness, *runs, *n, *median, *q1, *q3];
                [scores, vec![Field::from(""); 6]].concat()
            });
        let tests = self.tests.iter().map(|Verdict { group, versus, side, test, p_holm, .. }| {
            let figures = row![versus, test.a, test.u, test.exact, test.p, *p_holm];
            [row!["test", group, side.name()], vec![Field::from(""); 6], figures].concat()
        });
        let header = [
            "kind", "group", "side", "fitness", "runs", "n", "median", "q1", "q3", "versus", "a", "u",
            "exact", "p", "p_holm",
        ];
        Table::new(header, groups.chain(tests))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::policy::Side;
    use crate::report::views::curves::tests::replicates;
    use crate::run::job::curves::Group;

    fn tested(name: &str, side: Side, scores: &[Option<f64>]) -> Group {
        let mut group = replicates(name, side, &vec![2; scores.len()]);
        group.runs.iter_mut().zip(scores).for_each(|(run, &score)| run.test = score);
        group
    }

    fn ranking(groups: &[Group]) -> Option<Ranking> {
        Ranking::of(groups.iter().map(|group| (group.name.clone(), group)))
    }

    #[test]
    fn single_runs_and_untested_replicates_are_not_ranked() {
        let groups = [tested("a", Side::Prey, &[Some(1.0)]), tested("b", Side::Prey, &[None, None])];
        assert!(ranking(&groups).is_none());
    }

    #[test]
    fn groups_meet_within_their_side_and_one_correction_covers_both_sides() {
        let from = |low: f64| [0.0, 1.0, 2.0, 3.0, 4.0].map(|step| Some(low + step));
        let ranking = ranking(&[
            tested("ga", Side::Prey, &from(10.0)),
            tested("ga", Side::Predator, &from(0.0)),
            tested("random", Side::Prey, &[&from(0.0)[..], &[None]].concat()),
            tested("random", Side::Predator, &from(0.0)),
        ])
        .unwrap();
        // Five against five can be dealt in 252 ways, of which two are as far apart.
        let found: Vec<_> =
            ranking.tests.iter().map(|it| (it.side, it.test.a, it.p_holm, it.significant)).collect();
        assert_eq!(found, [(Side::Prey, 1.0, 4.0 / 252.0, true), (Side::Predator, 0.5, 1.0, false)]);
        let (text, csv) = (ranking.document().to_text(), ranking.tidy().into_csv());
        assert!(text.contains("5 of 6") && text.contains("0.016"), "{text}");
        assert!(csv.contains("\nscores,ga,prey,lifespan,5,5,12,11,13,,,,,,\n"), "{csv}");
        assert!(csv.ends_with("\ntest,ga,predator,,,,,,,random,0.5,12.5,true,1,1\n"), "{csv}");
    }
}
