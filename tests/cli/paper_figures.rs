//! Figures and tables that go into a paper as they are.

use std::fs;

use crate::support::{Desk, column, succeeded, texts};

const SWEEP: &str = "sweep --world savanna --predator chaser --episodes 2 --set steps=100";

/// The numbers after each `marker` in a text.
fn numbers_after(text: &str, marker: &str) -> Vec<f64> {
    text.split(marker)
        .skip(1)
        .filter_map(|rest| rest.split(|c: char| !c.is_ascii_digit() && c != '.').next()?.parse().ok())
        .collect()
}

#[test]
fn a_figure_has_the_width_asked_for_and_no_text_below_seven_points() {
    let desk = Desk::new();
    desk.run("evolve small.toml --out run");
    let heat_map = format!("{SWEEP} --prey intention --vary ratio=1..14 --vary mfi=50,60");
    for (command, millimetres) in [("plot run", 85.0), ("plot run", 60.0), (&heat_map, 170.0)] {
        desk.run(&format!("{command} --out figure.svg --width {millimetres}mm"));
        let svg = desk.read("figure.svg");
        assert_eq!(numbers_after(&svg, "<svg width=\""), [millimetres]);
        let points_a_unit = millimetres / 25.4 * 72.0 / numbers_after(&svg, "viewBox=\"0 0 ")[0];
        assert!(
            numbers_after(&svg, "font-size=\"").into_iter().reduce(f64::min).unwrap() * points_a_unit >= 7.0,
            "{command}"
        );
    }
    desk.run("plot run --out figure.pdf --width 8.5cm");
    let pdf = String::from_utf8_lossy(&fs::read(desk.path("figure.pdf")).unwrap()).into_owned();
    assert!(pdf.starts_with("%PDF") && pdf.contains("DejaVuSans"));
    assert!((numbers_after(&pdf, "/MediaBox [0 0 ")[0] - 240.94).abs() < 0.01);
    for (width, fix) in [("85", "a unit"), ("5mm", "60mm to"), ("8,5cm", "a point for decimals")] {
        desk.refuses(&format!("plot run --width {width}"), &[fix]);
    }
}

#[test]
fn titles_and_labels_replace_names_and_stay_text() {
    let desk = Desk::new();
    desk.run("evolve small.toml --out run");
    for command in ["plot run", &format!("{SWEEP} --prey intention,run --vary ratio=1,2")] {
        let flags = [
            "--out",
            "f.svg",
            "--title",
            "A <b> & c",
            "--label",
            "run=<Ours>",
            "--label",
            "intention=Theirs",
        ];
        succeeded(desk.command(command).args(flags));
        let svg = desk.read("f.svg");
        assert!(
            svg.contains(">A &lt;b&gt; &amp; c<") && svg.contains(">Theirs<") && !svg.contains("intention"),
            "{command}"
        );
    }
    assert!(desk.read("f.svg").contains(">&lt;Ours&gt;<") && desk.read("f-sweep.csv").contains("\n<Ours>,"));
    desk.refuses("plot run --label rnu=x", &["--label rnu=x", "did you mean `run`?"]);
}

#[test]
fn a_picture_leaves_a_policy_of_its_stem_alone() {
    let desk = Desk::new();
    desk.write("best.json", "{}");
    desk.run("compare --world swarm --prey jump,split --predator png --episodes 2 --out best.pdf");
    assert!(
        desk.read("best.json") == "{}"
            && desk.path("best-prey.pdf").exists()
            && desk.path("best-compare.json").exists()
    );
}

#[test]
fn a_sweeps_table_has_a_row_for_each_value_and_a_label() {
    let desk = Desk::new();
    let latex = desk.run(&format!("{SWEEP} --prey intention,unaware --vary ratio=1..3 --format latex"));
    assert!(
        latex.contains(r"\label{tab:sweep}")
            && latex.contains(r"ratio & intention against chaser & unaware against chaser \\"),
        "{latex}"
    );
    let latex = desk.run(&format!(
        "{SWEEP} --prey intention,unaware --vary ratio=1..3 --vary mfi=5,6 --format latex --table-label mine"
    ));
    assert!(latex.contains(r"\label{tab:mine-2}") && latex.contains(r"ratio & 5 & 6 \\"), "{latex}");
}

