#!/usr/bin/env bash
# The command line: the summary, exit statuses, soups and statistics.
# shellcheck source=tests/support/tap.sh
source "$(dirname "$0")/../support/tap.sh"

readonly GLIDER=$XG_SOURCE/conf/patterns/spaceships/glider.rle

test_summary_line() {
    expect_equal "$(xglider --batch "$GLIDER" -e hashset -g 1e3)" \
        "generation=1000 population=5 box=250,250,3,3 rule=B3/S23 engine=hashset"
    expect_equal "$(echo 'o!' | xglider --batch - -e hashset -g 2)" \
        "generation=2 population=0 box=0,0,0,0 rule=B3/S23 engine=hashset"
}

test_summary_as_json() {
    expect_equal "$(xglider --json -e hashset -r 23/36 "$GLIDER" -g 4)" \
        '{"generation":4,"population":5,"box":[1,1,3,3],"rule":"B36/S23","engine":"hashset"}'
}

test_wrong_usage_exits_2() {
    expect_failure 2 "unknown option --frobnicate" xglider --frobnicate
    expect_failure 2 "--generations needs a value" xglider --batch -g
    expect_failure 2 "--display needs a value" xglider -display
    expect_failure 2 "--batch takes no value" xglider --batch=1
    expect_failure 2 "not a whole number" xglider --batch -g -5
    expect_failure 2 "--threads" xglider --batch --threads 0
    expect_failure 2 "--memory" xglider --batch --memory 12x
    expect_failure 2 "--random" xglider --batch --random 10x
    expect_failure 2 "--density" xglider --batch --density 1.5
    expect_failure 2 "--seed" xglider --batch --seed -1
    expect_failure 2 "--region" xglider --region 0,0,0,5 -o a.png
    expect_failure 2 "more than one pattern" xglider --batch a.rle b.rle
    expect_failure 2 "not both" xglider --batch a.rle --random 5x5
    expect_failure 2 "the choices are" xglider "$GLIDER" -o out.doc
    expect_failure 2 "needs a picture" xglider "$GLIDER" --frames 3 -o out.rle
    expect_failure 2 "only one result" xglider "$GLIDER" -o - --stats -
}

test_failures_exit_1() {
    expect_failure 1 "xglider: missing.rle" xglider --batch missing.rle
    expect_failure 1 "the choices are auto, " xglider --batch -e steam
    expect_failure 1 "B9/S" xglider --batch -r B9/S
    expect_failure 1 "these can: " xglider --batch -e hashlife -r B3/S23:T20,20
    expect_failure 1 "standard output" bash -c 'xglider --batch >/dev/full'
}

test_an_option_without_effect_is_pointed_out() {
    expect_failure 0 "--region has no effect without a picture" \
        xglider "$GLIDER" --region 0,0,2,2 -o a.rle
    expect_failure 0 "--trails has no effect without --frames" xglider "$GLIDER" --trails -o a.gif
    expect_failure 0 "--stats-step has no effect without --stats" xglider "$GLIDER" --stats-step 5
    expect_failure 0 "--seed has no effect without a random soup" xglider --batch "$GLIDER" --seed 5
    expect_equal "$(xglider --seed 5 --frames 2 --trails --cell-size 1 -o a.gif 2>&1 >/dev/null)" ""
}

test_every_count_may_be_written_as_a_power() {
    expect_contains "$(xglider --batch "$GLIDER" --memory 2^6 --identify --identify-limit 1e5)" period=4
    expect_failure 2 "from 1 to 256" xglider --batch --threads 2^64
}

test_a_run_that_stops_says_where() {
    expect_failure 1 "stopped at generation 1.318e1204" \
        bash -c "xglider xs4_33 -e hashlife -g 2^4000 -o - --format macrocell | xglider --batch - -g 1"
}

test_without_a_display_it_suggests_batch_and_ssh() {
    expect_failure 1 "--batch" xglider
    expect_failure 1 "ssh -X" xglider
}

test_a_pattern_may_be_named_like_an_option() {
    cp "$GLIDER" ./-display
    expect_equal "$(field population "$(xglider --batch -- -display)")" 5
}

test_a_seed_fixes_the_soup() {
    xglider --random 70x30 --density 50% --seed 7 -o one.rle >summary
    xglider --random 70x30 --density 0.5 --seed 7 -o same.rle
    xglider --random 70x30 --density 0.5 --seed 8 -o other.rle
    expect_equal "$(field box "$(<summary)")" -35,-15,70,30
    cmp one.rle same.rle
    if cmp -s <(grep -v '^#' one.rle) <(grep -v '^#' other.rle); then fail "seeds agree"; fi
}

# Users note seeds down, so what a seed means must never change.
test_a_seed_means_the_same_in_every_release() {
    expect_equal "$(xglider --random 8x3 --density 0.3 --seed 1 -o - | tail -n 1 | tr '$' /)" \
        'obobo2bo/2obo3bo/2bo!'
}

test_a_soup_stays_inside_its_grid() {
    expect_contains "$(xglider --batch --random 50 --density 1 -r B3/S23:T10,6)" \
        "population=60 box=-5,-3,10,6"
}

test_stats() {
    xglider "$XG_SOURCE/conf/patterns/oscillators/beacon.rle" -g 7 --stats-step 3 --stats a.csv
    expect_equal "$(<a.csv)" "generation,population,x,y,width,height
0,8,0,0,4,4
3,6,0,0,4,4
6,8,0,0,4,4
7,6,0,0,4,4"
}

test_an_interrupt_stops_the_run_and_writes_nothing() {
    mkfifo pattern
    env --default-signal=INT xglider pattern -e hashset -g 1e15 -o out.rle 2>errors &
    local pid=$! status=0
    cat "$GLIDER" >pattern
    kill -INT "$pid"
    wait "$pid" || status=$?
    expect_equal "$status" 1
    expect_contains "$(<errors)" cancelled
    expect_equal "$(ls -A)" $'errors\npattern'
}

run_tests
