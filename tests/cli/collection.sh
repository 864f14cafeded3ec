#!/bin/bash
# Every pattern in Golly's collection runs as it does in bgolly.
# shellcheck source=tests/support/tap.sh
. "$(dirname "$0")/../support/tap.sh"
# shellcheck source=tests/support/golly.sh
. "$XG_SOURCE/tests/support/golly.sh"

readonly GENERATIONS=5

patterns() {
    find "$GOLLY/Patterns" -type f ! -name '*.zip' ! -name '*.lua' ! -name '*.py' | sort
}

# algorithm_for RULE FILE
algorithm_for() {
    case ${1%:*} in
    JvN29 | Nobili32 | Hutton32) echo JvN ;;
    R[0-9]*,*) echo 'Larger than Life' ;;
    */*/*) echo Generations ;;
    B0*) echo QuickLife ;;
    B*/S* | W[0-9]*) [[ $2 == *.mc || $2 == *.mc.gz ]] && echo HashLife || echo QuickLife ;;
    *) echo RuleLoader ;;
    esac
}

compare_with_golly() {
    local file=$1 summary algorithm end type=rle
    summary=$(xglider --batch "$file" -g "$GENERATIONS" -o ours.mc 2>errors) ||
        fail "$file: $(<errors)"
    # One file holds a second pattern, and one has a B0 rule, which Golly takes only as RLE.
    ! grep -vE 'unstable.rle: line 22: further patterns|macrocell file that has a rule with B0' errors ||
        fail "$file: $(<errors)"
    algorithm=$(algorithm_for "$(field rule "$summary")" "$file")
    end=$(field generation "$summary")
    # Golly's trees keep the position, which its RLE does not, but two algorithms write none.
    [[ $algorithm == QuickLife || $algorithm == Larger* ]] || type=mc
    rm -f "golly.$type"
    bgolly -a "$algorithm" -s "$GOLLY/Rules/" -m "$end" -o "golly.$type" "$file" >golly.log 2>&1
    expect_equal "$file $(tr -d , <golly.log | grep -a "^$end:")" \
        "$file $end: $(field population "$summary")"
    if [[ $type == mc ]]; then
        xglider --batch golly.mc -o golly-again.mc >/dev/null
        cmp -s <(grep -v '^#' ours.mc) <(grep -v '^#' golly-again.mc) || fail "$file: cells differ"
    else
        xglider --batch ours.mc -o ours.rle >/dev/null
        cmp -s <(rle_cells ours.rle) <(rle_cells golly.rle) || fail "$file: cells differ"
    fi
}

test_all_patterns_run_as_in_golly() {
    need bgolly "$GOLLY/Patterns"
    local file agreed=0
    while read -r file; do
        (compare_with_golly "$file") || continue
        agreed=$((agreed + 1))
    done < <(patterns)
    expect_equal "$agreed" 341
}

run_tests
