#!/bin/bash
# The tables of the census and the soup search.
# shellcheck source=tests/support/tap.sh
source "$(dirname "$0")/../support/tap.sh"
# shellcheck source=tests/support/window.sh
source "$XG_SOURCE/tests/support/window.sh"
# shellcheck source=tests/support/controls.sh
source "$XG_SOURCE/tests/support/controls.sh"

test_a_row_of_the_census_marks_its_objects() {
    need xclip
    start_window -g 1103 "$PATTERNS/methuselahs/r-pentomino.rle"
    await_state generation=1103
    keys c
    click result.accept
    await_clipboard $'6\txq4_153\tglider\n'
    changes grid click result.row-1
}

# The SHA-256 of "shared0" has 133 ones, and that soup makes a block.
test_a_row_of_a_running_search_or_of_a_log_opens_its_soup() {
    need "$XG_BUILD/plugins/search.so"
    xglider --search 5 --root shared --haul log.txt
    start_window xq4_153 -g 4
    pick run search
    type_text '1e9 shared'
    keys Return
    click result.row-0
    await_state generation=0 population=133
    click cancel
    keys ctrl+z
    await_state population=5
    click result.close
    pick run merge
    type_text log.txt
    keys Return
    click result.row-0
    await_state generation=0 population=133
}

run_tests
