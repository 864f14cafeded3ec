#!/usr/bin/env bash
# The rule families that Debian's bgolly lacks, on every engine that takes them. Golly 5.1b1 and
# LifeViewer ran the same soups, and their results are recorded here.
# shellcheck source=tests/support/tap.sh
. "$(dirname "$0")/../support/tap.sh"
# shellcheck source=tests/support/golly.sh
. "$XG_SOURCE/tests/support/golly.sh"

readonly GENERATIONS=5

# write_soup RULE STATES: soup.rle, 70 by 40 cells drawn from the states, which are listed as in
# 0*9,1-3 for nine parts of state 0 and one each of 1, 2 and 3.
write_soup() {
    awk -v rule="$1" -v list="$2" 'BEGIN {
        for (item = split(list, items, ","); item > 0; item--) {
            parts = split(items[item], repeat, "*") > 1 ? repeat[2] : 1
            last = split(repeat[1], range, "-")
            for (state = range[1] + 0; state <= range[last] + 0; state++)
                for (part = 0; part < parts + 0; part++)
                    bag[size++] = state == 0 ? "." : state == 25 ? "pA" : sprintf("%c", 64 + state)
        }
        print "x = 70, y = 40, rule = " rule
        for (cell = seed = 1; cell <= 70 * 40; cell++) {
            seed = seed * 16807 % 2147483647
            printf "%s%s", bag[int(seed / 256) % size], (cell % 70 ? "" : "$\n")
        }
        print "!"
    }' >soup.rle
}

# Each line of input is the checksum of the peer's cells, the soup's states, and the rule in the
# peer's canonical spelling.
match_records() {
    local checksum states rule engine engines
    engines=$(xglider --list-plugins | awk '$1 == "engine" { print $2 }')
    expect_contains "$engines" hashset
    while read -r checksum states rule; do
        write_soup "$rule" "$states"
        for engine in $engines; do
            if xglider --batch soup.rle -g "$GENERATIONS" -e "$engine" -o ours.rle >summary 2>errors; then
                expect_equal "$engine $(field rule "$(<summary)") $(rle_cells ours.rle | cksum | cut -d ' ' -f 1)" \
                    "$engine $rule $checksum"
            elif [[ $engine == hashset || $(<errors) != *cannot*hashset* ]]; then
                fail "$engine on $rule: $(<errors)"
            fi
        done
    done
}

test_history_as_in_golly() {
    match_records <<'EOF'
837959726 0*12,1*6,0-6 LifeHistory
4067086305 0*12,1*6,0-6 B357/S34678History
2491364665 0*12,1*6,0-6 B5inr8/S02in3q6ack7cHistory
815576915 0*12,1*6,0-6 B2345/S12356HHistory
1136744626 0*12,1*6,0-6 B124/S123VHistory
2633436569 0*12,1*6,0-6 B0134678/S0135678History
3363232408 0*12,1*6,0-6 MAPReHfY17vSC58Kfe+CD1kdwHistory
3406030855 0*12,1*6,0-6 MAPQrnDwwHistory
1434665244 0*12,1*6,0-6 LifeHistory:K70*,40
EOF
}

test_super_as_in_golly() {
    match_records <<'EOF'
3595548072 0*30,0-25 LifeSuper
1308641250 0*30,0-25 B235678/S0278Super
2947143052 0*30,0-25 B2cen4at5k/S04k5qr8Super
564959902 0*30,0-25 B4/S012356HSuper
1544008849 0*30,0-25 B1/SVSuper
2489170154 0*30,0-25 B0134678/S0135678Super
24945083 0*30,0-25 MAPVdmk9BVwWLd/lNEQvE4cKQSuper
2914982120 0*30,0-25 MAPUK3DawSuper
3614028815 0*8,3,7,9,13 LifeSuper
2362897792 0*9,7,11,15,25,8 LifeSuper
967979748 0*4,14,16*4,18,20,22,24*3 LifeSuper
EOF
}

