#!/usr/bin/env bash
# Times `evolve` on one thread and on two one-thread ranks, in turn, and counts what the ranks say.
#   benches/ranks.sh PROGRAM [ROUNDS]      PROGRAM must have the `mpi` feature. It needs Open MPI and Linux.
set -euo pipefail
program=$(realpath "$1")
desk=$(mktemp -d)
trap 'rm -rf "$desk"' EXIT
cd "$desk"

mpirun=(mpirun --allow-run-as-root --oversubscribe --bind-to none --mca btl "self,vader" --mca oob_tcp_if_include lo -n 2)
evolve=("$program" evolve savanna.toml --threads 1 --out run)
printf 'world = "savanna"\n[search]\ngenerations = 15\nshortlist = 1\nvalidation_episodes = 8\ntest_episodes = 2\n' >savanna.toml

# The run's own time, which leaves out starting MPI and drawing.
seconds() {
    rm -rf run
    "$@" >/dev/null 2>&1
    sed -n 's/^ *"seconds": \([0-9.]*\),/\1/p' run/summary.json
}

for _ in $(seq "${2:-3}"); do
    echo "$(seconds "${evolve[@]}") $(seconds "${mpirun[@]}" --mca pml ob1 "${evolve[@]}")"
done | awk '{ printf "one thread %.2f s, two ranks %.2f s: %.2fx\n", $1, $2, $1 / $2 }'

rm -rf run
"${mpirun[@]}" --mca pml_monitoring_enable 2 --mca pml_monitoring_enable_output 3 --mca pml_monitoring_filename talk \
    "${evolve[@]}" >/dev/null 2>&1 &
until [ -e run/clock.json ]; do sleep 0.01; done
rank0=$(pgrep --parent $! --oldest)
# The main thread asks the optimiser, writes the files and talks. It plays no episode.
until [ -e run/champion.json ]; do
    read -r nanoseconds _ <"/proc/$rank0/task/$rank0/schedstat"
    sleep 0.02
done
wait
echo "rank 0's main thread: $((nanoseconds / 1000000)) ms of CPU for $(tail -1 run/generations.csv | cut -d, -f2) training episodes"
awk '$1 == "E" { printf "rank %d to rank %d: %d messages of %.0f bytes\n", $2, $3, $6, $4 / $6 }' talk.*.prof
