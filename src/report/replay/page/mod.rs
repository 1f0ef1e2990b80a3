//! The player's markup, and a page that holds one.

mod packing;

use maud::{Markup, PreEscaped, html};
use serde_json::{Value, json};

use super::legend::{Entry, Mark, fates, legend};
use super::marks::{self, fate_colour, region_colour, state_colour};
use super::viewport::Viewport;
use super::{result, span, title};
use crate::policy::Side;
use crate::report::render::chart::css;
use crate::report::render::page::page;
use crate::report::render::table::{Field, Table, row, significant};
use crate::study::{Budget, Recording, Replay};
use crate::world::scene::{Region, Shape};
use packing::{Packer, WIDTHS_SPANNED};

/// A thing takes 16 bytes, so the recordings of a page come to at most 8.3 MB.
pub const PAGE_BUDGET: Budget = Budget { frames: 20_000, items: 520_000 };

const STYLES: &str = include_str!("player.css");
const SCRIPT: &str =
    concat!(include_str!("unpacking.js"), include_str!("painter.js"), include_str!("player.js"));
const SPEEDS: [f64; 9] = [0.0625, 0.125, 0.25, 0.5, 1.0, 2.0, 4.0, 8.0, 16.0];

/// What a page with players must hold once.
pub fn player_assets() -> Markup {
    html! {
        style { (PreEscaped(STYLES)) }
        script type="module" { (PreEscaped(SCRIPT)) }
    }
}

/// A page of the `recordings` of a `replay`.
pub fn replay_page(replay: &Replay, recordings: &[Recording]) -> String {
    let spec = recordings[0].spec;
    let heading = format!("{}: episode {} of seed {}", replay.conditions(), replay.episode, replay.seed);
    let header = ["metric".to_owned(), "unit".to_owned()].into_iter().chain(recordings.iter().map(title));
    let metrics = spec.metrics.iter().enumerate().map(|(place, metric)| {
        let figures =
            recordings.iter().map(|recording| Field::Figure(significant(recording.outcome.metrics[place])));
        row![metric.name, metric.unit].into_iter().chain(figures).collect()
    });
    let body = html! {
        h1 { (heading) }
        p { (spec.about) "." }
        div.alone { (player(recordings)) }
        h2 { "How this episode scored" }
        div.scroll.scores { (Table::new(header, metrics).to_html()) }
        p.hint { "One episode is an anecdote: " code { "redqueen compare" } " tests a difference. Made by redqueen "
            (env!("CARGO_PKG_VERSION")) "." }
        (player_assets())
    };
    page(&heading, &body)
}

/// One or more recordings of one world and seed, side by side under one set of controls.
pub fn player(recordings: &[Recording]) -> Markup {
    let (view, fates, [first, last]) = (Viewport::of(recordings), fates(recordings), span(recordings));
    let (scene_spec, size) = (&recordings[0].scene_spec, view.size());
    let stride = recordings.iter().map(|recording| recording.stride).max().unwrap_or(1);
    let canvas = |recording: &Recording, from: &str, height: f32| {
        html! {
            canvas data-from=(from) role="img" aria-label={ (title(recording)) ", from the " (from) }
                style={ "aspect-ratio: " (size.x / height) } {}
        }
    };
    html! {
        div.player tabindex="0" role="group" aria-label="Replay" data-set=(set(recordings, &view)) {
            div.panes style={ "--aspect: " (recordings.len() as f32 * size.x / (size.y + size.z)) } {
                @for recording in recordings {
                    figure data-frames=(Packer::frames(recording, &view))
                        data-removals=(Packer::removals(recording, &view, &fates)) {
                        figcaption { b { (title(recording)) } span.hint { (result(recording)) } }
                        (canvas(recording, "top", size.y))
                        @if !scene_spec.is_flat() { (canvas(recording, "side", size.z)) }
                        p.counts {}
                    }
                }
            }
            div.controls {
                button type="button" name="play" { "Play" }
                input type="range" name="step" aria-label="Step" min=(first) max=(last) value=(first);
                span.clock {}
            }
            div.controls {
                label { "Speed " select name="speed" {
                    @for speed in SPEEDS { option value=(speed) selected[speed == 1.0] {
                        @if speed < 1.0 { "1/" (1.0 / speed) } @else { (speed) } "×"
                    } }
                } }
                label { "Zoom " input type="range" name="zoom" min="0" max="4" step="0.5" value="0"; }
                label { input type="checkbox" name="trails" checked; " Trails" }
                @for side in Side::BOTH {
                    label hidden[scene_spec.side(side).senses.is_empty()] {
                        input type="checkbox" name=(side) checked[recordings[0].frames[0].count(side) <= marks::MOST_SENSING];
                        " " (side.arrange("Prey's", "Predators'").0) " sight"
                    }
                }
            }
            ul.legend { @for entry in legend(recordings) { li { (swatch(&entry)) (entry.label) } } }
            p.hint {
                @if stride > 1 { "One step in " (stride) " is stored, and the player glides between them. " }
                "Keys, after a click on the player: space plays and pauses, ← and → step (with Shift, further), Home and End jump, "
                "↑ and ↓ change the speed, + and − zoom, T shows trails and S sight. Drag a zoomed view to move it."
            }
            noscript { p { "The replay needs JavaScript." } }
        }
    }
}

