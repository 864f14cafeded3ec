#!/bin/bash
# The hashlife engine from the command line, against bgolly and known populations.
# shellcheck source=tests/support/tap.sh
. "$(dirname "$0")/../support/tap.sh"
# shellcheck source=tests/support/golly.sh
. "$XG_SOURCE/tests/support/golly.sh"

readonly GUN=$XG_SOURCE/conf/patterns/guns/gosper-glider-gun.rle

run() {
    xglider --batch -e hashlife "$@"
}

test_gosper_gun_at_two_to_the_hundred() {
    expect_equal "$(field population "$(run -g 2^100 "$GUN")")" 211275100038038233582783867604
}

test_gosper_gun_at_two_to_the_hundred_in_one_mebibyte() {
    expect_equal "$(field population "$(run -g 2^100 --memory 1 "$GUN")")" \
        211275100038038233582783867604
}

# Some of these are too large for RLE, so both results are written as macrocell by xglider, which
# gives equal cells the same text. That compares their positions too.
test_hashlife_folder_agrees_with_bgolly() {
    local file start count=0 generations=1088
    need bgolly "$GOLLY/Patterns/HashLife"
    for file in "$GOLLY"/Patterns/HashLife/*; do
        start=$(field generation "$(run "$file")")
        rm -f golly.mc
        bgolly -q -q -a HashLife -m $((start + generations)) -i "$generations" -o golly.mc \
            "$file" >golly.log
        run golly.mc -o theirs.mc >theirs
        run "$file" -g "$generations" -o ours.mc >ours
        expect_equal "$(<ours)" "$(<theirs)"
        cmp <(grep -v '^#' ours.mc) <(grep -v '^#' theirs.mc) || fail "$file differs from bgolly"
        count=$((count + 1))
    done
    ((count >= 26)) || fail "only $count files were compared"
}

test_rule_tables_agree_with_bgolly() {
    need "$GOLLY/Patterns/Loops"
    same_as_golly RuleLoader "$GOLLY/Patterns/Loops/Langtons-Loops.rle" 1000 -e hashlife
}

test_soup_is_right_under_a_cap() {
    local memory
    run --random 1024x1024 --density 0.375 --seed 1 -o soup.rle >summary
    same_as_golly QuickLife soup.rle 4096 -e hashlife --memory 48
    for memory in 8 2; do
        run soup.rle -g 4096 --memory "$memory" -o capped.rle >summary
        cmp capped.rle ours.rle
    done
}

# peak_kib OPTION...
peak_kib() {
    command time -f %M -o peak xglider --batch -e hashlife --random 1024x1024 --density 0.375 \
        --seed 1 -g 4096 "$@" >summary
    cat peak
}

test_the_process_stays_near_the_cap() {
    need /usr/bin/time
    if [[ ${XG_SANITIZER:-no} != no ]]; then
        echo "sanitizers add memory of their own"
        exit "$SKIPPED"
    fi
    local life endless
    life=$(peak_kib --memory 48)
    # This rule never settles, and would take several times the cap.
    endless=$(peak_kib --memory 48 -r B34/S34)
    ((life < 72 * 1024 && endless < 72 * 1024)) || fail "peaks of $life and $endless KiB"
    ((endless > 32 * 1024)) || fail "a peak of $endless KiB does not try the cap"
}

test_a_pattern_beyond_the_cap_is_refused() {
    expect_failure 1 "hashlife cannot hold the pattern within its memory cap of 1 MiB" \
        run --random 4096x4096 --seed 1 -g 1 --memory 1
}

test_a_bounded_grid_is_left_to_other_engines() {
    expect_failure 1 bitboard run --random 8x8 --seed 1 -r B3/S23:T64,64 -g 1
}

run_tests
