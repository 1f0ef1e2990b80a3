//! The player's markup, and a page that holds one.

mod packing;

use maud::{Markup, PreEscaped, html};
use serde_json::{Value, json};

use super::legend::{Entry, Mark, fates, legend};
use super::marks::{self, fate_colour, fixture_colour, state_colour};
use super::viewport::View;
use super::{result, span, title};
use crate::policy::Side;
use crate::report::render::chart::css;
use crate::report::render::page::page;
use crate::report::render::table::{Field, Table, row, significant};
use crate::study::{Budget, Film, Replay};
use crate::world::scene::{Fixture, Shape};
use packing::{Packer, WIDTHS_SPANNED};

/// A thing takes 16 bytes, so the films of a page come to at most 8.3 MB.
pub const PAGE_BUDGET: Budget = Budget { frames: 20_000, things: 520_000 };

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

/// A page of the `films` of a `replay`.
pub fn replay_page(replay: &Replay, films: &[Film]) -> String {
    let spec = films[0].spec;
    let heading = format!("{}: episode {} of seed {}", replay.conditions(), replay.episode, replay.seed);
    let header = ["metric".to_owned(), "unit".to_owned()].into_iter().chain(films.iter().map(title));
    let metrics = spec.metrics.iter().enumerate().map(|(place, metric)| {
        let figures = films.iter().map(|film| Field::Figure(significant(film.outcome.metrics[place])));
        row![metric.name, metric.unit].into_iter().chain(figures).collect()
    });
    let body = html! {
        h1 { (heading) }
        p { (spec.about) "." }
        div.alone { (player(films)) }
        h2 { "How this episode scored" }
        div.scroll.scores { (Table::new(header, metrics).to_html()) }
        p.hint { "One episode is an anecdote: " code { "redqueen compare" } " tests a difference. Made by redqueen "
            (env!("CARGO_PKG_VERSION")) "." }
        (player_assets())
    };
    page(&heading, &body)
}

/// One or more films of one world and seed, side by side under one set of controls.
pub fn player(films: &[Film]) -> Markup {
    let (view, fates, [first, last]) = (View::of(films), fates(films), span(films));
    let (stage, size) = (&films[0].stage, view.size());
    let stride = films.iter().map(|film| film.stride).max().unwrap_or(1);
    let canvas = |film: &Film, from: &str, height: f32| {
        html! {
            canvas data-from=(from) role="img" aria-label={ (title(film)) ", from the " (from) }
                style={ "aspect-ratio: " (size.x / height) } {}
        }
    };
    html! {
        div.player tabindex="0" role="group" aria-label="Replay" data-set=(set(films, &view)) {
            div.panes style={ "--aspect: " (films.len() as f32 * size.x / (size.y + size.z)) } {
                @for film in films {
                    figure data-frames=(Packer::frames(film, &view))
                        data-departures=(Packer::departures(film, &view, &fates)) {
                        figcaption { b { (title(film)) } span.hint { (result(film)) } }
                        (canvas(film, "top", size.y))
                        @if !stage.is_flat() { (canvas(film, "side", size.z)) }
                        p.census {}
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
                    label hidden[stage.cast(side).senses.is_empty()] {
                        input type="checkbox" name=(side) checked[films[0].frames[0].count(side) <= marks::MOST_SENSING];
                        " " (side.arrange("Prey's", "Predators'").0) " sight"
                    }
                }
            }
            ul.legend { @for entry in legend(films) { li { (swatch(&entry)) (entry.label) } } }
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

/// The `StageSet` of `unpacking.js`.
fn set(films: &[Film], view: &View) -> Value {
    let stage = &films[0].stage;
    let casts = Side::BOTH.map(|side| {
        let cast = stage.cast(side);
        json!({
            "radius": cast.radius,
            "colours": (0..cast.states.len().max(2)).map(|state| css(state_colour(side, state))).collect::<Vec<_>>(),
            "senses": cast.senses.iter().map(|sense| [sense.range, sense.degrees]).collect::<Vec<_>>(),
            "hasLeader": cast.leader.is_some(),
        })
    });
    let fate = |fate| json!({"colour": css(fate_colour(fate)), "isDeath": Mark::of_fate(fate) == Mark::Cross, "name": fate.name()});
    json!({
        "low": view.low.as_slice(),
        "high": view.high.as_slice(),
        "widthsSpanned": WIDTHS_SPANNED,
        "unit": stage.unit,
        "sideLabel": if view.squeeze < 1.0 { "from the side, with heights squeezed" } else { "from the side" },
        "stepsPerSecond": view.steps_per_second(),
        "trailSteps": view.trail_steps(),
        "leastRadius": marks::LEAST_RADIUS,
        "food": {"colour": css(marks::FOOD), "size": marks::FOOD_SIZE},
        "casts": casts,
        "scenery": stage.scenery.iter().map(|one| fixture(one, view)).collect::<Vec<_>>(),
        "fates": fates(films).into_iter().map(fate).collect::<Vec<_>>(),
    })
}

fn fixture(fixture: &Fixture, view: &View) -> Value {
    let (colour, opacity) = fixture_colour(fixture.effect);
    let [low, high] = fixture.shape.extent().map(|corner| view.fit(corner));
    let is_round = matches!(fixture.shape, Shape::Cylinder { .. });
    json!({"low": low.as_slice(), "high": high.as_slice(), "isRound": is_round, "colour": css(colour), "opacity": opacity})
}