fn swatch(entry: &Entry) -> Markup {
    let (path, opacity) = match entry.mark {
        Mark::Agent(Side::Prey) => ("M3 7a4 4 0 1 0 8 0a4 4 0 1 0-8 0", 1.0),
        Mark::Agent(Side::Predator) => ("M2 3l11 4-11 4z", 1.0),
        Mark::Line => ("M0 7h14", 0.0),
        Mark::Square => ("M5 5h4v4H5z", 1.0),
        Mark::Ring(opacity) => ("M2 7a5 5 0 1 0 10 0a5 5 0 1 0-10 0", opacity),
        Mark::Cross => ("M3 3l8 8m0-8l-8 8", 0.0),
    };
    html! {
        svg viewBox="0 0 14 14" aria-hidden="true" {
            path d=(path) stroke=(css(entry.colour)) fill=(css(entry.colour)) fill-opacity=(opacity) {}
        }
    }
}

/// The `Setup` of `unpacking.js`.
fn set(recordings: &[Recording], view: &Viewport) -> Value {
    let scene_spec = &recordings[0].scene_spec;
    let sides = Side::BOTH.map(|side| {
        let agent_spec = scene_spec.side(side);
        json!({
            "radius": agent_spec.radius,
            "colours": (0..agent_spec.states.len().max(2)).map(|state| css(state_colour(side, state))).collect::<Vec<_>>(),
            "senses": agent_spec.senses.iter().map(|sense| [sense.range, sense.degrees]).collect::<Vec<_>>(),
            "hasLeader": agent_spec.leader.is_some(),
        })
    });
    let fate = |fate| json!({"colour": css(fate_colour(fate)), "isDeath": Mark::of_fate(fate) == Mark::Cross, "name": fate.name()});
    json!({
        "low": view.low.as_slice(),
        "high": view.high.as_slice(),
        "widthsSpanned": WIDTHS_SPANNED,
        "unit": scene_spec.unit,
        "sideLabel": if view.squeeze < 1.0 { "from the side, with heights squeezed" } else { "from the side" },
        "stepsPerSecond": view.steps_per_second(),
        "trailSteps": view.trail_steps(),
        "leastRadius": marks::LEAST_RADIUS,
        "food": {"colour": css(marks::FOOD), "size": marks::FOOD_SIZE},
        "sides": sides,
        "regions": scene_spec.regions.iter().map(|one| region(one, view)).collect::<Vec<_>>(),
        "fates": fates(recordings).into_iter().map(fate).collect::<Vec<_>>(),
    })
}

fn region(region: &Region, view: &Viewport) -> Value {
    let (colour, opacity) = region_colour(region.effect);
    let [low, high] = region.shape.extent().map(|corner| view.fit(corner));
    let is_round = matches!(region.shape, Shape::Cylinder { .. });
    json!({"low": low.as_slice(), "high": high.as_slice(), "isRound": is_round, "colour": css(colour), "opacity": opacity})
}