test_investigator_as_in_golly() {
    match_records <<'EOF'
2612159758 0*90,1*50,0-20 LifeInvestigator
1621652915 0*90,1*50,0-20 B356/S012348Investigator
473900780 0*90,1*50,0-20 B2ack4k5jy6ik8/S1e4i5cnr8Investigator
3089273431 0*90,1*50,0-20 B34/S036HInvestigator
567979158 0*90,1*50,0-20 B134/S4VInvestigator
2697708194 0*90,1*50,0-20 B0134678/S0135678Investigator
2833704682 0*90,1*50,0-20 MAPbOSapprv8eOzWVVVxf9vkAInvestigator
1036149839 0*90,1*50,0-20 MAPLssQPgInvestigator
EOF
}

test_margolus_as_in_lifeviewer() {
    match_records <<'EOF'
1976813540 0*2,1 M0,15,5,7,15,11,5,6,10,3,1,8,1,7,1,11
224706906 0*2,1 M0,12,10,9,10,10,11,13,12,0,15,7,13,2,5,13
412012519 0*2,1 M0,4,3,1,2,1,12,13,11,4,6,11,2,4,1,11
574969471 0*2,1 M15,8,1,14,0,4,0,14,15,7,4,5,12,7,7,0
3844542239 0*2,1 M15,13,10,15,1,3,5,12,9,10,3,8,4,0,7,0
EOF
}

test_alternating_as_in_lifeviewer() {
    match_records <<'EOF'
1978547039 0*2,1 B23567/S02345678|B358/S01478
3799694000 0*2,1 B68/S01458|B45/S01234578
4167248221 0*2,1 B2ak6i8/S03c4e5jr6kn7c8|B2in3j4ai5ikn7c/S02ck5e
560391881 0*2,1 B2-p3-m5/S013-m4p5H|B2-m3p4p6/S013o4oH
3822143830 0*3,1*2,2,3 345/2/4|23/34/4
1222360256 0*2,1 M0,5,6,10,5,1,1,13,3,5,12,15,2,14,7,15|M0,10,7,7,12,4,9,8,3,9,8,7,15,11,15,11
EOF
}

test_hexagonal_letters_as_in_lifeviewer() {
    match_records <<'EOF'
2804196290 0,1 B2p3o4-o/S012o3p6H
430871863 0,1 B2-p4o56/S2-p6H
2030418371 0,1 B2-o3-p4-o5/S13p56H
454256334 0,1 B3m4p5/S12m3mH
2481541587 0,1 B4-p6/S3m4-p56H
1575259805 0,1 B2m4-m56/S12p4p56H
3177978526 0*3,1*3,2,3 2o3m4p/2m3o4-p/4H
EOF
}

test_marks_go_on_a_users_plugin() {
    compile_plugin mine.so <<'EOF'
#include <xglider/rule.h>
static uint8_t next(const void *self, const uint8_t cells[9])
{
    int count = -cells[XG_CELL_CENTRE];
    for (int i = 0; i < 9; i++)
        count += cells[i];
    return count == 3 || count == (cells[XG_CELL_CENTRE] ? 2 : 6);
}
static const XgRulePlugin plugin = {.name = "Mine", .next = next};
XG_REGISTER_RULE(plugin);
EOF
    write_soup B36/S23History '0*20,1*10,2-6'
    xglider --batch soup.rle -g 9 -o expected.rle >/dev/null
    write_soup minehistory '0*20,1*10,2-6'
    expect_contains "$(xglider --batch --plugin mine.so soup.rle -g 9 -o ours.rle)" ' rule=MineHistory '
    expect_equal "$(rle_cells ours.rle)" "$(rle_cells expected.rle)"
}

test_centring_on_a_grid_keeps_the_blocks() {
    local grid rule=M0,8,4,3,2,5,9,7,1,6,10,11,12,13,14,15
    for grid in '' :T40,40; do
        xglider --batch -g 5 -o "run$grid.cells" - >/dev/null 2>&1 \
            <<<"x = 3, y = 3, rule = $rule$grid"$'\n2o$obo$b2o!'
    done
    cmp <(grep -v '^!' run.cells) <(grep -v '^!' run:T40,40.cells)
}

run_tests
