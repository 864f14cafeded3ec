# shellcheck shell=bash
# For window tests that put something between xglider and its X server. Source after window.sh.

probe() {
    "$XG_BUILD/tests/display/probe" "$@"
}

# configure SETTING...: the user's config file.
configure() {
    mkdir -p "$HOME/.config/xglider"
    printf '%s;\n' "$@" >"$HOME/.config/xglider/new"
    mv "$HOME/.config/xglider/new" "$HOME/.config/xglider/xglider.conf"
}

# start_relay ROUND_TRIP_MS MBIT: sets FAR_DISPLAY, the server as seen over that link, and
# RELAY_PID.
start_relay() {
    rm -f relay.name
    "$XG_BUILD/tests/display/relay" "$1" "$2" relay.count >relay.name &
    RELAY_PID=$!
    on_exit "stop_process $RELAY_PID"
    await "the relay" test -s relay.name
    FAR_DISPLAY=$(<relay.name)
}

start_far_window() {
    start_window -display "$FAR_DISPLAY" "$@"
}

bytes_sent() {
    local sent
    read -r sent _ <relay.count
    echo "$sent"
}

# Nothing crosses the relay in either direction for so many seconds.
silent_for() {
    local before
    before=$(<relay.count)
    sleep "$1"
    [[ $(<relay.count) == "$before" ]]
}

write_glider() {
    printf '%s\n' "x = 3, y = 3, rule = B3/S23" "bo\$2bo\$3o!" >"$1"
}

# cells_of FILE [OPTION...]: a checksum of its cells, wherever they stand.
cells_of() {
    xglider --batch "$@" -o cells.rle >/dev/null
    grep -v '^#' cells.rle | cksum
}

# Makes unsaved work, which is gone again after one generation: a lone cell far from the rest.
draw_lone_cell() {
    local population
    population=$(state population)
    await_control grid
    keys bracketleft bracketleft
    click_at $((BOX[0] + 9)) $((BOX[1] + BOX[3] - 9))
    await_state "population=$((population + 1))"
}

# The recovery file that xglider's last words name.
rescued_file() {
    [[ $(<"$WINDOW_LOG") =~ work\ is\ in\ ([^\;]+)\; ]] || fail "no file in: $(<"$WINDOW_LOG")"
    echo "${BASH_REMATCH[1]}"
}

has_picture() {
    [[ $(picture_hash "$(area_of grid)") == "$1" ]]
}

# Live cells are ff0000, and floating ones 00ff00.
use_pure_colours() {
    configure 'colors = { cell = "#ff0000"; paste = "#00ff00"; background = "#ffffff"; }'
}

paste_floats() {
    (($(count_pixels 00ff00) > 0))
}

start_empty_window() {
    use_pure_colours
    start_window --density 0 --random 100x100 "$@"
    await_state population=0
}

# take_selection NAME FILE
take_selection() {
    xclip -o -selection "$1" >"$2" 2>/dev/null && [[ -s $2 ]]
}

holds_selection() {
    take_selection "$1" taken && cmp -s taken "$2"
}

# offer_selection NAME FILE: sets OWNER_PID, which ends when another program takes over.
offer_selection() {
    need xclip
    background xclip -quiet -selection "$1" "$2" >/dev/null 2>&1
    # shellcheck disable=SC2034
    OWNER_PID=$!
    await "xclip" holds_selection "$@"
}

# place_paste POPULATION: waits for a paste to float, and places it.
place_paste() {
    await "a floating paste" paste_floats
    keys Return
    await_state "population=$1"
}
