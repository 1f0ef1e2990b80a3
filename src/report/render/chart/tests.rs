//! Whole pictures of awkward data.

use resvg::tiny_skia::Pixmap;
use resvg::usvg::{Group, Node, Rect};

use super::scale::Scale;
use super::text::Label;
use super::*;
use crate::report::render::raster;
use crate::report::views::curves::tests::{fitness_chart, run};
use crate::run::store::references::Reference;
use crate::stats::extremes;
use crate::study::runs::curves::Group as Curves;

const MARKUP: &str = "</script><b>x\u{0}\u{1b}\n&\u{FFFF}";

fn changed(mut curves: Curves, change: impl Fn(u64, f64) -> Option<f64>) -> Curves {
    let run = &mut curves.runs[0];
    for row in &mut run.rows {
        let edge = row.mean.zip(row.sd).and_then(|(mean, sd)| change(row.generation, mean + sd));
        for value in [&mut row.best, &mut row.mean, &mut row.validation] {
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
    charts.chain([("blank", Chart::default()), ("points", crowded_points())]).collect()
}

fn keys() -> Vec<LegendKey> {
    let pen = Pen::evolved(0);
    let ours = LegendKey::new("ours", pen, Style::Filled).banded();
    vec![ours, LegendKey::new("published", pen, Style::Hollow), LegendKey::range("claimed")]
}

fn chart_of(styles: &[Style], title: &str) -> Panel {
    let sample = |x: f64| Sample { x, y: (x != 3.0).then_some(x * x), band: Some([x * x - x, x * x + x]) };
    let samples: Vec<_> = (1..8).map(f64::from).map(sample).collect();
    let series = |&style| Series { pen: Pen::evolved(0), style, samples: samples.clone() };
    let series = styles.iter().map(series).collect();
    let (x, y) = (Axis::new("ratio", ""), Axis::new("life", ""));
    Panel::Chart(Chart { title: title.to_owned(), x, y, series, ..Chart::default() })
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
    Panel::Forest(Forest {
        x: Axis::new("share", ""),
        rows: (0..rows).map(row).collect(),
        ..Forest::default()
    })
}

fn heat_map(columns: usize, rows: usize, value: fn(usize, usize) -> Option<f64>) -> HeatMap {
    let values = ndarray::Array2::from_shape_fn((columns, rows), |(x, y)| value(x, y));
    let labels = |count: usize| (0..count).map(|index| (index * 50).to_string()).collect();
    HeatMap {
        is_signed: false,
        path: Vec::new(),
        title: MARKUP.to_owned(),
        x: Axis::new("across", ""),
        y: Axis::new("up", ""),
        colour: Axis::new("life", ""),
        columns: labels(columns),
        rows: labels(rows),
        scale: extremes(values.iter().flatten().copied()),
        values,
    }
}

fn named_map(count: usize) -> HeatMap {
    let names: Vec<_> = (0..count).map(|index| format!("runs/night-{index}")).collect();
    HeatMap { columns: names.clone(), rows: names, ..heat_map(count, count, |x, y| Some((x * y) as f64)) }
}

fn indexed_map() -> HeatMap {
    let columns = (0..12).map(|bin| format!("{} [{bin:02}]", 70 + bin)).collect();
    HeatMap { columns, ..heat_map(12, 3, |_, _| None) }
}

/// Ten named points in one corner.
fn crowded_points() -> Chart {
    let point = |at, label| ScatterPoint {
        pen: Pen::evolved(0),
        style: Style::Filled,
        at,
        intervals: [None; 2],
        label,
    };
    let named = (0..10).map(|index| point([0.0, 0.0], Some(format!("member-{index}"))));
    Chart { points: named.chain([point([1.0, 1.0], None)]).collect(), ..Chart::default() }
}

fn cases() -> Vec<(&'static str, Figure)> {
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
    let figures =
        figures.map(|(name, panels)| (name, Figure::new(title.clone(), panels).with_legend(keys())));
    let maps = [
        ("one-cell", heat_map(1, 1, |_, _| Some(0.0))),
        ("no-cell-known", heat_map(3, 2, |_, _| None)),
        ("holes", heat_map(20, 9, |x, y| (x != y).then_some((x * y) as f64 * 1e-3 - 0.02))),
        ("names", named_map(14)),
        ("indexed", indexed_map()),
        ("fine", heat_map(150, 60, |x, y| Some((x * y) as f64 * 1e9))),
    ];
    let maps = maps.map(|(name, map)| (name, map.into()));
    fitness_cases().into_iter().map(|(name, chart)| (name, chart.into())).chain(figures).chain(maps).collect()
}

fn svg(figure: impl Into<Figure>) -> String {
    figure.into().svg().unwrap()
}

fn svg_of(runs: &[Curves]) -> String {
    svg(fitness_chart(runs).unwrap())
}

/// Each text with the box around its letters, as resvg sets them.
fn texts<'a>(group: &'a Group) -> Vec<(&'a str, Rect)> {
    let of_node = |node: &'a Node| match node {
        Node::Group(group) => texts(group),
        Node::Text(text) => {
            let bounds = text.flattened().bounding_box().transform(text.abs_transform());
            vec![(text.chunks()[0].text(), bounds.unwrap())]
        }
        _ => Vec::new(),
    };
    group.children().iter().flat_map(of_node).collect()
}

