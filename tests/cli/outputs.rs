//! Where outputs go, and what they may never replace.

use std::fs::{self, File, Permissions};
use std::os::unix::fs::{PermissionsExt, symlink};

use crate::support::{Desk, files_in, succeeded};

const PLAY: &str = "--world swarm --predator png --set steps=5";
const EVOLVE: &str = "evolve tiny.toml";
const POLICY: &str = r#"{"world": "swarm", "side": "prey", "base": "jump"}"#;

/// Holds a policy, `mine.json`, and an experiment that starts from it, `tiny.toml`.
fn desk() -> Desk {
    let desk = Desk::new();
    desk.write("mine.json", POLICY);
    desk.write(
        "tiny.toml",
        "world = 'swarm'\n[settings]\nsteps = 5\n[evolve]\nstart = 'mine.json'\nagainst = 'png'\n[search]\n\
         population = 4\ngenerations = 1\nepisodes = 1\nshortlist = 1\ncurve_episodes = 2\n\
         validation_episodes = 2\ntest_episodes = 2",
    );
    desk
}

fn link(desk: &Desk, name: &str, target: &str) {
    fs::create_dir_all(desk.path(name).parent().unwrap()).unwrap();
    symlink(desk.path(target), desk.path(name)).unwrap();
}

fn contents(desk: &Desk, folder: &str) -> Vec<(Vec<u8>, String)> {
    let read = |name| (fs::read(desk.path(folder).join(&name)).unwrap(), name);
    files_in(&desk.path(folder)).into_iter().map(read).collect()
}

#[test]
fn no_spelling_of_an_output_replaces_an_input() {
    let desk = desk();
    link(&desk, "soft.csv", "mine.json");
    link(&desk, "here", "");
    fs::hard_link(desk.path("mine.json"), desk.path("hard.csv")).unwrap();
    for raw in ["mine.json", "./mine.json", "new/../mine.json", "here/mine.json", "soft.csv", "hard.csv"] {
        desk.refuses(&format!("compare {PLAY} --prey mine.json --raw {raw}"), &[raw, "this command reads"]);
    }
    desk.refuses(&format!("replay {PLAY} --prey soft.csv --out hard.csv"), &["this command reads"]);
    desk.write("compare.json", POLICY);
    desk.refuses(&format!("compare {PLAY} --prey compare.json --out ."), &["this command reads"]);
    desk.write("saved/champion.json", POLICY);
    desk.refuses(&format!("compare {PLAY} --prey saved --raw saved/champion.json"), &["this command reads"]);
    desk.refuses("init --out new/../mine.json", &["this file exists"]);
    assert_eq!([desk.read("mine.json"), desk.read("compare.json")], [POLICY; 2]);
    assert!(!desk.path("new").exists());
}

#[test]
fn no_output_replaces_the_data_of_any_run() {
    let desk = desk();
    desk.run(&format!("{EVOLVE} --replicates 2 --out run"));
    let before = contents(&desk, "run");
    let data = before.iter().map(|(_, name)| name.as_str());
    let data = data.filter(|name| !name.contains("fitness.") && !name.ends_with(".html"));
    let to_come = ["front/001.json", "archive", "schedule.json/x", "replicate-03", "replicate-03/lock"];
    for name in data.chain(to_come) {
        desk.refuses(&format!("compare {PLAY} --raw run/{name}"), &[name, "its own data"]);
    }
    for name in ["page.html", "curves.svg"] {
        link(&desk, name, "run/policies/mine.json");
    }
    for command in ["report run --out page.html", "plot run --out curves.svg", "init --out run/front/a.json"]
    {
        desk.refuses(command, &["its own data"]);
    }
    desk.refuses(&format!("{EVOLVE} --out run/replicate-03"), &["its own data"]);
    assert!(contents(&desk, "run") == before);

    fs::remove_file(desk.path("run/fitness.png")).unwrap();
    link(&desk, "run/fitness.png", "run/summary.json");
    for command in ["plot run", "resume run"] {
        desk.refuses(command, &["run/fitness.png", "its own data"]);
    }
}

