#!/bin/bash
# Every kind of X server shows the same cells.
# shellcheck source=tests/support/tap.sh
. "$(dirname "$0")/../support/tap.sh"
# shellcheck source=tests/support/window.sh
. "$XG_SOURCE/tests/support/window.sh"
# shellcheck source=tests/support/link.sh
. "$XG_SOURCE/tests/support/link.sh"

# check_painter DEPTH [XVFB_OPTION...]
check_painter() {
    need "$XG_BUILD/tests/display/painter-test"
    start_server "640x480x$1" "${@:2}"
    "$XG_BUILD/tests/display/painter-test"
}

test_painter_at_depth_24() {
    check_painter 24
}

test_painter_at_depth_30() {
    check_painter 30
}

test_painter_at_depth_16_without_shared_memory() {
    check_painter 16 -extension MIT-SHM
}

test_painter_with_a_colour_map() {
    check_painter 8
}

test_painter_with_a_fixed_colour_map() {
    check_painter 8 -cc 2
}

# Prints where the live cells are after a step, as a checksum of the red pixels.
live_pixels() {
    start_window --random 60x60 --seed 7 -geometry 800x600 "$@"
    keys space
    await_state generation=1
    screenshot grid.png "$(area_of grid)"
    (($(count_pixels ff0000 "$(area_of grid)") > 10 * $(state population))) || fail "no red cells"
    convert grid.png -fill black +opaque red rgb:- | cksum
    discard_window
}

test_all_depths_and_paths_show_the_same_cells() {
    use_pure_colours
    start_server 800x600x24
    live_pixels >expected
    start_relay 0 1000
    live_pixels -display "$FAR_DISPLAY" >actual
    cmp actual expected
    local server
    for server in 8 16 30 '24 -extension RENDER -extension MIT-SHM'; do
        # shellcheck disable=SC2086
        start_server 800x600x$server
        live_pixels >actual
        cmp actual expected || fail "the cells differ at depth $server"
    done
}

expect_lettering() {
    configure 'colors = { text = "#0000ff"; }'
    start_window --seed 1
    await_control step
    local label="$((BOX[2] - 24))x$((BOX[3] - 6))+$((BOX[0] + 12))+$((BOX[1] + 3))"
    (($(count_pixels 0000ff "$label") > 25)) || fail "the Step button has no label"
    click step
    await_state generation=1
}

test_text_without_render() {
    start_server 1024x768x24 -extension RENDER
    expect_lettering
}

test_text_with_no_fonts_on_this_machine() {
    echo '<fontconfig></fontconfig>' >fonts.conf
    export FONTCONFIG_FILE=$PWD/fonts.conf
    start_server 1024x768x24 -fp built-ins
    expect_lettering
}

shares_memory() {
    grep -q SYSV "/proc/$WINDOW_PID/maps"
}

# show_many_states [WRAPPER...]: sets PICTURE.
show_many_states() {
    launch "$@" xglider --random 300x300 --seed 3 -r 345/2/12 -g 9
    await_state generation=9
    PICTURE=$(picture_hash "$(area_of grid)")
}

test_many_states_are_the_same_near_and_far() {
    show_many_states env
    local near=$PICTURE
    discard_window
    start_relay 0 1000
    show_many_states env "DISPLAY=$FAR_DISPLAY"
    expect_equal "$PICTURE" "$near"
}

test_shared_memory_is_used_unless_turned_off() {
    show_many_states env
    shares_memory
    local shared=$PICTURE
    discard_window
    configure 'shared_memory = false'
    show_many_states env
    if shares_memory; then fail "it shares memory"; fi
    expect_equal "$PICTURE" "$shared"
}

# As in a container: the extension is there, but the server cannot see the segment.
test_shared_memory_falls_back_in_silence() {
    local apart=(unshare --map-current-user --ipc)
    "${apart[@]}" true || exit "$SKIPPED"
    show_many_states env
    local shared=$PICTURE
    discard_window
    show_many_states "${apart[@]}"
    if shares_memory; then fail "it shares memory"; fi
    expect_equal "$PICTURE" "$shared"
    expect_equal "$(<"$WINDOW_LOG")" ""
}

run_tests