fn assert_all_is_inside_and_no_labels_overlap(name: &str, svg: &str) {
    let tree = raster::shapes(svg).unwrap();
    let (all, size) = (tree.root().abs_bounding_box(), tree.size());
    let all = [all.x(), all.y(), all.width(), all.height()].map(f32::round);
    assert_eq!(all, [0.0, 0.0, size.width(), size.height()], "{name}");
    let texts = texts(tree.root());
    for (index, (words, bounds)) in texts.iter().enumerate() {
        let overlapped = texts[..index].iter().find(|other| other.1.intersect(bounds).is_some());
        assert_eq!(overlapped, None, "{name}: {words}");
    }
}

#[test]
fn every_shape_is_inside_the_picture_and_no_labels_overlap() {
    for (name, figure) in cases() {
        assert_all_is_inside_and_no_labels_overlap(name, &figure.svg().unwrap());
    }
}

#[test]
#[ignore = "slow"]
fn every_case_fits_a_phone_and_converts_to_png() {
    for (name, figure) in cases() {
        let narrow = figure.narrow_svg().unwrap();
        assert!(narrow.starts_with(r#"<svg width="360" "#), "{name}");
        assert_all_is_inside_and_no_labels_overlap(name, &narrow);
        assert!(raster::png(&figure.svg().unwrap(), 1.0, false).unwrap().starts_with(b"\x89PNG"), "{name}");
    }
}

#[test]
fn a_saved_png_shows_the_curves_on_white() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("fitness.png");
    Figure::from(fitness_chart(&[run("night", 30, 0)]).unwrap()).save(&Picture::at(&path).unwrap()).unwrap();
    let pixels = Pixmap::load_png(path).unwrap();
    assert_eq!(pixels.width(), 1680);
    let dots = pixels.data();
    assert_eq!(dots[..3], [255; 3]);
    for colour in [CHAMPION, INK, colour::BLUE] {
        assert!(dots.chunks(4).filter(|dot| dot[..3] == [colour.0, colour.1, colour.2]).count() > 1500);
    }
}

#[test]
fn a_heat_maps_first_row_is_at_the_bottom_and_its_colours_follow_the_shared_scale() {
    let map = HeatMap { scale: Some([0.0, 2.0]), ..heat_map(1, 2, |_, row| Some(row as f64)) };
    let pixels = raster::pixels(&svg(map), 1.0).unwrap();
    let level = |level| pixels.pixel(150, level).map(|pixel| [pixel.red(), pixel.green(), pixel.blue()]);
    // Halfway between the fourth and the fifth of plotters' eight colours of viridis, and near the first.
    let [middle, lowest] = [[35, 145, 140], [68, 11, 93]]
        .map(|colour| (0..pixels.height()).position(|y| level(y) == Some(colour)));
    assert!(middle.unwrap() < lowest.unwrap());
}

#[test]
fn a_heat_map_leaves_out_no_name() {
    assert_eq!(svg(named_map(30)).matches(">runs/night-").count(), 60);
}

#[test]
fn a_narrow_heat_map_names_every_column_in_as_many_blocks_as_it_needs() {
    let columns = Vec::from_iter((0..24).map(|index| format!("hunter-{index}")));
    let map = Figure::from(HeatMap { columns, ..heat_map(24, 2, |x, y| Some((x + y) as f64)) });
    for svg in [map.narrow_svg().unwrap(), map.printed_at(60.0).svg().unwrap()] {
        assert!((0..24).all(|index| svg.contains(&format!(">hunter-{index}<"))));
    }
    let rows = Vec::from_iter((0..160).map(|index| format!("prey-{index}")));
    assert_eq!(svg(HeatMap { rows, ..heat_map(1, 160, |_, _| None) }).matches(">prey-").count(), 160);
}

#[test]
fn only_numbers_that_a_reader_can_count_may_go_without_a_label() {
    let are_names = |number: fn(u32) -> u32| {
        cell_labels::are_names(&Vec::from_iter((0..20).map(|place| number(place).to_string())))
    };
    assert!(
        !are_names(|place| 5 * place) && !are_names(|place| place * 7 / 2) && are_names(|place| 1 << place)
    );
}

#[test]
fn stages_that_begin_close_together_keep_their_names() {
    let Panel::Chart(chart) = chart_of(&[Style::Line], "") else { panic!("it is a chart") };
    let marks = vec![(1.0, "factors".to_owned()), (1.01, "network".to_owned())];
    assert!(svg(Chart { marks, ..chart }).contains(">factors → network<"));
}

#[test]
fn a_figure_that_no_page_can_hold_is_refused_with_the_fix() {
    let error = Figure::from(named_map(80)).printed_at(85.0).svg().unwrap_err().to_string();
    assert!(error.contains("a page has room for 230 mm") && error.contains("--width"), "{error}");
}

#[test]
fn a_crowded_columns_index_goes_under_its_number() {
    let narrow = Figure::from(indexed_map()).narrow_svg().unwrap();
    assert!(narrow.contains(">70</text>") && narrow.contains(">[00]</text>"), "{narrow}");
}

#[test]
fn one_generation_shows_as_dots() {
    assert_eq!(svg_of(&[run("night", 1, 0)]).matches("<circle").count(), 2);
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

#[test]
fn a_dashed_curve_is_one_element_with_a_pattern() {
    for (pen, pattern) in [(Pen::evolved(4), "60 40"), (Pen::evolved(8), "10 35"), (Pen::RULE, "60 60")] {
        let svg = curve(pen, (0..5000).map(|x| Some(f64::from(x % 7))));
        assert_eq!(svg.matches(&format!(r#"stroke-dasharray="{pattern}""#)).count(), 1);
        assert!(!svg.contains("opacity") && svg.len() < 30_000);
    }
}

fn curve(pen: Pen, values: impl Iterator<Item = Option<f64>>) -> String {
    let samples = values.zip(0..).map(|(y, x)| Sample { x: f64::from(x), y, band: None }).collect();
    svg(Chart { series: vec![Series { pen, style: Style::Line, samples }], ..Chart::default() })
}

/// The points of each line in the champion's colour.
fn lines(svg: &str) -> Vec<Vec<[i32; 2]>> {
    let point =
        |point: &str| <[_; 2]>::from(point.split_once(',').unwrap()).map(|number| number.parse().unwrap());
    let lines = svg.lines().filter(|line| line.starts_with("<polyline") && line.contains("#D55E00"));
    lines.map(|line| line.rsplit('"').nth(1).unwrap().split_whitespace().map(point).collect()).collect()
}

#[test]
fn a_lone_spike_survives_thinning_and_a_gap_narrower_than_a_pixel_breaks_nothing() {
    let value = |x| match x {
        54_321 => Some(99.0),
        54_322 => Some(-99.0),
        60_500 => None,
        _ => Some(0.0),
    };
    let [line] = &lines(&curve(Pen::evolved(0), (0..100_000).map(value)))[..] else {
        panic!("the line is broken")
    };
    assert!(line.len() < 840 && line.is_sorted_by_key(|point| point[0]));
    // Each spike is 99 / (2 × 99 × 1.06) of the axis's 380 pixels.
    let spikes = line.iter().map(|point| (point[1] - line[0][1]) / svg::PX).filter(|&pixels| pixels != 0);
    assert_eq!(spikes.map(i32::abs).collect::<Vec<_>>(), [179, 179]);
}

#[test]
fn a_missing_value_breaks_the_line() {
    let svg =
        curve(Pen::evolved(0), [Some(1.0), Some(2.0), None, Some(1.0), Some(2.0), Some(1.0)].into_iter());
    assert_eq!(lines(&svg).iter().map(Vec::len).collect::<Vec<_>>(), [2, 3]);
}

#[test]
fn a_histogram_steps_from_zero_to_the_end_of_its_last_bin() {
    let samples = [(10.0, 3.0), (15.0, 3.0), (20.0, 7.0)].map(|(x, y)| Sample { x, y: Some(y), band: None });
    let series = Series { pen: Pen::RULE, style: Style::Histogram, samples: samples.to_vec() };
    assert_eq!(series.values(0), [10.0, 10.0, 20.0, 20.0, 25.0, 25.0]);
    assert_eq!(series.values(1), [0.0, 3.0, 3.0, 7.0, 7.0, 0.0]);
}

#[test]
fn ten_names_for_one_corner_all_find_room() {
    assert_eq!(svg(crowded_points()).matches(">member-").count(), 10);
}

#[test]
fn only_crowded_labels_of_rules_move_and_they_stay_in_bounds() {
    let wishes = [0, 0, 100, 200, 200, 299, 300].map(|level| (level, 16));
    assert_eq!(reference_lines::spread(&wishes, 300), [8, 24, 100, 192, 208, 276, 292]);
}

#[test]
fn a_long_title_wraps_and_loses_nothing() {
    let title = format!("pack: prey, with {}and {}", "wolf_speed = 0.6, ".repeat(40), "a=1,".repeat(40));
    let figure = Figure::new(title.clone(), []);
    for svg in [figure.svg(), figure.narrow_svg()] {
        let tree = raster::shapes(&svg.unwrap()).unwrap();
        let shown: String = texts(tree.root()).into_iter().map(|text| text.0).collect();
        assert!(shown.replace(' ', "").starts_with(&title.replace(' ', "")), "{shown}");
    }
}

#[test]
fn a_name_that_cannot_wrap_keeps_both_ends_and_fits() {
    let name = text::fit(&format!("night-{}-seed7", "W".repeat(10_000)), 12, 200);
    assert!(name.starts_with("night-") && name.ends_with("-seed7"), "{name}");
    assert!((180..=200).contains(&text::width(&name, 12)));
}

#[test]
fn text_is_as_wide_as_the_font_says() {
    // A digit of DejaVu Sans advances 1303 of the em's 2048 units.
    assert_eq!(Label::new("0000 00", 2048, 6000, 2).width, 4 * 1303);
}

fn ticks(low: f64, high: f64, whole: bool) -> String {
    let scale = Scale::around([low, high].into_iter(), whole, 7);
    scale.ticks.into_iter().map(|tick| tick.1).collect::<Vec<_>>().join(" ")
}

#[test]
fn ticks_are_tidy_at_every_magnitude() {
    assert_eq!(ticks(0.0044, 0.0047, false), "0.0044 0.0045 0.0046 0.0047");
    assert_eq!(ticks(-7400.0, 100.0, false), "−6000 −4000 −2000 0");
    assert_eq!(ticks(0.0, 1.3e6, false), "0 500,000 1,000,000");
    assert_eq!(ticks(0.0, 1.5e12, false), "0 5e11 1.0e12 1.5e12");
    assert_eq!(ticks(1e-27, 3e-27, false), "1.0e−27 1.5e−27 2.0e−27 2.5e−27 3.0e−27");
}

#[test]
fn a_whole_axis_has_no_fractions() {
    assert_eq!([ticks(1.0, 1.0, true), ticks(1.0, 2.0, true)], ["1", "1 2"]);
}

#[test]
fn a_flat_range_is_widened_around_its_value() {
    assert_eq!(ticks(0.0, 0.0, false), "−1.0 −0.5 0 0.5 1.0");
    assert_eq!(ticks(0.5, 0.5 + 1e-16, false), "0.46 0.48 0.50 0.52 0.54");
}
