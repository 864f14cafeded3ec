# shellcheck shell=bash
# Comparing with bgolly, the outside reference. Source it after tap.sh.

# rle_cells FILE: the data of an RLE file on one line, with b and o spelt . and A.
rle_cells() {
    grep -v '^\(#\|x \)' "$1" | tr -d '\r\n ' | tr bo .A
}

# golly_box ALGO FILE: X,Y,W,H of the live cells where bgolly puts them.
golly_box() {
    echo edges | bgolly -a "$1" -s "$GOLLY/Rules/" --exec - "$2" | tr -d , |
        sed -n 's/.*Bounding box//p' |
        awk '{ printf "%d,%d,%d,%d\n", $1, $2, $4 - $1 + 1, $5 - $2 + 1 }'
}

# same_as_golly ALGO FILE GENERATIONS [OPTION]...: both run a file of generation 0, and must end
# with the same cells. bgolly's RLE has no position, so that is not compared.
same_as_golly() {
    local algorithm=$1 file=$2 generations=$3
    shift 3
    need bgolly
    rm -f golly.rle
    bgolly -q -q -a "$algorithm" -s "$GOLLY/Rules/" -m "$generations" -i "$generations" \
        -o golly.rle "$file" >golly.log 2>&1 || fail "bgolly failed on $file: $(<golly.log)"
    xglider --batch "$file" -g "$generations" -o ours.rle "$@" >summary
    [[ -s golly.rle ]] || fail "bgolly wrote nothing for $file: $(<golly.log)"
    cmp -s <(rle_cells ours.rle) <(rle_cells golly.rle) ||
        fail "$file differs from bgolly after $generations generations with: $*"
}
