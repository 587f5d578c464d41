#!/bin/sh
# Plays a match in shards under GNU parallel, and merges them. Run it again to resume.
#
#   scripts/match_parallel.sh SHARDS DIR --engine A --engine B --games N ...
#
# For several machines that share this folder, set PARALLEL='--sshloginfile hosts --workdir .'
set -eu
[ $# -gt 2 ] || { echo "usage: $0 SHARDS DIR MATCH-FLAGS..." >&2; exit 2; }
shards=$1
out=$2
shift 2
otrera=${OTRERA:-otrera}

# A failed shard does not stop the merge, which names the games that are missing.
seq "$shards" | parallel --quote "$otrera" match "$@" --shard "{}/$shards" --out "$out/shard-{}" >/dev/null || true
exec "$otrera" merge "$out"/shard-*
