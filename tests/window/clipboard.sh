#!/bin/bash
# Copying and pasting with other programs.
# shellcheck source=tests/support/tap.sh
. "$(dirname "$0")/../support/tap.sh"
# shellcheck source=tests/support/window.sh
. "$XG_SOURCE/tests/support/window.sh"
# shellcheck source=tests/support/link.sh
. "$XG_SOURCE/tests/support/link.sh"

test_copy_answers_every_kind_of_request() {
    need xclip
    write_glider glider.rle
    start_window glider.rle
    keys ctrl+a ctrl+c
    await "the copy" take_selection clipboard copy.rle
    expect_equal "$(cells_of copy.rle)" "$(cells_of glider.rle)"
    xclip -o -selection primary | cmp - copy.rle
    xclip -o -selection clipboard -t STRING | cmp - copy.rle
    probe multiple | cmp - copy.rle
    expect_contains "$(xclip -o -selection clipboard -t TARGETS | xargs)" "MULTIPLE UTF8_STRING"
    if xclip -o -selection clipboard -t image/png; then fail "it offered a picture"; fi
}

test_string_is_latin1() {
    need xclip
    printf '%s\n' '#C café 滑' 'x = 3, y = 1' '3o!' >noted.rle
    start_window noted.rle
    keys ctrl+i
    click text-copy
    await "the copy" take_selection clipboard copy.txt
    expect_contains "$(<copy.txt)" 'café 滑'
    expect_contains "$(xclip -o -selection clipboard -t STRING | iconv -f latin1 -t utf8)" 'café ?'
}

copy_with_a_manager() {
    write_glider glider.rle
    start_window glider.rle
    background "$XG_BUILD/tests/display/probe" manager >kept.rle 2>manager.log
    MANAGER_PID=$!
    await "the manager" grep -q ready manager.log
    keys ctrl+a ctrl+c
    await "the copy" take_selection clipboard copy.rle
}

test_a_clipboard_manager_gets_the_copy_at_quit() {
    copy_with_a_manager
    keys ctrl+q
    await_exit 0
    wait "$MANAGER_PID"
    cmp kept.rle copy.rle
}

test_a_silent_clipboard_manager_does_not_prevent_quitting() {
    copy_with_a_manager
    kill -STOP "$MANAGER_PID"
    keys ctrl+q
    await_exit 0
}

test_a_copied_post_opens_or_offers_its_rule() {
    printf '%s\n' 'Try this:' '[code]' 'x = 3, y = 1, rule = B2/S34H' '3o!' '[/code]' >post.txt
    start_window --random 30x30
    offer_selection clipboard post.txt
    keys ctrl+v
    click error.accept
    await_state rule=B2/S34H
    keys Escape ctrl+z
    await_state rule=B3/S23
    keys ctrl+shift+o
    await_state rule=B2/S34H population=3
}

test_archives_are_browsed_and_pictures_imported() {
    need zip convert
    write_glider glider.rle
    printf 'OO\nOO\n' >block.cells
    zip -q both.zip glider.rle block.cells
    convert -size 7x2 xc:black dark.png
    start_window both.zip
    await_control library.glider
    lacks_control library.acorn
    click library.block
    await_state population=4
    keys ctrl+o
    type_text dark.png
    keys Return
    click error.accept
    await_state population=14
}

test_paste_from_the_clipboard_and_from_primary() {
    write_glider glider.rle
    printf 'OO\nOO\n' >block.cells
    start_empty_window
    offer_selection clipboard glider.rle
    offer_selection primary block.cells
    keys ctrl+v
    place_paste 5
    keys ctrl+z
    await_state population=0
    click grid 2
    place_paste 4
}

# Over 2 MB, which takes INCR both ways.
check_large_transfers() {
    local population
    population=$(field population "$(xglider --batch --random 2400x2400 --seed 5 -o big.rle)")
    (($(stat -c %s big.rle) > 2000000))
    start_empty_window "$@"
    offer_selection clipboard big.rle
    keys ctrl+v
    place_paste "$population"
    keys ctrl+a ctrl+c
    await "the copy" ended "$OWNER_PID"
    take_selection clipboard copy.rle
    expect_equal "$(cells_of copy.rle)" "$(cells_of big.rle)"
}

test_large_transfers() {
    check_large_transfers
}

test_large_transfers_over_a_link() {
    start_server 1024x768x24
    start_relay 2 1000
    check_large_transfers -display "$FAR_DISPLAY"
}

test_a_silent_owner_does_not_stop_the_window() {
    write_glider glider.rle
    start_empty_window
    offer_selection clipboard glider.rle
    kill -STOP "$OWNER_PID"
    keys ctrl+v space
    await_state generation=1
    await_control error
    kill -KILL "$OWNER_PID"
    offer_selection clipboard glider.rle
    keys ctrl+v
    place_paste 5
}

test_a_reader_that_vanishes_does_no_harm() {
    need xclip
    start_window --random 2000x2000 --seed 1
    keys ctrl+a ctrl+c
    await "the copy" take_selection clipboard first.rle
    local reader
    for _ in {1..10}; do
        xclip -o -selection clipboard >/dev/null &
        reader=$!
        sleep "0.00$((RANDOM % 10))"
        kill -KILL "$reader" 2>/dev/null || true
    done
    take_selection clipboard second.rle
    cmp first.rle second.rle
}

run_tests