#[test]
fn a_log_like_gene_gets_equal_room_for_equal_ratios() {
    let desk = Desk::new();
    desk.run(&format!("{SWEEP} --prey intention --vary prey.food=0.1,1,10 --out f.svg"));
    let dots = numbers_after(&desk.read("f.svg"), "<circle cx=\"");
    assert!(((dots[2] - dots[1]) - (dots[1] - dots[0])).abs() <= 2.0, "{dots:?}");
}

#[test]
fn a_heat_map_marks_the_path_of_a_run() {
    let desk = Desk::new();
    desk.run("evolve small.toml --out run");
    let sweep = format!("{SWEEP} --prey intention --mark run --out f.svg --vary prey.food=1,10");
    desk.run(&format!("{sweep} --vary prey.center=1,10"));
    assert!(desk.read("f.svg").contains("the champion of run"));
    desk.refuses(&format!("{sweep} --vary ratio=1,2"), &["--mark", "`ratio` of savanna did not evolve"]);
    desk.refuses(&sweep, &["two keys"]);
}

#[test]
fn a_grids_keys_go_by_their_short_names_and_its_axes_take_labels() {
    let desk = Desk::new();
    desk.write(
        "priced.toml",
        "world = 'pack'\nsettings.steps = 20\n[evolve]\nfitness = 'net = survival - price * prey_speed'\n\
         free = ['settings.prey_speed']\n[vary]\n'evolve.constants.price' = [1, 2]\nwolf_speed = [0.4, 0.5]\n\
         [search]\npopulation = 4\ngenerations = 1\ntest_episodes = 2",
    );
    desk.run("evolve priced.toml --out grid");
    desk.run(
        "plot grid --over price --label price=Cost --label net=Gain --label prey_speed=Pace --out grid.svg",
    );
    let picture = desk.read("grid.svg");
    for (text, is_shown) in [
        ("Cost", true),
        ("Gain", true),
        ("Pace", true),
        ("wolf_speed=0.4", true),
        ("price", false),
        ("evolved prey_speed", false),
    ] {
        assert_eq!(picture.contains(text), is_shown, "{text}");
    }
}

/// No font has this character, since Unicode has not assigned it.
const UNKNOWN: char = '\u{378}';

#[test]
fn a_character_that_no_font_has_is_refused_by_name_and_the_tables_are_kept() {
    let desk = Desk::new();
    let sweep = format!("{SWEEP} --prey intention --vary ratio=1,2 --title a{UNKNOWN}");
    for picture in ["f.pdf", "f.png"] {
        let output = desk.command(&format!("{sweep} --out {picture}")).output().unwrap();
        assert_eq!(output.status.code(), Some(2));
        assert!(texts(&output).1.contains("(U+0378), since no font") && !desk.path(picture).exists());
        assert!(desk.read("f-sweep.csv").contains("intention"));
    }
    desk.run(&format!("{sweep} --out f.svg"));
    assert!(desk.read("f.svg").contains(UNKNOWN));
}

#[test]
fn runs_whose_names_no_font_has_end_well_and_look_different() {
    let desk = Desk::new();
    let pictures = [UNKNOWN, '\u{379}'].map(|name| {
        desk.run(&format!("evolve small.toml --out {name}"));
        desk.run(&format!("replay --world savanna --prey {name} --set steps=2 --out r.gif"));
        [format!("{name}/fitness.png"), "r.gif".to_owned()].map(|path| fs::read(desk.path(&path)).unwrap())
    });
    assert!(pictures[0][0] != pictures[1][0] && pictures[0][1] != pictures[1][1]);
}

