# shellcheck shell=bash
# What every test script sources. A script defines functions named test_*, and ends with
# run_tests. Each runs under `set -e` in a subshell, in an empty folder that is also its home.
# To run some only:  XG_BUILD=build ONLY=regex bash tests/cli/NAME.sh

XG_SOURCE=${XG_SOURCE:-$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)}
XG_BUILD=$(cd "${XG_BUILD:-$XG_SOURCE}" && pwd)
export XG_SOURCE XG_BUILD
export GOLLY=${GOLLY:-/usr/share/golly}
export PATH=$XG_BUILD:$PATH:/usr/games:/usr/sbin
export LC_ALL=C.UTF-8
unset DISPLAY XDG_CONFIG_HOME XDG_DATA_HOME XDG_STATE_HOME

readonly SKIPPED=77

fail() {
    printf '%s\n' "$*" >&2
    exit 1
}

# need COMMAND_OR_PATH...: a missing one skips the test, except in CI, where it fails.
need() {
    local what
    for what; do
        if [[ $what == /* && -e $what ]] || command -v "$what" >/dev/null; then continue; fi
        [[ -z ${CI:-} ]] || fail "$what is missing"
        echo "$what is missing"
        exit "$SKIPPED"
    done
}

# expect_equal ACTUAL EXPECTED
expect_equal() {
    [[ $1 == "$2" ]] || fail "expected '$2', got '$1'"
}

# expect_contains TEXT PART
expect_contains() {
    [[ $1 == *"$2"* ]] || fail "expected '$2' in '$1'"
}

# expect_failure STATUS PART COMMAND...: the command exits so, with PART on standard error.
expect_failure() {
    local wanted=$1 part=$2 status=0 errors
    shift 2
    errors=$("$@" 2>&1 >/dev/null) || status=$?
    ((status == wanted)) || fail "$*: expected status $wanted, got $status: $errors"
    expect_contains "$errors" "$part"
}

# field NAME SUMMARY: one value from a line of NAME=VALUE pairs.
field() {
    [[ " $2" =~ \ $1=([^ ]*) ]] || fail "no $1 in '$2'"
    printf '%s\n' "${BASH_REMATCH[1]}"
}

# compile_plugin FILE [FLAG...]: from C on standard input.
compile_plugin() {
    mkdir -p "$(dirname "$1")"
    # shellcheck disable=SC2086 # CC may hold several words
    ${CC:-cc} -shared -fPIC -I"$XG_SOURCE/include" "${@:2}" -x c - -o "$1"
}

# on_exit COMMAND: runs when the test ends, the latest first.
on_exit() {
    cleanups="$1 || true; ${cleanups:-}"
    trap 'eval "$cleanups"' EXIT
}

run_one() {
    set -eE -o pipefail
    shopt -s inherit_errexit
    trap 'echo "line $LINENO failed: $BASH_COMMAND" >&2' ERR
    cd "$2"
    export HOME=$2
    "$1"
}

run_tests() {
    local names name scratch status number=0 failed=0
    mapfile -t names < <(compgen -A function test_ | grep -E "${ONLY:-.}")
    echo "1..${#names[@]}"
    for name in "${names[@]}"; do
        scratch=$(mktemp -d) || exit 1
        mkdir "$scratch/home"
        (run_one "$name" "$scratch/home") >"$scratch/log" 2>&1 </dev/null
        status=$?
        number=$((number + 1))
        case $status in
        0) echo "ok $number - ${name#test_}" ;;
        "$SKIPPED") echo "ok $number - ${name#test_} # SKIP $(tail -n 1 "$scratch/log")" ;;
        *)
            echo "not ok $number - ${name#test_}"
            sed 's/^/# /' "$scratch/log"
            failed=1
            ;;
        esac
        rm -rf "$scratch"
    done
    return "$failed"
}