#[test]
#[ignore = "slow"]
fn every_file_that_a_study_writes_is_guarded() {
    let desk = desk();
    desk.write("run/experiment.toml", "kept");
    for (number, study) in [
        "compare --world swarm --set steps=5",
        &format!("sweep {PLAY} --prey jump --vary obstacles=0,1"),
        &format!("sweep {PLAY} --prey jump,mine.json --vary obstacles=0,1 --vary prey=2,3"),
        "explain evolved --world swarm --side prey --set steps=5",
        "reproduce swarm",
    ]
    .into_iter()
    .enumerate()
    {
        let command = format!("{study} --episodes 1 --out {number}");
        desk.command(&command).output().unwrap();
        let names = files_in(&desk.path(&number.to_string()));
        assert!(names.len() >= 3, "{command}");
        for name in names.iter().map(|name| format!("{number}/{name}")) {
            fs::remove_file(desk.path(&name)).unwrap();
            link(&desk, &name, "run/experiment.toml");
            desk.refuses(&command, &[&name, "its own data"]);
            fs::remove_file(desk.path(&name)).unwrap();
        }
    }
}

#[test]
fn no_output_replaces_another_of_the_same_command() {
    let desk = desk();
    link(&desk, "later.csv", "t/compare.png");
    for raw in ["t/compare.csv", "./t/../t/compare-prey.svg", "later.csv", "t"] {
        desk.refuses(&format!("compare {PLAY} --raw {raw} --out t"), &["this command also writes"]);
    }
    assert!(!desk.path("t").exists());
}

#[test]
fn an_output_may_go_beside_a_runs_data_and_replace_its_own_last_result() {
    let desk = desk();
    desk.run(&format!("{EVOLVE} --out run"));
    for raw in ["run/raw.csv", "run/policies/raw.csv", "run/raw.csv", "jump", "jump"] {
        desk.run(&format!("compare {PLAY} --prey run,jump --episodes 1 --raw {raw}"));
        assert!(desk.read(raw).starts_with("prey,predator,"));
    }
}

#[test]
fn a_new_run_writes_over_no_file_in_its_folder() {
    for name in ["lock", "front.csv", "generations.changed.csv", "replicate-02/notes.txt"] {
        let desk = desk();
        desk.write(&format!("run/{name}"), "mine");
        desk.refuses(&format!("{EVOLVE} --out new/../run"), &["write over", name.split('/').next().unwrap()]);
        assert_eq!(contents(&desk, "run"), [(b"mine".to_vec(), name.to_owned())]);
    }
}

#[test]
fn a_tilde_is_the_home_folder_in_every_path() {
    let (desk, home) = (desk(), desk());
    for (command, made) in [
        ("init --out=~/night.toml", "night.toml"),
        ("evolve ~/tiny.toml --out=~/run", "run/champion.json"),
        ("resume ~/run", "run/champion.json"),
        ("plot ~/run --out=~/a.svg", "a.svg"),
        ("report ~/run --out=~\\a.html", "a.html"),
        ("explain ~/mine.json --base split --set steps=5 --episodes 1 --out=~", "explain.csv"),
        (&format!("compare {PLAY} --episodes 1 --raw=~/raw.csv"), "raw.csv"),
        (&format!("replay {PLAY} --out=~/rows.csv"), "rows.csv"),
    ] {
        succeeded(desk.command(command).env("HOME", home.path("")));
        assert!(home.path(made).exists(), "{command}");
    }
    assert_eq!(files_in(&desk.path("")), ["mine.json", "small.toml", "tiny.toml"]);
}

