#!/usr/bin/env bash
# Each family of rules and each grid against bgolly, cell for cell, on every engine that takes it.
# shellcheck source=tests/support/tap.sh
. "$(dirname "$0")/../support/tap.sh"
# shellcheck source=tests/support/golly.sh
. "$XG_SOURCE/tests/support/golly.sh"

# roll N: sets $roll below N. Bash's own generator differs between versions.
seed=1
roll() {
    seed=$(((seed * 1103515245 + 12345) % 2147483648))
    roll=$((seed / 65536 % $1))
}

# pick WORD...: sets $pick to one of them.
pick() {
    roll $#
    shift "$roll"
    pick=$1
}

# write_soup RULE STATES WIDTH HEIGHT [FIRST_LINE]: soup.rle, at random.
write_soup() {
    local symbols=({A..X} p{A..X}) x y row
    {
        printf '%b' "${5:+$5\n}"
        echo "x = $3, y = $4, rule = $1"
        for ((y = 0; y < $4; y++)); do
            row=
            for ((x = 0; x < $3; x++)); do
                roll $((2 * $2))
                if ((roll > 0 && roll < $2 && roll <= 48)); then
                    row+=${symbols[roll - 1]}
                elif ((roll == 0)); then
                    row+=A
                else
                    row+=.
                fi
            done
            echo "$row\$"
        done
        echo '!'
    } >soup.rle
}

# agree ALGO GENERATIONS: on soup.rle. An engine may refuse only by naming one that can.
agree() {
    local engine rule
    rule=$(grep -o 'rule = .*' soup.rle)
    [[ -v engines ]] || engines=$(xglider --list-plugins | awk '$1 == "engine" { print $2 }')
    expect_contains "$engines" hashset
    echo "$rule"
    same_as_golly "$1" soup.rle "$2" -e hashset
    mv ours.rle expected.rle
    for engine in ${engines/hashset/} auto; do
        if xglider --batch soup.rle -g "$2" -e "$engine" -o ours.rle >/dev/null 2>errors; then
            cmp -s ours.rle expected.rle || fail "$engine differs from bgolly on $rule"
        elif [[ $engine == auto || $(<errors) != *cannot*hashset* ]]; then
            fail "$engine on $rule: $(<errors)"
        fi
    done
}

# The canonical name must be Golly's too.
agree_in_name() {
    agree "$@"
    expect_equal "rule = $(field rule "$(<summary)")" "$(grep -o 'rule = .*' golly.rle)"
}

