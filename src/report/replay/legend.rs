//! What the marks in some recordings mean. Only those that occur are listed.

use super::marks::{FOOD, fate_colour, region_colour, state_colour};
use crate::policy::Side;
use crate::report::render::chart::{Colour, INK};
use crate::study::Recording;
use crate::world::scene::Fate;

#[derive(Clone, Copy, PartialEq)]
pub enum Mark {
    Agent(Side),
    Line,
    Square,
    /// With this opacity inside.
    Ring(f32),
    Cross,
}

impl Mark {
    pub fn of_fate(fate: Fate) -> Self {
        if matches!(fate, Fate::Left(_)) { Self::Ring(0.0) } else { Self::Cross }
    }
}

#[derive(PartialEq)]
pub struct Entry {
    pub mark: Mark,
    pub colour: Colour,
    pub label: String,
}

pub fn legend(recordings: &[Recording]) -> Vec<Entry> {
    let scene_spec = &recordings[0].scene_spec;
    let scenes = || recordings.iter().flat_map(|recording| &recording.frames).map(|frame| &frame.scene);
    let agents = |side| scenes().flat_map(|scene| &scene.agents).filter(move |agent| agent.side == side);
    let mut entries = Vec::new();
    let mut add = |mark, colour, label: &str| {
        let entry = Entry { mark, colour, label: label.to_owned() };
        if !entries.contains(&entry) {
            entries.push(entry);
        }
    };
    for side in Side::BOTH {
        let agent_spec = scene_spec.side(side);
        for (state, name) in agent_spec.states.iter().enumerate() {
            if agents(side).any(|agent| agent.state == state) {
                add(Mark::Agent(side), state_colour(side, state), &format!("{side}: {name}"));
            }
        }
        agent_spec.leader.iter().for_each(|title| add(Mark::Ring(0.0), INK, title));
        if agents(side).any(|agent| agent.target.is_some()) {
            add(Mark::Line, state_colour(side, 1), &format!("{side}'s target"));
        }
    }
    if scenes().any(|scene| !scene.food.is_empty()) {
        add(Mark::Square, FOOD, "food");
    }
    for region in &scene_spec.regions {
        let (colour, opacity) = region_colour(region.effect);
        add(Mark::Ring(opacity), colour, region.name);
    }
    for fate in fates(recordings) {
        add(Mark::of_fate(fate), fate_colour(fate), fate.name());
    }
    entries
}

/// Each fate that occurs, once.
pub fn fates(recordings: &[Recording]) -> Vec<Fate> {
    let mut fates: Vec<_> =
        recordings.iter().flat_map(|recording| &recording.removals).map(|gone| gone.fate).collect();
    fates.sort_by_key(|fate| fate.name());
    fates.dedup();
    fates
}
