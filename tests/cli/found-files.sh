#!/bin/bash
# Small files of the kinds that are found in forums and old collections, with their right cells.
# shellcheck disable=SC2016 # $ ends a row of RLE
# shellcheck source=tests/support/tap.sh
. "$(dirname "$0")/../support/tap.sh"

# nonzero_cells FILE: "X,Y" for each cell of an RLE file of xglider's that is not in state 0.
nonzero_cells() {
    awk -F '[=, ]' '
        /^#CXRLE/ { x = left = $3; y = $4 }
        /^[#x]/ { next }
        {
            for (i = 1; i <= length($0); i++) {
                c = substr($0, i, 1)
                if (c ~ /[0-9]/) { count = count * 10 + c; continue }
                if (c == "!") exit
                if (!count) count = 1
                if (c == "$") { y += count; x = left; count = 0 }
                for (; count > 0; count--) { if (c !~ /[b.]/) print x "," y; x++ }
            }
        }' "$1"
}

# gives TEXT GENERATIONS CELL...
gives() {
    printf '%b' "$1" >pattern
    xglider --batch pattern -g "$2" -o out.rle
    expect_equal "$(nonzero_cells out.rle | sort)" "$(printf '%s\n' "${@:3}" | sort)"
}

test_minus_with_no_letters() {
    gives 'x = 3, y = 3, rule = B3/S23-\nb2o$2o$bo!\n' 3 -1,1 0,-1 0,0 0,2 1,-1 1,0 1,2 2,0 2,1
}

test_rule_table_after_the_rle() {
    local text='x = 1, y = 1, rule = Drop:T6,6\no!\n@RULE Drop\n'
    text+='@TABLE\nn_states:2\nneighborhood:vonNeumann\nsymmetries:none\n1,0,0,0,0,0\n0,1,0,0,0,1\n'
    gives "$text" 2 0,2
}

test_xlife_blocks_are_left_out() {
    gives '#C note\n#P 0 0\n***\n#B spare\n#P 10 0\n**\n**\n#E\n' 0 0,0 1,0 2,0
}

test_xlife_includes_are_placed() {
    gives '#I :b 10 0 0 1 0\n#I :b 20 0 0 1 0\n#B b\n#P 0 0\n**\n**\n#E\n' \
        0 10,0 10,1 11,0 11,1 20,0 20,1 21,0 21,1
}

test_xlife_coordinates_under_r() {
    gives '#R\n0 0\n1 0\n2 0\n' 0 0,0 1,0 2,0
}

test_dblife_with_its_position_line() {
    gives '! note\n1k1h@!\n.O\n..O\nOOO\n' 0 0,3 1,1 1,3 2,2 2,3
}

test_macrocell_version_1() {
    gives '[M1] (hlife 0.95)\n***$\n4 0 0 0 1\n' 0 0,1 1,1 2,1
}

test_header_with_a_colour_key() {
    gives 'x=3, y=1, color=(0,255,0)\n3o!\n' 0 0,0 1,0 2,0
}

test_history_suffix_on_life() {
    gives 'x = 3, y = 1, rule = B3/S23History\n3A!\n' 1 0,0 1,-1 1,0 1,1 2,0
}

test_super_suffix_on_life() {
    gives 'x = 3, y = 1, rule = LifeSuper\n3A!\n' 1 0,0 1,-1 1,0 1,1 2,0
}

test_old_table_rule_file() {
    printf %b 'n_states:2\nneighborhood:vonNeumann\nsymmetries:none\n1,0,0,0,0,0\n0,1,0,0,0,1\n' \
        >Old.table
    gives 'x = 1, y = 1, rule = Old\no!\n' 2 0,2
}

test_mcell_rules_table_for_life() {
    gives '#MCell 4.20\n#GAME Rules table\n#RULE 1,0,0,0,0,0,1,0,0,0,0,0,0,0,0,1,1\n#L 3A\n' \
        1 1,-1 1,0 1,1
}

test_mcell_remark_wrapped_onto_a_bare_line() {
    gives '#MCell 4.20\n#GAME Life\n#RULE 23/3\n#D a long\nremark\n#L 3A\n' 0 0,0 1,0 2,0
}

test_mcell_weighted_game() {
    local text='#MCell 4.20\n#GAME Weighted Life\n#RULE NW1,NN1,NE1,WW1,ME0,EE1,SW1,SS1,SE1,HI0,RS2,RS3,RB3\n'
    text+='#L 3A\n'
    gives "$text" 1 1,-1 1,0 1,1
}

test_larger_than_life() {
    gives 'x = 3, y = 1, rule = R2,C0,M1,S2..3,B3..3,NM\n3o!\n' \
        1 0,-2 0,-1 0,0 0,1 0,2 1,-2 1,-1 1,0 1,1 1,2 2,-2 2,-1 2,0 2,1 2,2
}

test_jvn() {
    gives 'x = 2, y = 1, rule = JvN29\n2I!\n' 0 0,0 1,0
}

run_tests
