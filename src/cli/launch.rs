//! Being started by an MPI launcher, as one of several ranks.

use std::env;

use super::output::tell;
use crate::error::Result;
use crate::eval::Evaluator;
use crate::world::Registry;

/// The variables in which launchers give a process its rank and the number of ranks: Open MPI's, those of MPICH
/// and its kin, and Slurm's.
const VARIABLES: [[&str; 2]; 3] = [
    ["OMPI_COMM_WORLD_RANK", "OMPI_COMM_WORLD_SIZE"],
    ["PMI_RANK", "PMI_SIZE"],
    ["PMIX_RANK", "SLURM_STEP_NUM_TASKS"],
];

/// This process's rank and the number of ranks, if there are several.
fn launched() -> Option<[usize; 2]> {
    let read = |name| env::var(name).ok()?.parse().ok();
    let place = VARIABLES.into_iter().find_map(|[rank, ranks]| Some([read(rank)?, read(ranks)?]));
    place.filter(|&[_, ranks]| ranks > 1)
}

/// Runs `command` once, however many ranks there are, and returns this rank's exit status.
#[cfg(feature = "mpi")]
pub fn once(registry: &Registry, command: &dyn Fn() -> u8) -> Result<u8> {
    use crate::eval::cluster::{Membership, serve};

    let Some([_, ranks]) = launched() else { return Ok(command()) };
    let membership = Membership::join(ranks)?;
    let status = if membership.is_rank_zero() {
        command()
    } else {
        // A scheduler signals every rank. If this one died of it, the launcher would kill rank 0 as it saves.
        let stop = std::sync::Arc::default();
        for signal in [signal_hook::consts::SIGINT, signal_hook::consts::SIGTERM] {
            let _ = signal_hook::flag::register(signal, std::sync::Arc::clone(&stop));
        }
        serve(registry, stop);
        0
    };
    membership.leave(status, tell);
    Ok(status)
}

/// Runs `command`, unless there are several ranks, which would each do all of its work.
#[cfg(not(feature = "mpi"))]
pub fn once(_: &Registry, command: &dyn Fn() -> u8) -> Result<u8> {
    match launched() {
        None => Ok(command()),
        Some([0, ranks]) => Err(crate::error::Error::input(format!(
            "this redqueen was built without MPI, so each of the {ranks} ranks would do the same work; install it \
             again with `--features mpi`, or leave out the launcher to use the cores of one machine"
        ))),
        // A failure here would have the launcher end rank 0 before it has spoken.
        Some(_) => Ok(0),
    }
}

/// One that uses every rank.
pub fn evaluator(threads: Option<usize>) -> Result<Evaluator> {
    #[cfg(feature = "mpi")]
    if launched().is_some() {
        return Evaluator::across_ranks(threads);
    }
    // Said by the second task, since only several tasks have one.
    if env::var("SLURM_PROCID").is_ok_and(|task| task == "1") && env::var_os("SLURM_STEP_NUM_TASKS").is_some()
    {
        tell(
            "note: each of Slurm's tasks is working alone; to share one run among them, use `srun --mpi=pmix`",
        );
    }
    Evaluator::new(threads)
}
