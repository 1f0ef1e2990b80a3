//! When a disk, a pipe or a person gets in a run's way, it says so, and can go on to the same bytes.

use std::collections::BTreeSet;
use std::fs::{self, File, Permissions};
use std::io::{self, Write};
use std::os::fd::OwnedFd;
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::process::Command;

use crate::overnight::{ENDLESS, Running, assert_resumes_to_the_same_bytes, generations, wait_until};
use crate::support::{Desk, SMALL, files_in, succeeded, texts};

const PROGRAM: &str = env!("CARGO_BIN_EXE_redqueen");

/// A desk whose `small.toml` starts from a policy file.
fn desk_with_policy() -> Desk {
    let desk = Desk::new();
    desk.write("start.json", r#"{"genes": {"food": 3}}"#);
    desk.write("small.toml", format!("{SMALL}[evolve]\nstart = 'start.json'"));
    desk
}

#[test]
#[ignore = "slow"]
fn a_second_ctrl_c_ends_a_run_that_is_stuck_on_its_terminal() {
    let desk = Desk::new();
    let (_unread, mut terminal) = UnixStream::pair().unwrap();
    let mut command = desk.command(ENDLESS);
    let mut run = Running::spawn(command.stderr(OwnedFd::from(terminal.try_clone().unwrap())));
    wait_until(|| generations(&desk) >= 2);
    terminal.set_nonblocking(true).unwrap();
    while terminal.write(b".").is_ok() {}
    terminal.set_nonblocking(false).unwrap();

    run.signal("INT");
    wait_until(|| desk.path("night/report.html").exists());
    run.signal("TERM");
    run.signal("TERM");
    assert!(run.is_alive());
    // One that follows the first too closely is taken for its echo.
    wait_until(|| {
        run.signal("INT");
        !run.is_alive()
    });
    assert_eq!(run.kill().0, Some(130));
    assert_resumes_to_the_same_bytes(&desk);
}

#[test]
#[ignore = "slow"]
fn whichever_file_fills_the_disk_is_named_and_the_run_goes_on_once_there_is_room() {
    let (desk, mut failed) = (desk_with_policy(), BTreeSet::new());
    for blocks in [0, 1, 2, 4, 9, 8, 14, 20, 32, 64, 100_000] {
        let begun = desk.path("night/experiment.toml").exists();
        let command =
            if begun { "resume night" } else { "evolve small.toml --set search.algorithm=ga --out night" };
        // After one generation the checkpoint is still larger than the logs.
        let command = format!("{command} --generations {}", if blocks == 8 { 1 } else { 9 });
        let mut limited = Command::new("sh");
        limited.args(["-c", &format!("ulimit -f {blocks} && exec \"$0\" {command}"), PROGRAM]);
        let output = limited.current_dir(desk.path("")).output().unwrap();
        let errors = texts(&output).1;
        if !output.status.success() {
            assert_eq!(output.status.code(), Some(1), "{errors}");
            assert!(
                errors.contains("free space") && (!begun || errors.contains("redqueen resume night")),
                "{errors}"
            );
            failed.insert(
                errors.split("cannot write night/").nth(1).unwrap().split(':').next().unwrap().to_owned(),
            );
        }
    }
    for name in
        ["policies/start.json", "format.json", "checkpoint.json", "best.jsonl", "summary.json", "fitness.png"]
    {
        assert!(failed.contains(name), "{name} is not among {failed:?}");
    }
    desk.run("evolve small.toml --set search.algorithm=ga --generations 9 --out unbroken");
    desk.assert_same_run("night", "unbroken");
}

#[test]
fn a_start_that_was_cut_short_can_be_made_again_but_writes_over_no_other_policy() {
    let desk = desk_with_policy();
    desk.write("night/lock", "");
    desk.write("night/policies/start.json", r#"{"genes": {"food": 4}}"#);
    desk.refuses("resume night", &["before it began", "redqueen evolve"]);
    desk.refuses("evolve small.toml --out night", &["write over", "policies/start.json"]);
    desk.write("night/policies/start.json", desk.read("start.json"));
    desk.run("evolve small.toml --out night");
}

#[test]
#[ignore = "slow"]
fn a_folder_that_cannot_be_written_is_named_and_keeps_its_run() {
    const NOBODY: u32 = 65534;
    let desk = Desk::new();
    let allow =
        |name: &str, mode| fs::set_permissions(desk.path(name), Permissions::from_mode(mode)).unwrap();
    desk.run("evolve small.toml --out night");
    // Root may write anywhere, so it runs the program as another user, from where that user can reach it.
    let is_root = desk.path("night").metadata().unwrap().uid() == 0;
    succeeded(Command::new("cp").arg(PROGRAM).arg(desk.path("redqueen")));
    succeeded(Command::new("chmod").args(["-R", "a+rwX"]).arg(desk.path("")));
    let assert_fails = |arguments: &str, status, words: &str| {
        let mut command = Command::new(desk.path("redqueen"));
        if is_root {
            command.uid(NOBODY);
        }
        let output = command.args(arguments.split(' ')).current_dir(desk.path("")).output().unwrap();
        let errors = texts(&output).1;
        assert_eq!(output.status.code(), Some(status), "{errors}");
        assert!(errors.contains(words) && errors.contains("permissions"), "{errors}");
    };
    allow("night", 0o555);
    assert_fails("resume night --generations 9", 1, "cannot write night/clock.json");
    assert_fails("evolve small.toml --out night/inner", 2, "night/inner: cannot write here");
    assert_fails("plot night", 2, "cannot write night/fitness.svg");
    allow("night/lock", 0o444);
    assert_fails("resume night", 2, "night: cannot write here");
    allow("night", 0o755);
    allow("night/lock", 0o644);
    assert_resumes_to_the_same_bytes(&desk);
}

#[test]
#[ignore = "slow"]
fn no_command_minds_a_closed_pipe() {
    let desk = desk_with_policy();
    let few = "--world savanna --episodes 2 --set steps=20";
    for (arguments, status) in [
        ("evolve small.toml --replicates 2 --out night", 0),
        ("resume night", 0),
        ("plot night --out curves.svg", 0),
        ("report night", 0),
        (&format!("compare {few} --raw /dev/fd/1"), 0),
        (&format!("sweep {few} --prey intention --predator chaser --vary ratio=1,2"), 0),
        (&format!("explain start.json {few} --side prey"), 0),
        ("replay --world swarm --out replay.csv", 0),
        ("reproduce reef --episodes 2", 1),
        ("list savanna", 0),
        ("--help", 0),
        ("list sahara", 2),
        ("evolve --nonsense", 2),
    ] {
        let closed = || io::pipe().unwrap().1;
        let ended = desk.command(arguments).stdout(closed()).stderr(closed()).status().unwrap();
        assert_eq!(ended.code(), Some(status), "{arguments}");
    }
    assert!(desk.path("runs/reproduce-reef/reproduce.json").exists());
    assert_eq!(desk.read_json("night/summary.json")["replicates"][1]["generations"], 4);
}

#[test]
fn rows_can_go_to_a_standard_stream_that_is_a_file() {
    let desk = Desk::new();
    let mut compare = desk.command("compare --world swarm --episodes 2 --raw /dev/fd/2");
    succeeded(compare.stderr(File::options().create(true).append(true).open(desk.path("rows")).unwrap()));
    assert!(desk.read("rows").contains("prey,predator,episode,agent_steps"));
}

#[test]
#[ignore = "slow"]
fn a_moved_folder_resumes_without_its_lock_or_the_files_that_it_named() {
    for replicates in [1, 2] {
        let (home, away) = (desk_with_policy(), Desk::new());
        home.run(&format!("evolve small.toml --replicates {replicates} --out night"));
        home.run(&format!("evolve small.toml --replicates {replicates} --generations 6 --out unbroken"));
        fs::rename(home.path("night"), away.path("moved")).unwrap();
        fs::rename(home.path("unbroken"), away.path("unbroken")).unwrap();
        fs::remove_file(away.path("moved/lock")).unwrap();
        drop(home);
        away.run("resume moved --generations 6");
        away.assert_same_run("moved", "unbroken");
    }
}

#[test]
#[ignore = "slow"]
fn a_run_whose_folder_is_moved_stops_and_leaves_alone_what_takes_its_place() {
    let desk = Desk::new();
    let mut run = Running::start(desk.command(ENDLESS));
    wait_until(|| generations(&desk) >= 2);
    run.signal("STOP");
    fs::rename(desk.path("night"), desk.path("moved")).unwrap();
    desk.run("evolve small.toml --seed 2 --out night");
    run.signal("CONT");
    wait_until(|| !run.is_alive());
    let (status, errors) = run.kill();
    assert!(status == Some(1) && errors.contains("night: the folder was moved"), "{errors}");
    assert!(!desk.notes("resume night").contains("damaged"));

    fs::remove_dir_all(desk.path("night")).unwrap();
    fs::rename(desk.path("moved"), desk.path("night")).unwrap();
    assert_resumes_to_the_same_bytes(&desk);
}

#[test]
fn of_several_processes_that_start_on_one_folder_only_one_goes_on() {
    let desk = Desk::new();
    for command in [ENDLESS, "resume night"] {
        let mut rivals = [(); 3].map(|()| Running::start(desk.command(command)));
        wait_until(|| rivals.iter_mut().filter_map(|rival| rival.is_alive().then_some(())).count() == 1);
        wait_until(|| generations(&desk) >= 2);
        let ends = rivals.map(Running::kill);
        let refused = |(status, errors): &&(_, String)| {
            *status == Some(2) && (errors.contains("another redqueen") || errors.contains("holds a run"))
        };
        assert_eq!(ends.iter().filter(refused).count(), 2, "{ends:?}");
    }
    assert_resumes_to_the_same_bytes(&desk);
}

#[test]
#[ignore = "slow"]
fn an_edited_policy_or_a_missing_experiment_is_named_also_among_replicates() {
    let desk = desk_with_policy();
    desk.run("evolve small.toml --replicates 2 --out night");
    for (file, old, new, words) in [
        ("night/experiment.toml", "seed = 1", "seed = 7", "`seed` was 1 and is now 7"),
        (
            "night/experiment.toml",
            "population = 6",
            "population = 8",
            "`search.population` was 6 and is now 8",
        ),
        ("night/experiment.toml", "population = 6", "population = six", "night/experiment.toml:"),
        ("night/policies/start.json", "\"food\": 3.0", "\"food\": 5", "was 3.0 and is now 5.0"),
        ("night/replicate-02/experiment.toml", "ratio = 4", "ratio = 5", "replicate-02/experiment.toml: "),
    ] {
        let original = desk.read(file);
        desk.write(file, original.replace(old, new));
        desk.refuses("resume night --generations 9", &[words]);
        desk.write(file, original);
    }
    let experiment = desk.read("night/experiment.toml");
    fs::remove_file(desk.path("night/experiment.toml")).unwrap();
    desk.refuses("resume night", &["experiment.toml is missing"]);

    desk.write("night/experiment.toml", experiment.replace("generations = 4", "generations = 6 # longer"));
    desk.run("resume night");
    let kept = desk.read("night/experiment.toml");
    assert!(kept.contains(" # longer"));
    desk.write("night/experiment.toml", kept.replace(" # longer", ""));
    desk.run("evolve small.toml --replicates 2 --generations 6 --out unbroken");
    desk.assert_same_run("night", "unbroken");
}

#[test]
#[ignore = "slow"]
fn a_backup_of_a_replicate_is_no_replicate() {
    let desk = Desk::new();
    desk.run("evolve small.toml --out run --generations 1 --replicates 2");
    let plotted = desk.json("plot run");
    for name in files_in(&desk.path("run/replicate-01")) {
        let content = fs::read(desk.path(&format!("run/replicate-01/{name}"))).unwrap();
        desk.write(&format!("run/replicate-01.old/{name}"), content);
    }
    assert_eq!(desk.json("plot run"), plotted);
}
