# shellcheck shell=bash
# --each on 10,000 small objects: the whole process.
# shellcheck source=tests/bench/bench.sh
. "$XG_SOURCE/tests/bench/bench.sh"

# each NAME FILE [OPTION]...
each() {
    wanted "$1" || return 0
    measure xglider --each "${@:2}"
    (($(grep -c source= <<<"$output") == 10000)) || die "$1: patterns were lost"
    row "$1" "$seconds" "$(calculate %.0f "10000 / $seconds")" "$peak_mib"
}

codes=(xs4_33 xs6_696 xs7_2596 xs5_253 xp2_7 xp2_7e xq4_153 xq4_6frc xp15_4r4z4r4 xs8_6996)
objects=$(for code in "${codes[@]}"; do xglider "$code" -o - 2>/dev/null; done)
for ((i = 0; i < 1000; i++)); do printf '%s\n' "${codes[@]}"; done >objects.txt
for ((i = 0; i < 1000; i++)); do printf '%s\n' "$objects"; done >objects.rle

heading '10,000 small objects with --each' Run Seconds 'Objects a second' 'Peak, MiB'
each 'each: identify apgcodes' objects.txt --identify
each 'each: identify RLEs' objects.rle --identify
each 'each: 100 generations' objects.txt -g 100
each 'each: a script that turns them' objects.txt --do select-all --do rotate-clockwise
