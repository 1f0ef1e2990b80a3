//! The verdict: a sentence for each side of each folder.

use maud::{Markup, html};

use super::as_metric::AsMetric;
use super::blocks::names;
use super::frame::RELOADING;
use crate::grouping::unique_by;
use crate::policy::Team;
use crate::report::render::prose::Prose;
use crate::report::render::table::{count, count_range, significant};
use crate::report::views::audit::brief_sentence;
use crate::report::views::progress::{course, final_outlook, outlook, replicates_outlook, stages};
use crate::report::views::shared_team;
use crate::report::views::verdict::{caution, has_losses, loss_advice, losses, remarks};
use crate::run::experiment::evolving_side::{EvolvingSide, Opponents};
use crate::run::job::record::RunState;
use crate::study::runs::summaries::{JobSummaries, JobSummary, SideSummary};
use crate::study::runs::verdict::{Judgement, Verdict};

pub fn section(summaries: &JobSummaries) -> Markup {
    html! {
        .verdicts {
            @for job in &summaries.folders {
                div {
                    @if summaries.folders.len() > 1 { h3 { (job.name) } }
                    p.quiet { (outline(job)) }
                    @if job.state == RunState::Done {
                        @for side in job.sides() { (verdict(side)) }
                    } @else {
                        (unfinished(job))
                    }
                    @for side in job.sides() { (progress(side)) }
                }
            }
        }
    }
}

fn outline(job: &JobSummary) -> String {
    let experiment = &job.experiment;
    let budget = experiment.budget();
    let of_side = |evolving: &EvolvingSide| {
        let side = evolving.label().map_or(evolving.side().name(), |_| "coevolution");
        let training = evolving.opponents.are_drawn().then(|| evolving.opponents.name().to_owned());
        let controller = evolving.stages.network.as_ref().map(|_| evolving.controller().to_owned());
        let selection = evolving
            .scoring
            .individuals()
            .map(|it| format!("individual selection, relatedness {}", it.relatedness));
        [side.to_owned()].into_iter().chain(training).chain(controller).chain(selection)
    };
    let mut facts = vec![experiment.conditions().to_string()];
    facts.extend(unique_by(experiment.sides.iter().flat_map(of_side), PartialEq::eq));
    facts.push(match experiment.algorithm {
        sized if sized.chooses_sizes => sized.name.to_owned(),
        fixed => format!("{}, population {}", fixed.name, budget.population),
    });
    facts.push(count_range(job.generations(), "generation"));
    facts.extend(job.has_replicates().then(|| count(budget.replicates, "replicate")));
    facts.push(format!("seed {}", experiment.seed));
    facts.join(" · ")
}

/// What ended the run, and whether more would help. An unfinished one is judged by its curves so far.
fn progress(SideSummary { job, evolving, best, place, .. }: SideSummary<'_>) -> Markup {
    let sentences = match &best.test {
        _ if job.has_replicates() => Vec::from_iter(replicates_outlook(&job.tests(place))),
        Some(test) if test.league.is_some() => [vec![final_outlook(test)], course(test)].concat(),
        None if evolving.opponents == Opponents::League => {
            vec!["Whether the race progresses is measured at the league's end, against opponents that it never met.".to_owned()]
        }
        test => {
            let trend = job.curves[place].runs[0].trend();
            let last_half = test.as_ref().and_then(|test| test.last_half).or_else(|| trend.last_half());
            let outlook = outlook(last_half, trend.stages(), &evolving.merit_name());
            [vec![outlook], test.as_ref().map_or_else(|| Vec::from_iter(stages(trend.stages())), course)]
                .concat()
        }
    };
    html! {
        @if !sentences.is_empty() {
            p { @if let Some(side) = evolving.label() { "The " (side) ": " } (Prose::from(sentences.join(" "))) }
        }
    }
}

