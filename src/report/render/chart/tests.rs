//! Whole pictures of awkward data.

use super::layout::{WHOLE, lay_out};
use super::scene::{Anchor, Scene, Shape, Text};
use super::*;
use crate::report::views::curves::tests::{fitness_chart, run};
use crate::run::job::curves::Group as Curves;
use crate::run::store::references::Reference;

const MARKUP: &str = "</script><b>x\u{0}\u{1b}\n&\u{FFFF}";

fn changed(mut curves: Curves, change: impl Fn(u64, f64) -> Option<f64>) -> Curves {
    let run = &mut curves.runs[0];
    for row in &mut run.rows {
        let edge = row.mean.zip(row.sd).and_then(|(mean, sd)| change(row.generation, mean + sd));
        for value in [&mut row.best, &mut row.mean, &mut row.best_so_far] {
            *value = value.and_then(|value| change(row.generation, value));
        }
        row.sd = edge.zip(row.mean).map(|(edge, mean)| (edge - mean).abs());
    }
    for policy in &mut run.references.policies {
        policy.fitness = policy.fitness.and_then(|value| change(0, value));
    }
    curves
}

fn fitness_cases() -> Vec<(&'static str, Chart)> {
    let one = |change: fn(u64, f64) -> Option<f64>| vec![changed(run("night", 30, 0), change)];
    let mut crowded = run(&format!("{MARKUP}{}", "long-".repeat(500)), 30, 0);
    let close = |i: usize| Reference {
        name: format!("{i}-{}", "name".repeat(i * i)),
        fitness: Some(385.0 + (i / 4) as f64),
    };
    crowded.runs[0].references.policies.extend((0..8).map(close));
    let mut three = vec![run("night", 30, 0), run("night", 50, 5), run(MARKUP, 1, 9)];
    three[1].runs[0].references.policies[0].fitness = Some(3800.0);
    let cases = [
        ("usual", vec![run("savanna-prey", 30, 0)]),
        ("single", vec![run("night", 1, 0)]),
        ("flat", one(|_, _| Some(1e6))),
        ("negative", one(|_, value| Some(value - 7800.0))),
        ("gaps", one(|at, value| (![1, 7, 9, 15, 16].contains(&at)).then_some(value * 1e-6))),
        ("empty", one(|_, _| None)),
        ("extreme", one(|at, _| Some([f64::MAX, f64::NAN, f64::MIN, f64::INFINITY, 0.0][at as usize % 5]))),
        ("tiny", one(|_, value| Some(value * 5e-324))),
        ("narrow", one(|_, value| Some(1e9 + value * 1e-3))),
        ("long", vec![run("night", 100_000, 0)]),
        ("two-long", vec![run("night", 100_000, 0), run("day", 3000, 5)]),
        ("crowded", vec![crowded]),
        ("three", three),
        ("twelve", (0..12).map(|seed| run(&format!("seed-{seed}"), 60, seed)).collect()),
        ("hundred", (0..100).map(|seed| run("night", 10, seed)).collect()),
    ];
    let charts = cases.into_iter().map(|(name, runs)| (name, fitness_chart(&runs).unwrap()));
    charts.chain([("blank", Chart::default())]).collect()
}

fn axis(label: &str) -> Axis {
    Axis { label: label.to_owned(), ..Axis::default() }
}

fn keys() -> Vec<Key> {
    let pen = Pen::evolved(0);
    let ours = Key::new("ours", pen, Style::Filled).banded();
    vec![ours, Key::new("published", pen, Style::Hollow), Key::range("claimed")]
}

fn chart_of(styles: &[Style], title: &str) -> Panel {
    let sample = |x: f64| Sample { x, y: (x != 3.0).then_some(x * x), band: Some([x * x - x, x * x + x]) };
    let samples: Vec<_> = (1..8).map(f64::from).map(sample).collect();
    let series = |&style| Series { pen: Pen::evolved(0), style, samples: samples.clone() };
    let series = styles.iter().map(series).collect();
    Panel::Chart(Chart {
        title: title.to_owned(),
        x: axis("ratio"),
        y: axis("life"),
        series,
        ..Chart::default()
    })
}

