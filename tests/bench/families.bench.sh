#!/bin/bash
# History and JvN rules against bgolly: whole processes, loading included, on the same file.
# shellcheck source=tests/bench/bench.sh
source "$XG_SOURCE/tests/bench/bench.sh"

command -v bgolly >/dev/null || die "bgolly is missing: install the package golly"

# race NAME FILE GENERATIONS ALGORITHM TARGET
race() {
    local name=$1 file=$2 generations=$3 algorithm=$4 target=$5
    wanted "$name" || return 0
    measure bgolly -a "$algorithm" -s "$GOLLY/Rules/" -M 2000 -m "$generations" -i "$generations" "$file"
    local golly_seconds=$seconds expected mark=
    expected=$(tail -n 1 <<<"$output" | tr -d , | cut -d ' ' -f 2)
    measure xglider --batch --memory 2000 -g "$generations" "$file"
    [[ $(population_in "$output") == "$expected" ]] || die "$name: not $expected cells, but: $output"
    (($(calculate %d "$golly_seconds >= $target * $seconds"))) || mark=' (missed)'
    row "$name" "$generations" "$algorithm" "$golly_seconds" "$seconds" \
        "$(calculate %.1f "$golly_seconds / $seconds")$mark" "$target"
}

# cost_of_marks BASE SUFFIX: Debian's bgolly lacks these, so the base rule is the yardstick.
cost_of_marks() {
    wanted "soup 1024 $1$2" || return 0
    measure xglider --batch -g 1000 "$(soup 1024 "$1:T1024,1024")"
    local base_seconds=$seconds
    measure xglider --batch -g 1000 "$(soup 1024 "$1$2:T1024,1024")"
    row "\`$1$2\`" "$base_seconds" "$seconds" "$(calculate %.2f "$base_seconds / $seconds")"
}

heading 'Rule families against bgolly' Workload Generations Algorithm 'bgolly, s' 'xglider, s' Ratio Target
race 'soup 512 LifeHistory' "$(soup 512 LifeHistory)" 1024 RuleLoader 100
race 'soup 512 LifeHistory:T512,512' "$(soup 512 LifeHistory:T512,512)" 256 RuleLoader 250
race NP-replicator.rle.gz "$GOLLY/Patterns/Self-Rep/JvN/NP-replicator.rle.gz" $((1 << 22)) JvN 3

heading 'Marked rules: 1,000 generations on a 1024x1024 torus' Rule 'Its base, s' 'Itself, s' \
    "Share of the base's speed"
cost_of_marks B3/S23 History
cost_of_marks B3/S2-i34q History
cost_of_marks B3/S23 Super
cost_of_marks B3/S23 Investigator
