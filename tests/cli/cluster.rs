//! Real MPI ranks give the bytes of one process. These need Open MPI's `mpirun`.

use std::fs;
use std::process::Command;

use crate::overnight::{Running, wait_until};
use crate::support::{Desk, succeeded, texts};

/// For one machine with few cores, as any user. A job that hangs is ended, and so fails its test.
const MPIRUN: &str = "--allow-run-as-root --oversubscribe --bind-to none --timeout 120 --mca pml ob1 \
                      --mca btl self,vader --mca oob_tcp_if_include lo";
const PROGRAM: &str = env!("CARGO_BIN_EXE_redqueen");
const ENDLESS: &str = "evolve small.toml --generations 1000000 --threads 1 --out night";

fn mpirun(desk: &Desk, ranks: usize, arguments: &str) -> Command {
    let mut command = Command::new("mpirun");
    command.args(MPIRUN.split_whitespace()).args(["-n", &ranks.to_string(), PROGRAM]);
    command.args(arguments.split_whitespace()).current_dir(desk.path(""));
    command
}

/// Two ranks, of which the second is started by a shell that first does `prelude`.
fn with_second_rank(desk: &Desk, prelude: &str, arguments: &str) -> Command {
    let mut command = mpirun(desk, 1, arguments);
    command.args([":", "-n", "1", "sh", "-c", &format!("{prelude}; exec \"$0\""), PROGRAM]);
    command
}

fn generations(desk: &Desk) -> usize {
    fs::read_to_string(desk.path("night/generations.csv")).map_or(0, |text| text.lines().count())
}

#[test]
fn one_process_and_two_or_three_ranks_evolve_the_same_bytes() {
    // These send a calibration's result, networks, both sides' genomes, and mixed teams.
    // The last has sizes that change, and goes on to a network with memory.
    let staged = "evolve.controller=staged --set evolve.memory=1 --set search.algorithm=auto --set steps=40 --generations 110";
    let mixed =
        "evolve.selection=individual --set evolve.controller=neural --set evolve.against=png:2+evolved:3";
    for changes in ["evolve.start=cautious", "evolve.controller=neural", "evolve.side=both", mixed, staged] {
        let desk = Desk::new();
        let evolve = |out: usize| format!("evolve small.toml --set {changes} --format csv --out {out}");
        let test = desk.run(&evolve(1));
        for (ranks, threads) in [(2, 1), (3, 2)] {
            let (printed, notes) =
                succeeded(&mut mpirun(&desk, ranks, &format!("{} --threads {threads}", evolve(ranks))));
            assert_eq!(
                notes.matches(&format!("(ranks: {ranks}, threads: {}", ranks * threads)).count(),
                1,
                "{notes}"
            );
            assert_eq!(printed, test);
            assert_eq!(desk.read(&format!("{ranks}/best.jsonl")), desk.read("1/best.jsonl"));
        }
    }
}

#[test]
fn ranks_change_no_byte_of_rules_or_of_what_is_taken_from_them() {
    let desk = Desk::new();
    desk.write("zigzag.toml", crate::rules::ZIGZAG);
    for policy in ["zigzag.toml", "evolved-staged --world swarm --side prey"] {
        let explain = format!("explain {policy} --episodes 200 --threads 1 --format csv");
        assert_eq!(succeeded(&mut mpirun(&desk, 2, &explain)).0, desk.run(&explain));
    }
}

#[test]
fn ranks_change_no_byte_of_a_league_or_its_mixtures() {
    let desk = Desk::new();
    desk.write("league.toml", crate::league::LEAGUE);
    desk.run("evolve league.toml --generations 60 --out alone");
    succeeded(&mut mpirun(&desk, 3, "evolve league.toml --generations 60 --threads 1 --out shared"));
    desk.assert_same_run("alone", "shared");
}

#[test]
fn the_runs_of_a_grid_share_the_ranks_and_give_the_same_table() {
    let desk = Desk::new();
    let grid = format!("{} --vary evolve.free=food,prey_sight", crate::grid::GRID);
    desk.run(&format!("{grid} --out alone"));
    succeeded(&mut mpirun(&desk, 3, &format!("{grid} --threads 2 --out together")));
    assert_eq!(desk.read("together/grid.csv"), desk.read("alone/grid.csv"));
}

