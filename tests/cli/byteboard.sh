#!/usr/bin/env bash
# The byteboard on Golly's rule tables, against bgolly, and on rules as users write and build them.
# shellcheck source=tests/support/tap.sh
source "$(dirname "$0")/../support/tap.sh"
# shellcheck source=tests/support/golly.sh
source "$XG_SOURCE/tests/support/golly.sh"

# each_setup COMMAND...: runs it with the options for each instruction set that this machine has.
each_setup() {
    local simd threads=1
    for simd in portable avx2 avx512; do
        [[ $simd == portable ]] || grep -qw "${simd/512/512bw}" /proc/cpuinfo || continue
        echo "plugins = { byteboard = { simd = \"$simd\"; }; };" >simd.conf
        "$@" --config simd.conf -e byteboard --threads "$((threads++))"
    done
}

# table_agrees NAME GRID GENERATIONS: on a soup of all its states.
table_agrees() {
    need "$GOLLY/Rules/$1.rule"
    cp "$GOLLY/Rules/$1.rule" .
    xglider --batch --random 90x70 --states all --density 0.3 --seed 1 -r "$1$2" -o soup.rle
    each_setup same_as_golly RuleLoader soup.rle "$3"
}

test_tables_of_sums_agree_with_bgolly() {
    table_agrees WireWorld '' 40
    table_agrees LifeHistory :T90,70 40
    table_agrees Ed-rep ':K90*,70' 20
}

test_other_tables_agree_with_bgolly() {
    table_agrees Evoloop :C90,70 30
    table_agrees Perrier :P90,70 10
    table_agrees Caterpillars :T90+7,70 30
}

test_a_colony_of_loops_agrees_with_bgolly() {
    need "$GOLLY/Patterns/Loops/Evoloop.rle"
    each_setup same_as_golly RuleLoader "$GOLLY/Patterns/Loops/Evoloop.rle" 1500
}

# write_rule MEMBERS FUNCTION: rule.c, of the rule Mine.
write_rule() {
    printf '#include <xglider/rule.h>\n%s\n' "$2" >rule.c
    printf 'static const XgRulePlugin plugin = {.name = "Mine", %s};\n' "$1" >>rule.c
    echo 'XG_REGISTER_RULE(plugin);' >>rule.c
}

same_as_unoptimised() {
    xglider --batch --plugin ./fast.so soup.rle -g 12 -o actual.rle "$@"
    cmp actual.rle expected.rle
}

# builds_agree [vectorised]: rule.c with the flags of pkg-config, against the reference engine on a
# build without them.
builds_agree() {
    local compiler flags report
    need gcc clang
    read -ra flags < <(sed -n 's/^Cflags: [^ ]*//p' "$XG_BUILD/xglider.pc")
    compile_plugin plain.so <rule.c
    xglider --batch --plugin ./plain.so --random 100x70 --states all --seed 1 -r Mine:T130,70 \
        -o soup.rle
    xglider --batch --plugin ./plain.so soup.rle -g 12 -e hashset -o expected.rle
    for compiler in 'gcc -fopt-info-vec-optimized' 'clang -Rpass=loop-vectorize'; do
        report=$(CC=$compiler compile_plugin fast.so "${flags[@]}" -std=c11 -Wall -Wextra \
            -Wpedantic -Wshadow -Wno-unused-parameter -Werror <rule.c 2>&1) || fail "$report"
        [[ -z ${1:-} ]] || expect_contains "$report" vectorized
        each_setup same_as_unoptimised
    done
}

test_a_rule_with_a_loop_and_an_early_return_is_vectorised() {
    write_rule '.states = 14, .next = next' '
        uint8_t next(const void *self, const uint8_t cells[9]) {
            for (int i = 0; i < 9; i++)
                if (cells[i] == (cells[4] + 1) % 14) return cells[i];
            return cells[4];
        }'
    builds_agree vectorised
}

test_a_rule_of_range_place_time_and_chance_is_vectorised() {
    write_rule '.states = 6, .next_at = next_at, .range = 2, .period = 3, .period_x = 3,
        .period_y = 2, .random = true' '
        static uint8_t next_at(const void *self, const XgSite *site) {
            unsigned sum = xg_cell(site, -2, 1) + 2 * xg_cell(site, 2, -2) + xg_cell(site, 0, 2);
            return sum * (1 + site->x + site->y + site->phase + xg_chance(site, 0.3)) % 6;
        }'
    builds_agree vectorised
}

test_a_rule_that_counts_in_an_array_runs_alike() {
    write_rule '.states = 5, .next = next' '
        static uint8_t next(const void *self, const uint8_t cells[9]) {
            int counts[5] = {0};
            for (int i = 0; i < 9; i++) counts[cells[i]]++;
            for (int state = 1; state < 5; state++)
                if (counts[state] == 2) return state;
            return 0;
        }'
    builds_agree
}

# The case is too rare to be met when the rule is opened.
test_a_state_that_the_rule_lacks_becomes_0() {
    write_rule '.states = 200, .next = next' '
        static uint8_t next(const void *self, const uint8_t c[9]) {
            return c[3] == 7 && c[4] == 8 && c[5] == 9 ? 230 : c[4];
        }'
    printf 'x = 3, y = 1, rule = Mine\nGHI!\n' >soup.rle
    printf 'x = 3, y = 1, rule = Mine\nG.I!\n' >hole.rle
    local level
    for level in -O0 -O3; do
        compile_plugin fast.so "$level" <rule.c
        xglider --batch --plugin ./fast.so hole.rle -g 12 -e hashset -o expected.rle
        each_setup same_as_unoptimised
    done
}

test_auto_starts_on_it_for_the_rules_that_the_bitboard_lacks() {
    local rule
    for rule in WireWorld WireWorld:S50 R3,C4,M1,S10..25,B14..19,NM; do
        expect_contains "$(xglider --batch --random 50 -r "$rule" -g 1)" engine=byteboard
    done
}

test_it_runs_the_rules_of_the_bitboard_when_named() {
    local rule
    for rule in B3/S23 B2-a/S12:T70,90 345/2/4 B013/S02; do
        xglider --random 50 --seed 1 -r "$rule" -g 61 -e byteboard -o byte.rle
        xglider --random 50 --seed 1 -r "$rule" -g 61 -e bitboard -o bit.rle
        cmp byte.rle bit.rle
    done
}

run_tests
