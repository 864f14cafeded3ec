# shellcheck shell=bash
# What the tests of the controls share, on top of window.sh.
# shellcheck disable=SC2034 # the tests read these
readonly PATTERNS=$XG_SOURCE/conf/patterns
readonly CELL=d01818 PAPER=fdfcf8 INK=1c1a17 SELECTED=2a6fd6 PASTED=1c8f4a

configure() {
    mkdir -p ~/.config/xglider
    printf '%s\n' "$@" >~/.config/xglider/new
    mv ~/.config/xglider/new ~/.config/xglider/xglider.conf
}

# pick MENU ITEM
pick() {
    click "$1-menu"
    click "item.$2"
}

# enter FIELD TEXT
enter() {
    click "$1"
    keys ctrl+a
    type_text "$2"
    keys Return
}

# Sets X and Y to the middle of the grid.
find_middle() {
    await_control grid
    X=$((BOX[0] + BOX[2] / 2)) Y=$((BOX[1] + BOX[3] / 2))
}

# An empty grid at 64 pixels a cell, with X and Y in the middle of the cell 0,0.
start_empty() {
    printf 'x = 1, y = 1\no!\n' >dot.rle
    start_window dot.rle
    keys --repeat 12 bracketright
    find_middle
    await_pixel $((X + 28)) $((Y + 28)) "$CELL"
    click_at "$X" "$Y"
    await_state population=0
}

# Sets BOX to the pixels that have a colour, within the grid.
locate() {
    local area left top
    area=$(area_of grid)
    IFS=+ read -r _ left top <<<"$area"
    read -ra BOX <<<"$(screenshot miff:- "$area" |
        convert - -fill black +opaque "#$1" -bordercolor black -border 1 -trim -format '%X %Y %w %h' info:)"
    BOX[0]=$((BOX[0] + left - 1)) BOX[1]=$((BOX[1] + top - 1))
}

# shows RRGGBB CONTROL
shows() {
    (($(count_pixels "$1" "$(area_of "$2")") > 0))
}

lacks() {
    ! shows "$@"
}

# count_colors WxH+X+Y
count_colors() {
    screenshot miff:- "$1" | identify -format %k -
}

looks_like() {
    [[ $(picture_hash "$1") == "$2" ]]
}

differs() {
    ! looks_like "$@"
}

# changes CONTROL COMMAND...: the command changes how the control looks.
changes() {
    local area before
    area=$(area_of "$1")
    before=$(picture_hash "$area")
    "${@:2}"
    await "$1 to change" differs "$area" "$before"
}

clipboard_has() {
    [[ $(timeout 5 xclip -o -selection clipboard 2>/dev/null) == *"$1"* ]]
}

await_clipboard() {
    await "'$1' on the clipboard" clipboard_has "$1"
}

selection_is() {
    [[ $(timeout 5 xclip -o -selection "$1" 2>/dev/null) == "$2" ]]
}

# offer SELECTION TEXT
offer() {
    printf '%s' "$2" >"$1.txt"
    background xclip -quiet -selection "$1" "$1.txt" >/dev/null 2>&1
    await "xclip to own the $1" selection_is "$@"
}

await_file() {
    await "the file $1" test -s "$1"
}

# await_batch ARGUMENT...: the window comes to show what this batch run ends with.
await_batch() {
    local -a wanted
    read -ra wanted <<<"$(xglider --batch "$@")"
    await_state "${wanted[@]:0:4}"
}
