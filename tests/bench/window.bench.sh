#!/bin/bash
# The window on Xvfb: directly, and through tests/display/relay. XG_PART=local, throttle, far or
# slow runs one part.
# shellcheck source=tests/support/tap.sh
. "$XG_SOURCE/tests/support/tap.sh"
# shellcheck source=tests/support/window.sh
. "$XG_SOURCE/tests/support/window.sh"
# shellcheck source=tests/support/link.sh
. "$XG_SOURCE/tests/support/link.sh"

readonly RUNS=${RUNS:-3} WATCH_SECONDS=2 THROTTLE_SECONDS=4
# On a torus of the window's size this rule never settles, so every frame is all new.
readonly FULL_HD=(-geometry 1920x1080 --random 1920x1080 --seed 1 --density 0.4
    -r 'B34/S34:T1920,1080')
readonly THROTTLE=(--random 4096x4096 --seed 1 --density 0.375 -r 'B34/S34:T4096,4096' -e bitboard)

report() {
    printf '| %s | %s | %s |\n' "$@"
}

median() {
    sort -g | awk '{ values[NR] = $1 } END { print values[int((NR + 1) / 2)] }'
}

repeat() {
    for ((run = 0; run < RUNS; run++)); do "$@"; done
}

calculate() {
    awk "BEGIN { printf \"%.${2:-0}f\", $1 }"
}

# start_running SPEED ARGUMENT...
start_running() {
    configure "speed = $1"
    start_window "${@:2}"
    if [[ $* == *1920x1080* ]]; then keys bracketright; fi # from the whole to a pixel a cell
    keys Return
    await_state 'generation>1'
}

# watch_frames SECONDS: sets frame_rate, generation_rate, and with a relay frame_bytes.
watch_frames() {
    local frames generations seconds before=0
    [[ -z ${FAR_DISPLAY:-} ]] || before=$(bytes_sent)
    read -r frames generations seconds < <(probe watch "$WINDOW" "$1")
    [[ -z ${FAR_DISPLAY:-} ]] || frame_bytes=$((($(bytes_sent) - before) / frames))
    frame_rate=$(calculate "$frames / $seconds" 1)
    generation_rate=$(calculate "$generations / $seconds")
}

pause_and_resume() {
    sleep "0.$((3 + RANDOM % 3))$((RANDOM % 10))"
    probe pause "$WINDOW"
    keys Return
    await_state running=1
}

longest_pause() {
    repeat pause_and_resume | sort -g | tail -n 1
}

measure_local() {
    report "Local: start to first frame" "$(repeat probe open xglider | median) ms" "100 ms"
    start_running 60 --seed 1
    watch_frames "$WATCH_SECONDS"
    report "Local: default window running, resident" \
        "$(awk '/^VmHWM/ { printf "%.1f", $2 / 1024 }' "/proc/$WINDOW_PID/status") MiB" "20 MiB"
    discard_window
    start_running 60 "${FULL_HD[@]}"
    watch_frames "$WATCH_SECONDS"
    report "Local: 1920x1080 of soup" "$frame_rate frames/s" "60"
    discard_window
    start_running 60 "${FULL_HD[@]}" -r 345/2/4:T1920,1080
    watch_frames "$WATCH_SECONDS"
    report "Local: the same in four states" "$frame_rate frames/s" ""
    discard_window
}

throttle_rate() {
    start_running '"max"' "${THROTTLE[@]}" "$@"
    watch_frames "$THROTTLE_SECONDS"
    discard_window
    echo "$generation_rate"
}

batch_microseconds() {
    local start=${EPOCHREALTIME/./}
    xglider --batch "${THROTTLE[@]}" -g "$1" >/dev/null
    echo $((${EPOCHREALTIME/./} - start))
}

# Without the time to start and to make the soup, which the window's figure does not have either.
batch_rate() {
    calculate "$1 * 1e6 / ($(batch_microseconds $(($1 + 16))) - $(batch_microseconds 16))"
    echo
}

measure_throttle() {
    local near far batch
    start_relay 100 10
    repeat throttle_rate >rates
    near=$(median <rates)
    repeat throttle_rate -display "$FAR_DISPLAY" >rates
    far=$(median <rates)
    batch=$(repeat batch_rate $((near * THROTTLE_SECONDS)) | median)
    report "Local: full throttle, against --batch" \
        "$((100 * near / batch))% ($near and $batch generations/s)" "85%"
    report "100 ms, 10 Mbit/s: full throttle, against local" "$((100 * far / near))%" "90%"
}

# measure_link ROUND_TRIP_MS MBIT [TARGET...]
measure_link() {
    local link="$1 ms, $2 Mbit/s" before
    start_relay "$1" "$2"
    report "$link: start to first frame" \
        "$(repeat probe open xglider -display "$FAR_DISPLAY" | median) ms" "${3:-}"
    start_running 60 --seed 1 -display "$FAR_DISPLAY"
    watch_frames "$WATCH_SECONDS"
    report "$link: default soup at speed 60" "$frame_rate frames/s" "${4:-}"
    report "$link: bytes a frame for that" "$frame_bytes" "${5:-}"
    report "$link: pause, worst case" "$(longest_pause) ms" "${6:-}"
    probe pause "$WINDOW" >/dev/null
    before=$(bytes_sent)
    sleep 1
    report "$link: bytes a second when paused" $(($(bytes_sent) - before)) "${7:-}"
    discard_window
}

measure_far() {
    measure_link 100 10 "2000 ms" 30 4096 "400 ms" 0
    start_running 60 "${FULL_HD[@]}" -display "$FAR_DISPLAY"
    report "100 ms, 10 Mbit/s: pause in 1920x1080 of soup, worst case" "$(longest_pause) ms" "400 ms"
    discard_window
    start_server 1920x1080x24 -extension RENDER -extension MIT-SHM
    start_relay 100 10
    start_running 60 --seed 1 -display "$FAR_DISPLAY"
    watch_frames "$WATCH_SECONDS"
    report "100 ms, 10 Mbit/s, no RENDER: default soup" "$frame_rate frames/s" 30
    report "100 ms, 10 Mbit/s, no RENDER: bytes a frame" "$frame_bytes" 16384
    discard_window
}

measure_slow() {
    measure_link 300 1
}

set -e
export HOME=$PWD
printf '## The window\n\n'
report Case Measured Target
report --- --- ---
for part in ${XG_PART:-local throttle far slow}; do
    (
        cleanups=
        start_server 1920x1080x24
        "measure_$part"
    )
done
