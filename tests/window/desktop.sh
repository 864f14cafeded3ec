#!/bin/bash
# The window among other programs: hints, window managers, the keyboard and drops.
# shellcheck source=tests/support/tap.sh
. "$(dirname "$0")/../support/tap.sh"
# shellcheck source=tests/support/window.sh
. "$XG_SOURCE/tests/support/window.sh"
# shellcheck source=tests/support/link.sh
. "$XG_SOURCE/tests/support/link.sh"

test_no_display_suggests_what_to_do() {
    expect_failure 1 "--batch" xglider
    expect_failure 1 "ssh -X" xglider
    expect_failure 1 "cannot open the display nonsense" xglider -display nonsense
}

test_wrong_geometry_is_wrong_usage() {
    expect_failure 2 "-geometry big" xglider -geometry big
    expect_failure 2 "-geometry 70000x10" xglider -geometry 70000x10
}

test_hints_and_geometry() {
    need xwininfo
    write_glider flier.rle
    start_window -geometry 700x500-30+20 flier.rle
    local properties
    properties=$(xprop -id "$WINDOW" -notype -f _NET_WM_ICON 32c ' $0 by $1\n')
    expect_contains "$properties" 'WM_CLASS = "xglider", "XGlider"'
    expect_contains "$properties" 'WM_DELETE_WINDOW'
    expect_contains "$properties" 'minimum size'
    expect_contains "$properties" '_NET_WM_ICON 16 by 16'
    expect_contains "$(xdotool getwindowname "$WINDOW")" flier
    expect_contains "$(xwininfo -id "$WINDOW")" '700x500-30+20'
}

test_keys_work_with_no_window_manager_and_the_pointer_elsewhere() {
    start_server 1280x1024x24
    xdotool mousemove 1279 1023
    background xglider -geometry 600x400
    WINDOW_PID=$!
    await "the window" find_window
    await "the focus" has_focus
    keys space
    await_state generation=1
}

has_focus() {
    [[ $(xdotool getwindowfocus -f 2>/dev/null) == "$WINDOW" ]]
}

test_shortcuts_hold_with_caps_lock_and_on_the_keypad() {
    start_window
    keys Caps_Lock space ctrl+z Caps_Lock KP_Enter
    await_state running=1
    keys KP_Enter Caps_Lock ctrl+q
    await_exit 0
}

test_typed_text_is_utf8_with_dead_keys() {
    need setxkbmap
    start_server 1280x1024x24
    setxkbmap de
    write_glider 'café-ß€.rle'
    start_window
    keys ctrl+o
    type_text caf
    keys dead_acute e minus ssharp EuroSign
    type_text .rle
    keys Return
    await_state population=5
}

# By keycode, since xdotool would map a spare key to a letter that the layout lacks.
readonly KEY_Q=24 KEY_R=27 KEY_N=57 KEY_CONTROL=37

test_shortcuts_hold_in_layouts_without_latin_letters() {
    need setxkbmap
    start_server 1280x1024x24
    local layout
    for layout in ru ara gr,us il,us; do
        start_window --seed 1
        keys Escape # the first key from xdotool resets the server's layout
        setxkbmap "$layout"
        keys "$KEY_CONTROL+$KEY_N"
        await_state population=0
        keys "$KEY_R"
        await_state 'population>0'
        keys "$KEY_CONTROL+$KEY_Q"
        await_exit 0
    done
}

test_a_key_with_super_is_no_shortcut() {
    write_glider glider.rle
    start_window glider.rle
    keys super+r space
    await_state generation=1 population=5
}

# Missing characters all look alike, so two comments differ only if a font was found for them.
check_fallback_font() {
    need /usr/share/fonts/truetype/wqy/wqy-microhei.ttc
    local text pictures=()
    for text in 滑翔机 太空船; do
        printf '%s\n' "#C $text" 'x = 3, y = 1' '3o!' >noted.rle
        start_window noted.rle
        keys ctrl+i
        pictures+=("$(picture_hash "$(area_of text)")")
        discard_window
    done
    [[ ${pictures[0]} != "${pictures[1]}" ]] || fail "the comments look the same"
}

test_another_font_supplies_missing_characters() {
    check_fallback_font
}

test_another_font_supplies_missing_characters_without_render() {
    start_server 1280x1024x24 -extension RENDER
    check_fallback_font
}

has_manager() {
    wmctrl -m >/dev/null 2>&1
}

test_under_openbox() {
    need openbox wmctrl
    start_server 1280x1024x24
    background openbox
    await "openbox" has_manager
    use_pure_colours
    start_window --seed 1
    click step
    await_state generation=1
    (($(count_pixels ff0000) > $(state population)))
    await_control step
    local left=${BOX[0]}
    wmctrl -i -r "$WINDOW" -b add,maximized_vert,maximized_horz
    await "a new layout" control_moved step "$left"
    wmctrl -i -c "$WINDOW"
    await_exit 0
    expect_equal "$(<"$WINDOW_LOG")" ""
}

control_moved() {
    has_control "$1" && ((BOX[0] != $2))
}

test_an_uncovered_window_is_whole_without_the_program() {
    start_window --seed 1
    local first=$WINDOW first_pid=$WINDOW_PID before
    xdotool mousemove 1279 1023
    before=$(picture_hash "$(area_of grid)")
    kill -STOP "$first_pid"
    start_window --seed 2
    discard_window
    WINDOW=$first
    await "the old picture" has_picture "$before"
}

taller_than() {
    has_control step && ((BOX[3] > $1))
}

test_text_follows_xft_dpi_and_the_config() {
    need xrdb
    start_server 2560x1600x24
    start_window
    await_control step
    local plain=${BOX[3]}
    configure 'font = "sans-serif:size=16"'
    await "a larger font" taller_than $((plain * 5 / 4))
    discard_window
    rm -r .config
    xrdb -nocpp <<<'Xft.dpi: 192'
    start_window
    taller_than $((plain * 7 / 4))
    if taller_than $((plain * 9 / 4)); then fail "scaled twice"; fi
}

test_a_dropped_file_opens() {
    write_glider 'a glider é.rle'
    start_window
    local uri="file://$PWD/a%20glider%20%C3%A9.rle"
    expect_equal "$(probe drop "$WINDOW" image/png "$uri")" refused
    expect_equal "$(probe drop "$WINDOW" text/uri-list "${uri/file:/ftp:}")" refused
    expect_equal "$(probe drop "$WINDOW" text/uri-list "${uri/file:\/\//file://elsewhere}")" refused
    expect_equal "$(probe drop "$WINDOW" text/uri-list "$uri%00")" refused
    has_state 'population>5'
    expect_equal "$(probe drop "$WINDOW" text/uri-list $'# note\r\n'"$uri"$'\r\n')" accepted
    await_state population=5
}

run_tests