#[test]
fn every_study_prints_the_same_from_three_ranks() {
    let desk = Desk::new();
    for study in [
        "compare --world reef --episodes 50 --format json",
        "sweep --world swarm --prey jump --vary obstacles=0,5 --episodes 50 --out s --format json",
        "invade --world pack --among paper,bold --against paper,loners+flankers --episodes 9 --out i --format json",
        "reproduce pack --episodes 20 --out r --format json",
        "sweep --world shoal --set prey=5 --set steps=30 --set prey_maturity=1 --set prey_interval=1 \
         --vary prey_births=1,1000,2 --prey selfish --episodes 9 --format json",
    ] {
        let (together, alone) =
            (mpirun(&desk, 3, study).output().unwrap(), Desk::new().command(study).output().unwrap());
        assert!(
            !alone.stdout.is_empty() && alone.stdout == together.stdout,
            "{study}: {}",
            texts(&together).1
        );
        assert_eq!(alone.status.code(), together.status.code());
    }
}

#[test]
fn ranks_with_different_arguments_each_do_their_own_command() {
    let desk = Desk::new();
    let evolve = |seed, out| format!("evolve small.toml --threads 1 --seed {seed} --out {out}");
    let mut job = mpirun(&desk, 1, &evolve(1, "first"));
    job.args([":", "-n", "1", PROGRAM]).args(evolve(2, "second").split(' '));
    assert!(succeeded(&mut job).1.contains("each of the 2 tasks works alone"));
    desk.run(&evolve(2, "alone"));
    assert_eq!(desk.results("second"), desk.results("alone"));
    assert_ne!(desk.results("first"), desk.results("alone"));
}

#[test]
fn a_run_moves_between_a_laptop_and_a_cluster() {
    let desk = Desk::new();
    desk.run("evolve small.toml --generations 2 --out moved");
    succeeded(&mut mpirun(&desk, 3, "resume moved --generations 4"));
    desk.run("resume moved --generations 6");
    desk.run("evolve small.toml --generations 6 --out unbroken");
    assert_eq!(desk.results("moved"), desk.results("unbroken"));
}

#[test]
fn a_rank_that_is_killed_or_told_to_stop_ends_the_job_and_the_run_resumes_to_the_same_bytes() {
    for (signal, words) in [("KILL", "signal 9"), ("TERM", "redqueen resume night")] {
        let desk = Desk::new();
        let job = Running::start(with_second_rank(&desk, "echo $$ > rank", ENDLESS));
        wait_until(|| generations(&desk) > 3);
        succeeded(Command::new("sh").args(["-c", &format!("kill -{signal} {}", desk.read("rank"))]));
        let (status, message) = job.wait();
        assert!(status != Some(0) && message.contains(words), "{status:?}: {message}");
        let total = generations(&desk) + 1;
        succeeded(&mut mpirun(&desk, 2, &format!("resume night --generations {total}")));
        desk.run(&format!("evolve small.toml --generations {total} --out unbroken"));
        assert_eq!(desk.results("night"), desk.results("unbroken"));
    }
}

#[test]
fn a_frozen_rank_does_not_keep_rank_zero_from_saving() {
    let desk = Desk::new();
    let job = Running::start(with_second_rank(&desk, "echo $$ > rank; echo $PPID > launcher", ENDLESS));
    wait_until(|| generations(&desk) > 3);
    let script = "kill -STOP $(cat rank); sleep 0.2; pkill -TERM --parent $(cat launcher)";
    succeeded(Command::new("sh").args(["-c", script]).current_dir(desk.path("")));
    let (status, message) = job.wait();
    let saved = format!("saved after generation {}.", generations(&desk) - 1);
    assert!(
        status == Some(130) && message.contains(&saved) && message.contains("rank 1"),
        "{status:?}: {message}"
    );
}

#[test]
fn an_error_on_any_rank_ends_the_job_with_its_message_once() {
    let desk = Desk::new();
    let runaway = "--set prey_maturity=1 --set prey_interval=1 --set prey_births=1000 --set prey=5";
    for (mut job, words) in [
        (with_second_rank(&desk, "export REDQUEEN_SIMD=mmx", "compare --world swarm"), "rank 1 on "),
        (mpirun(&desk, 3, "compare --world tundra"), "`tundra`"),
        (mpirun(&desk, 3, "compare --wrold swarm"), "'--wrold'"),
        (mpirun(&desk, 3, &format!("compare --world shoal --episodes 2 {runaway}")), "breed faster"),
    ] {
        let output = job.output().unwrap();
        let message = texts(&output).1;
        assert_eq!((output.status.code(), message.matches(words).count()), (Some(2), 1), "{message}");
    }
}
