#!/bin/bash
# Whatever ends the window, and whenever, unsaved work comes back whole.
# shellcheck source=tests/support/tap.sh
. "$(dirname "$0")/../support/tap.sh"
# shellcheck source=tests/support/window.sh
. "$XG_SOURCE/tests/support/window.sh"
# shellcheck source=tests/support/link.sh
. "$XG_SOURCE/tests/support/link.sh"

readonly ROUNDS=${XG_ROUNDS:-3}

make_soup() {
    RANDOM=${XG_SEED:-1}
    configure 'speed = 200' 'autosave = 1'
    xglider --batch --random "$1" --seed 4 -r B36/S23 -o soup.rle >/dev/null
    start_server 1024x768x24
}

run_edited_soup() {
    rm -rf .local/state
    start_window soup.rle "$@"
    draw_lone_cell
    keys Return
    await_state 'generation>0'
}

wait_a_random_moment() {
    sleep "0.$((RANDOM % 3))$((RANDOM % 10))$((RANDOM % 10))"
}

# expect_whole FILE: it holds the soup as it was at the generation that it states.
expect_whole() {
    local summary generation
    summary=$(xglider --batch "$1" -o saved.lif)
    expect_equal "$(field rule "$summary")" B36/S23
    generation=$(field generation "$summary")
    ((generation > 0))
    xglider --batch soup.rle -g "$generation" -o expected.lif >/dev/null
    cmp saved.lif expected.lif
    expect_equal "$(stat -c %a "$1")" 600
}

test_a_cut_link() {
    make_soup 200x200
    for ((round = 0; round < ROUNDS; round++)); do
        start_relay 10 10
        run_edited_soup -display "$FAR_DISPLAY"
        wait_a_random_moment
        kill -KILL "$RELAY_PID"
        await_exit 1
        expect_contains "$(<"$WINDOW_LOG")" "the connection to the display was lost"
        expect_whole "$(rescued_file)"
    done
}

test_a_signal_even_on_a_dead_link() {
    make_soup 200x200
    for signal in HUP TERM INT; do
        start_relay 10 10
        rm -rf .local/state
        launch env --default-signal xglider soup.rle -display "$FAR_DISPLAY"
        draw_lone_cell
        keys Return
        await_state 'generation>0'
        kill -STOP "$RELAY_PID"
        wait_a_random_moment
        kill -"$signal" "$WINDOW_PID"
        kill -"$signal" "$WINDOW_PID" 2>/dev/null || true
        await_exit 1
        expect_whole "$(rescued_file)"
        kill -KILL "$RELAY_PID"
    done
}

test_a_server_or_window_that_goes_away() {
    make_soup 60x60
    run_edited_soup
    xdotool windowclose "$WINDOW"
    await_exit 1
    expect_whole "$(rescued_file)"
    run_edited_soup
    stop_process "$SERVER_PID"
    await_exit 1
    expect_whole "$(rescued_file)"
}

# SIGTERM starts a save over the autosaved file, and SIGKILL comes in the course of it.
test_kill_9_even_in_mid_save() {
    make_soup 1000x1000
    for ((round = 0; round < ROUNDS; round++)); do
        run_edited_soup
        await "an autosave of the run" autosaved_after_start
        wait_a_random_moment
        if ((round > 0)); then
            kill -TERM "$WINDOW_PID"
            sleep "0.0$((RANDOM % 3))$((RANDOM % 10))"
        fi
        kill -KILL "$WINDOW_PID" 2>/dev/null || true
        wait "$WINDOW_PID" || true
        expect_whole "$(saved_file)"
    done
}

saved_file() {
    find .local/state/xglider -name pattern.gz 2>/dev/null | grep -m 1 .
}

autosaved_after_start() {
    local file
    file=$(saved_file) && [[ $(xglider --batch "$file") != generation=0\ * ]]
}

test_the_next_start_restores_it() {
    make_soup 60x60
    run_edited_soup
    keys Return
    await_state running=0
    local summary
    kill -HUP "$WINDOW_PID"
    await_exit 1
    summary=$(xglider --batch "$(rescued_file)")
    start_window
    click recovery.accept
    await_state "generation=$(field generation "$summary")" "box=$(field box "$summary")" \
        "population=$(field population "$summary")" rule=B36/S23
}

test_an_untouched_soup_leaves_no_file() {
    start_window
    kill -TERM "$WINDOW_PID"
    await_exit 1
    expect_equal "$(<"$WINDOW_LOG")" "xglider: stopped by a signal: Terminated"
    if saved_file; then fail "it was saved"; fi
}

run_tests
