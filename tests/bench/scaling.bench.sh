#!/bin/bash
# How the bitboard compares with its own kernel, and how it scales with threads and with size.
# shellcheck source=tests/bench/bench.sh
source "$XG_SOURCE/tests/bench/bench.sh"

readonly GENERATIONS=1000

# stepping FILE OPTION...: sets `whole` to the time of a run and `seconds` to that of its steps,
# which leaves out a run of one generation: reading, loading and storing.
stepping() {
    measure xglider --batch --memory 2000 -e bitboard -g 1 "$@"
    local overhead=$seconds
    measure xglider --batch --memory 2000 -e bitboard -g "$GENERATIONS" "$@"
    whole=$seconds
    seconds=$(calculate %.4f "$whole - $overhead")
}

# billions SIDE: cell updates a second in the last run.
billions() {
    calculate %.0f "$1 * $1 * $GENERATIONS / $seconds / 1e9"
}

instruction_sets() {
    wanted 'bitboard instruction sets' || return 0
    local file ceilings simd ceiling one
    file=$(soup 4096)
    ceilings=$("$XG_BUILD/tests/bench/ceiling")
    heading 'Bitboard on soup 4096: billions of cell updates a second' 'Instruction set' \
        'Kernel alone, in cache' 'One thread' "$(nproc) threads"
    while read -r simd ceiling; do
        echo "plugins = { bitboard = { simd = \"$simd\"; }; };" >simd.conf
        stepping "$file" -c simd.conf --threads 1
        one=$(billions 4096)
        stepping "$file" -c simd.conf
        row "$simd" "$ceiling" "$one" "$(billions 4096)"
    done <<<"$ceilings"
}

sizes() {
    wanted 'bitboard sizes' || return 0
    local side file
    heading 'Bitboard by size of soup' Side 'Whole run, s' 'Nanoseconds a cell' \
        'Billions of updates a second' 'Peak, MiB'
    for side in 4096 12288; do
        file=$(soup "$side")
        stepping "$file"
        row "$side" "$whole" "$(calculate %.2f "$whole * 1e9 / $side / $side")" \
            "$(billions "$side")" "$peak_mib"
    done
}

instruction_sets
sizes
