#!/usr/bin/env bash
#SBATCH --job-name troupe-piece
#SBATCH --cpus-per-task 2
#SBATCH --requeue
# One task of the array that with-slurm submits. A piece appears whole or not at all, so it is safe to requeue.
set -euo pipefail
shards=$1 pieces=$2 extension=$3
shift 3
exec troupe "$@" --jobs "$SLURM_CPUS_PER_TASK" --shard "$SLURM_ARRAY_TASK_ID/$shards" \
  -o "$pieces/$SLURM_ARRAY_TASK_ID.$extension"
