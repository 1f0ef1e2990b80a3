//! Recordings as a still: the whole track of every agent, and where each one ended.

use std::collections::BTreeMap;

use super::captions::{result, title};
use super::marks::{body_mark, look};
use super::plan::{Up, ground, region_keys};
use super::viewport::Viewport;
use crate::report::render::chart::{
    CHAMPION, Figure, GREY, INK, LegendKey, MarkerShape, Panel, Pen, Plan, Style, Weight,
};
use crate::study::{Recording, Removal, SizeLimit};
use crate::world::Conditions;
use crate::world::scene::{Agent, Fate, MAX_FATES};

/// About a megabyte of SVG.
pub const TRACKS_LIMIT: SizeLimit = SizeLimit { frames: 2000, items: 80_000 };
/// For a side's fates, in the order in which it declares them.
const FATE_SHAPES: [MarkerShape; MAX_FATES] = [MarkerShape::Diamond, MarkerShape::Square, MarkerShape::Round];

pub fn tracks(recordings: &[Recording], conditions: &Conditions) -> Figure {
    let viewport = Viewport::of(recordings);
    let extent = [viewport.low, viewport.high].map(|corner| viewport.unfit(corner));
    let (mut panels, mut keys) = (Vec::new(), Vec::new());
    for &up in Up::all(&recordings[0].scene_spec) {
        for recording in recordings {
            let view = if up == Up::Y { result(recording) } else { "from the side".to_owned() };
            let mut plan = Plan {
                title: format!("{}: {view}", title(recording)),
                ..ground(&recording.scene_spec, extent, up)
            };
            add_tracks(&mut plan, &mut keys, recording, up);
            add_ends(&mut plan, &mut keys, recording, up);
            panels.push(Panel::Plan(plan));
        }
    }
    keys.sort_by_key(|key: &LegendKey| (!key.label.starts_with("prey"), key.style != Style::Line));
    let [first, last] = viewport.steps;
    Figure::new(format!("{conditions}: tracks from step {first} to {last}"), panels)
        .with_legend(keys.into_iter().chain(region_keys(&recordings[0].scene_spec)))
}

/// A track changes its colour with the agent's state.
fn add_tracks(plan: &mut Plan, keys: &mut Vec<LegendKey>, recording: &Recording, up: Up) {
    let mut tracks = BTreeMap::<_, Vec<&Agent>>::new();
    let shown = recording.frames.iter().flat_map(|frame| &frame.scene.agents);
    for agent in shown.chain(removals(recording).map(|removal| &removal.agent)) {
        tracks.entry((agent.side as usize, agent.id)).or_default().push(agent);
    }
    let scene_spec = &recording.scene_spec;
    for track in tracks.values() {
        let mut end = None;
        for stretch in track.chunk_by(|one, next| body_mark(scene_spec, one) == body_mark(scene_spec, next)) {
            let (name, colour) = look(scene_spec, stretch[0]);
            let pen = Pen::solid(colour, Weight::Hair);
            let points =
                Vec::from_iter(end.into_iter().chain(stretch.iter().map(|agent| up.project(agent.position))));
            end = points.last().copied();
            plan.lines.push((pen, points));
            add_key(keys, LegendKey::new(format!("{}: {name}", stretch[0].side), pen, Style::Line));
        }
    }
}

fn add_ends(plan: &mut Plan, keys: &mut Vec<LegendKey>, recording: &Recording, up: Up) {
    for agent in &recording.last_shown().scene.agents {
        let pen = Pen::solid(look(&recording.scene_spec, agent).1, Weight::Thin);
        plan.dots.push((pen, Style::Filled, up.project(agent.position)));
        add_key(
            keys,
            LegendKey::new(
                "at the last step, in its track's colour",
                Pen { colour: GREY, ..pen },
                Style::Filled,
            ),
        );
    }
    for Removal { agent, fate: place, .. } in removals(recording) {
        let spec = recording.scene_spec.side(agent.side);
        let fate = spec.fates[*place].0;
        let colour = if matches!(fate, Fate::Left(_)) { GREY } else { agent.side.arrange(INK, CHAMPION).0 };
        let pen = Pen { shape: FATE_SHAPES[*place], ..Pen::solid(colour, Weight::Thin) };
        plan.dots.push((pen, Style::Hollow, up.project(agent.position)));
        add_key(
            keys,
            LegendKey::new(format!("{}: {}", agent.side, spec.fate_name(fate)), pen, Style::Hollow),
        );
    }
}

/// Those within the steps that are shown.
fn removals(recording: &Recording) -> impl Iterator<Item = &Removal> {
    let steps = recording.frames[0].step + 1..=recording.last_shown().step;
    recording.removals.iter().filter(move |removal| steps.contains(&removal.step))
}

fn add_key(keys: &mut Vec<LegendKey>, key: LegendKey) {
    if keys.iter().all(|known| known.label != key.label) {
        keys.push(key);
    }
}
