#!/bin/bash
# Runs the sections of the benchmark, tests/bench/*.bench.sh, and prints their tables as Markdown.
#
#   ONLY=regex  the sections of these names; if it names none, the rows that it matches
#   RUNS=n      runs of each command, of which the median counts (3)
#   PEER_RUNS=n likewise for bgolly, which takes most of the time (RUNS)
set -eu -o pipefail

XG_SOURCE=$(cd "$(dirname "$0")/../.." && pwd)
XG_BUILD=$(cd "${XG_BUILD:-$XG_SOURCE}" && pwd)
export XG_SOURCE XG_BUILD GOLLY=${GOLLY:-/usr/share/golly} RUNS=${RUNS:-3} ROWS=
export PATH=$XG_BUILD:$PATH:/usr/games:/usr/sbin LC_ALL=C.UTF-8

sections=()
for section in "$XG_SOURCE"/tests/bench/*.bench.sh; do
    if [[ $(basename "$section" .bench.sh) =~ ${ONLY:-.} ]]; then sections+=("$section"); fi
done
if ((${#sections[@]} == 0)); then
    ROWS=$ONLY
    mapfile -t sections < <(grep -l '^ *wanted ' "$XG_SOURCE"/tests/bench/*.bench.sh)
fi

# The user's own config and plugins stay out of the figures.
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
export HOME=$scratch
unset XDG_CONFIG_HOME XDG_DATA_HOME XDG_STATE_HOME

processor=$(sed -n '/^model name/ { s/.*: //p; q }' /proc/cpuinfo 2>/dev/null || true)
echo "${processor:-$(uname -m)}, $(nproc) cores. Times are wall time, the median of $RUNS."

status=0
for section in "${sections[@]}"; do
    bash "$section" || {
        echo "bench: $(basename "$section") failed" >&2
        status=1
    }
done
exit "$status"
