//! On a file system without locks, as on some clusters. A preloaded library makes `flock` fail.

use std::fs;
use std::process::Command;

use crate::overnight::{Running, wait_until};
use crate::support::{Desk, succeeded};

const EVOLVE: &str = "evolve small.toml --set steps=30 --threads 1";

/// A desk with a library whose `flock` fails with this `errno`. Rust links with `cc`, so it is there.
fn desk_without_locks(errno: &str) -> Desk {
    let desk = Desk::new();
    let source =
        format!("#include <errno.h>\nint flock(int file, int how) {{ errno = {errno}; return -1; }}");
    desk.write("flock.c", source);
    succeeded(
        Command::new("cc").args(["-shared", "-fPIC", "-o", "flock.so", "flock.c"]).current_dir(desk.path("")),
    );
    desk
}

fn without_locks(desk: &Desk, arguments: &str) -> Command {
    let mut command = desk.command(arguments);
    command.env("LD_PRELOAD", desk.path("flock.so"));
    command
}

fn generations(desk: &Desk, run: &str) -> usize {
    fs::read_to_string(desk.path(&format!("{run}/best.jsonl"))).map_or(0, |text| text.lines().count())
}

/// Starts an endless run, and a second writer that resumes it. The first must stop, and the run must still come
/// to the bytes of an unbroken one. `has_locks` is for the first and the second.
fn assert_one_of_two_writers_stops(errno: &str, replicates: usize, has_locks: [bool; 2]) {
    let desk = desk_without_locks(errno);
    let command = |writer: usize, words: &str| {
        if has_locks[writer] { desk.command(words) } else { without_locks(&desk, words) }
    };
    let evolve = format!("{EVOLVE} --replicates {replicates}");
    let run = if replicates == 1 { "night" } else { "night/replicate-01" };
    let mut first = Running::start(command(0, &format!("{evolve} --generations 1000000 --out night")));
    wait_until(|| generations(&desk, run) >= 2);
    let mut second = Running::start(command(1, "resume night --threads 1"));
    wait_until(|| !first.is_alive() || !second.is_alive());
    let ends = [first.kill(), second.kill()];
    // A second writer that got a lock does not know of the first, so either may be the one that notices.
    let (status, errors) = if has_locks[1] && ends[0].0.is_none() { &ends[1] } else { &ends[0] };
    assert!(*status == Some(1) && errors.contains("Then go on with: redqueen resume night"), "{ends:?}");
    assert_eq!(ends[0].1.matches("warning: cannot lock night").count(), usize::from(!has_locks[0]));

    let total = generations(&desk, run) + 2;
    succeeded(&mut without_locks(&desk, &format!("resume night --generations {total}")));
    desk.run(&format!("{evolve} --generations {total} --out unbroken"));
    desk.assert_same_run("night", "unbroken");
}

#[test]
fn a_writer_stops_when_another_takes_over_and_the_run_resumes_to_the_same_bytes() {
    assert_one_of_two_writers_stops("ENOSYS", 1, [false, false]);
}

#[test]
#[ignore = "slow"]
fn a_writer_also_stops_among_replicates_and_where_only_one_machine_has_locks() {
    assert_one_of_two_writers_stops("ENOLCK", 2, [false, false]);
    assert_one_of_two_writers_stops("EOPNOTSUPP", 1, [true, false]);
    assert_one_of_two_writers_stops("EOPNOTSUPP", 1, [false, true]);
}

#[test]
fn a_report_calls_an_unfinished_run_going_or_interrupted_and_a_finished_one_finished() {
    let desk = desk_without_locks("ENOSYS");
    let is_unsure = || {
        succeeded(&mut without_locks(&desk, "report night --out now.html"));
        desk.read("now.html").contains("is going or interrupted")
    };
    succeeded(&mut without_locks(&desk, &format!("{EVOLVE} --out night")));
    assert!(!is_unsure());
    let mut run = Running::start(without_locks(&desk, "resume night --generations 1000000 --threads 1"));
    wait_until(|| generations(&desk, "night") > 4);
    assert!(is_unsure() && run.is_alive());
}
