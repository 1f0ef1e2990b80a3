//! Did it work? A sentence for each side of each folder.

use maud::{Markup, html};

use super::blocks::{names, span};
use super::reading::Reading;
use crate::policy::Policy;
use crate::report::render::table::{count, significant};
use crate::run::job::status::State;
use crate::run::job::summaries::{JobSummaries, JobSummary, SideSummary};
use crate::run::job::verdict::Finding;
use crate::run::store::summary::Summary;

pub fn section(summaries: &JobSummaries) -> Markup {
    html! {
        .verdicts {
            @for job in &summaries.folders {
                div {
                    @if summaries.folders.len() > 1 { h3 { (job.name) } }
                    p.quiet { (outline(job)) }
                    @if job.state == State::Finished {
                        @for part in job.parts() { (verdict(part)) }
                    } @else {
                        (unfinished(job))
                    }
                }
            }
        }
    }
}

fn outline(job: &JobSummary) -> String {
    let (experiment, budget) = (&job.experiment, job.experiment.budget());
    let evolving = &experiment.sides[0];
    let side = if experiment.is_coevolution() { "coevolution" } else { evolving.side().name() };
    let mut facts = vec![evolving.role().world.to_owned(), side.to_owned()];
    facts.extend(evolving.ancestor.network().map(|_| "neural".to_owned()));
    facts.push(format!("{}, population {}", experiment.algorithm.name, budget.population));
    facts.push(span(job.generations(), "generation"));
    facts.extend(job.has_replicates().then(|| count(budget.replicates as u64, "replicate")));
    facts.push(format!("seed {}", experiment.seed));
    facts.join(" · ")
}

fn unfinished(job: &JobSummary) -> Markup {
    let place = if job.has_replicates() {
        format!("with {} of {} replicates begun", job.runs.len(), job.experiment.budget().replicates)
    } else {
        format!("after generation {}", job.typical().generations)
    };
    let resume = html! { code { "redqueen resume" } " goes on with the run." };
    let (state, advice) = match job.state {
        State::Going => ("is still going", html! { "This page does not refresh itself." }),
        State::GoingOrInterrupted => (
            "is going or interrupted",
            html! { "Its file system has no locks, which would tell. Once you are sure that it has stopped, " (resume) },
        ),
        _ => ("was interrupted", resume),
    };
    html! {
        .verdict {
            p {
                "This run " strong { (state) }
                ", " (place) ", so it has no verdict yet."
            }
            p.quiet {
                "A verdict comes from the final test, at the run's end. Until then the best genome of the latest \
                 generation stands in for the champion, and is called " code { "latest best" } ". "
                (advice)
            }
        }
    }
}

fn verdict(part: SideSummary<'_>) -> Markup {
    let (reading, side) = (Reading(part.evolving.fitness()), part.evolving.side());
    let Some(finding) = part.finding else {
        return html! {
            .verdict { p {
                "There is " strong { "no verdict" } " on the " (side) " champion: no test seed gave a value of "
                code { (reading.metric()) } " to both it and a policy of the paper's."
            } }
        };
    };
    let Finding { rival, means, lead, leads } = finding;
    let (class, words, link) = match (lead.significant, lead.estimate.mean > Some(0.0)) {
        (true, true) => ("better", "better", "than"),
        (true, false) => ("worse", "worse", "than"),
        (false, _) => ("level", "not shown to differ", "from"),
    };
    let counts = leads.iter().map(|lead| lead.estimate.n as u64);
    let seeds = span([counts.clone().min(), counts.max()].map(Option::unwrap_or_default), "fresh test seed");
    let [own, rivals] = means.map(|mean| significant(Some(reading.value(mean))));
    html! {
        .verdict.(class) {
            p {
                "The " (side) @if leads.len() > 1 { " champions are " } @else { " champion is " }
                strong { (words) } " " (link) " the paper's best, " code { (rival) } ": mean "
                code { (reading.metric()) } " is " (reading.lead(&lead.estimate))
                @if leads.len() > 1 {
                    " over " (count(lead.estimate.n as u64, "replicate")) " of " (seeds) " each."
                } @else {
                    " on " (seeds) "."
                }
            }
            p.quiet {
                "Against " (names(part.evolving.against.iter().map(Policy::name))) ", evolution reached " (own)
                (reading.unit()) ", and " code { (rival) } " " (rivals) "; " (reading.goal()) "."
                @for remark in remarks(part, finding) { " " (remark) }
            }
        }
    }
}

/// What a reader must know before quoting the verdict.
fn remarks(part: SideSummary<'_>, finding: &Finding) -> Vec<String> {
    let SideSummary { job, evolving, place, .. } = part;
    let tests: Vec<&Summary> = job.runs.iter().filter_map(|run| run.sides[place].test.as_ref()).collect();
    let (budget, lead, mut remarks) = (job.experiment.budget(), finding.lead, Vec::new());
    if tests.len() > 1 {
        let [better, worse] = finding.score();
        let level = tests.len() - better - worse;
        remarks.push(format!(
            "Replicate by replicate: {better} better, {worse} worse, {level} not shown to differ."
        ));
    }
    if !lead.significant && lead.estimate.ci95.is_some_and(|[low, high]| low > 0.0 || high < 0.0) {
        remarks.push("The interval leaves out zero, but it is not corrected for the test's other comparisons, and the verdict is.".to_owned());
    }
    if job.experiment.settings_sets().len() > 1 {
        remarks.push(format!(
            "Figures are means over {} sets of settings.",
            job.experiment.settings_sets().len()
        ));
    }
    if evolving.objectives.len() > 1 {
        remarks.push(format!(
            "This is the first of {} objectives, which chose the champion.",
            evolving.objectives.len()
        ));
    }
    if tests.iter().any(|test| test.test_episodes < budget.test_episodes) {
        remarks.push(format!("Time ran out before all {} test seeds were played.", budget.test_episodes));
    }
    if job.generations()[0] < budget.generations {
        remarks.push(format!("The run stopped short of the {} generations asked for.", budget.generations));
    }
    if let Some(number) = tests.iter().map(|test| test.tests).max().filter(|&number| number > 1) {
        remarks
            .push(format!("This is the run's test number {number}, and each is another chance to be lucky."));
    }
    remarks
}
