//! The words around a replay's pictures: who plays, the result, and the counts of the living and the dead.

use crate::policy::Side;
use crate::report::render::table::significant;
use crate::study::{Frame, Recording};
use crate::world::scene::{Fate, SceneSpec};

pub fn title(recording: &Recording) -> String {
    format!("{} against {}", recording.prey, recording.predator)
}

/// What each side's fitness came to.
pub fn result(recording: &Recording) -> String {
    let (spec, metrics) = (recording.spec, &recording.outcome.metrics);
    let fitnesses = Side::BOTH.into_iter().flat_map(|side| spec.fitness(side));
    let mut places = Vec::from_iter(fitnesses.flat_map(|fitness| spec.metric_place(fitness.metric.name)));
    places.dedup();
    let figures =
        places.iter().map(|&place| format!("{} {}", spec.metrics[place].name, significant(metrics[place])));
    figures.collect::<Vec<_>>().join(", ")
}

/// As in `prey: 4 alive, 15 starved, 1 eaten`. Each agent so far is counted once, as the metrics count it.
pub fn counts(scene_spec: &SceneSpec, frame: &Frame, side: Side) -> String {
    let spec = scene_spec.side(side);
    let agents = frame.scene.agents.iter().filter(|agent| agent.side == side);
    let mut dead = agents.filter(|agent| Some(agent.state) == spec.dead_state).count();
    let can_leave = spec.fates.iter().any(|(fate, _)| matches!(fate, Fate::Left(_)));
    let living = format!("{} {}", frame.count(side) - dead, if can_leave { "remaining" } else { "alive" });
    let mut gone = Vec::new();
    for (&(fate, _), count) in spec.fates.iter().zip(frame.fate_counts[side as usize]) {
        match fate {
            Fate::AlreadyDead(_) => dead += count as usize,
            _ => gone.push((count as usize, fate.name())),
        }
    }
    let gone = spec.dead_state.map(|state| (dead, spec.states[state].name)).into_iter().chain(gone);
    let gone = gone.filter(|&(count, _)| count > 0).map(|(count, name)| format!(", {count} {name}"));
    format!("{}: {living}{}", side.arrange("prey", "predators").0, gone.collect::<String>())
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
