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

# Counts the messages of a run, and the CPU time of rank 0's main thread, which breeds, writes and talks, but plays nothing.
listen_in() {
    rm -rf run
    "${mpirun[@]}" --mca pml_monitoring_enable 2 --mca pml_monitoring_enable_output 3 --mca pml_monitoring_filename talk \
        "${evolve[@]}" "$@" >/dev/null 2>&1 &
    until [ -e run/clock.json ]; do sleep 0.01; done
    local rank0 first last
    rank0=$(pgrep --parent $! --oldest)
    read -r first _ <"/proc/$rank0/task/$rank0/schedstat"
    until [ -e run/champion.json ]; do
        read -r last _ <"/proc/$rank0/task/$rank0/schedstat"
        sleep 0.02
    done
    wait
    echo "${*:-defaults}: rank 0's main thread took $(((last - first) / 1000000)) ms of CPU"
    awk '$1 == "E" { printf "  rank %d to rank %d: %d messages of %.0f bytes\n", $2, $3, $6, $4 / $6 }' talk.*.prof
}

listen_in
# Jobs so short that the thread is seldom just waiting, which shows what one costs it.
listen_in --set steps=1 --set search.population=8 --set search.episodes=4 --generations 3000
listen_in --set steps=20 --set search.population=256 --set search.episodes=32 --generations 30
listen_in --set steps=20 --set search.population=256 --set search.episodes=32 --generations 30 --set evolve.controller=neural
