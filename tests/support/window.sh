# shellcheck shell=bash
# What window tests source after tap.sh. Each test gets an X server of its own, and everything
# started here ends with the test. Positions are in the window's own pixels.
#
#     start_window glider.rle
#     click step
#     await_state generation=1

readonly PATIENCE=${XG_PATIENCE:-30} # seconds before a wait fails

# await WHAT COMMAND...: repeats a command until it succeeds.
await() {
    local what=$1 limit=$((SECONDS + PATIENCE)) pause=0.005 tries=0
    shift
    until "$@"; do
        ((SECONDS < limit)) || fail "timed out waiting for $what$(describe_window)"
        sleep "$pause"
        ((++tries < 20)) || pause=0.04
    done
}

describe_window() {
    [[ -z ${WINDOW:-} ]] || printf '\nstate: %s' "$(property _XGLIDER_STATE)"
    [[ ! -s ${WINDOW_LOG:-} ]] || printf '\n%s' "$(<"$WINDOW_LOG")"
}

running() {
    kill -0 "$1" 2>/dev/null
}

ended() {
    ! running "$1"
}

stop_process() {
    kill "$1" 2>/dev/null || return 0
    kill -CONT "$1" 2>/dev/null || true
    wait "$1" 2>/dev/null || true
}

# background COMMAND...: runs it until the test ends. $! is its process.
background() {
    "$@" &
    on_exit "stop_process $!"
}

# start_server [WxHxDEPTH [XVFB_OPTION...]]: sets DISPLAY and SERVER_PID.
start_server() {
    need Xvfb xdotool xprop xwd
    local screen=${1:-1280x1024x24} ready number
    ready=$(mktemp -u)
    mkfifo "$ready"
    Xvfb -displayfd 3 -screen 0 "$screen" -nolisten tcp -noreset -extension GLX "${@:2}" \
        3>"$ready" >"$ready.log" 2>&1 &
    SERVER_PID=$!
    on_exit "stop_process $SERVER_PID; rm -f $ready $ready.log"
    read -r -t "$PATIENCE" number <"$ready" || fail "Xvfb did not start: $(<"$ready.log")"
    export DISPLAY=:$number
}

# start_window [XGLIDER_ARGUMENT...]: starts a server if there is none, and waits for the first
# frame. Sets WINDOW, WINDOW_PID and WINDOW_LOG, the file that has its messages.
start_window() {
    launch xglider "$@"
}

# launch COMMAND...: likewise for any command that leads to an xglider window.
launch() {
    [[ -n ${DISPLAY:-} ]] || start_server 1280x1024x24
    local others
    others=$(list_windows)
    WINDOW=
    WINDOW_LOG=$(mktemp)
    "$@" >"$WINDOW_LOG" 2>&1 &
    WINDOW_PID=$!
    on_exit "end_window $WINDOW_PID $WINDOW_LOG"
    await "the window" find_window "$others"
    await "the first frame" has_state
    xdotool windowfocus "$WINDOW"
}

list_windows() {
    xdotool search --onlyvisible --classname '^xglider$' 2>/dev/null || true
}

find_window() {
    running "$WINDOW_PID" || fail "xglider ended$(describe_window)"
    WINDOW=$(list_windows | grep -vxF "${1:-none}" | tail -n 1) && [[ -n $WINDOW ]]
}

# A sanitizer's report fails the test, even if all else went well.
end_window() {
    stop_process "$1"
    if grep -qE 'Sanitizer|runtime error' "$2"; then
        cat "$2" >&2
        trap - EXIT
        # shellcheck disable=SC2154 # tap.sh keeps the list
        eval "${cleanups#*"end_window $1 $2 || true;"}"
        exit 1
    fi
    rm -f "$2"
}

window_is_gone() {
    [[ " $(list_windows | xargs) " != *" $WINDOW "* ]]
}

# Ends the window with no recovery file for the next one to offer. Behind a relay it lingers, and
# the next one, which may get the same id, would be taken for it.
discard_window() {
    kill -KILL "$WINDOW_PID"
    wait "$WINDOW_PID" 2>/dev/null || true
    await "the window to go" window_is_gone
}

# await_exit STATUS
await_exit() {
    local status=0
    await "xglider to end" ended "$WINDOW_PID"
    wait "$WINDOW_PID" || status=$?
    ((status == $1)) || fail "expected status $1, got $status: $(<"$WINDOW_LOG")"
}

