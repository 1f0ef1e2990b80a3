//! The player's markup, and a page that holds one.

mod packing;

use maud::{Markup, PreEscaped, html};
use serde_json::{Value, json};

use super::captions::{Party, member_results, omissions, result, title};
use super::legend::Legend;
use super::marks::{Marks, shows_senses};
use super::viewport::Viewport;
use crate::policy::Side;
use crate::report::render::page::page;
use crate::report::render::prose::Prose;
use crate::report::render::table::{Field, Table, row, significant};
use crate::study::{Frame, Recording, Replay, SizeLimit};
use crate::world::scene::SceneSpec;
use packing::{Packer, WIDTHS_SPANNED};

/// An item takes 16 bytes, so the recordings of a page come to at most 8.3 MB.
pub const PAGE_LIMIT: SizeLimit = SizeLimit { frames: 20_000, items: 520_000 };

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
    let body = html! {
        h1 { (heading) }
        p { (Prose::from(spec.about)) "." }
        div.alone { (player(recordings)) }
        h2 { "How this episode scored" }
        p.hint { "The counts under a picture are of the steps so far. The scores here are of the whole episode." }
        @if let Some(table) = parties(recordings) { div.scroll tabindex="0" { (table.to_html()) } }
        div.scroll.scores.described { (metrics(recordings).to_html()) }
        p.hint { "One episode is an anecdote: " code { "redqueen compare" } " tests a difference. Made by redqueen "
            (env!("CARGO_PKG_VERSION")) "." }
        (player_assets())
    };
    page(&heading, None, &body)
}

/// The counts at the end, beside those at which the player stops, and each member's outcome. `None` if the player shows
/// all of that.
fn parties(recordings: &[Recording]) -> Option<Table> {
    let stop = recordings.iter().filter(|one| one.is_cut()).map(|one| one.last_shown().step).max();
    let is_mixed = recordings.iter().flat_map(|one| &one.members).any(|members| !members.is_empty());
    let names_pairs = recordings.len() > 1;
    let line = |recording: &Recording, party: Party| {
        let counts = |frame| party.counts(&recording.scene_spec, frame);
        let member = recording.members[party.side as usize].iter().find(|it| Some(it.place) == party.member);
        let outcome = member.map(|it| format!("{} {}", it.metric, significant(Some(it.outcome))));
        row![
            ..names_pairs.then(|| title(recording)),
            member
                .map_or_else(|| format!("all {}", party.name), |_| format!("{}: {}", party.side, party.name)),
            ..is_mixed.then_some(outcome),
            ..stop.map(|_| counts(recording.last_shown())),
            format!("{} (step {})", counts(&recording.end), recording.end.step),
        ]
    };
    let header = row![
        ..names_pairs.then_some("pair"),
        "agents",
        ..is_mixed.then_some("mean outcome"),
        ..stop.map(|step| format!("at step {step}, where the replay stops")),
        "at the end of the episode",
    ];
    let rows =
        recordings.iter().flat_map(|one| Party::all(one).into_iter().map(move |party| line(one, party)));
    (is_mixed || stop.is_some()).then(|| Table::new(header, rows))
}

/// Each metric's value in each recording, and its definition.
fn metrics(recordings: &[Recording]) -> Table {
    let header = row!["metric", ..recordings.iter().map(title), "unit", "meaning"];
    let rows = recordings[0].spec.metrics.iter().enumerate().map(|(place, metric)| {
        let figures = recordings.iter().map(|one| Field::Number(significant(one.outcome.metrics[place])));
        row![metric.name, ..figures, metric.unit, metric.about]
    });
    Table::new(header, rows).ending_in_prose()
}

/// One or more recordings of one world and seed, side by side under one set of controls.
pub fn player(recordings: &[Recording]) -> Markup {
    let viewport = Viewport::of(recordings);
    let (marks, size) = (Marks::of(recordings, &viewport), viewport.size());
    html! {
        div.player tabindex="0" role="group" aria-label="Replay"
            data-setup=(setup(&recordings[0].scene_spec, &viewport, &marks)) {
            div.panes style={ "--aspect: " (recordings.len() as f32 * size.x / (size.y + size.z)) } {
                @for recording in recordings { (pane(recording, &viewport)) }
            }
            (controls(recordings, viewport.steps))
            @if viewport.steps != [0, viewport.length] {
                p.window { "This replay shows steps " (viewport.steps[0]) " to " (viewport.steps[1]) " of " (viewport.length) "." }
            }
            (Legend::of(recordings, &marks).html())
            p.hint {
                @for omission in omissions(recordings) { "Note: " (omission) ". " }
                @if viewport.stride > 1 { "Between two stored steps the agents glide, and the counts wait. " }
                "Keys, after a click on the player: space plays and pauses, ← and → step (with Shift, further), Home and "
                "End jump, ↑ and ↓ change the speed, + and − zoom, T shows trails and S senses, and Enter ticks a box. "
                "Drag a zoomed view to move it."
            }
            noscript { p { "The replay needs JavaScript." } }
        }
    }
}

fn pane(recording: &Recording, viewport: &Viewport) -> Markup {
    let size = viewport.size();
    let canvas = |from: &str, height: f32| {
        html! {
            canvas data-from=(from) role="img" aria-label={ (title(recording)) ", from the " (from) }
                style={ "aspect-ratio: " (size.x / height) } {}
        }
    };
    let parties = Party::all(recording);
    let text = |frame: &Frame| {
        Vec::from_iter(parties.iter().map(|party| party.line(&recording.scene_spec, frame))).join("\n")
    };
    let mut counts: Vec<_> = recording.frames.iter().map(|frame| (frame.step, text(frame))).collect();
    counts.dedup_by(|later, earlier| later.1 == earlier.1);
    html! {
        figure data-frames=(Packer::frames(recording, viewport)) data-removals=(Packer::removals(recording, viewport))
            data-counts=(json!(counts)) {
            figcaption {
                b { (title(recording)) }
                span.hint { (result(recording)) }
                @for line in member_results(recording) { span.hint { (line) } }
            }
            (canvas("top", size.y))
            @if !recording.scene_spec.is_flat() { (canvas("side", size.z)) }
            p.counts {}
        }
    }
}

fn controls(recordings: &[Recording], [first, last]: [u32; 2]) -> Markup {
    html! {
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
                @let senses = &recordings[0].scene_spec.side(side).senses[..];
                label hidden[senses.is_empty()] {
                    input type="checkbox" name=(side) checked[!senses.is_empty() && shows_senses(recordings, side)];
                    " " (side.arrange("Prey's", "Predators'").0) " "
                    @if let [(only, _)] = senses { (only.name) } @else { "senses" }
                }
            }
        }
    }
}

/// The `Setup` of `unpacking.js`.
fn setup(scene_spec: &SceneSpec, viewport: &Viewport, marks: &Marks) -> Value {
    json!({
        "low": viewport.low.as_slice(),
        "high": viewport.high.as_slice(),
        "widthsSpanned": WIDTHS_SPANNED,
        "unit": scene_spec.unit,
        "sideLabel": if viewport.squeeze < 1.0 { "from the side, with heights squeezed" } else { "from the side" },
        "stepsPerSecond": viewport.steps_per_second(),
        "trailSteps": viewport.trail_steps(),
        "length": viewport.length,
        "markSteps": viewport.mark_steps(),
        "marks": marks,
    })
}
