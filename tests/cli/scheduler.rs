//! Under a launcher or a job scheduler.

use std::env;
use std::fs::{self, Permissions};
use std::os::unix::fs::PermissionsExt;
use std::path::Path;
use std::process::Command;

use crate::overnight::{Running, wait_until};
use crate::support::{Desk, succeeded};

#[cfg(not(feature = "mpi"))]
#[test]
fn a_build_without_mpi_says_once_what_to_do_under_mpirun() {
    let desk = Desk::new();
    let [first, second] = ["0", "1"].map(|rank| {
        let launcher = [("OMPI_COMM_WORLD_RANK", rank), ("OMPI_COMM_WORLD_SIZE", "2")];
        desk.command("evolve small.toml --out night").envs(launcher).output().unwrap()
    });
    assert_eq!((first.status.code(), second.status.code()), (Some(2), Some(0)));
    assert!(crate::support::texts(&first).1.contains("--features mpi") && second.stderr.is_empty());
    assert!(!desk.path("night").exists());
}

#[test]
fn the_slurm_script_requeues_a_run_that_was_signalled_and_then_resumes_it() {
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
        job.args(["small.toml", "a night", "--generations", "1000000"]).current_dir(desk.path(""));
        job.envs([("PATH", &*path), ("SLURM_JOB_ID", "7"), ("SLURM_CPUS_PER_TASK", "1")]);
        job
    };

    let rows =
        || fs::read_to_string(desk.path("a night/generations.csv")).map_or(0, |text| text.lines().count());
    for _ in 0..2 {
        let (before, running) = (rows(), Running::start(job()));
        wait_until(|| rows() > before + 2);
        succeeded(Command::new("sh").args(["-c", &format!("kill -TERM {}", desk.read("task"))]));
        assert_eq!(running.wait().0, Some(0));
    }
    assert_eq!(desk.read("asked"), "requeue 7\nrequeue 7\n");
}
