# shellcheck shell=bash
# The soup search, beside apgluxe if APGLUXE is the full path of one that was built for b3s23/C1 and
# has no network code; and the census of a large ash.
# shellcheck source=tests/bench/bench.sh
source "$XG_SOURCE/tests/bench/bench.sh"

readonly SOUPS=20000

heading "Soup search, $SOUPS soups of b3s23/C1" Threads "Soups a second" "Peak MiB" apgluxe Ratio
for threads in $(printf '%s\n' 1 "$(nproc)" | uniq); do
    wanted "search on $threads" || continue
    measure xglider --search "$SOUPS" --root shared --threads "$threads"
    ours=$seconds memory=$peak_mib theirs=- ratio=-
    if [[ -n ${APGLUXE:-} ]]; then
        parallel=()
        ((threads == 1)) || parallel=(-p "$threads")
        measure "$APGLUXE" -n "$SOUPS" -s shared "${parallel[@]}" -t 1 </dev/null
        theirs=$(calculate %.0f "$SOUPS / $seconds") ratio=$(calculate %.1f "$seconds / $ours")
    fi
    row "$threads" "$(calculate %.0f "$SOUPS / $ours")" "$memory" "$theirs" "$ratio"
done

heading Census Pattern Objects Seconds
if wanted "census of ash"; then
    xglider "$(soup 1024)" -g 40000 -o ash.mc >/dev/null
    measure xglider --census ash.mc
    [[ $output =~ objects=([0-9]+)\ unsettled=0 ]] || die "the ash has not settled: $output"
    row "soup 1024 after 40,000 generations" "${BASH_REMATCH[1]}" "$seconds"
fi
