#!/bin/bash
# The window at the far end of a slow link.
# shellcheck source=tests/support/tap.sh
. "$(dirname "$0")/../support/tap.sh"
# shellcheck source=tests/support/window.sh
. "$XG_SOURCE/tests/support/window.sh"
# shellcheck source=tests/support/link.sh
. "$XG_SOURCE/tests/support/link.sh"

wakeups() {
    awk '/^voluntary_ctxt_switches/ { sum += $2 } END { print sum }' "/proc/$WINDOW_PID/status"
}

at_rest() {
    local before
    before=$(wakeups)
    silent_for 1.5 && [[ $(wakeups) == "$before" ]]
}

test_a_paused_window_sends_nothing_and_never_wakes() {
    start_server 1024x768x24
    start_relay 20 10
    start_far_window
    keys Return
    await_state 'generation>3'
    keys Return
    await_state running=0
    await "rest" at_rest
}

# Sets EACH. Frames are counted for a little longer than bytes, so a busy machine does no harm.
measure_bytes_a_frame() {
    local before after
    background xprop -id "$WINDOW" -spy _XGLIDER_STATE >frames
    await "xprop" test -s frames
    before=$(bytes_sent)
    await "frames" has_frames 60
    after=$(bytes_sent)
    await "one more frame" has_frames $(($(wc -l <frames) + 1))
    EACH=$(((after - before) / $(wc -l <frames)))
}

has_frames() {
    (($(wc -l <frames) >= $1))
}

# One bit a cell: the surround of the torus must not be sent along as a third colour.
test_a_torus_of_soup_takes_a_bit_a_cell() {
    expect_bytes_a_frame $((501 * 501 / 8 + 4096)) --random 501x501 --density 0.4 -r B34/S34:T501,501
}

# expect_bytes_a_frame LIMIT [XGLIDER_ARGUMENT...]
expect_bytes_a_frame() {
    configure 'speed = 60'
    [[ -n ${DISPLAY:-} ]] || start_server 1280x1024x24
    start_relay 0 1000
    start_far_window --seed 1 "${@:2}"
    keys Return
    await_state 'generation>1'
    measure_bytes_a_frame
    ((EACH <= $1)) || fail "$EACH bytes a frame"
}

test_a_frame_of_the_default_soup_is_small() {
    expect_bytes_a_frame 4096
}

test_and_not_much_larger_without_render() {
    start_server 1280x1024x24 -extension RENDER
    expect_bytes_a_frame 16384
}

queued_for_relay() {
    local port
    printf -v port '%04X' $((6000 + ${FAR_DISPLAY#*:}))
    local total=0 queues
    while read -r queues; do
        total=$((total + 16#${queues%:*} + 16#${queues#*:}))
    done < <(awk -v port=":$port" '$2 ~ port || $3 ~ port { print $5 }' /proc/net/tcp)
    echo "$total"
}

test_frames_are_dropped_while_the_link_stalls() {
    configure 'speed = "max"'
    start_server 1024x768x24
    start_relay 20 10
    start_far_window --random 600x600 --seed 1 -r B3678/S34678:T600,600 --density 0.5
    keys Return
    await_state 'generation>10'
    kill -STOP "$RELAY_PID"
    sleep 1
    (($(queued_for_relay) < 100000)) || fail "$(queued_for_relay) bytes are queued"
    kill -CONT "$RELAY_PID"
    keys Return
    await_state running=0
}

test_frames_abandoned_in_mid_air_leave_no_trace() {
    local soup=(--random 500x500 --seed 2 --density 0.4) expected
    local moves=(space Left space Up bracketright space Right bracketleft space Down)
    start_server 1024x768x24
    start_window "${soup[@]}"
    keys "${moves[@]}" space
    await_state generation=5
    expected=$(picture_hash "$(area_of grid)")
    discard_window
    start_relay 30 2
    start_far_window "${soup[@]}"
    xdotool key --delay 50 "${moves[@]}" space
    await_state generation=5
    await "the same picture" has_picture "$expected"
}

run_tests