# random_counts FROM..TO [letters]: sets $counts.
random_counts() {
    local shapes=('' ce aceikn aceijknqry aceijknqrtwyz aceijknqry aceikn ce '') digit letters i
    counts=
    for ((digit = ${1%..*}; digit <= ${1#*..}; digit++)); do
        roll 2
        ((roll)) || continue
        letters=
        for ((i = 0; $# > 1 && i < ${#shapes[digit]}; i++)); do
            roll 2
            ((roll)) || letters=${shapes[digit]:i:1}$letters
        done
        pick '' -
        counts+=$digit${letters:+$pick}$letters
    done
}

# random_map LENGTH: sets $map. Empty space stays empty.
random_map() {
    local digits=ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/ i
    map=MAP
    for ((i = 0; i < $1; i++)); do
        roll $((i == 0 ? 32 : 64))
        map+=${digits:roll:1}
    done
}

# random_rule BIRTH_DIGITS SURVIVAL_DIGITS [letters]: sets $birth and $survival.
random_rule() {
    random_counts "$1" "${@:3}"
    birth=$counts
    random_counts "$2" "${@:3}"
    survival=$counts
}

test_counts() {
    local shape
    for shape in 8 8 8 6H 6H 4V 4V; do
        random_rule "1..${shape:0:1}" "0..${shape:0:1}"
        write_soup "B$birth/S$survival${shape:1}" 2 20 15
        agree_in_name QuickLife 21
    done
}

test_isotropic() {
    for _ in {1..8}; do
        random_rule 1..8 0..8 letters
        write_soup "B$birth/S$survival" 2 20 15
        agree_in_name QuickLife 13
    done
}

test_maps_and_wolfram() {
    local length
    for length in 86 22 6; do
        random_map "$length"
        write_soup "$map" 2 20 15
        agree_in_name QuickLife 13
    done
    for map in W30 W110 W254; do
        write_soup "$map" 2 20 2
        agree_in_name QuickLife 40
    done
}

test_births_in_empty_space() {
    local rule
    for rule in B0123478/S01234678 B026/S1358 B013/S02 B02-a3/S1e8 B01/S2V B01/S24V B013/S26H \
        B0/S2H B013/S02:T20,15 B017/S1:P20,15 B026/S1358:P20,15; do
        write_soup "$rule" 2 20 15
        agree_in_name QuickLife 9
    done
    write_soup B013/S02 2 20 15 '#CXRLE Pos=0,0 Gen=1'
    bgolly -q -q -m 4 -o golly.rle soup.rle >/dev/null
    xglider --batch soup.rle -g 3 -o ours.rle >/dev/null
    expect_equal "$(rle_cells ours.rle)" "$(rle_cells golly.rle)"
}

test_generations() {
    local states
    for states in 2 3 4 5 17 256; do
        random_rule 1..8 0..8
        write_soup "$survival/$birth/$states" "$states" 20 15
        agree_in_name Generations $((states + 9))
    done
    random_rule 1..8 0..8 letters
    random_map 22
    for rule in "$survival/$birth/4" 12/24/4V 34/2/4H "$map/4" 345/2/4:T20,15; do
        write_soup "$rule" 4 20 15
        agree_in_name Generations 15
    done
}

test_von_neumann() {
    local entry
    for entry in JvN29=29 Nobili32=32 Hutton32=32 modjvn-32:T60,40=32; do
        write_soup "${entry%=*}" "${entry#*=}" 60 40
        agree_in_name JvN 7
    done
}

test_grids() {
    local grid width height
    for grid in P21,14 T21,14 T64,32 T70,33 T21+15,14 T21,14-3 'K20*'{,+1},13 'K21*+1,14' K21,14 \
        'K21,14*+1' C21,14 S15 T1,7 T7,2 C2,2 T0,9 T9,0 P0,9; do
        [[ $grid =~ ^.([0-9]+)[^,]*,?([0-9]*) ]]
        width=${BASH_REMATCH[1]} height=${BASH_REMATCH[2]:-${BASH_REMATCH[1]}}
        # In this rule every neighbour matters, so a wrong corner shows at once.
        write_soup "B1357/S02468:$grid" 2 $((width ? width : 12)) $((height ? height : 12))
        agree_in_name QuickLife 7
    done
    for grid in P21,14 T21,14 'K21,14*+1'; do
        write_soup "B3/S23:$grid" 2 21 14
        agree QuickLife 60
    done
}

test_cells_outside_a_grid_count_once() {
    local rule
    for rule in B3/S23:{P12,T12,K12,C12,T0},9 B3/S23:S10 B013/S02:T12,9; do
        write_soup "$rule" 2 10 9 '#CXRLE Pos=-8,-6'
        agree QuickLife 3
    done
}

# write_table NEIGHBOURHOOD NEIGHBOURS SYMMETRY: Random.rule, with free and repeated variables.
write_table() {
    local line i cells result
    printf '@RULE Random\n@TABLE\nn_states:4\nneighborhood:%s\nsymmetries:%s\n' "$1" "$3"
    printf 'var %s\n' 'y={3,1,2}' 'x={2,0,1}' 'lo={0,1}' 'hi={2,3}' a{1..8}'={lo,hi}'
    for ((line = 0; line < 14; line++)); do
        pick 0 0 1 2 3 x y
        cells=$pick
        for ((i = 1; i <= $2; i++)); do
            pick 0 1 x y lo "a$i" "a$i" "a$i" "a$i"
            ((i != line % $2 + 1)) || pick 1 2 3 y y
            cells+=,$pick
        done
        pick 0 1 2 3 x y x y
        result=$pick
        [[ $cells == *$result* ]] || result=$((line % 4))
        echo "$cells,$result"
    done
}

test_rule_tables() {
    local entry shape count symmetry
    # same_as_golly has bgolly look in $GOLLY/Rules.
    ln -s . Rules
    GOLLY=$PWD
    for entry in Moore:8:{none,rotate{4,8}{,reflect},reflect_horizontal,permute} \
        vonNeumann:4:{none,rotate4{,reflect},reflect_horizontal,permute} \
        hexagonal:6:{none,rotate{2,3,6},rotate6reflect,permute} \
        oneDimensional:2:{none,reflect,permute}; do
        IFS=: read -r shape count symmetry <<<"$entry"
        write_table "$shape" "$count" "$symmetry" >Random.rule
        write_soup Random 4 24 16
        agree RuleLoader 3
    done
}

test_gollys_own_tables_and_trees() {
    local entry
    need "$GOLLY/Rules/Codd.rule"
    for entry in Codd:8 Langtons-Ant:10 LifeOnTheEdge:4 HPP:24 Banks-I:2; do
        write_soup "${entry%:*}" "${entry#*:}" 24 16
        agree RuleLoader 5
    done
}

test_shipped_names_are_gollys_rules() {
    local entry
    need "$GOLLY/Rules/WireWorld.rule"
    cp "$XG_SOURCE"/conf/rules/*.rule .
    for entry in WireWorld=4 LifeHistory=7 LifeHistory=6 WireWorld:T40,30=4 LifeHistory:C40,30=6; do
        write_soup "${entry%=*}" "${entry#*=}" 40 30
        agree_in_name RuleLoader 6
    done
    # Names that stand for Golly's files must mean the same.
    for entry in BriansBrain=3 StarWars=4 Life=2; do
        write_soup "${entry%=*}" "${entry#*=}" 20 15
        agree RuleLoader 6
    done
}

test_a_rule_file_takes_the_place_of_a_known_name() {
    local name
    for name in Maze Move Lava 2x2; do
        printf '@RULE %s\n@TABLE\nn_states:2\nneighborhood:vonNeumann\nsymmetries:none\n010001\n' \
            "$name" >"$name.rule"
        printf 'x = 1, y = 1, rule = %s\no!\n' "$name" >dot.rle
        expect_contains "$(xglider --batch dot.rle -g 3)" "population=4 box=0,0,1,4 rule=$name "
    done
}

test_a_file_of_colours_does_not_hide_the_table() {
    printf 'x = 4, y = 1, rule = WireWorld\nBA2C!\n' >wire.rle
    printf '@RULE WireWorld\n@COLORS\n3 18 52 86\n' | tee WireWorld.rule >Nothing.rule
    xglider --batch wire.rle -g 1 -o next.rle -o next.svg
    expect_equal "$(tail -n 1 next.rle)" 'CBAC!'
    expect_contains "$(cat next.svg)" '#123456'
    expect_contains "$(xglider --batch wire.rle -r Nothing 2>&1 || true)" 'Nothing.rule: it has neither'
}

test_history_on_a_rule_inside_the_pattern() {
    local saved
    printf 'x = 1, y = 1, rule = Maze\no!\n@RULE Maze\n@TABLE\n' >dot.rle
    printf 'n_states:2\nneighborhood:vonNeumann\nsymmetries:none\n010001\n100000\n' >>dot.rle
    xglider --batch dot.rle -r MazeHistory -g 1 -o trail.rle -o trail.mc
    for saved in trail.rle trail.mc; do
        expect_contains "$(xglider --batch "$saved" -g 2 -o again.rle)" 'population=4 box=0,0,1,4 rule=MazeHistory '
        expect_equal "$(grep -c @RULE again.rle)" 1
        expect_contains "$(xglider --batch "$saved" -r Maze)" 'population=1 box=0,1,1,1 rule=Maze '
    done
}

run_tests
