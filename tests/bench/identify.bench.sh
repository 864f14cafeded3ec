# shellcheck shell=bash
# Identify on patterns that do not repeat, beside a plain run of 10,000 generations.
# shellcheck source=tests/bench/bench.sh
source "$XG_SOURCE/tests/bench/bench.sh"

# compare NAME FILE [TARGET]
compare() {
    measure xglider --batch -g 10000 "$2"
    local running=$seconds
    measure xglider --identify "$2"
    row "$1" "$(grep -oP 'kind=\K\S+' <<<"$output")" "$running" "$seconds" "${3:-}"
}

heading Identify Pattern Kind 'Running, s' 'Identifying, s' 'Target, s'
! wanted 'identify soup 1024' || compare 'soup 1024' "$(soup 1024)" 2
for name in guns/gosper-glider-gun methuselahs/r-pentomino methuselahs/rabbits; do
    ! wanted "identify $name" || compare "${name#*/}" "$XG_SOURCE/conf/patterns/$name.rle"
done
