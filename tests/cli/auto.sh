#!/usr/bin/env bash
# The "auto" engine: it gets through whatever some engine can, and never changes a result.
# shellcheck source=tests/support/tap.sh
source "$(dirname "$0")/../support/tap.sh"

readonly GUN=$XG_SOURCE/conf/patterns/guns/gosper-glider-gun.rle

# engine NAME STEP_BODY: an engine for patterns that stand still, with that body for its step.
engine() {
    compile_plugin "$1.so" <<EOF_C
#include <stdlib.h>
#include <xglider/engine.h>
static XgStatus create(XgHost *host, const XgEngineSetup *setup, void **self)
{ return (*self = malloc(sizeof(XgNode *))) ? XG_OK : XG_FULL; }
static XgStatus load(XgHost *host, void *self, const XgNode *root, unsigned phase)
{ *(const XgNode **)self = root; return XG_OK; }
static XgStatus store(XgHost *host, void *self, XgBuilder *cells)
{ return host->put_root(cells, *(const XgNode **)self); }
static XgStatus step(XgHost *host, void *self, uint64_t count, uint64_t *done) { $2 }
static bool supports(const XgRule *rule) { return true; }
static const XgEnginePlugin plugin = {.name = "$1", .create = create, .destroy = free,
    .load = load, .store = store, .step = step, .supports = supports};
XG_REGISTER_ENGINE(plugin);
EOF_C
}

# Makes tree/xglider, in which only the reference engine runs bounded grids.
without_tile_engines() {
    mkdir -p tree/plugins
    cp "$XG_BUILD"/{xglider,xglider-uninstalled} tree
    cp "$XG_BUILD"/plugins/*.so tree/plugins
    rm tree/plugins/{bitboard,byteboard}.so
}

test_results_do_not_depend_on_the_choice() {
    local seed soup
    for seed in 1 2 3 4; do
        soup=(--random $((70 * seed))x90 --density 0.35 --seed "$seed" -g $((9001 * seed)))
        xglider "${soup[@]}" -o auto.mc
        xglider "${soup[@]}" -e bitboard -o bitboard.mc
        cmp auto.mc bitboard.mc
    done
}

test_a_job_that_stepping_cannot_finish_goes_to_a_leaper() {
    expect_contains "$(xglider --batch "$GUN" -g 2^100)" \
        "population=211275100038038233582783867604 "
    expect_contains "$(xglider --batch "$GUN" -g 3^70)" "engine=hashlife"
}

test_a_pattern_too_large_for_tiles_goes_to_a_leaper() {
    xglider "$GUN" -g 2^50 -o long.mc
    expect_failure 1 "bitboard cannot hold the pattern" xglider --batch long.mc -g 1 -e bitboard
    expect_contains "$(xglider --batch long.mc -g 1)" "generation=1125899906842625 "
}

test_the_reference_engine_is_the_last_resort() {
    without_tile_engines
    expect_contains "$(tree/xglider --batch "$GUN" -g 9)" "engine=hashlife"
    expect_contains "$(tree/xglider --batch "$GUN" -g 9 -r B3/S23:K50*,50)" "engine=hashset"
}

test_it_finds_a_faster_third_party_engine() {
    engine still '*done = count; return XG_OK;'
    expect_contains "$(xglider --batch --plugin still.so xs4_33 -r B3/S23:K50*,50 -g 1e15)" \
        "generation=1000000000000000 population=4 "
}

test_it_gets_past_an_engine_that_fails() {
    engine broken 'return host->fail(host, "the belt snapped");'
    without_tile_engines
    local run=(tree/xglider --batch --plugin broken.so xs4_33 -r 'B3/S23:K50*,50' -g 9)
    expect_failure 0 "the belt snapped; going on with hashset" "${run[@]}"
    expect_failure 1 "the belt snapped; stopped at generation 0" "${run[@]}" -e broken
}

test_an_engine_that_miscounts_is_caught() {
    engine idle 'return XG_OK;'
    expect_failure 1 "idle miscounted" xglider --batch --plugin idle.so xs4_33 -g 9 -e idle
}

test_when_nothing_fits_the_cap_it_says_so() {
    expect_failure 1 "cannot hold the pattern" xglider --batch --random 6000 -g 9 --memory 1
}

run_tests
