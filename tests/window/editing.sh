#!/bin/bash
# Drawing, selecting, the clipboard and undo, with the pointer and the keys.
# shellcheck disable=SC2016 # a $ in RLE ends a row
# shellcheck source=tests/support/tap.sh
source "$(dirname "$0")/../support/tap.sh"
# shellcheck source=tests/support/window.sh
source "$XG_SOURCE/tests/support/window.sh"
# shellcheck source=tests/support/controls.sh
source "$XG_SOURCE/tests/support/controls.sh"

test_a_click_toggles_and_a_drag_leaves_no_gaps() {
    start_empty
    await_pixel "$X" "$Y" "$PAPER"
    drag $((X - 256)) "$Y" $((X + 256)) "$Y"
    await_state population=9 box=-4,0,9,1
    await_pixel $((X + 64)) "$Y" "$CELL"
    drag "$X" "$Y" $((X + 256)) "$Y"
    await_state population=4 box=-4,0,4,1
    keys ctrl+z
    await_state population=9
    keys ctrl+shift+z
    await_state population=4
}

test_drawing_while_running() {
    start_empty
    enter rule B/S012345678
    keys Return
    await_state 'generation>1'
    drag $((X - 192)) $((Y - 192)) $((X + 192)) $((Y + 192))
    await_state population=7 box=-3,-3,7,7 running=1
}

test_the_state_picker() {
    need xclip
    start_empty
    enter rule WireWorld
    pick draw-state 3
    click_at "$X" "$Y"
    await_state population=1
    keys ctrl+a ctrl+c
    await_clipboard 'C!'
}

test_selecting_moving_and_reshaping() {
    need xclip
    start_empty
    drag "$X" "$Y" $((X + 128)) "$Y"
    click_at "$X" $((Y + 64))
    click_at $((X - 192)) $((Y - 192))
    await_state population=5

    click tool-select
    drag "$X" "$Y" $((X + 128)) $((Y + 64))
    await "the selection" shows "$SELECTED" grid
    pick edit crop
    await_state population=4 box=0,0,3,2
    drag "$X" "$Y" $((X - 128)) $((Y + 64))
    await_state population=4 box=-2,1,3,2
    keys ctrl+c
    await_clipboard '3o$o!'
    pick edit flip-horizontal
    keys ctrl+c
    await_clipboard '3o$2bo!'
    keys y ctrl+c
    await_clipboard '2bo$3o!'
    keys greater ctrl+c
    await_clipboard 'o$o$2o!'
    keys Delete
    await_state population=0
    enter density 100
    pick edit random-fill
    await_state population=6
    keys ctrl+x
    await_state population=0
    await_clipboard '2o$2o$2o!'
    click_at $((X + 256)) $((Y + 256))
    await "the selection to go" lacks "$SELECTED" grid
}

test_a_paste_floats_turns_and_combines() {
    need xclip
    start_empty
    offer clipboard $'!Name: row\nOOO'
    keys ctrl+v
    await_pixel "$X" "$Y" "$PASTED"
    move_to "$X" $((Y + 128))
    await_pixel "$X" $((Y + 128)) "$PASTED"
    has_state population=0
    keys greater Return
    await_state population=3 box=0,1,1,3 running=0

    keys shift+m
    click item.xor
    keys ctrl+v
    move_to "$X" $((Y + 128))
    await_pixel $((X + 64)) $((Y + 128)) "$PASTED"
    click_at "$X" $((Y + 128))
    await_state population=4 box=-1,1,3,3
}

test_a_middle_click_pastes_and_a_middle_drag_does_not() {
    need xclip
    start_empty
    offer primary $'x = 2, y = 2\n2o$2o!'
    changes grid drag "$X" "$Y" $((X + 30)) "$Y" 2
    lacks "$PASTED" grid
    click_at "$X" "$Y" 2
    await "the paste" shows "$PASTED" grid
    click_at "$X" "$Y"
    await_state population=4
}

test_a_right_click_opens_the_edit_menu() {
    start_empty
    click_at "$X" "$Y" 3
    click item.undo
    await_state population=1
}

test_a_field_takes_the_clipboard() {
    need xclip
    start_window
    offer clipboard B36/S125
    click rule
    keys ctrl+a BackSpace
    await "an empty field" rule_field_is_empty
    keys ctrl+v
    await "the paste" rule_field_has_text
    keys Return
    await_state rule=B36/S125
}

rule_field_is_empty() {
    ! rule_field_has_text
}

rule_field_has_text() {
    await_control rule
    (($(count_colors "40x$((BOX[3] - 8))+$((BOX[0] + 20))+$((BOX[1] + 4))") > 4))
}

test_a_collision_from_the_library_to_a_gif() {
    need xclip identify
    start_empty
    keys --repeat 4 bracketleft
    click library
    click stamp.glider
    await_no_control library-list
    xdotool keydown shift
    click_at $((X - 100)) $((Y - 100))
    xdotool keyup shift
    await_state population=5
    move_to $((X + 100)) $((Y - 100))
    keys x Return
    await_state population=10

    keys --repeat 8 space
    await_state generation=8
    keys --repeat 8 BackSpace
    await_state generation=0 population=10
    local before
    before=$(state box)
    click tool-select
    drag $((X + 10)) $((Y - 200)) $((X + 200)) "$Y"
    drag $((X + 100)) $((Y - 100)) $((X + 100)) $((Y - 60))
    await_state population=10 "box!=$before"
    pick run identify
    click result.accept
    await_clipboard 'c/4 diagonal'

    click record-gif
    type_text collision
    keys Return
    await_file collision.gif
    expect_equal "$(identify collision.gif | wc -l)" 60
    has_state generation=0
}

run_tests