#[test]
fn an_output_that_is_a_link_is_written_through_it_even_if_it_leads_nowhere() {
    let desk = desk();
    desk.write("far/old.csv", "old");
    for (command, name, made) in [
        (&*format!("compare {PLAY} --episodes 1 --raw"), "old.csv", "far/old.csv"),
        (&format!("replay {PLAY} --out"), "new.csv", "far/new.csv"),
        ("init --out", "new.toml", "far/new.toml"),
        (&format!("{EVOLVE} --out"), "run", "far/run/champion.json"),
        (&format!("sweep {PLAY} --prey jump --vary prey=2 --episodes 1 --out"), "s", "far/s/sweep.csv"),
    ] {
        link(&desk, name, &format!("far/{name}"));
        desk.run(&format!("{command} {name}"));
        assert!(desk.path(name).is_symlink() && desk.read(made).len() > "old".len(), "{command}");
    }
    link(&desk, "circle.csv", "circle.csv");
    desk.refuses(&format!("compare {PLAY} --raw circle.csv"), &["circle.csv", "in a circle"]);
}

#[test]
fn standard_output_is_added_to_when_it_is_a_log() {
    let desk = desk();
    link(&desk, "rows.csv", "/dev/stdout");
    for raw in ["/dev/stdout", "rows.csv"] {
        desk.write("log", "earlier\n");
        let log = File::options().append(true).open(desk.path("log")).unwrap();
        succeeded(desk.command(&format!("compare {PLAY} --episodes 2 --raw {raw}")).stdout(log));
        assert!(desk.read("log").starts_with("earlier\n") && desk.read("log").contains("prey,predator,"));
    }
}

#[test]
fn a_new_file_has_the_usual_permissions_and_a_replaced_one_keeps_its_own() {
    let desk = desk();
    let mode = |name| desk.path(name).metadata().unwrap().permissions().mode() & 0o777;
    let command = format!("compare {PLAY} --episodes 1 --raw raw.csv");
    desk.run(&command);
    assert_eq!(mode("raw.csv"), mode("mine.json"));
    fs::set_permissions(desk.path("raw.csv"), Permissions::from_mode(0o640)).unwrap();
    desk.run(&command);
    assert_eq!(mode("raw.csv"), 0o640);
}

#[test]
fn resume_deletes_only_its_own_drafts_and_writes_through_no_link_among_its_data() {
    let desk = desk();
    desk.run(&format!("{EVOLVE} --out run"));
    let drafts = ["run/summary.json.a1B2c3.redqueen-draft", "run/sweep.csv.a1B2c3.redqueen-draft"];
    drafts.iter().for_each(|name| desk.write(name, "half"));
    fs::remove_file(desk.path("run/champion.json")).unwrap();
    link(&desk, "run/champion.json", "mine.json");
    desk.run("resume run --generations 2");
    assert_eq!(drafts.map(|name| desk.path(name).exists()), [false, true]);
    assert_eq!(desk.read("mine.json"), POLICY);
}

#[test]
fn a_typed_name_replaces_only_a_file_of_its_format() {
    let desk = desk();
    desk.run(&format!("{EVOLVE} --out run"));
    let experiment = desk.read("tiny.toml");
    for name in ["notes.txt", "notes", "notes.png", "notes.gif"] {
        desk.write(name, "mine");
    }
    desk.write("experiment.csv", &experiment);
    desk.write("page.svg", "<!DOCTYPE html><p>mine");
    link(&desk, "link.html", "notes.txt");
    let before = contents(&desk, "");
    let compare = format!("compare {PLAY} --prey jump --episodes 1");
    for command in [
        &format!("{compare} --raw tiny.toml"),
        &format!("{compare} --raw mine.json"),
        &format!("{compare} --raw notes"),
        &format!("{compare} --raw experiment.csv"),
        &format!("{compare} --out notes.png"),
        &format!("sweep {PLAY} --vary prey=2 --raw notes.txt"),
        &format!("replay {PLAY} --out notes.gif"),
        "report run --out link.html",
        "plot run --out page.svg",
    ] {
        desk.refuses(command, &["does not replace it"]);
    }
    assert!(contents(&desk, "") == before);

    desk.write("page.html", "<!DOCTYPE html><p>mine");
    desk.run("report run --out page.html");
    assert!(desk.read("page.html").contains("redqueen report"));
}

