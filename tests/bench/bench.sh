# shellcheck shell=bash
# What a section of the benchmark may source. A section is a script NAME.bench.sh that prints
# Markdown. It runs in a scratch folder that all sections share, with xglider on the PATH and with
# XG_BUILD, XG_SOURCE, GOLLY, RUNS and ROWS set (see run.sh).

set -eu -o pipefail
shopt -s inherit_errexit

die() {
    printf 'bench: %s\n' "$*" >&2
    exit 1
}

# wanted TEXT: whether a row of this name was asked for.
wanted() {
    [[ $1 =~ ${ROWS:-.} ]]
}

# measure COMMAND...: runs it RUNS times, or PEER_RUNS for bgolly. Sets `seconds` to the median wall
# time, `peak_mib` to the highest peak of resident memory, and `output` to what the last run printed.
# shellcheck disable=SC2034
measure() {
    local figures repeats=$RUNS
    [[ $1 != *bgolly ]] || repeats=${PEER_RUNS:-$RUNS}
    figures=$("$XG_BUILD/tests/bench/stopwatch" "$repeats" measured.txt "$@") ||
        die "failed: $*: $(<measured.txt)"
    read -r seconds peak_mib <<<"$figures"
    output=$(<measured.txt)
}

# calculate FORMAT EXPRESSION
calculate() {
    awk "BEGIN { printf \"$1\", ($2) }"
}

# soup SIDE [RULE]: prints the name of an RLE file that holds a square of density 0.375.
soup() {
    local rule=${2:-B3/S23}
    local file=soup-$1-${rule//[^A-Za-z0-9]/_}.rle
    [[ -e $file ]] ||
        xglider --batch --random "$1x$1" --density 0.375 --seed 1 -r "$rule" -o "$file" >/dev/null
    printf '%s\n' "$file"
}

# heading TITLE COLUMN...: starts a table, which appears with its first row.
heading() {
    printf -v pending_heading '\n## %s\n\n' "$1"
    shift
    pending_heading+=$(printf '| %s ' "$@")$'|\n'$(printf '|---%.0s' "$@")$'|\n'
}

# row CELL...
row() {
    printf '%s' "${pending_heading:-}"
    pending_heading=
    printf '| %s ' "$@"
    printf '|\n'
}

# population_in SUMMARY
population_in() {
    [[ $1 =~ population=([0-9]+) ]] || die "no population in: $1"
    printf '%s\n' "${BASH_REMATCH[1]}"
}
