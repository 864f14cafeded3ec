#!/usr/bin/env bash
# --identify, and the library's patterns against their known periods and lifespans.
# shellcheck source=tests/support/tap.sh
source "$(dirname "$0")/../support/tap.sh"

readonly LIBRARY=$XG_SOURCE/conf/patterns

# NAME, then what is known of it.
readonly CYCLES="\
still-lifes/block type=still-life period=1 displacement=0,0 apgcode=xs4_33
still-lifes/beehive type=still-life period=1 displacement=0,0 apgcode=xs6_696
still-lifes/loaf type=still-life period=1 displacement=0,0 apgcode=xs7_2596
still-lifes/boat type=still-life period=1 displacement=0,0 apgcode=xs5_253
still-lifes/eater type=still-life period=1 displacement=0,0 apgcode=xs7_178c
oscillators/blinker type=oscillator period=2 displacement=0,0 apgcode=xp2_7
oscillators/toad type=oscillator period=2 displacement=0,0 apgcode=xp2_7e
oscillators/beacon type=oscillator period=2 displacement=0,0 apgcode=xp2_318c
oscillators/pulsar type=oscillator period=3
oscillators/figure-eight type=oscillator period=8
oscillators/galaxy type=oscillator period=8
oscillators/tumbler type=oscillator period=14
oscillators/pentadecathlon type=oscillator period=15 displacement=0,0 apgcode=xp15_4r4z4r4
oscillators/queen-bee-shuttle type=oscillator period=30
spaceships/glider type=spaceship period=4 displacement=1,1 apgcode=xq4_153 speed=c/4
spaceships/lightweight type=spaceship period=4 displacement=2,0 apgcode=xq4_6frc speed=c/2
spaceships/middleweight type=spaceship period=4 displacement=2,0
spaceships/heavyweight type=spaceship period=4 displacement=2,0
spaceships/loafer type=spaceship period=7 displacement=-1,0
spaceships/weekender type=spaceship period=7 displacement=0,-2
spaceships/copperhead type=spaceship period=10 displacement=0,-1
methuselahs/diehard type=dies period=0 displacement=0,0 apgcode= speed=0 after=130"
# NAME LIFESPAN POPULATION
readonly METHUSELAHS="\
methuselahs/pi-heptomino 173 55
methuselahs/r-pentomino 1103 116
methuselahs/acorn 5206 633
methuselahs/rabbits 17331 1744"
# NAME PERIOD
readonly GUNS="\
guns/gosper-glider-gun 30
guns/simkin-glider-gun 120"

population() {
    field population "$(xglider --batch "$LIBRARY/$1.rle" -g "$2")"
}

test_every_library_pattern_is_verified_here() {
    expect_equal "$(cd "$LIBRARY" && printf '%s\n' */*.rle | sed 's/\.rle$//' | sort)" \
        "$(printf '%s\n' "$CYCLES" "$METHUSELAHS" "$GUNS" | cut -d ' ' -f 1 | sort)"
}

test_cycles() {
    local name known
    while read -r name known; do
        expect_contains "$(xglider --identify "$LIBRARY/$name.rle") " " $known "
    done <<<"$CYCLES"
}

test_methuselahs_settle_when_they_should() {
    local name lifespan final
    while read -r name lifespan final; do
        expect_equal "$(population "$name" "$lifespan")" "$final"
        expect_equal "$(population "$name" $((lifespan + 600)))" "$final"
        [[ $(population "$name" $((lifespan - 1))) != $(population "$name" $((lifespan + 599))) ]]
    done <<<"$METHUSELAHS"
}

test_guns_add_a_glider_each_period() {
    local name period
    while read -r name period; do
        expect_equal "$(population "$name" $((11 * period)))" \
            $(($(population "$name" $((10 * period))) + 5))
    done <<<"$GUNS"
}

test_an_apgcode_names_what_it_opens() {
    local code
    for code in xp30_w33z8kqrqk8zzzx33 xq7_7dfxg88gxfd7zw123u2222u321 xs8_33yzy333; do
        expect_equal "$(field apgcode "$(xglider --identify "$code")")" "$code"
    done
}

test_a_pattern_that_becomes_periodic_says_when() {
    expect_contains "$(echo '10o!' | xglider --identify -)" \
        "type=oscillator period=15 displacement=0,0 apgcode=xp15_4r4z4r4 speed=0 after=2"
}

test_it_does_not_guess() {
    local gun=("$LIBRARY/guns/gosper-glider-gun.rle" --identify --identify-limit 300)
    expect_failure 0 "not periodic within 300 generations" xglider "${gun[@]}"
    expect_contains "$(xglider "${gun[@]}")" "type=unknown period=0"
}

test_on_a_bounded_grid_only_the_same_place_counts() {
    local glider=$LIBRARY/spaceships/glider.rle
    expect_contains "$(xglider --identify "$glider" -r B3/S23:T8,8)" "type=oscillator period=32 "
    expect_contains "$(xglider --identify "$glider" -r B3/S23:P8,8)" "type=still-life "
}

test_a_pattern_is_identified_however_far_it_has_gone() {
    expect_contains "$(xglider --identify "$LIBRARY/spaceships/glider.rle" -g 2^200)" \
        "type=spaceship period=4 displacement=1,1 apgcode=xq4_153 speed=c/4 after=0"
}

test_an_apgcode_reopens_as_the_same_under_any_rule() {
    local rule seed found code
    for rule in B2/S34H B0123478/S0123467; do
        for seed in 1 2 3 4 5 6; do
            found=$(xglider --identify --identify-limit 200 --random 6 --density 0.4 --seed $seed -r $rule)
            code=$(field apgcode "$found")
            [[ -n $code ]] || continue
            echo "$rule" >>checked
            expect_contains "$(xglider --identify --identify-limit 200 "$code" -r $rule)" \
                "apgcode=$code speed=$(field speed "$found") after=0"
        done
    done
    expect_equal "$(uniq checked | wc -l)" 2
}

test_as_json() {
    expect_contains "$(xglider --identify --json xq4_153)" '"type":"spaceship","period":4,'
    expect_contains "$(xglider --identify --json xq4_153)" '"apgcode":"xq4_153","speed":"c/4"'
}

run_tests
