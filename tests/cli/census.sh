#!/usr/bin/env bash
# --census, against the Life Lexicon and well-known figures, and --symmetry for random soups.
# shellcheck disable=SC2016 # a $ in RLE ends a row
# shellcheck source=tests/support/tap.sh
source "$(dirname "$0")/../support/tap.sh"

readonly PATTERNS=$XG_SOURCE/conf/patterns

# census ARGUMENT...: "UNSETTLED COUNT*CODE ...". Its warnings go to the file `doubt`.
census() {
    xglider --census "$@" 2>doubt |
        awk -F '\t' 'NR == 1 { sub(/.*unsettled=/, ""); printf "%d", $0; next } { printf " %s*%s", $1, $2 }'
}

# census_of RULE RLE [ARGUMENT...]
census_of() {
    printf 'x = 0, y = 0, rule = %s\n%s\n' "$1" "$2" | census - "${@:3}"
}

# lexicon ANCHOR: the first diagram of an entry.
lexicon() {
    need bgolly
    cat "$GOLLY"/Help/Lexicon/lex_?.htm |
        awk -v anchor="<a name=$1>" 'index($0, anchor) { found = 1 }
            /^<.a><.pre>/ && inside { found = inside = 0 } inside; /lexpatt:/ && found { inside = 1 }'
}

test_the_r_pentominos_ash() {
    local rule
    for rule in Life LifeHistory; do
        xglider --census -g 1103 -r "$rule" "$PATTERNS/methuselahs/r-pentomino.rle" >out 2>doubt
        expect_equal "$(tail -n +2 out)" "$(printf '%s\t%s\t%s\n' 8 xs4_33 block 6 xq4_153 glider \
            4 xs6_696 beehive 4 xp2_7 blinker 1 xs7_2596 loaf 1 xs6_356 ship 1 xs5_253 boat)"
        expect_contains "$(head -n 1 out)" "objects=25 unsettled=0"
        expect_equal "$(<doubt)" ""
    done
    expect_contains "$(census -g 2^50 "$PATTERNS/methuselahs/r-pentomino.rle")" "0 8*xs4_33 6*xq4_153 "
}

test_every_phase_of_an_object_is_one_object() {
    local file generation code
    for file in "$PATTERNS"/{oscillators,spaceships}/*.rle; do
        code=$(field apgcode "$(xglider --identify "$file")")
        for generation in 0 3 5 10; do
            expect_equal "$(census "$file" -g "$generation")" "0 1*$code"
        done
    done
}

test_pseudo_objects_come_apart() {
    expect_equal "$(lexicon biblock | census -)" "0 2*xs4_33"
    expect_equal "$(lexicon trafficlight | census -)" "0 4*xp2_7"
    expect_equal "$(lexicon honeyfarm | census -)" "0 4*xs6_696"
    # The Lexicon says that these cannot be parted in two, but in three and four.
    expect_equal "$(lexicon triplepseudo | census -)" "0 2*xs8_32qk 2*xs6_bd 1*xs4_33"
    (($(field objects "$(lexicon quadpseudo | xglider --census - | head -n 1)") >= 4))
    # The halves of this one hold each other up.
    expect_equal "$(census xs12_raar)" "0 1*xs12_raar"
}

test_ships_that_travel_together() {
    expect_equal "$(census_of Life 'bo3bo$2bo3bo$3ob3o!')" "10"
    expect_equal "$(census_of Life 'bo4bo$2bo4bo$3o2b3o!')" "0 2*xq4_153"
    [[ $(lexicon schickengine | census -) =~ ^0\ 1\*xq12_[0-9a-z]*$ ]] || fail "the Schick engine"
}

test_it_says_what_has_not_settled() {
    expect_equal "$(census "$PATTERNS/methuselahs/r-pentomino.rle")" 5
    expect_contains "$(<doubt)" "5 cells in 1 place could not be settled"
    expect_equal "$(census -g 1000 "$PATTERNS/guns/gosper-glider-gun.rle")" "48 33*xq4_153"
    expect_equal "$(census_of Life 'bo$2bo$3o900$902b2o$902b2o!')" "0 1*xs4_33 1*xq4_153"
    expect_contains "$(<doubt)" "a spaceship may yet hit something"
    expect_equal "$(census_of Life 'bo$2bo$3o900$922b2o$922b2o!')" "0 1*xs4_33 1*xq4_153"
    expect_equal "$(<doubt)" ""
}

test_other_rules_and_grids() {
    local wrapped='#CXRLE Pos=-5,-5'$'\n''x = 0, y = 0, rule = B3/S23:'
    expect_equal "$(census - <<<"${wrapped}T10,10"$'\no8bo4$3b3o5$o8bo!')" "0 1*xs4_33 1*xp2_7"
    expect_equal "$(census - <<<"${wrapped}P10,10"$'\n2o$2o8$4b3o!')" "3 1*xs4_33"
    expect_equal "$(census - <<<"${wrapped}K10*,10"$'\n2o$2o3$5b3o!')" "4 1*xp2_7"
    expect_equal "$(census_of Seeds 'o$bo!')" "0 1*xp2_12"
    expect_failure 1 "needs a rule of two states" xglider --census --random 8 -r WireWorld
    expect_failure 1 "within 2^60" xglider --census xq4_153 -g 2^70
}

# image ORIENTATION: a rectangle of cells on standard input, transposed (t) and mirrored (x, y).
image() {
    awk -v way="$1" '{ row[NR] = $0; if (length > w) w = length } END {
        t = way ~ /t/; W = t ? NR : w; H = t ? w : NR
        for (y = 1; y <= H; y++) {
            for (x = 1; x <= W; x++) {
                a = way ~ /x/ ? W + 1 - x : x; b = way ~ /y/ ? H + 1 - y : y
                printf "%s", (t ? substr(row[a], b, 1) : substr(row[b], a, 1)) ~ /[O*]/ ? "O" : "."
            }
            print ""
        } }'
}

test_a_random_soup_has_exactly_its_symmetry() {
    local name size ways way found
    while read -r name size ways; do
        xglider --random 24x21 --seed 1 --density 0.6 --symmetry "$name" -o soup.cells >summary
        expect_contains "$(<summary)" ",$size rule"
        grep -v '^!' soup.cells | image none >cells
        found=
        for way in x y xy t tx ty txy; do
            if [[ $(image "$way" <cells) == "$(<cells)" ]]; then found+=" $way"; fi
        done
        expect_equal "$name:${found# }" "$name:$ways"
    done <<'END'
C1 24,21
C2_1 23,21 xy
C2_2 24,21 xy
C2_4 24,20 xy
C4_1 21,21 xy tx ty
C4_4 20,20 xy tx ty
D2_+1 24,21 y
D2_+2 24,20 y
D2_x 21,21 t
D4_+1 23,21 x y xy
D4_+2 24,21 x y xy
D4_+4 24,20 x y xy
D4_x1 21,21 xy t txy
D4_x4 20,20 xy t txy
D8_1 21,21 x y xy t tx ty txy
D8_4 20,20 x y xy t tx ty txy
END
    local soup=(xglider --random 200 --seed 1 --density 0.2)
    expect_equal "$("${soup[@]}" -o - --symmetry C1)" "$("${soup[@]}" -o -)"
    found=$(field population "$("${soup[@]}" --batch --symmetry C2_4)")
    ((found > 7600 && found < 8400)) || fail "a fifth of 40000 cells is not $found"
}

run_tests
