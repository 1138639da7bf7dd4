#!/usr/bin/env bash
# Runs a plan on Slurm: a job array for the shards that are not done, then a job that merges them.
#
#     deploy/slurm.sh FOLDER [SBATCH OPTION...]
#
# Every node must see FOLDER and the binary, which is $HIGHLANDER or else `highlander` on the PATH.
set -euo pipefail

if (($# == 0)) || [[ $1 == -* ]]; then
    echo "usage: $0 FOLDER [SBATCH OPTION...]" >&2
    exit 2
fi
if ! binary=$(command -v "${HIGHLANDER:-highlander}"); then
    echo "cannot find ${HIGHLANDER:-highlander}; put it on the PATH, or set HIGHLANDER" >&2
    exit 2
fi
binary=$(realpath "$binary")
pending=$("$binary" shard "$1" --pending)
folder=$(realpath "$1")
shift
mkdir -p "$folder/logs"

# Submits a line of shell, in the folder and with the binary as its $1, and prints the job's number.
submit() {
    local line=$1
    shift
    printf '#!/bin/sh\nset -e\n%s\n' "$line" |
        sbatch --parsable --requeue --chdir="$folder" --open-mode=append "$@" /dev/stdin "$binary" | cut -d';' -f1
}

# shellcheck disable=SC2016 # The nodes expand these.
shard='exec "$1" shard . ${SLURM_CPUS_ON_NODE:+--threads "$SLURM_CPUS_ON_NODE"}'
# shellcheck disable=SC2016
merge='"$1" merge . --json >.result.json; mv .result.json result.json'

after=()
if [[ $pending ]]; then
    array=$(submit "$shard" --job-name=highlander-shard --output=logs/shard-%a.log "$@" --array="$pending")
    echo "shards $pending: job $array"
    # After any end, not only a good one: the merge then names what is left, instead of waiting for ever.
    after=(--dependency="afterany:$array")
fi
job=$(submit "$merge" --job-name=highlander-merge --output=logs/merge.log "$@" "${after[@]}")
echo "merge: job $job, which writes $folder/result.json, or says why not in $folder/logs/merge.log"
