#!/bin/bash
# Large engineered patterns under auto, against their fastest peer and against one thread.
#
# Two of them are not among Golly's. Set MACHINES to the full path of a folder that has gemini.mc.gz
# and 10hd-demonoid-c12700.mc.gz, such as res/very_large_patterns of github.com/das67333/gol_engines.
# shellcheck source=tests/bench/bench.sh
source "$XG_SOURCE/tests/bench/bench.sh"

command -v bgolly >/dev/null || die "bgolly is missing: install the package golly"

# present FILE: whether its row is wanted and can be run.
present() {
    wanted "${1##*/}" || return 1
    [[ -e $1 ]] || echo "bench: skipping ${1##*/}, which is not in \$MACHINES" >&2
    [[ -e $1 ]]
}

# report FILE EXPONENT TARGET PEER SECONDS POPULATION
report() {
    local file=$1 exponent=$2 target=$3 peer=$4 peer_seconds=$5 population=$6
    local threads times=() mark=
    for threads in 1 "$(nproc)"; do
        measure xglider --batch --memory 2000 --threads "$threads" -g "2^$exponent" "$file"
        [[ $(population_in "$output") == "$population" ]] ||
            die "$file: not $population cells, but: $output"
        times+=("$seconds")
    done
    (($(calculate %d "$peer_seconds >= $target * $seconds"))) || mark=' (missed)'
    row "${file##*/}" "2^$exponent" "$peer" "$peer_seconds" "$seconds" \
        "$(calculate %.1f "$peer_seconds / $seconds")$mark" "$target" \
        "$(calculate %.2f "${times[0]} / $seconds")" "$peak_mib"
}

# against_bgolly FILE EXPONENT TARGET [ALGORITHM]
against_bgolly() {
    present "$1" || return 0
    measure bgolly -a "${4:-HashLife}" -s "$GOLLY/Rules/" -M 2000 -m $((1 << $2)) -i $((1 << $2)) "$1"
    report "$1" "$2" "$3" "bgolly ${4:-HashLife}" "$seconds" \
        "$(tail -n 1 <<<"$output" | tr -d , | cut -d ' ' -f 2)"
}

heading 'Large machines' Workload Generations Peer 'Peer, s' 'xglider, s' Ratio Target \
    'Gain over one thread' 'Peak, MiB'

# The peer's time is a recorded one: gol_engines 0.2.1 on one Zen 4 core. The population is
# xglider's own, since bgolly is too slow to give it.
demonoid=${MACHINES:-.}/10hd-demonoid-c12700.mc.gz
if present "$demonoid"; then report "$demonoid" 20 3 'StreamLife (recorded)' 9.6 48403; fi
against_bgolly "${MACHINES:-.}/gemini.mc.gz" 15 4
against_bgolly "$GOLLY/Patterns/HashLife/metacatacryst.mc" 32 6
against_bgolly "$GOLLY/Patterns/HashLife/linear-propagator-p237228340.mc.gz" 22 6
against_bgolly "$GOLLY/Patterns/HashLife/hexadecimal.mc.gz" 19 5
against_bgolly "$GOLLY/Patterns/WireWorld/primes.mc" 20 4 RuleLoader
