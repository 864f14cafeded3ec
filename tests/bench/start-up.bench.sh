# shellcheck shell=bash
# What a trivial batch run costs. The window's section has the time to the first frame.
# shellcheck source=tests/bench/bench.sh
. "$XG_SOURCE/tests/bench/bench.sh"

# start_up NAME OPTION...
start_up() {
    wanted "$1" || return 0
    RUNS=101 measure xglider --batch start-up.rle "${@:2}"
    [[ $(population_in "$output") == 5 ]] || die "$1: the glider was lost"
    local plugins
    plugins=$(LD_DEBUG=libs xglider --batch start-up.rle "${@:2}" 2>&1 |
        grep -c 'calling init: .*/plugins/')
    row "$1" "$(calculate %.1f "$seconds * 1000")" "$plugins of $(xglider --list-plugins | wc -l)"
}

printf '%s\n' 'x = 3, y = 3' 'bo$' '2bo$' '3o!' >start-up.rle
heading Start-up Case ms 'Plugins loaded'
start_up 'start-up: a glider, 4 generations' -g 4
start_up 'start-up: the same, saved as macrocell' -g 4 -o start-up.mc