# property NAME: a string property of the window.
property() {
    local value
    value=$(xprop -id "$WINDOW" -notype -f "$1" 8s '=$0' "$1" 2>/dev/null) || return 0
    [[ $value == "$1=\""* ]] || return 0
    value=${value#*=\"}
    value=${value%\"}
    value=${value//\\\"/\"}
    printf '%b\n' "$value"
}

# state [FIELD]: _XGLIDER_STATE, or one value from it.
state() {
    local all
    all=$(property _XGLIDER_STATE)
    if (($#)); then field "$1" "$all"; else printf '%s\n' "$all"; fi
}

# has_state [FIELD=VALUE | FIELD!=VALUE | 'FIELD>NUMBER']...
has_state() {
    local now condition
    now=" $(property _XGLIDER_STATE) "
    [[ $now == *=* ]] || return 1
    for condition; do
        case $condition in
        *'!='*) [[ $now != *" ${condition/!=/=} "* ]] ;;
        *=*) [[ $now == *" $condition "* ]] ;;
        *) [[ $now =~ \ ${condition%>*}=([0-9]+) ]] &&
            ((${#BASH_REMATCH[1]} > 18 || BASH_REMATCH[1] > ${condition#*>})) ;;
        esac || return 1
    done
}

await_state() {
    await "$*" has_state "$@"
}

# controls: a line "NAME X Y W H" for each control on show.
controls() {
    property _XGLIDER_CONTROLS
}

# has_control NAME: if so, sets BOX to (X Y W H).
has_control() {
    local line
    while read -r line; do
        if [[ $line =~ ^(.*)\ (-?[0-9]+\ -?[0-9]+\ [0-9]+\ [0-9]+)$ && ${BASH_REMATCH[1]} == "$1" ]]; then
            read -ra BOX <<<"${BASH_REMATCH[2]}"
            return 0
        fi
    done <<<"$(controls)"
    return 1
}

lacks_control() {
    ! has_control "$1"
}

await_control() {
    await "the control $1" has_control "$1"
}

await_no_control() {
    await "the control $1 to go" lacks_control "$1"
}

# move_to X Y
move_to() {
    xdotool mousemove --window "$WINDOW" "$1" "$2"
}

# click_at X Y [BUTTON]
click_at() {
    xdotool mousemove --window "$WINDOW" "$1" "$2" mousedown "${3:-1}" mouseup "${3:-1}"
}

# click CONTROL [BUTTON]: waits for the control, and clicks its middle.
click() {
    await_control "$1"
    click_at $((BOX[0] + BOX[2] / 2)) $((BOX[1] + BOX[3] / 2)) "${2:-1}"
}

hover() {
    await_control "$1"
    move_to $((BOX[0] + BOX[2] / 2)) $((BOX[1] + BOX[3] / 2))
}

# drag X1 Y1 X2 Y2 [BUTTON]
drag() {
    xdotool mousemove --window "$WINDOW" "$1" "$2" mousedown "${5:-1}" \
        mousemove --window "$WINDOW" "$3" "$4" mouseup "${5:-1}"
}

# keys KEY...: by xdotool's names, as in Return or ctrl+a.
keys() {
    xdotool key --delay 0 "$@"
}

type_text() {
    xdotool type --delay 0 -- "$1"
}

# screenshot FILE [WxH+X+Y]: the window or a part of it, in any format that ImageMagick writes.
screenshot() {
    need convert identify
    xwd -silent -nobdrs -id "$WINDOW" | convert xwd:- ${2:+-crop "$2" +repage} -depth 8 "$1"
}

# pixel X Y: its colour as rrggbb.
pixel() {
    screenshot rgb:- "1x1+$1+$2" | od -An -tx1 | tr -d ' '
}

has_pixel() {
    [[ $(pixel "$1" "$2") == "$3" ]]
}

# await_pixel X Y RRGGBB
await_pixel() {
    await "pixel $1,$2 to be $3" has_pixel "$@"
}

# count_pixels RRGGBB [WxH+X+Y]
count_pixels() {
    screenshot ppm:- "${2:-}" | convert ppm:- -format %c histogram:info:- |
        awk -v colour="#${1^^} " 'index($0, colour) { count = $1 + 0 } END { print count + 0 }'
}

# picture_hash [WxH+X+Y]: equal for equal pixels.
picture_hash() {
    screenshot rgb:- "${1:-}" | cksum
}

# area_of CONTROL: its box as WxH+X+Y.
area_of() {
    await_control "$1"
    echo "${BOX[2]}x${BOX[3]}+${BOX[0]}+${BOX[1]}"
}
