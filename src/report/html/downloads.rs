//! The command that makes a run again, and the files to download: its experiment, its policies and its champion.

use maud::{Markup, html};

use super::blocks::{file, subheading};
use crate::files;
use crate::policy::champion_file;
use crate::policy::{Policy, PolicyFile};
use crate::report::render::table::{count_range, duration};
use crate::run::store::paths::EXPERIMENT;
use crate::run::store::summary::Summary;
use crate::study::runs::summaries::{JobSummaries, JobSummary, SideSummary};

const VERSION: &str = env!("CARGO_PKG_VERSION");

pub fn section(summaries: &JobSummaries) -> Markup {
    let mut names = DownloadNames { taken: Vec::new(), are_several_jobs: summaries.folders.len() > 1 };
    html! {
        @for job in &summaries.folders {
            (subheading(if summaries.folders.len() > 1 { &job.name } else { "" }))
            (instructions(job, &mut names))
        }
        footer.quiet { "Written by redqueen " (VERSION) ". This file needs no network." }
    }
}

/// The names of a page's downloads. They all differ, because a browser saves them in one folder.
struct DownloadNames {
    /// Without their extensions.
    taken: Vec<String>,
    are_several_jobs: bool,
}

impl DownloadNames {
    /// `path`, with a file name that no other download has.
    fn claim(&mut self, job: &JobSummary, path: &str) -> String {
        let (folder, file) = path.split_at(path.rfind('/').map_or(0, |slash| slash + 1));
        let (stem, extension) = file.split_at(file.rfind('.').unwrap_or(file.len()));
        let owner = files::safe_stem(&job.name.replace(['/', '.'], "-"));
        let stem = if self.are_several_jobs { format!("{owner}-{stem}") } else { stem.to_owned() };
        let stem = files::distinct_name(&stem, &self.taken);
        self.taken.push(stem.clone());
        format!("{folder}{stem}{extension}")
    }
}

fn instructions(job: &JobSummary, names: &mut DownloadNames) -> Markup {
    let (experiment_file, [fewest, most]) = (names.claim(job, EXPERIMENT), job.generations());
    let results = job.sides().map(|side| result(side, names)).collect::<Vec<_>>();
    // The experiment must ask for each policy by the name of its download.
    let (mut experiment, mut needed) = (job.experiment.clone(), Vec::<(String, Policy)>::new());
    let rename = |policy: &Policy| {
        if policy.as_preset().is_none() && needed.iter().all(|(name, _)| name != policy.name()) {
            needed.push((policy.name().to_owned(), policy.clone().named(names.claim(job, policy.name()))));
        }
        let download = needed.iter().find(|(name, _)| name == policy.name());
        Ok(download.map_or(policy, |(_, renamed)| renamed).name().to_owned())
    };
    experiment.rename_policies(rename).expect("every policy gets a name");
    html! {
        p {
            "Save " code { (experiment_file) }
            @if !needed.is_empty() { ", and the policies that it needs at the paths shown," }
            " and run this. It gives the same genomes on any machine."
            @if let Some(parent) = &job.experiment.parent {
                " It also needs " code { (parent.name) } " from the run's folder, which holds the state that it went on from."
            }
            @if fewest < most {
                " The replicates reached " (count_range([fewest, most], "generation")) ", and this takes them all to the most."
            }
        }
        pre.command { "redqueen evolve " (experiment_file) " " span { "--generations " (most) } }
        (versions(job))
        .experiment { (file(&experiment_file, "with every default filled in", &experiment.to_toml())) }
        @for (_, policy) in &needed { (file(policy.name(), "which the experiment needs", &PolicyFile::text(policy))) }
        @for result in results { (result) }
    }
}

fn versions(job: &JobSummary) -> Markup {
    let tests = job.tests(0);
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

fn result(side: SideSummary<'_>, names: &mut DownloadNames) -> Markup {
    let SideSummary { job, evolving, best, .. } = side;
    let champion = champion_file(evolving.label());
    let (name, what) = match best.test {
        Some(_) => (champion, "champion"),
        None => (champion.replace("champion", "latest-best"), "untested latest best"),
    };
    let whose = if job.has_replicates() { format!(" of {}", job.typical().name) } else { String::new() };
    file(&names.claim(job, &name), &format!("the {what}{whose}"), &PolicyFile::text(&best.policy))
}