fn unfinished(job: &JobSummary) -> Markup {
    let place = if job.has_replicates() {
        format!("with {} of {} replicates begun", job.runs.len(), job.experiment.budget().replicates)
    } else {
        format!("after generation {}", job.typical().generations)
    };
    let resume = html! { code { "redqueen resume" } " goes on with the run." };
    let (state, advice) = match job.state {
        RunState::Going => ("is still going", html! { (RELOADING) }),
        RunState::GoingOrStopped => (
            "is going or interrupted",
            html! { "Its file system has no locks, which would tell. Once you are sure that it has stopped, " (resume) },
        ),
        _ => ("was interrupted", resume),
    };
    html! {
        .verdict {
            p { "This run " strong { (state) } ", " (place) ", so it has no verdict yet." }
            p.quiet {
                "A verdict comes from the final test, at the run's end. Until then the best genome of the latest \
                 generation stands in for the champion, and is called " code { "latest best" } ". "
                (advice)
            }
        }
    }
}

fn verdict(side: SideSummary<'_>) -> Markup {
    let (metric, whose) = (AsMetric(side.evolving.fitness()), side.evolving.side());
    let Some(verdict) = side.verdict else {
        return html! {
            .verdict { p {
                "There is " strong { "no verdict" } " on the " (whose) " champion: no test seed gave a value of "
                code { (metric.name()) } " to both it and a policy of the paper's."
            } }
        };
    };
    let Verdict { rival, means, lead, leads, .. } = verdict;
    let losses = losses(verdict, |fitness| metric.estimate(fitness));
    let tests = &side.job.tests(side.place);
    let (class, words, link) = match Judgement::of(lead) {
        Judgement::Better if has_losses(verdict, tests) => ("mixed", "better", "than"),
        Judgement::Better => ("better", "better", "than"),
        Judgement::Worse => ("worse", "worse", "than"),
        Judgement::NotShown => ("level", "not shown to differ", "from"),
    };
    let counts = leads.iter().map(|lead| lead.estimate.n as u64);
    let seeds =
        count_range([counts.clone().min(), counts.max()].map(Option::unwrap_or_default), "fresh test seed");
    let [own, rivals] = means.map(|mean| significant(Some(metric.value(mean))));
    html! {
        .verdict.(class) {
            p {
                "The " (whose) @if leads.len() > 1 { " champions are " } @else { " champion is " }
                strong { (words) } " " (link) " the paper's best, " code { (rival) } ": mean "
                code { (metric.name()) } " is " (own) " against " (rivals) ", which is " (metric.lead(&lead.estimate))
                @if leads.len() > 1 {
                    " over " (count(lead.estimate.n, "replicate")) " of " (seeds) " each."
                } @else {
                    " on " (seeds) "."
                }
            }
            @if let Some(audit) = brief_sentence(tests, |fitness| metric.estimate(fitness)) { p { (Prose::from(audit)) } }
            @if let Some(caution) = caution(verdict) { p.caution { (Prose::from(caution)) } }
            @for loss in &losses { p.caution { (Prose::from(&**loss)) } }
            @if let Some(advice) = loss_advice(verdict, tests) { p { (Prose::from(advice)) } }
            @if let Some(shared) = shared_team::sentence(tests) { p { (Prose::from(shared)) } }
            p.quiet {
                "That is in " (side.job.experiment.conditions()) ", against " (names(side.evolving.against.iter().map(Team::name))) "; " (metric.goal()) "."
                @for remark in remarks(verdict).into_iter().chain(remarks_on_experiment(side)) { " " (Prose::from(remark)) }
            }
        }
    }
}

/// What a reader must know of the experiment before quoting its verdict.
fn remarks_on_experiment(SideSummary { job, evolving, place, .. }: SideSummary<'_>) -> Vec<String> {
    let (budget, mut remarks) = (job.experiment.budget(), Vec::new());
    let (sets, objectives) = (job.experiment.settings_sets().len(), evolving.objectives.len());
    if sets > 1 {
        remarks.push(format!("Figures are means over {sets} sets of settings."));
    }
    if objectives > 1 {
        remarks.push(format!("This is the first of {objectives} objectives, which chose the champion."));
    }
    if job.tests(place).iter().any(|test| test.test_episodes < budget.test_episodes) {
        remarks.push(format!("Time ran out before all {} test seeds were played.", budget.test_episodes));
    }
    let is_cut_short =
        |asked: &u64| job.tests(place).iter().any(|test| test.generations < *asked && !test.has_met_a_rule());
    if let Some(asked) = job.experiment.end.generations.filter(is_cut_short) {
        remarks.push(format!("The run stopped short of the {asked} generations asked for."));
    }
    remarks
}
