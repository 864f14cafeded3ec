#!/bin/bash
# Every pattern in Golly's collection either runs as it does in bgolly, or names its rule as one
# that xglider lacks.
# shellcheck source=tests/support/tap.sh
. "$(dirname "$0")/../support/tap.sh"
# shellcheck source=tests/support/golly.sh
. "$XG_SOURCE/tests/support/golly.sh"

readonly GENERATIONS=5

patterns() {
    find "$GOLLY/Patterns" -type f ! -name '*.zip' ! -name '*.lua' ! -name '*.py' | sort
}

# The rule as the file spells it, found without xglider's help.
stated_rule() {
    gzip -cdf "$1" 2>/dev/null | tr '\r' '\n' |
        sed -nE '/^(x *=.*rule *= *|#(R|r|RULE|GOLLY) +)([^ :]+).*/{s//\3/p;q}' || true
}

is_unsupported() {
    [[ $1 =~ ^R[0-9]+, ]]
}

# algorithm_for RULE FILE
algorithm_for() {
    case ${1%:*} in
    JvN29 | Nobili32 | Hutton32) echo JvN ;;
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
    [[ ! -s errors ]] || fail "$file: $(<errors)"
    algorithm=$(algorithm_for "$(field rule "$summary")" "$file")
    end=$(field generation "$summary")
    # Golly's trees keep the position, which its RLE does not, but QuickLife writes none.
    [[ $algorithm == QuickLife ]] || type=mc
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

test_supported_patterns_run_as_in_golly() {
    need bgolly "$GOLLY/Patterns"
    local file agreed=0
    while read -r file; do
        is_unsupported "$(stated_rule "$file")" && continue
        (compare_with_golly "$file") || continue
        agreed=$((agreed + 1))
    done < <(patterns)
    expect_equal "$agreed" 323
}

test_other_patterns_name_their_rule() {
    need "$GOLLY/Patterns"
    local file rule refused=0
    while read -r file; do
        rule=$(stated_rule "$file")
        is_unsupported "$rule" || continue
        expect_failure 1 "$rule" xglider --batch "$file"
        refused=$((refused + 1))
    done < <(patterns)
    expect_equal "$refused" 18
}

run_tests
