//! What a grid has found, in words: where evolution beats the paper, and which cells beat each other.

use super::GridResult;
use super::looks::Looks;
use super::point::Point;
use crate::grouping::group_by;
use crate::report::render::prose::Prose;
use crate::report::render::table::{count, interval, significant};
use crate::report::views::verdict::case;
use crate::run::job::record::{CellRecord, JobRecord};
use crate::study::runs::curves::{Group, measure};
use crate::study::runs::ranking::{Ranking, Scores};
use crate::study::runs::verdict::{Judgement, Verdict};

/// A sentence counts the cells after these, which the table names.
const MOST_NAMED: usize = 6;

/// Of the cells that measure one thing.
pub struct Answer {
    /// How many of them are better than the paper's best, worse, and not shown to differ.
    pub counts: [usize; 3],
    pub headline: Prose,
    /// The cells that are worse, if some are.
    pub losses: Option<Prose>,
    /// Whether some cell loses against one opponent or in one set of settings. [`losses_in_cases`] names those.
    pub loses_a_case: bool,
    pub details: Vec<Prose>,
}

impl Answer {
    /// One for each fitness of each side that has been tested.
    pub fn all(record: &JobRecord, looks: &Looks<'_>) -> Vec<Self> {
        let points = GridResult(record).points();
        let measure = |point: &Point<'_>| {
            format!(
                "{} of {} {}",
                point.evolving.fitness(),
                point.evolving.role().world,
                point.evolving.side()
            )
        };
        let groups = group_by(&points, |a, b| measure(a) == measure(b));
        groups.iter().filter_map(|group| Self::of(&measure(group[0]), group, looks)).collect()
    }

    fn of(measure: &str, points: &[&Point<'_>], looks: &Looks<'_>) -> Option<Self> {
        let tested =
            points.iter().filter_map(|point| Some((looks.name(&point.cell.cell), point.verdict.as_ref()?)));
        let tested = Vec::from_iter(tested);
        let [better, worse, level] =
            [Judgement::Better, Judgement::Worse, Judgement::NotShown].map(|judgement| {
                let cells = tested.iter().filter(|(_, verdict)| Judgement::of(&verdict.lead) == judgement);
                Vec::from_iter(cells.map(|(name, _)| name.as_str()))
            });
        let lead = |(_, verdict): &&(String, &Verdict)| verdict.lead.estimate.mean.unwrap_or(0.0);
        let most = tested.iter().max_by(|a, b| lead(a).total_cmp(&lead(b)))?;
        let least = tested.iter().min_by(|a, b| lead(a).total_cmp(&lead(b)))?;

        let counts = [better.len(), worse.len(), level.len()];
        let standings = [
            "better than the paper's best",
            "worse than the paper's best",
            "not shown to differ from the paper's best",
        ];
        let parts = standings.iter().zip(counts).filter(|&(_, cells)| cells > 0);
        let parts = Vec::from_iter(parts.map(|(standing, cells)| format!("{standing} in {cells}")));
        let cells = count(tested.len(), if tested.len() < points.len() { "tested cell" } else { "cell" });
        let headline = Prose::from("In ")
            .verbatim(measure)
            .words(&format!(", the champions are {} of {cells}.", parts.join(", and ")));

        let at = |prose: Prose, (name, verdict): &(String, &Verdict)| {
            let [own, papers] = verdict.means.map(|mean| significant(Some(mean)));
            let lead = interval(&verdict.lead.estimate, 0);
            let scores = prose.code(name).words(&format!(": {own} against {papers} for "));
            scores.code(&verdict.rival).words(&format!(", a difference of {}. ", lead.as_str()))
        };
        let mut details = vec![at(Prose::from("They do best against the paper in "), most)];
        if most.0 != least.0 {
            details.push(at(Prose::from("They do least well in "), least));
        }
        if !level.is_empty() && level.len() < tested.len() {
            details.push(listed(Prose::from("No difference is shown in "), &level).words("."));
        }
        let losses =
            (!worse.is_empty()).then(|| listed(Prose::from("The paper's best wins in "), &worse).words("."));
        let loses_a_case = tested.iter().any(|(_, verdict)| !verdict.losses.is_empty());
        Some(Self { counts, headline, losses, loses_a_case, details })
    }

    /// A sentence for each set of cells that met the same settings and opponents, and so can be set against each other.
    pub fn between_cells(curves: &[(&CellRecord, Vec<Group>)], looks: &Looks<'_>) -> Vec<Prose> {
        let mut sentences = Vec::new();
        for cells in group_by(curves, |a, b| measure(&a.1) == measure(&b.1)) {
            let tested = cells
                .iter()
                .flat_map(|(cell, groups)| groups.iter().map(|group| (looks.name(&cell.cell), group)));
            let tested =
                Vec::from_iter(tested.filter(|(_, group)| group.runs.iter().any(|run| run.test.is_some())));
            let alike = group_by(0..tested.len(), |&a, &b| {
                let [a, b] = [a, b].map(|place| tested[place].1);
                a.references().side == b.references().side && a.has_conditions_of(b)
            });
            let sets = Vec::from_iter(alike.into_iter().filter(|places| places.len() > 1));
            if sets.is_empty() {
                continue;
            }
            match Ranking::of(tested) {
                Some(ranking) => sentences.extend(sets.iter().filter_map(|places| best_of(&ranking, places))),
                None => sentences.push(Prose::from(
                    "With one run in each cell, a difference between two cells may be the luck of those runs. \
                     `--replicates` tests it.",
                )),
            }
        }
        sentences
    }
}

