//! All that it takes to make a run again, and its champion's file.

use std::path::Path;

use maud::{Markup, html};

use super::blocks::{file, span, subheading};
use crate::error::{Error, Result};
use crate::policy::{Policy, PolicyFile};
use crate::report::render::table::duration;
use crate::run::job::summaries::{JobSummaries, JobSummary, SideSummary};
use crate::run::store::paths::EXPERIMENT;
use crate::run::store::summary::Summary;

const VERSION: &str = env!("CARGO_PKG_VERSION");

pub fn section(summaries: &JobSummaries) -> Result<Markup> {
    Ok(html! {
        @for job in &summaries.folders {
            (subheading(if summaries.folders.len() > 1 { &job.name } else { "" }))
            (recipe(job)?)
        }
        footer.quiet { "Written by redqueen " (VERSION) ". This file needs no network." }
    })
}

fn recipe(job: &JobSummary) -> Result<Markup> {
    let (experiment, [fewest, most]) = (&job.experiment, job.generations());
    let mut needed: Vec<&Policy> = Vec::new();
    for policy in
        experiment.sides.iter().flat_map(|evolving| std::iter::once(&evolving.start).chain(&evolving.against))
    {
        if policy.as_preset().is_none() && needed.iter().all(|known| known.name() != policy.name()) {
            needed.push(policy);
        }
    }
    Ok(html! {
        p {
            "Save " code { (EXPERIMENT) }
            @if !needed.is_empty() { ", and the policies that it needs at the paths shown," }
            " and run this. It gives the same genomes on any machine."
            @if fewest < most {
                " The replicates reached " (span([fewest, most], "generation")) ", and this takes them all to the most."
            }
        }
        pre.command { "redqueen evolve " (EXPERIMENT) " " span { "--generations " (most) } }
        (versions(job))
        .experiment { (file(EXPERIMENT, "with every default filled in", &experiment.to_toml())) }
        @for policy in needed { (file(policy.name(), "which the experiment needs", &json(policy)?)) }
        @for part in job.parts() { (result(part)?) }
    })
}

fn versions(job: &JobSummary) -> Markup {
    let tests: Vec<&Summary> = job.runs.iter().filter_map(|run| run.sides[0].test.as_ref()).collect();
    let Some(Summary { version, world, results_versions: versions, timings, .. }) =
        &job.typical().sides[0].test
    else {
        return html! {};
    };
    let present = job.experiment.settings.world().spec().results_version;
    html! {
        p {
            "It was made by redqueen " (version) ", with " (world) "'s results version "
            @for (place, last) in versions.iter().enumerate() {
                @if place > 0 { ", and from generation " (last.from_generation) " version " } (last.version)
            }
            ". Its " (tests.iter().map(|test| u128::from(test.training_episodes)).sum::<u128>())
            " training episodes and its test took " (duration(tests.iter().map(|test| test.timings.seconds).sum()))
            " (threads: " (timings.threads) ", SIMD: " (timings.instruction_set) ")."
        }
        @if versions.iter().any(|last| last.version != present) {
            p.caution {
                "The program that wrote this report has results version " (present) ", whose episodes differ. It would \
                 not make the same run."
            }
        }
    }
}

fn result(SideSummary { job, evolving, leader, .. }: SideSummary<'_>) -> Result<Markup> {
    let champion = job.experiment.champion_file(evolving);
    let (name, what) = match leader.test {
        Some(_) => (champion, "champion"),
        None => (champion.replace("champion", "latest-best"), "untested latest best"),
    };
    let whose = if job.has_replicates() { format!(" of {}", job.typical().name) } else { String::new() };
    Ok(file(&name, &format!("the {what}{whose}"), &json(&leader.policy)?))
}

fn json(policy: &Policy) -> Result<String> {
    let text = serde_json::to_string_pretty(&PolicyFile::from(policy));
    Ok(text.map_err(|cause| Error::cannot_write(Path::new(policy.name()), cause))? + "\n")
}
