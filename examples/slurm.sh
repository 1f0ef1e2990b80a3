#!/bin/bash
# Evolves for as many jobs as it takes:  sbatch slurm.sh EXPERIMENT.toml RUN_FOLDER [FLAGS OF evolve]...
#
# Change the size, the time and the MPI plugin to suit your cluster. One rank on each node, with all of the node's
# cores as threads, sends the fewest messages. The tasks share one run, which needs the `mpi` feature. For a separate
# run on each task, use `srun --mpi=none` instead, as docs/cluster.md shows.
#
#SBATCH --job-name=redqueen
#SBATCH --nodes=2
#SBATCH --ntasks-per-node=1
#SBATCH --cpus-per-task=32
#SBATCH --time=12:00:00
#SBATCH --signal=TERM@120
#SBATCH --requeue
#SBATCH --open-mode=append

set -u
usage="usage: sbatch slurm.sh EXPERIMENT.toml RUN_FOLDER [FLAGS OF evolve]..."
experiment=${1:?$usage}
folder=${2:?$usage}
shift 2

# The generations that each run has finished. It fails if the folder holds no run, replicates or grid yet.
generations() { redqueen status "$folder" --format json 2>/dev/null | grep '"generations":'; }

if before=$(generations); then
    command=(resume "$folder")
else
    command=(evolve "$experiment" --out "$folder" "$@")
fi

# Two minutes before the limit, --signal reaches the ranks and not this script. The run saves and exits with 130.
srun --mpi="${SLURM_MPI_TYPE:-pmix}" --kill-on-bad-exit --cpus-per-task="$SLURM_CPUS_PER_TASK" redqueen "${command[@]}"
status=$?

# `scancel` ends this script too, so a cancelled job never gets here.
if [ "$status" -eq 130 ]; then
    after=$(generations)
    if [ "$after" != "$before" ] && grep -q '[1-9]' <<<"$after"; then
        exec scontrol requeue "$SLURM_JOB_ID"
    fi
    echo "This job finished no generation, so it is not requeued; submit it again with a longer --time." >&2
fi
exit "$status"