#[test]
fn a_default_name_replaces_no_file_of_the_users() {
    let desk = desk();
    desk.run(&format!("{EVOLVE} --out run"));
    desk.run(&format!("{EVOLVE} --out other"));
    desk.run(&format!("{EVOLVE} --vary prey=2,3 --out grid"));
    let compare = format!("compare {PLAY} --prey jump --episodes 1");
    for (command, name, content) in [
        (&*format!("replay {PLAY}"), "replay.html", "<!DOCTYPE html><p>On redqueen"),
        ("report run other", "report.html", "mine"),
        ("plot run other", "fitness.svg", "<svg width=\"5\"/>"),
        (&format!("{compare} --out ."), "compare.json", POLICY),
        (&format!("{compare} --out ."), "compare.csv", "prey,predator,conditions\n"),
        (&format!("{compare} --out best.svg"), "best-prey.svg", "<svg/>"),
        ("report run", "run/report.html", "mine"),
        ("resume run", "run/report.html", "mine"),
        ("resume run", "run/fitness.png", "mine"),
        ("plot run", "run/population.svg", "mine"),
        ("resume grid", "grid/grid.csv", "cell,score\n"),
        ("plot grid", "grid/grid.svg", "mine"),
    ] {
        desk.write(name, content);
        desk.refuses(command, &[name, "so it is not replaced"]);
        assert_eq!(desk.read(name), content);
        fs::remove_file(desk.path(name)).unwrap();
    }
    // This run has no front, so nothing would be written under that name.
    desk.write("run/front.csv", "mine");
    desk.run("plot run");
    assert_eq!(desk.read("run/front.csv"), "mine");
}

#[test]
fn a_png_without_our_mark_is_ours_only_at_the_scale_of_our_svg_beside_it() {
    let desk = desk();
    desk.run(&format!("{EVOLVE} --out run"));
    let ours = || png::Decoder::new(File::open(desk.path("run/fitness.png")).unwrap()).read_info().unwrap();
    let width = ours().info().width;
    let write_unmarked = |width: u32| {
        let mut encoder = png::Encoder::new(File::create(desk.path("run/fitness.png")).unwrap(), width, 1);
        encoder.set_color(png::ColorType::Rgba);
        encoder.write_header().unwrap().write_image_data(&vec![0; 4 * width as usize]).unwrap();
    };
    write_unmarked(width / 2);
    desk.refuses("plot run", &["run/fitness.png"]);
    write_unmarked(width);
    desk.run("plot run");
    assert!(ours().info().height > 1);
}

#[test]
fn every_command_replaces_what_it_wrote_before() {
    let desk = desk();
    let two = "--set evolve.fitness=success,-duration --set search.algorithm=nsga2";
    let cells = "--set search.descriptors=success,duration --set search.algorithm=map-elites";
    for (flags, run) in [(two, "front"), (cells, "archive"), ("--vary prey=2", "grid")] {
        desk.run(&format!("{EVOLVE} {flags} --out {run}"));
        desk.run(&format!("resume {run}"));
    }
    let invade = "invade --world swarm --set steps=5 --episodes 2 --counts 1 --out out";
    for command in [
        &format!("compare {PLAY} --prey jump --episodes 1 --out out --width 85mm"),
        &format!("compare {PLAY} --prey jump --episodes 1 --out best.png"),
        &format!("sweep {PLAY} --prey jump --vary prey=2 --episodes 1 --out out"),
        &format!("{invade} --mutant jump"),
        &format!("{invade} --vary jump=0,1"),
        &format!("{invade} --among jump,split"),
        "explain mine.json --base split --set steps=5 --episodes 1 --out out",
        &format!("replay {PLAY}"),
        &format!("replay {PLAY} --out replay.gif"),
    ] {
        assert_eq!(desk.run(command), desk.run(command));
    }
}

#[test]
#[ignore = "slow"]
fn a_reproduction_replaces_what_it_wrote_before() {
    let desk = desk();
    let reproduce = || desk.command("reproduce swarm --episodes 1 --out out").output().unwrap().stdout;
    let first = reproduce();
    assert!(!first.is_empty() && reproduce() == first);
}
