//! What the terminal and the report both say of a run's course: what ended it, and whether more would help.

use super::league;
use crate::report::render::prose::plain;
use crate::report::render::table::{count, interval, significant};
use crate::run::store::logs::generations::StageName;
use crate::run::store::summary::{Gain, StageStart, StopRule, Summary, WorstLead};

/// Whether more episodes would help a run that has been tested. A league's validation is on opponents that it trains on, so
/// there the race tells.
pub fn final_outlook(summary: &Summary) -> String {
    match &summary.league {
        Some(result) => league::race(&result.race),
        None => outlook(summary.last_half, &summary.stages, summary.curve_name()),
    }
}

/// Whether the `last_half` of a run was worth its episodes, and whether more would be.
pub fn outlook(last_half: Option<Gain>, stages: &[StageStart], fitness: &str) -> String {
    let Some(half @ Gain { episodes: [from, to], gain, level }) = last_half else {
        return "The run is too short to tell whether more episodes would help.".to_owned();
    };
    let answer = match (stages.last(), gain.ci95) {
        _ if half.is_shown() && gain.mean < Some(level.abs() / 100.0) => {
            "so it was still gaining, but by less than 1% of its level, and more episodes should add a little"
                .to_owned()
        }
        _ if half.is_shown() => "so it was still gaining, and more episodes should help".to_owned(),
        (Some(last), _) if last.stage == StageName::Factors => {
            "but the network is still to come, so more episodes may well help".to_owned()
        }
        (Some(last), _) if last.after_episodes > from => {
            format!(
                "but `{}` began only at episode {}, so it is too early to tell whether more would help",
                last.stage, last.after_episodes
            )
        }
        (_, Some([_, high])) if high < 0.0 && !half.is_flat() => {
            "so it was losing ground, and more episodes are unlikely to help".to_owned()
        }
        _ => format!(
            "so no gain on its level of {} is shown, and more episodes may add little",
            significant(Some(level))
        ),
    };
    let change = match half.is_flat() {
        true => "did not change".to_owned(),
        false => format!("changed, with its 95% interval, by {}", interval(&gain, 0).as_str()),
    };
    format!(
        "In the last half of the run, from episode {from} to {to}, the validation `{fitness}` {change}, {answer}."
    )
}

/// Such as ``The stages were `factors`, then `network-16` from generation 51.``
pub fn stages(stages: &[StageStart]) -> Option<String> {
    let (first, later) = stages.split_first()?;
    let later = later
        .iter()
        .map(|start| format!(", then `{}` from generation {}", start.stage, start.from_generation));
    Some(match String::from_iter(later) {
        none if none.is_empty() => format!("The run has stayed in its first stage, `{}`.", first.stage),
        later => format!("The stages were `{}`{later}.", first.stage),
    })
}

pub fn definition(definition: &str) -> String {
    format!("The fitness is `{}`.", plain(definition))
}

/// What a finished run measured, where it came from, its stages, and what ended it.
pub fn course(summary: &Summary) -> Vec<String> {
    let parent = summary.parent.as_ref().map(|parent| {
        format!(
            "It went on from the state of `{}` after {}.",
            parent.name,
            count(parent.generations, "generation")
        )
    });
    let end = summary.stopped_by.map(|rule| {
        let rule = match rule {
            StopRule::Generations => "`generations`",
            StopRule::Time => "the time of `--for`",
            StopRule::MaxEpisodes => "`max_episodes`",
            StopRule::Target => "`target`",
            StopRule::Patience => "`patience`",
        };
        format!(
            "The run was ended by {rule}, after {}.",
            count(summary.training_episodes, "training episode")
        )
    });
    let selection = summary.relatedness.map(|relatedness| {
        let raised = summary
            .relatedness_played
            .map(|played| format!(", which its small population raised to {}", significant(Some(played))));
        let champion = match summary.champion_by_lead {
            false => "The champion is the most typical member of its last generation.",
            true => {
                "The champion was chosen by its lead in a shared team, so it may be unlike its population."
            }
        };
        format!(
            "It selected individuals, with a relatedness of {relatedness}{}. {champion}",
            raised.unwrap_or_default()
        )
    });
    let worst = summary.worst_lead.as_ref().map(|WorstLead { against, settings, lead, over }| {
        let at = settings.as_ref().map(|settings| format!(" at {settings}")).unwrap_or_default();
        let whom = over.as_ref().map_or("the start", |_| "the paper's best");
        let there = over.as_ref().map(|paper| format!(", where that is `{paper}`")).unwrap_or_default();
        format!(
            "It was scored by its worst lead over {whom}. In the test that is {}, against `{against}`{at}{there}.",
            interval(&lead.estimate, 0).as_str()
        )
    });
    let own = summary
        .champion_settings
        .iter()
        .map(|(name, value)| format!("`{name}` = {}", significant(value.as_f64())));
    let body = Some(Vec::from_iter(own).join(", ")).filter(|body| !body.is_empty()).map(|body| {
        format!("The champion plays with settings of its own: {body}. In a shared team, its partners have them too.")
    });
    let new_search = summary.new_search_from.map(|from| {
        format!(
            "An earlier version began it, with another search, and today's applies from generation {from}."
        )
    });
    let wide = summary.wide_cases.map(|cases| {
        format!(
            "It trained widely, on draws from {} of an opponent and a set of settings.",
            count(cases, "case")
        )
    });
    let about = summary.definition.as_deref().map(definition).into_iter().chain(body);
    about
        .chain(end)
        .chain(wide)
        .chain(worst)
        .chain(selection)
        .chain(parent)
        .chain(stages(&summary.stages))
        .chain(new_search)
        .chain(league::safety(summary))
        .collect()
}

/// The same for replicates, in counts.
pub fn replicates_outlook(runs: &[&Summary]) -> Option<String> {
    if let races @ Some(_) = league::races(runs) {
        return races;
    }
    let halves: Vec<Gain> = runs.iter().filter_map(|run| run.last_half).collect();
    let gaining = halves.iter().filter(|half| half.is_shown()).count();
    (!halves.is_empty()).then(|| {
        format!("Of {} long enough to tell, {gaining} still gained in the last half, by the 95% interval of the validation scores.", count(halves.len(), "replicate"))
    })
}