/// A sentence for each opponent and set of settings in which one of the paper's policies beats some cells' champions.
pub fn losses_in_cases(points: &[Point<'_>]) -> Vec<Prose> {
    let mut lost = Vec::new();
    for point in points {
        let losses = point.verdict.iter().flat_map(|verdict| &verdict.losses);
        lost.extend(losses.map(|loss| (case(loss.rival()), &loss.rival().policy, &*point.cell.cell.name)));
    }
    let sentence = |alike: Vec<(String, &String, &str)>| {
        let (case, rival, _) = &alike[0];
        let start =
            Prose::from(format!("Against {case}, the paper's ")).code(rival).words(" beats a champion of ");
        listed(start, &Vec::from_iter(alike.iter().map(|&(.., cell)| cell))).words(".")
    };
    group_by(lost, |a, b| (&a.0, a.1) == (&b.0, b.1)).into_iter().map(sentence).collect()
}

/// The group with the highest median among those at some `places`, and which of the others it is shown to beat.
fn best_of(ranking: &Ranking, places: &[usize]) -> Option<Prose> {
    let median = |scores: &&Scores| scores.median.unwrap_or(f64::MIN);
    let groups = || places.iter().map(|&place| &ranking.groups[place]);
    let best = groups().rev().max_by(|a, b| median(a).total_cmp(&median(b)))?;
    let test = |other: &Scores| {
        let pairs = [[&best.group, &other.group], [&other.group, &best.group]];
        ranking
            .tests
            .iter()
            .find(|test| test.side == best.side && pairs.contains(&[&test.group, &test.versus]))
    };
    let others = || groups().filter(|other| other.group != best.group);
    let [beaten, level] = [true, false].map(|is_beaten| {
        let alike = others().filter(|other| test(other).is_some_and(|test| test.significant) == is_beaten);
        Vec::from_iter(alike.map(|other| other.group.as_str()))
    });
    let mut sentence = Prose::from(format!("Of {} in the same conditions, ", count(places.len(), "cell")))
        .code(&best.group)
        .words(&format!(
            " has the best {} by their median, {}.",
            best.side.arrange("prey", "predators").0,
            significant(best.median)
        ));
    if !beaten.is_empty() {
        sentence = listed(sentence.words(" A rank test shows it to beat "), &beaten).words(".");
    }
    if !level.is_empty() {
        let could_show = others().filter_map(test).any(|test| test.enough_runs);
        let end = if could_show { "." } else { ", and so few replicates could not show it." };
        sentence = listed(sentence.words(" It is not shown to differ from "), &level).words(end);
    }
    Some(sentence)
}

/// A cell's name has commas in it, so semicolons part the names.
fn listed(mut prose: Prose, names: &[&str]) -> Prose {
    for (place, name) in names.iter().take(MOST_NAMED).enumerate() {
        prose = prose.words(if place > 0 { "; " } else { "" }).code(name);
    }
    if names.len() > MOST_NAMED {
        prose.words(&format!("; and {} more", names.len() - MOST_NAMED))
    } else {
        prose
    }
}
