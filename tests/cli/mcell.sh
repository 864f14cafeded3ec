#!/bin/bash
# MCell's games, as rule strings and as files. tests/unit/larger-test.c tests their kernels.
# shellcheck disable=SC2016 # a dollar ends a row of cells
# shellcheck source=tests/support/tap.sh
. "$(dirname "$0")/../support/tap.sh"
# shellcheck source=tests/support/golly.sh
. "$XG_SOURCE/tests/support/golly.sh"

readonly BILLIARDS='MS,D0;8;4;3;2;5;9;7;1;6;10;11;12;13;14;15'

name_of() {
    field rule "$(xglider --batch --random 8x8 -r "$1")"
}

# refused RULE MESSAGE
refused() {
    expect_failure 1 "$2" xglider --batch --random 8x8 -r "$1"
}

# mcell_file GAME LINE...
mcell_file() {
    printf '%s\n' '#MCell 4.20' "#GAME $1" "${@:2}" >in.mcl
}

# after GENERATIONS: the box and the cells of in.mcl.
after() {
    echo "$(field box "$(xglider --batch in.mcl -g "$1" -o out.rle)") $(rle_cells out.rle)"
}

# The file is then saved, opened again and run further, so that the rule's name is tested too.
test_random_rules_run_as_in_mcell() {
    local game rule cells sum
    while IFS='|' read -r game rule cells sum; do
        mcell_file "$game" "#RULE $rule" '#BOARD 24x20' '#WRAP 1' "#L $cells"
        xglider --batch in.mcl -g 3 -o saved.rle >/dev/null
        xglider --batch saved.rle -g 4 -o out.rle >/dev/null
        expect_equal "$rule $(rle_cells out.rle | cksum)" "$rule $sum"
    done < <(grep -v '^#' "$XG_SOURCE/tests/cli/mcell-recorded.txt")
    [[ -s out.rle ]] || fail "nothing was compared"
}

test_life_is_life_as_a_table_and_by_weights() {
    mcell_file 'Rules table' '#RULE 1,0,0,0,0,0,1,0,0,0,0,0,0,0,0,1,1' '#L 3A'
    expect_equal "$(after 1)" '1,-1,1,3 A$A$A!'
    mcell_file 'Weighted Life' '#RULE NW1,NN1,NE1,WW1,ME0,EE1,SW1,SS1,SE1,HI0,RS2,RS3,RB3' '#L 3A'
    expect_equal "$(after 1)" '1,-1,1,3 A$A$A!'
}

test_a_rule_may_be_wrapped_anywhere() {
    mcell_file 'Cyclic CA' '#RULE R2/T1' '#RULE 1/C3/N' '#RULE M' '#L AB'
    expect_equal "$(field rule "$(xglider --batch in.mcl)")" R2/T11/C3/NM
}

test_a_remark_may_be_wrapped_onto_bare_lines() {
    mcell_file Life '#RULE 23/3' '#D a long' 'remark, of' '3 lines' '#L 3A'
    expect_equal "$(after 0)" '0,0,3,1 3A!'
    expect_equal "$(sed -n 's/^#C //p' out.rle)" $'a long\nremark, of\n3 lines'
    mcell_file Life '#D a remark' '#L 3A' '3A$' '#L A'
    expect_failure 1 'in.mcl:5: expected a line with a # tag' xglider --batch in.mcl
}

test_cells_keep_states_that_a_table_does_not_name() {
    mcell_file 'Rules table' '#RULE 1,0,1,0,1' '#L E'
    expect_equal "$(field rule "$(xglider --batch in.mcl)")" RulesTable,1,0,1,0,1,C6
    expect_equal "$(after 1)" '-1,-1,3,3 3A$A.A$3A!'
}

# A lone ball in the top-left of its block goes down and to the right.
test_margolus_blocks_start_at_the_edge_of_the_board() {
    mcell_file Margolus "#RULE $BILLIARDS" '#BOARD 12x12' '#WRAP 1' '#L 3.A$$$'
    expect_equal "$(after 0) $(after 1)" '1,-1,1,1 A! 0,-2,1,1 A!'
    expect_equal "$(field rule "$(xglider --batch in.mcl)")" \
        M0,8,4,3,2,5,9,7,1,6,10,11,12,13,14,15:T12,12
    mcell_file Margolus "#RULE $BILLIARDS" '#BOARD 9x9' '#WRAP 1' '#L A'
    expect_equal "$(after 0) $(after 1)" '0,0,1,1 A! 1,1,1,1 A!'
    mcell_file Margolus "#RULE $BILLIARDS" '#BOARD 6x6' '#WRAP 1' '#L 2A3.A5$A'
    expect_equal "$(after 0)" '-3,1,6,2 5.A$A3.2A!'
}

test_names_are_canonical() {
    expect_equal "$(name_of 'r1 / t3 / c3')" R1/T3/C3/NM
    expect_equal "$(name_of 'cyclic spirals')" R3/T5/C8/NM
    expect_equal "$(name_of NW2,RB3,HI2,RS3,RS2,ME-1)" \
        NW2,NN1,NE1,WW1,ME-1,EE1,SW1,SS1,SE1,HI0,RS2,RS3,RB3
    expect_equal "$(name_of 2,0,0,0,1,2,0,0)" RulesTable,2,0,0,0,1,2
    expect_equal "$(name_of 'weightedgen,c2,sw0;1,pw1;1;1;1;1;1;1;1,rs,rb3;2')" \
        'WeightedGen,C2,SW0;1,PW1;1;1;1;1;1;1;1,RS,RB2;3'
}

test_a_fault_is_pointed_at() {
    refused R11/T3/C3/NM 'at "11/T3/C3/NM": the range must be a number from 1 to 10'
    refused R1/T5/C3/NN 'at "5/C3/NN": the neighbourhood has only 4 cells'
    refused R1/T3/C999999999999/NM 'the number of states must be a number from 2 to 256'
    refused R1/T3/C3/NX 'at "/NX": only /NM or /NN'
    refused NW1,XX2 'at "XX2": expected one of NW'
    refused NW1,HI257 'at "257": the number of states'
    refused RulesTable,3,0,0 'at "3,0,0": the neighbourhood must be'
    refused RulesTable,1,0,0,0,0,256 'at "256": a state must be a number from 0 to 255'
    refused 'WeightedGen,C3,SW0;1,PW1' 'at ",PW1": expected ";" and 3 weights in all'
    refused "$BILLIARDS,C300" '300":'
}

test_other_games_are_refused_by_name() {
    mcell_file 'Neumann binary' '#RULE 201101001100101101001011001101001' '#L A'
    expect_failure 1 'in.mcl:3: rule "MCell game Neumann binary": this game is not supported' \
        xglider --batch in.mcl
    expect_equal "$(field population "$(xglider --batch in.mcl -r Life)")" 1
}

run_tests