#[cfg(target_os = "linux")]
#[test]
fn a_system_font_draws_what_the_built_in_one_lacks() {
    let desk = Desk::new();
    let [sans, serif] = [dejavu::sans::regular(), dejavu::serif::regular()]
        .map(|font| ttf_parser::Face::parse(font, 0).unwrap());
    let is_only_serif = |&letter: &char| {
        letter.is_alphabetic() && sans.glyph_index(letter).is_none() && serif.glyph_index(letter).is_some()
    };
    let letter = ('a'..=char::MAX).find(is_only_serif).unwrap();
    desk.write("fonts/serif.ttf", dejavu::serif::regular());
    desk.write("fonts.conf", format!("<fontconfig><dir>{}</dir></fontconfig>", desk.path("fonts").display()));
    let mut sweep =
        desk.command(&format!("{SWEEP} --prey intention --vary ratio=1,2 --title fit{letter} --out f.pdf"));
    succeeded(sweep.env("FONTCONFIG_FILE", desk.path("fonts.conf")));
    assert!(String::from_utf8_lossy(&fs::read(desk.path("f.pdf")).unwrap()).contains("DejaVuSerif"));
}

#[test]
fn a_coevolution_fits_a_page_at_any_width() {
    let desk = Desk::new();
    desk.run("evolve small.toml --set evolve.side=both --out run");
    for millimetres in [60, 85, 120] {
        desk.run(&format!("plot run --out f.svg --width {millimetres}mm"));
        let svg = desk.read("f.svg");
        assert!(numbers_after(&svg, " height=\"")[0] <= 230.0, "{millimetres}");
        assert_eq!(svg.matches(">generation<").count(), 4);
    }
}

#[test]
fn a_large_comparison_keeps_every_name_in_a_narrow_figure_that_fits_a_page() {
    let desk = Desk::new();
    let names = "center,png,png-signed,cluster,evolved,evolved-neural,evolved-staged";
    let many = "baseline,jump,split,explode,evasive,split-evasive,explode-evasive,evolved,evolved-neural,evolved-staged";
    for (prey, width) in [("explode-evasive,baseline", 60), (many, 85)] {
        desk.run(&format!("compare --world swarm --prey {prey} --predator {names} --episodes 2 --width {width}mm --out f.svg"));
        for (picture, names) in [("f.svg", names), ("f-prey.svg", prey), ("f-predator.svg", names)] {
            let svg = desk.read(picture);
            let words = String::from_iter(
                svg.lines().filter_map(|line| Some(line.strip_suffix("</text>")?.rsplit_once('>')?.1)),
            );
            assert!(names.split(',').all(|name| words.contains(name)), "{picture}: {words}");
            assert!(numbers_after(&svg, " height=\"")[0] <= 230.0, "{picture}");
        }
    }
}

#[test]
fn a_grids_latex_takes_labels_and_has_an_interval_for_the_papers_score() {
    let desk = Desk::new();
    desk.run("evolve small.toml --vary search.algorithm=ga,cmaes --replicates 2 --out grid");
    let csv = desk.read("grid/grid.csv");
    let rival = &column(&csv, "paper_policy")[0];
    let latex = desk.run(&format!("plot grid --format latex --label algorithm=Search --label ga=GA --label lifespan=Life --label {rival}=Theirs"));
    for (text, is_shown) in
        [("Search &", true), ("Life", true), ("Theirs", true), ("lifespan", false), ("done", false)]
    {
        assert_eq!(latex.contains(text), is_shown, "{text}: {latex}");
    }
    let fields =
        |start| Vec::from_iter(latex.lines().find(|line| line.starts_with(start)).unwrap().split(" & "));
    let paper =
        fields("GA &")[fields("Search &").iter().position(|header| *header == "paper's best").unwrap()];
    assert!(paper.contains(r"\pm") || paper.contains('[') || paper.contains("all equal"), "{paper}");
}
