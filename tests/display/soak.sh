#!/bin/bash
# `make soak`: runs a torus that never settles for ten minutes, and checks that the memory of
# xglider and of the X server levels off. XG_MINUTES and XG_SPEED change the run.
# shellcheck source=tests/support/tap.sh
. "$(dirname "$0")/../support/tap.sh"
# shellcheck source=tests/support/window.sh
. "$XG_SOURCE/tests/support/window.sh"
# shellcheck source=tests/support/link.sh
. "$XG_SOURCE/tests/support/link.sh"

readonly SAMPLES=10 SLACK_KIB=1024
exec 4>&1

resident_kib() {
    awk '/^VmRSS/ { print $2 }' "/proc/$1/status"
}

test_memory_levels_off() {
    # The timeline grows until it meets its budget, which a small one does early in the run.
    configure "speed = ${XG_SPEED:-60}" 'history_memory = 4'
    start_window --random 200x200 --density 0.4 --seed 1 -r B34/S34:T200,200
    keys Return
    local client=() server=() sample
    for ((sample = 1; sample <= SAMPLES; sample++)); do
        sleep $((${XG_MINUTES:-10} * 60 / SAMPLES))
        keys bracketleft bracketright F1 Escape
        has_state running=1
        client[sample]=$(resident_kib "$WINDOW_PID")
        server[sample]=$(resident_kib "$SERVER_PID")
        echo "# generation $(state generation): xglider ${client[sample]} KiB," \
            "X server ${server[sample]} KiB" >&4
    done
    ((client[SAMPLES] <= client[SAMPLES / 2] + SLACK_KIB)) || fail "xglider keeps growing"
    ((server[SAMPLES] <= server[SAMPLES / 2] + SLACK_KIB)) || fail "the X server keeps growing"
}

run_tests
