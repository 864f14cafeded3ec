#!/bin/bash
# Seeded random input, which must neither crash the window nor hang it. XG_SEED and XG_EVENTS
# give other and longer storms.
# shellcheck source=tests/support/tap.sh
. "$(dirname "$0")/../support/tap.sh"
# shellcheck source=tests/support/window.sh
. "$XG_SOURCE/tests/support/window.sh"
# shellcheck source=tests/support/link.sh
. "$XG_SOURCE/tests/support/link.sh"

readonly EVENTS=${XG_EVENTS:-1200} GUST=25
readonly KEYS=(Return Return Escape Escape Escape space BackSpace Tab shift+Tab Delete Left Right Up
    Down Home End Prior Next plus minus bracketleft bracketright question F1 F10 comma
    {a..z} {0..9} ctrl+{a,c,d,e,g,i,l,o,r,s,v,v,x,y,z,z} alt+{e,r,v,w} shift+{Left,Up})

# Prints one action for xdotool. CONTROLS lists the boxes on show.
random_action() {
    local x y width height
    case $((RANDOM % 20)) in
    [0-6]) echo "key --delay 1 ${KEYS[RANDOM % ${#KEYS[@]}]}" ;;
    [7-9] | 1[01])
        read -r x y width height <<<"${CONTROLS[RANDOM % ${#CONTROLS[@]}]}"
        echo "mousemove -- $((x + RANDOM % (width + 1))) $((y + RANDOM % (height + 1)))"
        echo "mousedown 1 mouseup 1"
        ;;
    1[2-4]) echo "mousemove $((RANDOM % 900)) $((RANDOM % 700))" ;;
    15) echo "mousedown $((RANDOM % 3 + 1))" ;;
    16) echo "mouseup 1 mouseup 2 mouseup 3" ;;
    1[78]) echo "click --delay 1 --repeat $((RANDOM % 4 + 1)) $((RANDOM % 4 + 4))" ;;
    19) ((RANDOM % 4)) || echo "windowsize $WINDOW $((RANDOM % 900 + 1)) $((RANDOM % 700 + 1))" ;;
    esac
}

# A storm may answer any file chooser, so the window is left unable to write a byte to any file.
start_harmless_window() {
    need prlimit
    launch bash -c 'trap "" XFSZ; exec xglider "$@" > >(cat) 2>&1' - --memory 64 "$@"
    prlimit --pid "$WINDOW_PID" --fsize=0
}

gust() {
    mapfile -t CONTROLS < <(controls | grep -vE '^(quit|discard)' | grep -oE '( -?[0-9]+){4}$')
    CONTROLS+=('0 0 400 300')
    for ((i = 0; i < GUST; i++)); do random_action; done >actions
    xdotool - <actions >/dev/null 2>&1 || true
}

has_size() {
    has_control grid && ((BOX[2] > 700))
}

# storm EVENTS [XGLIDER_ARGUMENT...]
storm() {
    local events=$1 answers
    shift
    RANDOM=${XG_SEED:-1}
    start_harmless_window "$@"
    for ((sent = 0; sent < events; sent += GUST)); do
        gust
        { state && controls; } | cksum >>seen
        # A window that has fallen behind gets a moment to catch up.
        [[ $(tail -n 2 seen | uniq -d) == '' ]] || sleep 0.3
        if ended "$WINDOW_PID"; then # the storm found Quit
            await_exit 0
            start_harmless_window "$@"
        fi
    done
    # Any one gust may fail or change nothing, but a storm that arrives changes the screen often.
    answers=$(sort -u seen | wc -l)
    ((answers > 1 + events / GUST / 16)) || fail "the storm did not arrive: $answers different screens"
    xdotool mouseup 1 mouseup 2 mouseup 3 key Escape Escape Escape windowsize "$WINDOW" 1270 1000
    await "an answer" has_size
    xdotool windowclose "$WINDOW" # this way out frees everything, so leaks show
    await_exit 1
}

test_on_the_local_display() {
    storm "$EVENTS" --seed 1
}

test_over_a_link_without_render() {
    start_server 1280x1024x24 -extension RENDER
    start_relay 10 50
    storm "$EVENTS" --seed 2 -r 345/2/4 -display "$FAR_DISPLAY"
}

test_a_storm_that_does_not_arrive_fails() {
    # shellcheck disable=SC2317 # the storm calls it
    xdotool() { [[ $1 == - ]] || command xdotool "$@"; }
    # shellcheck disable=SC2317
    fail() {
        echo "$*" >&2
        [[ $* == "the storm did not arrive"* ]]
        exit
    }
    storm $((4 * GUST)) --seed 1
    return 1
}

run_tests
