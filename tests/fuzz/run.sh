#!/bin/bash
# Usage: run.sh BUILD SECONDS [TARGET]...
# Runs the fuzzer of an instrumented build on each target, by default all. What it learns is kept
# in BUILD/corpus, and an input that stops it in BUILD/findings.
set -eu

inputs=$(cd "$(dirname "$0")/inputs" && pwd)
build=$(cd "$1" && pwd)
seconds=$2
shift 2
(($# > 0)) || set -- "$inputs"/*

mkdir -p "$build/home" "$build/findings"
export HOME=$build/home XGLIDER_BUILD_TREE=$build
unset XDG_CONFIG_HOME XDG_DATA_HOME

status=0
for target in "${@##*/}"; do
    mkdir -p "$build/corpus/$target"
    log=$build/$target.log
    if FUZZ_TARGET=$target "$build/tests/fuzz/fuzzer" -max_total_time="$seconds" -max_len=2048 \
        -timeout=10 -dict="$inputs/../words.dict" -artifact_prefix="$build/findings/$target-" \
        "$build/corpus/$target" "$inputs/$target" >"$log" 2>&1; then
        echo "$target: $(tail -n 1 "$log")"
    else
        echo "$target: FAILED; see $log, and once it is fixed move the input to $inputs/$target"
        status=1
    fi
done
exit "$status"
