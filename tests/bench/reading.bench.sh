# shellcheck shell=bash
# How fast files open and save: the whole process, with no generation run.
# shellcheck source=tests/bench/bench.sh
. "$XG_SOURCE/tests/bench/bench.sh"

# reading NAME SIDE EXTENSION [OPTION]...: a soup of that side, made with those options.
reading() {
    local name=$1 side=$2 file=reading.$3 made bytes
    shift 3
    wanted "$name" || return 0
    made=$(xglider --batch --random "${side}x$side" --density 0.375 --seed 1 -o "$file" "$@")
    bytes=$(gzip -cdf "$file" | wc -c)
    measure xglider --batch "$file"
    [[ $(population_in "$output") == $(population_in "$made") ]] || die "$name: cells were lost"
    local cells=("$name" "$(calculate %.0f "$bytes / 1e6")" "$seconds")
    cells+=("$(calculate %.0f "$bytes / 1e6 / $seconds")" "$peak_mib")
    measure xglider --batch "$file" -o "again-$file"
    row "${cells[@]}" "$seconds"
    rm "$file" "again-$file"
}

heading 'Reading files' File 'MB of text' 'Read, s' MB/s 'Peak, MiB' 'Read and write, s'
reading 'RLE, soup 4096' 4096 rle
reading 'RLE, soup 12,940' 12940 rle
reading 'RLE, four states' 4096 rle -r 345/2/4 -g 2
reading 'RLE with gzip, soup 4096' 4096 rle.gz
reading 'macrocell, soup 4096' 4096 mc
reading 'macrocell, soup 16,384' 16384 mc
reading 'plaintext, soup 4096' 4096 cells
reading 'Life 1.06, soup 2048' 2048 lif