fn forest(rows: usize) -> Panel {
    let row = |index: usize| {
        let value = [0.2, 0.5, f64::NAN, 0.9][index % 4];
        let interval = Some([value - 0.05, value + 0.05]);
        let marker = |style| Marker { pen: Pen::evolved(0), style, value: Some(value), interval };
        ForestRow {
            label: format!("{index} {}", "a long label ".repeat(index)),
            range: [None, Some([0.1, 0.3]), Some([0.6, f64::INFINITY])][index % 3],
            markers: [Style::Filled, Style::Hollow][..index % 3].iter().copied().map(marker).collect(),
        }
    };
    Panel::Forest(Forest { x: axis("share"), rows: (0..rows).map(row).collect(), ..Forest::default() })
}

fn heat_map(columns: usize, rows: usize, value: fn(usize, usize) -> Option<f64>) -> HeatMap {
    let values = ndarray::Array2::from_shape_fn((columns, rows), |(x, y)| value(x, y));
    let end = |pick| values.iter().flatten().copied().reduce(pick);
    let labels = |count: usize| (0..count).map(|index| (index * 50).to_string()).collect();
    HeatMap {
        title: MARKUP.to_owned(),
        x: axis("across"),
        y: axis("up"),
        colour: axis("life"),
        columns: labels(columns),
        rows: labels(rows),
        scale: end(f64::min as fn(f64, f64) -> f64).zip(end(f64::max)).map(Into::into),
        values,
    }
}

fn named_map(count: usize) -> HeatMap {
    let names: Vec<_> = (0..count).map(|index| format!("runs/night-{index}")).collect();
    HeatMap { columns: names.clone(), rows: names, ..heat_map(count, count, |x, y| Some((x * y) as f64)) }
}

fn cases() -> Vec<(&'static str, Scene)> {
    let title = "A title that goes on for far longer than one line can hold. ".repeat(3);
    let charts = [
        chart_of(&[Style::Filled, Style::Hollow], &title[..60]),
        chart_of(&[Style::Histogram], "histogram"),
        chart_of(&[Style::Line, Style::Hollow], MARKUP),
        chart_of(&[], ""),
    ];
    let figures = [
        ("no-panel", vec![]),
        ("one-panel", charts[..1].to_vec()),
        ("three-panels", charts[..3].to_vec()),
        ("four-panels", charts.to_vec()),
        ("forests", vec![forest(12), forest(0)]),
    ];
    let figures = figures
        .map(|(name, panels)| (name, Figure { title: title.clone(), panels, legend: keys() }.lay_out()));
    let maps = [
        ("one-cell", heat_map(1, 1, |_, _| Some(0.0))),
        ("no-cell-known", heat_map(3, 2, |_, _| None)),
        ("holes", heat_map(20, 9, |x, y| (x != y).then_some((x * y) as f64 * 1e-3 - 0.02))),
        ("names", named_map(14)),
        ("fine", heat_map(150, 60, |x, y| Some((x * y) as f64 * 1e9))),
    ];
    let maps = maps.map(|(name, map)| (name, map.lay_out()));
    fitness_cases()
        .into_iter()
        .map(|(name, chart)| (name, lay_out(&chart, WHOLE)))
        .chain(figures)
        .chain(maps)
        .collect()
}

fn svg_of(runs: &[Curves]) -> String {
    fitness_chart(runs).unwrap().draw().svg().unwrap()
}

/// Left, top, right and bottom.
fn bounds(text: &Text) -> [f64; 4] {
    let ((x, y), long, high) = (text.at, text::width(&text.words, text.size), text.size / 2.0);
    match text.anchor {
        Anchor::Start => [x, y - high, x + long, y + high],
        Anchor::Middle => [x - long / 2.0, y - high, x + long / 2.0, y + high],
        Anchor::End => [x - long, y - high, x, y + high],
        Anchor::Upright => [x - high, y - long / 2.0, x + high, y + long / 2.0],
    }
}

