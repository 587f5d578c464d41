#!/bin/sh
# One shard of a match for each task of a Slurm job array, numbered from 1. Submit it again to resume.
#
#   sbatch --wait --array=1-4 scripts/match_slurm.sh DIR --engine A --engine B --games N ...
#   otrera merge DIR/shard-*
#
# To submit only some tasks again, give the whole number too: SHARDS=4 sbatch --array=2 ...
#SBATCH --job-name=otrera-match
#SBATCH --cpus-per-task=1
set -eu
out=$1
shift
shard=${SLURM_ARRAY_TASK_ID:?submit this with sbatch --array=1-N}
exec "${OTRERA:-otrera}" match "$@" --shard "$shard/${SHARDS:-$SLURM_ARRAY_TASK_MAX}" --out "$out/shard-$shard"
