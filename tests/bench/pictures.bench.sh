#!/bin/bash
# Large exports, whole process: each should take under 5 s and 100 MiB.
# shellcheck source=tests/bench/bench.sh
source "$XG_SOURCE/tests/bench/bench.sh"

[[ -e $XG_BUILD/plugins/png.so ]] || exit 0
gun=$XG_SOURCE/conf/patterns/guns/gosper-glider-gun.rle

# picture TITLE FILE ARGUMENT...
picture() {
    local title=$1 file=$2
    shift 2
    wanted "$title" || return 0
    measure xglider --batch "$@" --no-caption -o "$file"
    row "$title" "$(calculate %.2f "$seconds")" "$(calculate %.0f "$peak_mib")" \
        "$(calculate %.1f "$(wc -c <"$file") / 1048576")"
    rm "$file"
}

heading Pictures Export Seconds 'Peak MiB' 'File MiB'
picture 'PNG 16,000x16,000: soup 1000, 16 pixels a cell' out.png \
    --random 1000x1000 --density 0.375 --seed 1 --region -500,-500,1000,1000 --cell-size 16
picture 'PNG 16,000x16,000: soup 16,000, 1 pixel a cell' out.png \
    --random 16000x16000 --density 0.375 --seed 1 --region -8000,-8000,16000,16000 --cell-size 1
picture 'GIF 1,000 frames of 512x512: Gosper gun, 8 pixels a cell' out.gif \
    "$gun" --frames 1000 --region -4,-4,64,64 --cell-size 8
picture 'GIF 1,000 frames of 512x512: soup 512, 1 pixel a cell' out.gif \
    --random 512x512 --density 0.375 --seed 1 --frames 1000 --region -256,-256,512,512 --cell-size 1
