#!/usr/bin/env bash
# --search and --merge, against apgluxe's recorded censuses and bgolly.
# shellcheck source=tests/support/tap.sh
source "$(dirname "$0")/../support/tap.sh"

readonly RECORDED=$XG_SOURCE/tests/cli/search-recorded.txt

# counts: a log's census on standard input, as sorted lines of CODE:COUNT.
counts() {
    sed -n '/^@CENSUS/,/^$/s/^\([^@]*\) /\1:/p' | sort
}

# recorded RULE SYMMETRY FIRST COUNT
recorded() {
    grep -F "$* " "$RECORDED" | cut -d ' ' -f 5- | tr ' ' '\n' | sort
}

search() {
    xglider --root shared --search "$@"
}

test_ten_thousand_soups_are_apgluxes_but_for_one() {
    search 8217 --haul before.txt
    search 1782 --first 8218 --haul after.txt
    expect_equal "$({ xglider --merge before.txt after.txt | counts && recorded b3s23 C1 8217 1; } |
        awk -F : '{ n[$1] += $2 } END { for (code in n) print code ":" n[code] }' | sort)" \
        "$(recorded b3s23 C1 0 10000)"
    expect_equal "$(sed -n 2,6p before.txt | xargs)" \
        "@MD5 $(printf shared | md5sum | cut -c -32) @ROOT shared @RULE b3s23 @SYMMETRY C1 @NUM_SOUPS 8217"
    grep -qx 'xq4_6frc 64 871 1273 2010 2131 2805 3938 3972 4248 4345' before.txt
}

# golly_census TEXT GENERATIONS: our census of what bgolly makes of the soup of a text.
golly_census() {
    local hash i bit
    hash=$(printf %s "$1" | sha256sum)
    for ((i = 0; i < 64; i += 4)); do
        for ((bit = 15; bit >= 0; bit--)); do
            if ((0x${hash:i:4} >> bit & 1)); then printf '*'; else printf .; fi
        done
        echo
    done >soup.cells
    bgolly -q -q -m "$2" -i "$2" -o end.rle soup.cells >/dev/null
    xglider --census end.rle | awk -F '\t' 'NF > 1 { print $2 ":" $1 }' | sort
}

test_apgluxe_stops_too_early_on_that_one() {
    need bgolly
    expect_equal "$(search 1 --first 8217 | counts)" "$(golly_census shared8217 30000)"
    [[ $(search 1 --first 8217 | counts) != "$(recorded b3s23 C1 8217 1)" ]] || fail "no difference"
}

test_other_symmetries_and_rules_are_apgluxes() {
    local rule symmetry first count done=0
    while read -r rule symmetry first count _; do
        search "$count" -r "$rule" --symmetry "$symmetry" >log.txt
        expect_equal "$(counts <log.txt)" "$(recorded "$rule" "$symmetry" "$first" "$count")"
        expect_equal "$(sed -n 4,5p log.txt | xargs)" "@RULE $rule @SYMMETRY $symmetry"
        done=$((done + 1))
    done < <(grep -v '^#\|^b3s23 C1' "$RECORDED")
    expect_equal "$done" 17
}

test_the_log_depends_on_nothing_but_the_soups() {
    echo 'plugins = { search = { simd = "portable"; }; };' >portable.conf
    search 200 --threads 1 >one.txt
    search 200 --threads 5 | cmp - one.txt
    search 2e2 -c portable.conf | cmp - one.txt
    search 200 -r LifeHistory | cmp - one.txt
    search 200 -r Life:T20,20 2>warning | cmp - one.txt
    expect_contains "$(<warning)" "without the rule's grid"
    [[ $(xglider --search 1 | grep ROOT) != "$(xglider --search 1 | grep ROOT)" ]] || fail "one root"
}

test_soups_that_never_settle_are_counted() {
    expect_equal "$(search 3 -r Seeds 2>warning | counts)" PATHOLOGICAL:3
    expect_contains "$(<warning)" "3 of the soups did not settle within 120000 generations"
}

test_merged_ranges_are_one_run() {
    search 40 --haul a.txt
    search 35 --first 40 --haul b.txt
    search 25 --first 75 --haul c.txt.gz
    xglider --merge c.txt.gz a.txt --haul ends.txt
    grep -qx '@SOUP_RANGES 0-39 75-99' ends.txt
    sed 's/$/ \r/' b.txt | xglider --merge ends.txt - | cmp - <(search 100)
}

