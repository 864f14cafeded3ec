#!/bin/bash
# The bitboard and the hashset against bgolly, cell for cell.
# shellcheck source=tests/support/tap.sh
source "$(dirname "$0")/../support/tap.sh"
# shellcheck source=tests/support/golly.sh
source "$XG_SOURCE/tests/support/golly.sh"

test_both_engines_match_golly_on_its_life_patterns() {
    need "$GOLLY/Patterns/Life"
    local file generations engine
    while read -r file generations; do
        for engine in bitboard hashset; do
            same_as_golly QuickLife "$GOLLY/Patterns/Life/$file" "$generations" -e "$engine"
        done
    done <<'END'
Bounded-Grids/agar-p3.rle 50
Bounded-Grids/lightspeed-bubble.rle 21
Bounded-Grids/pulsars-in-tube.rle 203
Bounded-Grids/herringbone-agar-p14.rle 33
Breeders/spacefiller.rle 251
Breeders/switch-engine-breeder.rle 301
Guns/golly-ticker.rle 93
Guns/period-52-glider-gun.rle 157
Guns/vacuum-cleaner.rle 130
Methuselahs/iwona.rle 1003
Methuselahs/lidka-predecessor.rle 1500
Miscellaneous/die658.rle 660
Miscellaneous/twinprimes.rle 77
Oscillators/billiard-table.rle 41
Oscillators/low-period.rle 61
Puffers/puffer-train.rle 999
Rakes/basic-rakes.rle 222
Signal-Circuitry/stargate.rle 125
Spaceships/corderships.rle 97
Still-Lifes/eaters.rle 66
Syntheses/two-glider-collisions.rle 300
END
}

test_long_runs_match_golly() {
    need "$GOLLY/Patterns/Life"
    same_as_golly QuickLife "$GOLLY/Patterns/Life/Methuselahs/lidka-predecessor.rle" 30001 -e bitboard
    same_as_golly QuickLife "$GOLLY/Patterns/Life/Breeders/breeder.lif" 2503 -e bitboard
}

test_rules_and_grids_match_golly() {
    local algorithm size rule
    while read -r algorithm size rule; do
        xglider --batch --random "$size" --density 0.375 --seed 5 -r "$rule" -o soup.rle >/dev/null
        same_as_golly "$algorithm" soup.rle 67 -e bitboard --threads 3
    done <<'END'
QuickLife 900x900 B3/S23
QuickLife 400x400 B3/S2-i34q
QuickLife 90x90 B017/S01
QuickLife 90x90 B0123478/S34678
QuickLife 97x101 B3/S23:P97,101
QuickLife 97x101 B36/S23:T97,101
QuickLife 100x50 B3/S23:T100+13,50
QuickLife 50x100 B3/S23:T50,100-49
QuickLife 70x70 B3/S23:T0,70
QuickLife 70x70 B2/S:P70,0
QuickLife 5x3 B25/S14:T5,3
QuickLife 60x60 B013/S25:T60,60
QuickLife 100x70 B3/S23:K100*,70
QuickLife 100x70 B36/S23:K100*+1,70
QuickLife 53x98 B3/S2-i34q:K53,98*+1
QuickLife 60x60 B013/S25:K60,60*
QuickLife 99x50 B2/S34H:K99*,50
QuickLife 101x99 B3/S23:C101,99
QuickLife 7x2 B25/S14:C7,2
QuickLife 60x50 B0123478/S34678:C60,50
QuickLife 111x111 B3/S23:S111
QuickLife 60x60 B013/S25:S60
QuickLife 3x3 B25/S14:S3
QuickLife 70x70 B2/S34H:S70
Generations 99x60 345/2/4:K99*,60
Generations 99x60 /2/3:C99,60
Generations 99x99 23/23/20:S99
Generations 200x200 345/2/4
Generations 99x99 /2/3:T99,99
Generations 99x99 23/23/256:P99,99
END
}

test_an_instruction_set_runs_or_is_refused_by_name() {
    need /proc/cpuinfo
    local simd flag expected
    expected=$(xglider --batch --random 60x60 --seed 1 -g 21 -e hashset)
    for simd in portable:processor avx2:avx2 avx512:avx512bw; do
        flag=${simd#*:} simd=${simd%:*}
        echo "plugins = { bitboard = { simd = \"$simd\"; }; };" >simd.conf
        set -- xglider --batch -c simd.conf --random 60x60 --seed 1 -g 21 -e bitboard
        if grep -qw "$flag" /proc/cpuinfo; then
            expect_equal "$("$@")" "${expected/hashset/bitboard}"
        else
            expect_failure 1 "cannot run simd = \"$simd\"" "$@"
        fi
    done
}

test_rules_run_where_memory_may_not_become_code() {
    compile_plugin strict.so <<'EOF_C'
#include <stddef.h>
#include <sys/syscall.h>
#include <unistd.h>
int mprotect(void *pages, size_t size, int protection)
{
    if (!(protection & 4))
        return (int)syscall(SYS_mprotect, pages, size, protection);
    return write(3, "refused\n", 8) < 0 ? -2 : -1;
}
EOF_C
    local rule engine
    for rule in B36/S23 B3/S2-i34q; do
        set -- xglider --batch --random 150x150 --seed 1 -r "$rule" -g 67
        "$@" -e hashset -o expected.rle
        for engine in bitboard hashlife; do
            LD_PRELOAD=$PWD/strict.so "$@" -e "$engine" -o actual.rle 3>calls
            cmp actual.rle expected.rle
            if grep -qw avx2 /proc/cpuinfo; then expect_contains "$(<calls)" refused; fi
        done
    done
}

run_tests
