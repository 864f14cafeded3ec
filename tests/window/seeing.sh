#!/bin/bash
# What the controls say about themselves: titles, anchors, the seed and the speed slider.
# shellcheck source=tests/support/tap.sh
source "$(dirname "$0")/../support/tap.sh"
# shellcheck source=tests/support/window.sh
source "$XG_SOURCE/tests/support/window.sh"
# shellcheck source=tests/support/controls.sh
source "$XG_SOURCE/tests/support/controls.sh"

test_randomize_uses_a_typed_seed_once() {
    start_window --seed 1
    click seed
    keys ctrl+a 4 2
    click randomize
    await_batch --seed 42
    local typed
    typed=$(picture_hash "$(area_of grid)")
    click step
    await_batch --seed 42 -g 1
    click randomize
    await_state generation=0
    differs "$(area_of grid)" "$typed"
}

test_a_list_has_a_title() {
    start_window
    pick view theme
    await_control menu-title.theme
    keys Escape
    click rule-menu
    click item.generations
    await_control menu-title.generations
}

test_long_menus_fit_the_smallest_window() {
    start_window "$PATTERNS/spaceships/glider.rle"
    xdotool windowsize "$WINDOW" 480 360
    await_no_control record-gif
    click edit-menu
    await_control item.paste-mode
    has_control item.undo
    keys Escape
    pick run pause-when-settled
    click run-menu
    click item.step
    await_state generation=1
}

test_the_slider_follows_hyperspeed() {
    start_window "$PATTERNS/spaceships/glider.rle"
    changes speed keys h Return
}

run_tests
