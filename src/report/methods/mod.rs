//! A methods paragraph for a paper, made from what a folder's runs really did.

mod paragraph;
mod side;

pub use self::paragraph::Paragraph;
use self::paragraph::name;
use crate::grouping::unique_by;
use crate::report::render::table::{count, count_range};
use crate::report::render::text;
use crate::run::evolve::cost::sizes_of;
use crate::run::experiment::evolving_side::{EvolvingSide, Opponents};
use crate::run::experiment::{Experiment, Sizes};
use crate::run::job::record::{CellRecord, JobRecord};
use crate::run::store::summary::{StopRule, Summary};
use crate::search::{Columns, Task};
use crate::stats::extremes;
use crate::world::Setting;

/// An experiment, and the summary of each of its runs that has been tested. There is at least one.
pub struct Methods<'a> {
    experiment: &'a Experiment,
    runs: Vec<&'a Summary>,
}

impl<'a> Methods<'a> {
    /// `None` without any `runs`.
    pub fn new(experiment: &'a Experiment, runs: Vec<&'a Summary>) -> Option<Self> {
        (!runs.is_empty()).then_some(Self { experiment, runs })
    }

    fn of_cell(cell: &'a CellRecord) -> Option<Self> {
        Self::new(
            cell.experiment.as_ref().ok()?,
            cell.runs.iter().filter_map(|run| run.summary.as_ref()).collect(),
        )
    }

    pub fn paragraph(&self) -> Paragraph {
        let mut paragraph = Paragraph::default();
        let versions = unique_by(self.runs.iter().map(|run| name(&run.version)), PartialEq::eq);
        paragraph.say(format!("We used the program redqueen [@redqueen], version {}.", listed(versions)));
        self.world(&mut paragraph);
        for evolving in &self.experiment.sides {
            side::describe(&mut paragraph, evolving, self.experiment, &self.of_side(evolving));
        }
        self.coevolution(&mut paragraph);
        self.search(&mut paragraph);
        self.budget(&mut paragraph);
        self.tests(&mut paragraph);
        paragraph
    }

    /// It describes the first cell that has been tested, and then how the others differ. `None` if there is none.
    pub fn of_grid(record: &'a JobRecord) -> Option<Paragraph> {
        let tested =
            Vec::from_iter(record.cells.iter().filter_map(|cell| Some((cell, Self::of_cell(cell)?))));
        let (cell, first) = tested.first()?;
        let mut paragraph = first.paragraph();
        let values = |place: usize| {
            unique_by(tested.iter().map(|(cell, _)| name(&cell.cell.values[place])), PartialEq::eq)
        };
        let keys = record
            .keys
            .iter()
            .enumerate()
            .map(|(place, key)| format!("{} ({})", name(key), values(place).join(", ")));
        let cases =
            unique_by(tested.iter().filter_map(|(cell, _)| cell.cell.case.as_ref().map(name)), PartialEq::eq);
        let cases = (!cases.is_empty()).then(|| format!("the named case ({})", cases.join(", ")));
        paragraph.say(format!(
            "This describes the cell {} of a grid with {}, which varied {}.",
            name(&cell.cell.name),
            count(tested.len(), "tested cell"),
            listed(keys.chain(cases))
        ));
        let world = |methods: &Self| methods.experiment.settings.world().spec().name;
        for (_, other) in &unique_by(&tested, |one, other| world(&one.1) == world(&other.1))[1..] {
            other.world(&mut paragraph);
        }
        for (cell, other) in &unique_by(&tested, |one, other| one.1.searches() == other.1.searches())[1..] {
            paragraph.say(format!("The cell {} had another search.", name(&cell.cell.name)));
            other.search(&mut paragraph);
        }
        Some(paragraph)
    }

