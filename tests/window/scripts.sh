#!/usr/bin/env bash
# Scripts in the window: at its start, from keys, and through the control socket.
# shellcheck source=tests/support/tap.sh
source "$(dirname "$0")/../support/tap.sh"
# shellcheck source=tests/support/window.sh
source "$(dirname "$0")/../support/window.sh"
# shellcheck source=tests/support/examples.sh
source "$(dirname "$0")/../support/examples.sh"

send() {
    timeout "$PATIENCE" xglider --control s --send "$@"
}

# Standard input to the socket, and its answers to standard output.
talk() {
    socat -t "$PATIENCE" - UNIX-CONNECT:s
}

is_running() {
    [[ $(send summary) == *running=1* ]]
}

test_a_script_runs_at_the_start_and_its_failure_ends_the_program() {
    start_window xs4_33 --do 'tile 2x1 10,1' --do 'go-to 3' -g 4
    await_state generation=7 population=8
    expect_failure 2 "--do:1: there is no command" timeout "$PATIENCE" xglider --do nonsense
    expect_failure 1 "--do:2: crop: Select" timeout "$PATIENCE" xglider --do step --do crop
}

test_keys_give_arguments_and_run_scripts() {
    mkdir conf
    printf 'go-to +1000\nset-cells 50,50\n' >conf/good.txt
    printf 'step\ncrop\nstep\n' >conf/bad.txt
    echo 'keys = { go-to = "F5 +100"; script = ["F6 good.txt", "F7 bad.txt"]; };' >conf/a.conf
    start_window xs4_33 -c conf/a.conf
    keys F5
    await_state generation=100
    keys F6
    await_state generation=1100 population=5
    keys F7
    await_control error.close
    await_state generation=1101
    keys ctrl+g
    await_control panel-ok
    echo 'keys = { crop = "F5 F6"; go-to = ["F7 1", "F7 2"]; };' >conf/a.conf
    expect_failure 1 "crop takes no argument" xglider --check-config -c conf/a.conf
    expect_failure 1 '"F7" is already bound' xglider --check-config -c conf/a.conf
}

test_each_line_gets_its_answer_and_is_one_undo_step() {
    need socat jq
    start_window xs4_33 --control s
    expect_equal "$(stat -c %a s)" 600
    printf '%s\r\n' 'set-cells 9,9 9,10' 'go-to +5' step undo undo undo '' crop 'no "such' info \
        cells quit | head -c -8 | talk >out
    expect_equal "$(jq -r '.status // "\(.generation):\(.population)"' out | xargs)" \
        "0:6 5:4 6:4 5:4 0:6 0:4 0:4 1 2 2 0:4"
    expect_equal "$(tail -n 1 out | jq -c .cells)" '[[0,0,1],[1,0,1],[0,1,1],[1,1,1]]'
    send 'set-cells 9,9'
    expect_failure 1 "unsaved edits" send quit
    expect_failure 2 "needs an argument" send open
    expect_failure 1 "failed" send crop --json
    lacks_control panel-ok
    send 'quit discard'
    await_exit 0
    [[ ! -e s ]]
    expect_failure 1 "no window is listening" send step
}

test_bad_clients_hold_up_only_themselves() {
    need socat jq
    start_window xs4_33 --control s
    mkfifo silence
    exec 9<>silence
    background socat -u PIPE:silence UNIX-CONNECT:s
    printf ste >&9
    # The first never reads its answers, and the second never stops asking.
    background socat -u 'EXEC:yes summary' UNIX-CONNECT:s
    background socat 'EXEC:yes summary!!OPEN:/dev/null' UNIX-CONNECT:s
    printf 'go-to 10\ngo-to 2' | socat -u - UNIX-CONNECT:s
    await_state 'generation>1'
    { head -c 200000 /dev/zero | tr '\0' x && printf '\na\0b\ngo-to 20\n'; } | talk >out
    expect_equal "$(jq -r '.error // .generation' out)" \
        $'a line can have at most 65535 bytes\na line cannot hold a zero byte\n20'
    keys space
    await_state generation=21
}

test_a_second_client_cancels_a_long_command() {
    start_window --random 100 --seed 1 -e hashset --control s
    send 'go-to 1e15' 2>errors &
    local client=$! status=0
    await "the go-to" is_running
    send cancel
    wait "$client" || status=$?
    expect_equal "$status" 1
    expect_contains "$(<errors)" "go-to: Stopped at generation"
}

test_only_a_stale_socket_is_replaced() {
    start_window xs4_33 --control s
    expect_failure 1 "another program is listening" timeout "$PATIENCE" xglider --control s
    send step
    discard_window
    [[ -S s ]]
    start_window xp2_7 --control s
    expect_equal "$(field population "$(send summary)")" 3
    echo precious >file
    expect_failure 1 "no socket" timeout "$PATIENCE" xglider --control file
    expect_equal "$(<file)" precious
    expect_failure 2 "needs --control" xglider --send step
    expect_failure 2 "not for a batch run" xglider --batch --control s
}

test_the_example_of_driving_a_window() {
    need socat
    start_server
    run_example life.sock
    expect_contains "$(xglider --batch r.rle)" "generation=1103 population=116 "
}

run_tests