test_merge_refuses_what_it_cannot_add() {
    search 20 --haul a.txt
    search 20 --first 15 --haul overlap.txt
    search 5 --first 20 -r B3/S238 --haul rule.txt
    search 5 --first 20 --symmetry d8_1 --haul symmetry.txt
    search 5 --first 20 --root other --haul root.txt
    local merge=(xglider --haul sum.txt --merge a.txt)
    expect_failure 1 "overlap.txt: soups 15 to 19 would be counted twice" "${merge[@]}" overlap.txt
    expect_failure 1 "a.txt: soups 0 to 19 would be counted twice" "${merge[@]}" a.txt
    expect_failure 1 "rule.txt: its rule is b3s238" "${merge[@]}" rule.txt
    expect_failure 1 "symmetry.txt: its symmetry is D8_1" "${merge[@]}" symmetry.txt
    expect_failure 1 "root.txt: its root is other" "${merge[@]}" root.txt
    expect_failure 1 "none.txt: No such file" "${merge[@]}" none.txt
    [[ ! -e sum.txt ]] || fail "a refused merge wrote its file"
}

test_a_damaged_log_is_refused() {
    search 20 --haul good.txt
    local lines edit
    for ((lines = $(wc -l <good.txt) - 1; lines > 0; lines -= 4)); do
        head -n "$lines" good.txt >bad.txt
        expect_failure 1 "bad.txt:$lines: the log is cut short" xglider --merge bad.txt
    done
    for edit in '10s/$/0/|more than @NUM_OBJECTS' '10d|not in the census' '/@RULE/d|@RULE is missing' \
        '7a@SOUP_RANGES 5-9|@SOUP_RANGES has 5' '/^xs4_33 0/s/$/ 20/|"20" is not one of' \
        '1ix = 3|bad.txt:1: this is not the log' '3p|bad.txt:4: @ROOT is given twice'; do
        sed "${edit%|*}" good.txt >bad.txt
        expect_failure 1 "${edit#*|}" xglider --merge bad.txt
    done
    cat good.txt good.txt >bad.txt
    expect_failure 1 "a file holds one log" xglider --merge bad.txt
}

test_wrong_requests_are_refused_before_any_work() {
    expect_failure 2 "--search" search 0
    expect_failure 2 "one of C1 C2_1" search 5 --symmetry C3
    expect_failure 1 "--first needs a --root" xglider --search 5 --first 5
    expect_failure 1 '"-1" is not a whole number' search 5 --first -1
    expect_failure 1 "below 10^18" search 5 --first 1e18
    expect_failure 1 "printable ASCII" search 5 --root $'a\nb'
    expect_failure 1 "two states" search 5 -r WireWorld
    expect_failure 1 "no/log.txt" search 1e15 --haul no/log.txt
}

has_worked() {
    awk '{ exit $14 < 15 }' "/proc/$1/stat"
}

test_an_interrupted_search_can_be_resumed() {
    xglider --root shared --search 1e12 --first 7 --threads 3 --haul part.txt 2>message &
    local pid=$! status=0 count
    until has_worked "$pid"; do sleep 0.02; done
    kill -TERM "$pid"
    wait "$pid" || status=$?
    expect_equal "$status" 1
    count=$(sed -n 's/^@NUM_SOUPS //p' part.txt)
    expect_contains "$(<message)" "--search $((10 ** 12 - count)) --first $((7 + count)) "
    search 10 --first $((7 + count)) --haul rest.txt
    xglider --merge part.txt rest.txt | cmp - <(search $((count + 10)) --first 7)
}

test_the_parallel_run_is_one_run() {
    need parallel
    "$XG_SOURCE/conf/search/parallel.sh" 'a {} b' 3 40 --symmetry D4_+1 >merged.txt
    xglider --search 120 --root 'a {} b' --symmetry D4_+1 | cmp - merged.txt
    expect_equal "$(echo hauls.*)" 'hauls.*'
    expect_failure 1 'unknown rule "Bogus"' "$XG_SOURCE/conf/search/parallel.sh" a 1 5 -r Bogus
}

test_the_slurm_tasks_are_one_run() {
    local task
    for task in 0 1 2; do
        SLURM_ARRAY_TASK_ID=$task "$XG_SOURCE/conf/search/slurm.sh" shared 30 --symmetry C2_4
    done
    xglider --merge haul-shared-*.txt | cmp - <(search 90 --symmetry C2_4)
}

run_tests