#[test]
fn every_shape_is_inside_the_picture_and_no_labels_overlap() {
    for (name, scene) in cases() {
        let inside =
            |&(x, y): &(f64, f64)| (0.0..=scene.width).contains(&x) && (0.0..=scene.height).contains(&y);
        let mut labels: Vec<[f64; 4]> = Vec::new();
        for shape in &scene.shapes {
            let points = match shape {
                Shape::Line(points, _) | Shape::Shade(points, _) | Shape::Patch(points, _) => points.clone(),
                Shape::Tile(corners, _) => corners.to_vec(),
                Shape::Dot { centre, .. } | Shape::Ring { centre, .. } => vec![*centre],
                Shape::Text(text) => {
                    let a = bounds(text);
                    let apart = |b: &[f64; 4]| a[2] <= b[0] || b[2] <= a[0] || a[3] <= b[1] || b[3] <= a[1];
                    assert!(labels.iter().all(apart), "{name}: {text:?}");
                    labels.push(a);
                    vec![(a[0], a[1]), (a[2], a[3])]
                }
            };
            assert!(points.iter().all(inside), "{name}: {shape:?}");
        }
    }
}

#[test]
fn every_case_paints_in_both_formats() {
    for (name, scene) in cases() {
        let png = crate::report::render::raster::png(&svg::svg(&scene, name).unwrap(), 1.0);
        assert!(png.unwrap().starts_with(b"\x89PNG"), "{name}");
    }
}

#[test]
fn a_saved_png_shows_the_curves_on_white() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("fitness.png");
    fitness_chart(&[run("night", 30, 0)]).unwrap().draw().save(&Picture::at(&path).unwrap()).unwrap();
    let pixels = resvg::tiny_skia::Pixmap::load_png(path).unwrap();
    assert_eq!(pixels.width(), 1680);
    let dots = pixels.data();
    assert_eq!(dots[..3], [255; 3]);
    for colour in [CHAMPION, INK, look::BLUE] {
        assert!(dots.chunks(4).filter(|dot| dot[..3] == [colour.0, colour.1, colour.2]).count() > 1500);
    }
}

#[test]
fn a_heat_maps_first_row_is_at_the_bottom_and_its_colours_follow_the_shared_scale() {
    let map = HeatMap { scale: Some([0.0, 2.0]), ..heat_map(1, 2, |_, row| Some(row as f64)) };
    let tile = |shape: &Shape| {
        if let Shape::Tile([(_, top), _], colour) = shape { Some((*top, *colour)) } else { None }
    };
    let tiles: Vec<_> = map.lay_out().shapes.iter().filter_map(tile).collect();
    assert!(tiles[0].0 > tiles[1].0);
    // The middle of viridis.
    assert_eq!(tiles[1].1, plotters::style::RGBColor(0x21, 0x90, 0x8C));
}

#[test]
fn a_heat_map_leaves_out_no_name() {
    assert_eq!(named_map(30).draw().svg().unwrap().matches(">runs/night-").count(), 60);
}

#[test]
fn one_generation_shows_as_dots() {
    assert_eq!(svg_of(&[run("night", 1, 0)]).matches("<circle").count(), 3);
}

#[test]
fn a_hundred_thousand_generations_make_a_small_svg() {
    assert!(svg_of(&[run("night", 100_000, 0)]).len() < 100_000);
}

#[test]
fn a_name_stays_text_in_the_svg() {
    let svg = svg_of(&[run(MARKUP, 3, 0)]);
    let shown = "savanna: &lt;/script&gt;&lt;b&gt;x\u{FFFD}\u{FFFD}\u{FFFD}&amp;\u{FFFD}";
    assert!(svg.contains(&format!("<title>{shown}</title>")) && svg.contains(&format!(">{shown}</text>")));
    assert!(svg.starts_with(r#"<svg width="840" "#) && svg.contains(", sans-serif\""));
}