    /// That side's part of each run's summary.
    fn of_side(&self, evolving: &EvolvingSide) -> Vec<&'a Summary> {
        self.runs.iter().filter_map(|run| run.sides().nth(evolving.place)).collect()
    }

    fn world(&self, paragraph: &mut Paragraph) {
        let spec = self.experiment.settings.world().spec();
        let versions = self.runs.iter().flat_map(|run| &run.results_versions).map(|own| own.version);
        let versions = listed(unique_by(versions, PartialEq::eq));
        let source = paragraph.cite(spec.citation).map(|citation| {
            format!(", which rebuilds a published simulation {citation} and chooses the constants that the paper leaves open")
        });
        paragraph.say(format!(
            "The world was {} (results version {versions}){}.",
            name(spec.name),
            source.unwrap_or_default()
        ));
        paragraph.say(match (self.experiment.conditions().changes(), self.experiment.settings_sets().len()) {
            (changes, _) if changes.is_empty() => "All of its settings had their default values.".to_owned(),
            (changes, 1) => format!("Its settings had their default values, apart from {}.", name(changes)),
            (changes, sets) => format!(
                "Its settings had their default values, apart from {}, and test scores are means over these {sets} sets.",
                name(changes)
            ),
        });
    }

    fn coevolution(&self, paragraph: &mut Paragraph) {
        let budget = self.experiment.budget();
        match self.experiment.sides[0].opponents {
            Opponents::Fixed | Opponents::Wide => {}
            Opponents::HallOfFame => paragraph.say(format!(
                "The sides coevolved with a hall of fame [@rosin1997new] of up to {} past winners, evenly spaced over the run. \
                 In each generation a genome met {}, taken in this order: the other side's latest winner, one of the fixed \
                 opponents in turn, and draws from the hall.",
                budget.hall_of_fame,
                count(budget.opponents, "opponent")
            )),
            Opponents::League => paragraph.say(
                "The sides coevolved in a league, after policy-space response oracles [@lanctot2017unified] and AlphaStar \
                 [@vinyals2019grandmaster], with constants of redqueen's own. Each side kept a pool of policies that began \
                 with its presets. A main search trained against draws from the other pool that favoured its hardest members. \
                 An exploiter had as many episodes, and began anew in each round against the other side's best mixture or \
                 its newest main member. Mixtures came from a linear programme over the payoffs, in each side's own fitness.",
            ),
        }
    }

    /// What the algorithm did in the stages that were reached, each with the stages that it holds for if they differ.
    fn searches(&self) -> Vec<(&'static str, &'static str)> {
        let Self { experiment, runs } = self;
        let describe = experiment.algorithm.describe;
        let mut searches = Vec::new();
        for evolving in &experiment.sides {
            let first = experiment.task(evolving);
            let own = self.of_side(evolving);
            // Only a release that had no portfolio left a run without an audit.
            let is_recent = runs.iter().any(|run| run.audit.is_some());
            let has_network = first.network.is_some() || side::reached_network(&own);
            if first.network.is_none() || !is_recent {
                searches.push(("Without a network, the", describe(&Task { network: None, ..first.clone() })));
            }
            if is_recent && has_network {
                let with_network = evolving.descending_from(evolving.with_first_network());
                searches.push(("With a network, the", describe(&experiment.task(&with_network))));
            }
        }
        match &unique_by(searches, |one, other| one.1 == other.1)[..] {
            [(_, only)] => vec![("The", only)],
            several => several.to_vec(),
        }
    }

    fn search(&self, paragraph: &mut Paragraph) {
        let Experiment { algorithm, options, .. } = self.experiment;
        for (opening, method) in self.searches() {
            paragraph.say(format!("{opening} search (`{}`) was {method}", algorithm.name));
        }
        let shown = |(option, &value): (&Setting, &f64)| {
            name(format_args!("{}={}", option.name, option.show(value).to_string().trim_matches('"')))
        };
        if !options.is_empty() {
            paragraph.say(format!(
                "Its options were {}.",
                listed(algorithm.options.iter().zip(options).map(shown))
            ));
        }
        if let Some(generation) =
            self.runs.iter().flat_map(|run| run.sides()).filter_map(|side| side.new_search_from).max()
        {
            paragraph.say(format!(
                "Before generation {generation}, an earlier release ran the search that it had then."
            ));
        }
    }

    fn budget(&self, paragraph: &mut Paragraph) {
        let Self { experiment, runs } = self;
        let budget = experiment.budget();
        let sizes = |evolving| {
            let Sizes { population, episodes } =
                sizes_of(&*(experiment.algorithm.begin)(&experiment.task(evolving)), experiment);
            let times = if episodes == 1 { "once".to_owned() } else { format!("{episodes} times") };
            format!("had {}, each of which was scored {times}", count(population, "genome"))
        };
        let sizes =
            unique_by(experiment.sides.iter().map(sizes), PartialEq::eq).join(". For the predators, it ");
        match (experiment.algorithm.chooses_sizes, &runs[0].parent) {
            (false, _) => paragraph.say(format!("Every generation {sizes}.")),
            (true, None) => paragraph.say(format!("The first generation {sizes}.")),
            (true, Some(_)) => {}
        }
        paragraph.say("The genomes of a generation shared their seeds, which were new in each generation.");
        if let Some(parent) = &runs[0].parent {
            paragraph
                .say(format!("The search went on from the state of an earlier run, {}.", name(&parent.name)));
        }
        let episodes =
            |run: &Summary| run.sides().map(|side| side.training_episodes).fold(0, u64::saturating_add);
        let rules = unique_by(runs.iter().filter_map(|run| run.stopped_by).map(ending), PartialEq::eq);
        paragraph.say(format!(
            "{} for {} and {}{}{}.",
            match (runs.len(), budget.replicates) {
                (1, 2..) => format!("One replicate, with a seed derived from {}, went", experiment.seed),
                (_, 1) => format!("One run, with the seed {}, went", experiment.seed),
                (tested, _) => format!(
                    "We ran {}, with seeds derived from {}. Each went",
                    count(tested, "independent replicate"),
                    experiment.seed
                ),
            },
            range(runs.iter().map(|run| run.generations), "generation"),
            range(runs.iter().map(|run| episodes(run)), "training episode"),
            if experiment.sides.len() > 1 { " over both sides" } else { "" },
            if rules.is_empty() {
                String::new()
            } else {
                format!(", and was ended by {}", rules.join(" or "))
            },
        ));
    }

    fn tests(&self, paragraph: &mut Paragraph) {
        let Self { experiment, runs } = self;
        let sides = || runs.iter().flat_map(|run| run.sides());
        let first = &experiment.sides[0];
        paragraph.say(match (first.scoring.individuals(), first.opponents) {
            (Some(_), _) if runs[0].champion_by_lead => "The champion was the candidate with the greatest lead in a shared team.",
            (Some(_), _) => "The champion was the most typical genome of the last generation.",
            (_, Opponents::League) => {
                "Each champion was the member of its pool with the best worst case against the other pool on validation seeds. \
                 The best mean decided among those within one standard error of it, with half of the weight on the hand-coded opponents."
            }
            (_, Opponents::HallOfFame) => {
                "Each champion was chosen from a shortlist on validation seeds. It was the one whose lead over the start, in \
                 standard errors, was greatest where it was lesser: against the fixed opponents, or against the hall."
            }
            _ if matches!(experiment.algorithm.columns, Columns::SeveralObjectives) => {
                "The last front and a shortlist were scored again on validation seeds. Those that no other then dominated \
                 are the run's front, and the champion is its best in the first objective."
            }
            _ if matches!(experiment.algorithm.columns, Columns::Mapped) => {
                "The archive's members were scored again on validation seeds, which gave their objective and their cells. \
                 The champion was chosen from a shortlist of the best genomes, on validation seeds too."
            }
            _ => "The champion was chosen from a shortlist of the best genomes, on validation seeds.",
        });
        paragraph.say(format!(
            "A champion then played its fixed opponents on {}, which no earlier step had used, as did the start and each distinct preset of its side.",
            range(sides().map(|side| side.test_episodes as u64), "test seed")
        ));
        let tests = sides().map(|side| side.tests).max().unwrap_or(1);
        if tests > 1 {
            paragraph.say(format!("A run was extended after a test, and up to {tests} champions were tested in turn, each on new seeds."));
        }
        let is_bounded = experiment.sides.iter().any(|side| side.fitness().range().is_finite());
        paragraph.say(format!(
            "Leads are over the paper's policy that scored best on those seeds, and are paired by seed. They have Student's 95% \
             intervals and two-sided paired t-tests, or sign tests where all differences are equal, with Holm's correction \
             [@holm1979simple] over a run's table at a level of 5%.{}",
            if is_bounded { " The mean of a bounded fitness has Wilson's score interval [@wilson1927probable], with a continuity correction." } else { "" }
        ));
        if runs.len() > 1 {
            paragraph.say(
                "The lead over all replicates is paired by replicate, and has the same interval and test.",
            );
        }
        let audits = Vec::from_iter(sides().filter_map(|side| side.audit.as_ref()));
        if !audits.is_empty() {
            paragraph.say(format!(
                "A brief audit played the champion and the paper's best in {} out of {}, each an opponent in one set of settings, on {}. \
                 Its intervals are not corrected for the number of cases.",
                range(audits.iter().map(|audit| audit.cases.len() as u64), "case"),
                listed(unique_by(audits.iter().map(|audit| audit.all_cases), PartialEq::eq)),
                range(audits.iter().map(|audit| audit.episodes as u64), "seed")
            ));
        }
    }
}

fn ending(rule: StopRule) -> &'static str {
    match rule {
        StopRule::Generations => "its limit of generations",
        StopRule::Time => "a time limit",
        StopRule::MaxEpisodes => "its limit of episodes",
        StopRule::Target => "reaching its target score",
        StopRule::Patience => "a lack of progress",
    }
}

/// Such as `3 to 5 seeds`.
fn range(counts: impl Iterator<Item = u64>, thing: &str) -> String {
    count_range(extremes(counts.map(|count| count as f64)).unwrap_or_default().map(|end| end as u64), thing)
}

/// Such as `a, b and c`, or nothing.
fn listed(items: impl IntoIterator<Item = impl ToString>) -> String {
    text::listed(items).unwrap_or_default()
}
