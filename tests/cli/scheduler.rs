//! Under a launcher or a job scheduler.

use std::env;
use std::fs::{self, Permissions};
use std::os::unix::fs::PermissionsExt;
use std::path::Path;
use std::process::Command;

use crate::overnight::{Running, wait_until};
use crate::support::{Desk, succeeded};

const MPIRUN: [&str; 2] = ["OMPI_COMM_WORLD_RANK", "OMPI_COMM_WORLD_SIZE"];
const PMI: [&str; 2] = ["PMI_RANK", "PMI_SIZE"];

/// The program as one of two processes that a launcher has started.
fn as_rank(desk: &Desk, variables: [&str; 2], rank: &str, arguments: &str) -> Command {
    let mut command = desk.command(arguments);
    command.envs(variables.into_iter().zip([rank, "2"]));
    command
}

#[test]
fn every_rank_answers_a_command_that_plays_nothing() {
    let desk = Desk::new();
    for arguments in ["--version", "evolve --help", "list"] {
        for (variables, rank) in [(MPIRUN, "0"), (MPIRUN, "1"), (PMI, "0"), (PMI, "1")] {
            assert_eq!(succeeded(&mut as_rank(&desk, variables, rank, arguments)).0, desk.run(arguments));
        }
    }
}

#[cfg(not(feature = "mpi"))]
#[test]
fn a_build_without_mpi_refuses_on_every_rank_of_mpirun() {
    let desk = Desk::new();
    for rank in ["0", "1"] {
        let output = as_rank(&desk, MPIRUN, rank, "evolve small.toml --out night").output().unwrap();
        assert_eq!(output.status.code(), Some(2));
        assert!(crate::support::texts(&output).1.contains("--features mpi"));
    }
    assert!(!desk.path("night").exists());
}

#[cfg(not(feature = "mpi"))]
#[test]
fn each_task_of_srun_does_its_own_command() {
    let desk = Desk::new();
    for rank in ["0", "1"] {
        let compare = format!("compare --world swarm --episodes 2 --seed {rank}");
        let (table, notes) = succeeded(&mut as_rank(&desk, PMI, rank, &compare));
        assert_eq!(table, desk.run(&compare));
        assert_eq!(notes.contains("each of the 2 tasks works alone"), rank == "1");
    }
}

#[test]
fn the_slurm_script_requeues_a_run_or_a_grid_that_was_signalled_and_then_resumes_it() {
    assert_requeues(&[], "a night");
    assert_requeues(&["--vary", "ratio=1,2"], "a night/cells/ratio-1");
}

/// `run` is the folder of the first run that these `flags` make.
fn assert_requeues(flags: &[&str], run: &str) {
    let desk = Desk::new();
    // Stand-ins for Slurm's commands. The first drops its three flags.
    for (name, body) in
        [("srun", "echo $$ > task; shift 3; exec \"$@\""), ("scontrol", "echo \"$@\" >> asked")]
    {
        desk.write(name, format!("#!/bin/sh\n{body}\n"));
        fs::set_permissions(desk.path(name), Permissions::from_mode(0o755)).unwrap();
    }
    let programs = Path::new(env!("CARGO_BIN_EXE_redqueen")).parent().unwrap();
    let path = format!("{}:{}:{}", desk.path("").display(), programs.display(), env::var("PATH").unwrap());
    let job = || {
        let mut job = Command::new(concat!(env!("CARGO_MANIFEST_DIR"), "/examples/slurm.sh"));
        job.args(["small.toml", "a night", "--generations", "1000000"])
            .args(flags)
            .current_dir(desk.path(""));
        job.envs([("PATH", &*path), ("SLURM_JOB_ID", "7"), ("SLURM_CPUS_PER_TASK", "1")]);
        job
    };

    let rows =
        || fs::read_to_string(desk.path(run).join("generations.csv")).map_or(0, |text| text.lines().count());
    for _ in 0..2 {
        let (before, running) = (rows(), Running::start(job()));
        wait_until(|| rows() > before + 2);
        succeeded(Command::new("sh").args(["-c", &format!("kill -TERM {}", desk.read("task"))]));
        assert_eq!(running.wait().0, Some(0));
    }
    assert_eq!(desk.read("asked"), "requeue 7\nrequeue 7\n");
}
