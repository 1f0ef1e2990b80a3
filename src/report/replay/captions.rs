//! The words around a replay's pictures: who plays, the result, and the counts of the living and the dead.

use crate::policy::Side;
use crate::report::render::labels::distinct_labels;
use crate::report::render::table::significant;
use crate::study::{Frame, Recording};
use crate::world::scene::{Agent, AgentSpec, Fate, SceneSpec};

/// The most characters of a member's name.
const MEMBER_NAME: usize = 36;

pub fn title(recording: &Recording) -> String {
    format!("{} against {}", recording.prey, recording.predator)
}

/// What a side's members are called, in the order of [`AgentSpec::members`].
pub fn member_names(spec: &AgentSpec) -> Vec<String> {
    distinct_labels(&Vec::from_iter(spec.members.iter().map(String::as_str)), MEMBER_NAME)
}

/// What each side's fitness came to.
pub fn result(recording: &Recording) -> String {
    let (spec, metrics) = (recording.spec, &recording.outcome.metrics);
    let fitnesses = Side::BOTH.into_iter().flat_map(|side| spec.fitness(side));
    let mut places = Vec::from_iter(fitnesses.flat_map(|fitness| spec.metric_place(&fitness.metric.name)));
    places.dedup();
    let figures =
        places.iter().map(|&place| format!("{} {}", spec.metrics[place].name, significant(metrics[place])));
    format!("{}{}", over_all_steps(recording), figures.collect::<Vec<_>>().join(", "))
}

/// A line for each mixed team, as in `success of each prey: jump 0.7500, split 0.5000`.
pub fn member_results(recording: &Recording) -> Vec<String> {
    let of_side = |side: Side| {
        let members = &recording.members[side as usize];
        let metric = members.first()?.metric;
        let names = member_names(recording.scene_spec.side(side));
        let each = members.iter().map(|it| format!("{} {}", names[it.place], significant(Some(it.outcome))));
        Some(format!(
            "{}{metric} of each {side}: {}",
            over_all_steps(recording),
            Vec::from_iter(each).join(", ")
        ))
    };
    Side::BOTH.into_iter().filter_map(of_side).collect()
}

/// What comes before a score that covers more steps than are shown.
fn over_all_steps(recording: &Recording) -> String {
    if recording.is_cut() { format!("over all {} steps, ", recording.end.step) } else { String::new() }
}

/// A side, or one member of its mixed team, whose agents are counted together.
pub struct Party {
    pub name: String,
    pub side: Side,
    /// A place among the side's members.
    pub member: Option<usize>,
}

impl Party {
    /// Each side, followed by its members.
    pub fn all(recording: &Recording) -> Vec<Self> {
        let mut parties = Vec::new();
        for side in Side::BOTH {
            let names = member_names(recording.scene_spec.side(side));
            parties.push(Self { name: side.arrange("prey", "predators").0.to_owned(), side, member: None });
            let members = recording.members[side as usize].iter();
            parties.extend(members.map(|it| Self {
                name: names[it.place].clone(),
                side,
                member: Some(it.place),
            }));
        }
        parties
    }

    /// As in `4 alive, 15 starved, 1 eaten`. Each agent so far is counted once, as the metrics count it.
    pub fn counts(&self, scene_spec: &SceneSpec, frame: &Frame) -> String {
        let spec = scene_spec.side(self.side);
        let is_own =
            |agent: &&Agent| agent.side == self.side && self.member.is_none_or(|it| it == agent.member);
        let agents = frame.scene.agents.iter().filter(is_own);
        let mut dead = agents.clone().filter(|agent| Some(agent.state) == spec.dead_state).count();
        let can_leave = spec.fates.iter().any(|(fate, _)| matches!(fate, Fate::Left(_)));
        let living = format!("{} {}", agents.count() - dead, if can_leave { "remaining" } else { "alive" });
        let fate_counts = match self.member {
            Some(member) => frame.member_fate_counts[self.side as usize][member],
            None => frame.fate_counts[self.side as usize],
        };
        let mut gone = Vec::new();
        for (&(fate, _), count) in spec.fates.iter().zip(fate_counts) {
            match fate {
                Fate::AlreadyDead(_) => dead += count as usize,
                _ => gone.push((count as usize, fate.name())),
            }
        }
        let gone = spec.dead_state.map(|state| (dead, spec.states[state].name)).into_iter().chain(gone);
        let gone = gone.filter(|&(count, _)| count > 0).map(|(count, name)| format!(", {count} {name}"));
        living + &gone.collect::<String>()
    }

    /// Its name and its counts. A member's line is marked as a part of its side's.
    pub fn line(&self, scene_spec: &SceneSpec, frame: &Frame) -> String {
        format!("{}{}: {}", self.member.map_or("", |_| "– "), self.name, self.counts(scene_spec, frame))
    }
}

/// Says which deaths have no mark, if some have none.
pub fn unmarked_deaths(recordings: &[Recording]) -> Option<String> {
    let step = recordings.iter().filter_map(|recording| recording.dropped_until).max()?;
    Some(format!("deaths up to step {step} are counted but not marked"))
}

/// What the recordings leave out, and how to see it.
pub fn omissions(recordings: &[Recording]) -> Vec<String> {
    let stride = recordings.iter().map(|recording| recording.stride).max().filter(|&stride| stride > 1);
    let steps = stride
        .map(|stride| format!("it holds one step in {stride}; --from and --to show a part more finely"));
    let deaths = unmarked_deaths(recordings).map(|deaths| format!("{deaths}; an earlier --to marks them"));
    steps.into_iter().chain(deaths).map(|omission| format!("to stay small, {omission}")).collect()
}
