#!/bin/sh
# Usage: parallel.sh ROOT JOBS SOUPS_EACH [XGLIDER_OPTION]... >haul.txt
#
# Shares out a soup search with GNU parallel, one thread to a job, and prints the merged log. To use
# other machines that have xglider, tell parallel through its own variable:
#
#     PARALLEL='--sshlogin one,two' parallel.sh myroot 100 1000000 --symmetry D4_+1
#
# Each job's log is kept in a new folder until the merge has succeeded.
set -eu

if [ $# -lt 3 ]; then
    echo "usage: $0 ROOT JOBS SOUPS_EACH [XGLIDER_OPTION]..." >&2
    exit 2
fi
root=$1 jobs=$2 each=$3
shift 3
case $jobs,$each in
*[!0-9,]* | 0* | *,0* | ,* | *, | *,*,*)
    echo "$0: JOBS and SOUPS_EACH are whole numbers from 1, in plain digits" >&2
    exit 2
    ;;
esac

logs=$(mktemp -d hauls.XXXXXX)
trap 'rmdir "$logs" 2>/dev/null || echo "$0: the logs so far are in $logs" >&2' EXIT

# The root and the options go in as inputs, since parallel would expand braces in its command.
set -- --root "$root" "$@"
for word; do
    shift
    set -- "$@" ::: "$word"
done
status=0
seq 0 "$each" $(((jobs - 1) * each)) |
    parallel --halt soon,fail=1 --results "$logs/{#}.txt" \
        xglider --threads 1 --search "$each" --first :::: - "$@" >/dev/null || status=$?
find "$logs" -name '*.err' -exec cat {} + >&2
[ "$status" -eq 0 ] || exit 1
xglider --merge "$logs"/*.txt
rm -r "$logs"
trap - EXIT
