# shellcheck shell=bash
# What frames and history cost a run at full throttle, without X. With 1 MiB there is room for
# next to no history.
# shellcheck source=tests/bench/bench.sh
source "$XG_SOURCE/tests/bench/bench.sh"

# share_of_batch SIDE HISTORY_MIB: the median of RUNS, in per cent.
share_of_batch() {
    printf 'engine = "bitboard"; density = 0.375; autosave = 0; history_memory = %d;\n' "$2" \
        >history.conf
    for ((run = 0; run < RUNS; run++)); do
        XGLIDER_BUILD_TREE=$XG_BUILD "$XG_BUILD/tests/bench/session" history.conf "$1" 2
    done | awk '{ printf "%.0f\n", 100 * $2 / $1 }' | sort -n | sed -n "$(((RUNS + 1) / 2))p"
}

heading "History and frames at full throttle" Soup "Of batch speed, with history" "Without"
for side in 1024 4096; do
    wanted "history soup $side" || continue
    with=$(share_of_batch "$side" 256)
    without=$(share_of_batch "$side" 1)
    row "$side" "$with%" "$without%"
done
