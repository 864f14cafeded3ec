#!/bin/bash
# Rules of many states: tables against bgolly, and a user's plugin as the tutorial builds it.
# shellcheck source=tests/bench/bench.sh
source "$XG_SOURCE/tests/bench/bench.sh"

command -v bgolly >/dev/null || die "bgolly is missing: install the package golly"

# Golly's tables lie beside the patterns. LifeHistory is renamed, since a plugin has its name.
cp "$GOLLY"/Rules/{Ed-rep,Evoloop}.rule "$GOLLY/Patterns/Loops/Evoloop.rle" .
sed 's/^@RULE .*/@RULE HistoryTable/' "$GOLLY/Rules/LifeHistory.rule" >HistoryTable.rule

# mixed_soup SIDE STATES DENSITY RULE: prints the name of a file with equal shares of the live states.
mixed_soup() {
    local file=mixed-${4//[^A-Za-z0-9]/_}.rle
    awk -v side="$1" -v states="$2" -v density="$3" -v rule="$4" 'BEGIN {
        srand(1)
        printf "#CXRLE Pos=%d,%d\nx = %d, y = %d, rule = %s\n", -side / 2, -side / 2, side, side, rule
        for (i = 1; i <= side * side; i++) {
            printf "%c", rand() < density ? 65 + int(rand() * (states - 1)) : 46
            printf "%s", i == side * side ? "!\n" : i % side == 0 ? "$\n" : i % 64 == 0 ? "\n" : ""
        }
    }' >"$file"
    printf '%s\n' "$file"
}

# ratio SLOW FAST TARGET
ratio() {
    calculate %.1f "$1 / $2"
    (($(calculate %d "$1 / $2 >= $3"))) || printf ' (missed)'
}

# race WORKLOAD GENERATIONS TARGET COMMAND...: the command prints the name of the file.
race() {
    local workload=$1 generations=$2 target=$3 file population
    wanted "$workload" || return 0
    file=$("${@:4}")
    measure bgolly -a RuleLoader -s ./ -M 2000 -m "$generations" -i "$generations" "$file"
    local golly_seconds=$seconds
    population=$(tail -n 1 <<<"$output" | tr -d , | cut -d ' ' -f 2)
    measure xglider --batch -e byteboard -g "$generations" "$file"
    local own_seconds=$seconds
    measure xglider --batch -g "$generations" "$file"
    [[ $(population_in "$output") == "$population" ]] ||
        die "bgolly has population $population for $workload, but: $output"
    row "$workload" "$generations" "$golly_seconds" "$own_seconds" "$seconds" \
        "$(ratio "$golly_seconds" "$seconds" "$target")" "$target"
}

heading 'Rule tables against bgolly' Workload Generations 'bgolly, s' 'byteboard, s' 'auto, s' \
    Ratio Target
race 'soup 512, LifeHistory as a table' 1024 100 mixed_soup 512 2 0.375 HistoryTable
race 'soup 512, LifeHistory:T512,512 as a table' 256 250 mixed_soup 512 2 0.375 HistoryTable:T512,512
race 'soup 512 of 7 states, Ed-rep:T512,512' 64 60 mixed_soup 512 7 0.375 Ed-rep:T512,512
race Evoloop.rle 16384 6 echo Evoloop.rle

cat >cyclic.c <<'EOF_C'
#include <xglider/rule.h>

static uint8_t next(const void *self, const uint8_t cells[9])
{
    int cell = cells[XG_CELL_CENTRE], successor = (cell + 1) % 14, count = 0;
    for (int i = 0; i < 9; i++)
        if (i != XG_CELL_CENTRE && cells[i] == successor)
            count++;
    return count >= 1 ? successor : cell;
}

static const XgRulePlugin plugin = {.name = "Cycle14", .states = 14, .next = next};

XG_REGISTER_RULE(plugin);
EOF_C

# speed PLUGIN ENGINE GENERATIONS: sets `rate` to billions of cells a second.
speed() {
    measure xglider --batch --plugin "$1" -e "$2" -g "$3" mixed-Cycle14_T1024_1024.rle
    rate=$(calculate %.3f "1024 * 1024 * $3 / $seconds / 1e9")
}

heading "A user's cyclic rule of 14 states on a torus of 1024" Build Engine Generations \
    'Billion cells a second' Ratio Target
if wanted 'cyclic plugin'; then
    mixed_soup 1024 14 0.9286 Cycle14:T1024,1024 >/dev/null
    "${CC:-cc}" -shared -fPIC -I"$XG_SOURCE/tests/abi/1" cyclic.c -o old.so
    speed ./old.so hashset 40
    baseline=$rate
    row 'release 1 binary' 'hashset, as in release 1' 40 "$rate" '' ''
    speed ./old.so auto 1000
    row 'release 1 binary' auto 1000 "$rate" "$(ratio "$rate" "$baseline" 5)" 5
    read -ra flags < <(sed -n 's/^Cflags: [^ ]*//p' "$XG_BUILD/xglider.pc")
    for compiler in gcc clang; do
        command -v "$compiler" >/dev/null || continue
        "$compiler" -shared -fPIC -I"$XG_SOURCE/include" "${flags[@]}" cyclic.c -o new.so
        speed ./new.so auto 1000
        row "rebuilt with $compiler" auto 1000 "$rate" "$(ratio "$rate" "$baseline" 30)" 30
    done
fi
