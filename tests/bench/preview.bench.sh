# shellcheck shell=bash
# What the bitboard takes to draw and count one frame of a running soup, beside storing it.
# shellcheck source=tests/bench/bench.sh
source "$XG_SOURCE/tests/bench/bench.sh"

wanted "preview soup 8192" || exit 0
costs=$(XGLIDER_BUILD_TREE=$XG_BUILD "$XG_BUILD/tests/bench/preview" "$(soup 8192)")
heading "A 1920x1080 preview of soup 8192" Zoom "Wall, ms" "Processor, ms" "Target, ms"
while read -r level wall processor; do
    if [[ $level == store ]]; then
        row "a store instead" "$wall" "$processor" ""
    else
        row "1:$((1 << level))" "$wall" "$processor" 5
    fi
done <<<"$costs"
