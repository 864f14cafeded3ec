#!/bin/bash
# Larger than Life and HROT, held against Golly. tests/unit/larger-test.c tests the kernels.
# shellcheck source=tests/support/tap.sh
. "$(dirname "$0")/../support/tap.sh"
# shellcheck source=tests/support/golly.sh
. "$XG_SOURCE/tests/support/golly.sh"

# soup RULE SEED [OPTION]...
soup() {
    xglider --batch --random 40x40 --density 0.35 --seed "$2" -r "$1" "${@:3}"
}

name_of() {
    field rule "$(soup "$1" 1)"
}

# refused RULE MESSAGE
refused() {
    expect_failure 1 "$2" soup "$1" 1
}

# Golly 3.3 has only MCell's notation, three shapes and no B0.
test_random_rules_run_as_in_golly() {
    local seed shapes=(M N C) grids=('' ':T50,44' ':P45,60') range most survival birth
    RANDOM=1
    for seed in {1..27}; do
        range=$((1 + RANDOM % 12))
        most=$((2 * range * (range + 1)))
        survival=$((1 + RANDOM % (most / 2))) birth=$((1 + RANDOM % (most / 2)))
        soup "R$range,C$((RANDOM % 5)),M$((RANDOM % 2)),S$survival..$((survival + most / 2)),\
B$birth..$((birth + most / 3)),N${shapes[seed % 3]}${grids[seed / 3 % 3]}" "$seed" -o soup.rle >/dev/null
        same_as_golly 'Larger than Life' soup.rle 4
    done
}

test_every_neighbourhood_runs_as_in_golly_5() {
    local seed rule name sum
    while read -r seed rule name sum; do
        expect_equal "$(field rule "$(soup "$rule" "$seed" -g 5 -o ours.rle)")" "$name"
        expect_equal "$rule $(rle_cells ours.rle | cksum)" "$rule $sum"
    done < <(grep -v '^#' "$XG_SOURCE/tests/cli/larger-recorded.txt")
    [[ -s ours.rle ]] || fail "nothing was compared"
}

test_names_are_canonical() {
    expect_equal "$(name_of "Bosco's rule")" R5,C0,M1,S34..58,B34..45,NM
    expect_equal "$(name_of 5,34,45,34,58)" R5,C0,M1,S34..58,B34..45,NM
    expect_equal "$(name_of 'r5, c2, m1, s34..58, b34..45, nm')" R5,C0,M1,S34..58,B34..45,NM
    expect_equal "$(name_of R2,C1,S5,3,4,9-10,10-12,B7,NM)" R2,C0,S3-5,9-12,B7
    expect_equal "$(name_of R2,C3,S,B,N@89a891h)" R2,C3,S,B,N@89A891H
}

test_a_small_grid_is_raised() {
    expect_equal "$(name_of R30,C0,S2,B3:T40,70)" R30,C0,S2,B3:T60,70
    expect_equal "$(name_of R15,C0,S2,B3,NL:P0,61)" R15,C0,S2,B3,NL:P60,61
}

test_life_is_life_in_each_notation() {
    local rule
    soup B3/S23 1 -g 50 -o life.rle >/dev/null
    for rule in 1,3,3,3,4 R1,C0,M0,S2..3,B3..3,NM R1,C0,S2-3,B3 R1,C0,S2-3,B3,N@FF \
        R2,C0,S2-3,B3,NW0000001110010100111000000; do
        soup "$rule" 1 -g 50 -o ours.rle >/dev/null
        expect_equal "$(rle_cells ours.rle)" "$(rle_cells life.rle)"
    done
}

test_b0_is_the_same_rule_whether_or_not_the_centre_counts() {
    soup R2,C0,S3-9,B0-5 1 -g 5 -o outer.rle >/dev/null
    soup R2,C0,M1,S4..10,B0..5,NM 1 -g 5 -o whole.rle >/dev/null
    expect_equal "$(rle_cells whole.rle)" "$(rle_cells outer.rle)"
}

test_a_fault_is_pointed_at() {
    refused R501,C0,S2,B3 'at "501,C0,S2,B3": the range must be a number from 1 to 500'
    refused R99999999999999999999,C0,S2,B3 'the range must be'
    refused R2,C257,S2,B3 'at "257,S2,B3": the number of states must be a number from 0 to 256'
    refused R2,S2,B3 'at ",S2,B3": expected ",C"'
    refused R2,C0,M2,S2..3,B3..3,NM 'at "2,S2..3,B3..3,NM": M must be'
    refused R2,C0,S2..3,B3..3,NM 'put M0 or M1 before S'
    refused R2,C0,S5-2,B3 'at "2,B3": an interval that starts at 5 cannot end at 2'
    refused R2,C0,S2,B3,25 'at "25": no count in this neighbourhood is above 24'
    refused R2,C0,S2 'at its end: expected ",B"'
    refused R2,C0,S2,B3,NQ 'at "Q": the neighbourhood after N is one of'
    refused R2,C0,S2,B3,NMM 'at "M": the rule should end here'
    refused R51,C0,S2,B3,NG 'the range of NG is at most 50'
    refused R251,C0,S2,B3,NL 'the range of NL is at most 250'
    refused R2,C0,S2,B3,N@FFF 'takes 6 hexadecimal digits, not 3'
    refused R1,C0,S2,B3,NW1111 'takes 9 or 18 hexadecimal digits, not 4'
    refused R1,C3,S2,B3,NW111101111,01 'the weights of 3 states take 3'
    refused 5,34,45,34 'at its end: expected "," and the end of the interval'
    refused R2,C3,S2,B0 'needs a bounded grid'
}

test_a_long_name_is_saved_whole() {
    local rule
    rule=R15,C0,S100-300,B200-260,NW$(printf '01%.0s' {1..961})
    soup "$rule" 1 -o soup.rle >/dev/null
    expect_equal "$(field rule "$(xglider --batch soup.rle)")" "$rule"
}

run_tests
