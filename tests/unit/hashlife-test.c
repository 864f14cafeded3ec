/* Calls the plugin directly, so that caps can be far below a mebibyte and a cancel can fall on any
 * chosen poll, in a collection as well as in the recursion. */
#include "support/fixture.h"

#include "common/simd.h"
#include "pattern/services.h"
#include "tree/edit.h"
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { KIB = 1 << 10, AMPLE = 1 << 30, OVERHEAD = 16 * KIB, RULE_SIZE = 128 };

static bool under_thread_sanitizer(void)
{
    const char *sanitizer = getenv("XG_SANITIZER");
    return sanitizer && strstr(sanitizer, "thread");
}

/* ThreadSanitizer makes the naive stepper very slow. */
static unsigned rounds(void)
{
    return under_thread_sanitizer() ? 8 : 32;
}

typedef struct Driver {
    Call call; /* first, so that `cancelled` can find the rest */
    Fixture *fixture;
    const XgEnginePlugin *engine;
    void *self;
    uint64_t cap;
    Pattern *base; /* as last loaded or stored */
    mpz_t generation;
    uint64_t seed;
    uint64_t patience;     /* a call is cancelled within so many polls; 0: never */
    uint64_t polls_left;   /* in this call; 0: no end */
    uint64_t memory, peak; /* as seen at polls */
    unsigned cancels, refusals, collections;
} Driver;

static bool count_poll(XgHost *host)
{
    Driver *driver = (Driver *)call_of(host);
    const uint64_t memory = driver->engine->memory(driver->self);
    driver->collections += memory < driver->memory;
    driver->memory = memory;
    driver->peak = memory > driver->peak ? memory : driver->peak;
    return driver->polls_left && --driver->polls_left == 0;
}

static XgHost *begin_call(Driver *driver, bool may_cancel)
{
    Fixture *fixture = driver->fixture;
    const Plugin *plugin = host_find(fixture->host, XG_KIND_ENGINE, "hashlife");
    assert_non_null(plugin);
    driver->engine = &plugin->engine;
    call_begin(&driver->call, fixture->host, plugin, &fixture->task);
    driver->call.api.cancelled = count_poll;
    driver->polls_left =
        may_cancel && driver->patience ? 1 + random_below(&driver->seed, driver->patience) : 0;
    return &driver->call.api;
}

static void set_base(Driver *driver, Pattern *pattern)
{
    pattern_release(driver->base);
    driver->base = pattern;
    mpz_set(driver->generation, pattern->generation);
}

static void driver_open(Driver *driver, Pattern *pattern, unsigned threads)
{
    const XgEngineSetup setup = {&pattern->rule->run, threads, driver->cap};
    XgHost *host = begin_call(driver, false);
    assert_ok(driver->fixture, driver->engine->create(host, &setup, &driver->self));
    driver->memory = driver->peak = 0;
    mpz_init(driver->generation);
    set_base(driver, pattern_retain(pattern));
}

static void driver_close(Driver *driver)
{
    driver->engine->destroy(driver->self);
    pattern_release(driver->base);
    driver->base = NULL;
    mpz_clear(driver->generation);
}

/* The first try may be cancelled. */
static XgStatus driver_load(Driver *driver, Pattern *pattern)
{
    const unsigned phase = (unsigned)mpz_fdiv_ui(pattern->generation, pattern->rule->run.phases);
    XgStatus status =
        driver->engine->load(begin_call(driver, true), driver->self, pattern->root, phase);
    if (status == XG_CANCELLED)
        status =
            driver->engine->load(begin_call(driver, false), driver->self, pattern->root, phase);
    set_base(driver, pattern_retain(pattern));
    return status;
}

/* The pattern lasts until the next load or store. */
static Pattern *driver_store(Driver *driver)
{
    Fixture *fixture = driver->fixture;
    XgBuilder *builder = builder_new(fixture->store, &fixture->task);
    assert_non_null(builder);
    assert_ok(fixture, driver->engine->store(begin_call(driver, false), driver->self, builder));
    Draft draft = pattern_draft(driver->base);
    draft.root = builder_take_root(builder);
    draft.generation = driver->generation;
    Pattern *stored = NULL;
    assert_ok(fixture, pattern_new(&draft, &fixture->task, &stored));
    builder_free(builder);
    set_base(driver, stored);
    return stored;
}

/* Repeats the leap until it is not cancelled. No failure may change the cells. */
static XgStatus driver_leap(Driver *driver, unsigned exponent)
{
    Pattern *before = driver->patience ? pattern_retain(driver_store(driver)) : NULL;
    XgStatus status = XG_CANCELLED;
    while (status == XG_CANCELLED) {
        status = driver->engine->leap(begin_call(driver, true), driver->self, exponent);
        driver->cancels += status == XG_CANCELLED;
        assert_in_range(driver->peak, 0, driver->cap + OVERHEAD);
        if (status != XG_OK && before && random_below(&driver->seed, 4) == 0)
            assert_same_pattern(driver_store(driver), before);
    }
    pattern_release(before);
    if (status == XG_OK) {
        mpz_t size;
        mpz_init(size);
        mpz_setbit(size, exponent);
        mpz_add(driver->generation, driver->generation, size);
        mpz_clear(size);
    }
    return status;
}

/* Answers XG_FULL as the host does, with shorter leaps. */
static void driver_advance(Driver *driver, uint64_t count)
{
    for (unsigned ceiling = 63; count;) {
        const unsigned lowest = (unsigned)__builtin_ctzll(count);
        const unsigned exponent = lowest < ceiling ? lowest : ceiling;
        const XgStatus status = driver_leap(driver, exponent);
        if (status == XG_FULL && exponent > 0) {
            driver->refusals++;
            ceiling = exponent - 1;
            continue;
        }
        assert_ok(driver->fixture, status);
        count -= UINT64_C(1) << exponent;
    }
}

/* ---- Random cases ---- */

static char *append_counts(char *end, uint64_t *seed, unsigned least)
{
    for (unsigned count = least; count <= 8; count++)
        if (random_below(seed, 3) == 0)
            *end++ = (char)('0' + count);
    return end;
}

static void random_totalistic(char *text, uint64_t *seed)
{
    char *end = append_counts(stpcpy(text, "B"), seed, 1);
    *append_counts(stpcpy(end, "/S"), seed, 0) = '\0';
}

static void random_two_state(char text[RULE_SIZE], uint64_t *seed)
{
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    const uint64_t family = random_below(seed, 4);
    snprintf(text, RULE_SIZE, "%s", family == 0 ? "B3/S23" : "B0123478/S01234678");
    if (family == 0 || random_below(seed, 16) == 0)
        return;
    if (family == 1) {
        random_totalistic(text, seed);
        return;
    }
    /* The first bit is birth in empty space. */
    char *end = stpcpy(text, "MAP");
    for (unsigned i = 0; i < 86; i++)
        *end++ = digits[random_below(seed, i == 0 ? 32 : 64) & random_below(seed, 64)];
    *end = '\0';
}

static void random_multi_state(char text[RULE_SIZE], uint64_t *seed)
{
    static const char *const tables[] = {"WireWorld", "LifeHistory", "LifeSuper", "JvN29"};
    static const unsigned states[] = {3, 4, 9, 256};
    char counts[RULE_SIZE / 2];
    random_totalistic(counts, seed);
    if (random_below(seed, 2))
        snprintf(text, RULE_SIZE, "%s/%u", counts, states[random_below(seed, 4)]);
    else
        snprintf(text, RULE_SIZE, "%s", tables[random_below(seed, 4)]);
}

static Pattern *random_soup(Fixture *fixture, const char *rule, XgPoint near, uint64_t *seed)
{
    const int64_t x = near.x - (int64_t)random_below(seed, 70);
    const int64_t y = near.y - (int64_t)random_below(seed, 70);
    const XgBox box = {x, y, x + (int64_t)random_below(seed, 70),
                       y + (int64_t)random_below(seed, 70)};
    return fixture_soup(fixture, rule, box, 0.4, random_below(seed, UINT64_MAX));
}

/* Releases the patch. */
static Pattern *edited(Fixture *fixture, const Pattern *pattern, Pattern *patch)
{
    XgBuilder *builder = builder_new(fixture->store, &fixture->task);
    assert_non_null(builder);
    Draft draft = pattern_draft(pattern);
    draft.root = tree_combine(builder, pattern->root, patch->root, COMBINE_XOR);
    Pattern *result = NULL;
    assert_ok(fixture, pattern_new(&draft, &fixture->task, &result));
    builder_free(builder);
    pattern_release(patch);
    return result;
}

static void run_random_case(Driver *driver, const char *rule)
{
    static const int64_t places[] = {0, 0, 128, -1024, INT64_C(1) << 40, 1000 - XG_REACH};
    Fixture *fixture = driver->fixture;
    uint64_t *seed = &driver->seed;
    const XgPoint near = {places[random_below(seed, 6)], places[random_below(seed, 6)]};
    Pattern *expected = random_soup(fixture, rule, near, seed);
    driver->patience = random_below(seed, 2) * 6;
    driver_open(driver, expected, 1 + (unsigned)random_below(seed, 4));
    assert_ok(fixture, driver_load(driver, expected));
    for (unsigned turn = 0; turn < 3; turn++) {
        const uint64_t count = 1 + random_below(seed, turn == 1 ? 2 * rounds() + 16 : 12);
        Pattern *next = naive_run(fixture, expected, count);
        pattern_release(expected);
        expected = next;
        driver_advance(driver, count);
        if (turn == 2 || random_below(seed, 2))
            assert_same_pattern(driver_store(driver), expected);
        if (random_below(seed, 2)) {
            expected = edited(fixture, next, random_soup(fixture, rule, near, seed));
            pattern_release(next);
            assert_ok(fixture, driver_load(driver, expected));
        }
    }
    driver_close(driver);
    pattern_release(expected);
}

static void two_state_rules_match_the_naive_stepper(void **state)
{
    for (Simd simd = SIMD_PORTABLE; simd <= SIMD_AVX512; simd++) {
        if (!simd_available(simd))
            continue;
        fixture_configure(*state, "plugins = { hashlife = { simd = \"%s\"; }; };", simd_name(simd));
        Driver driver = {.fixture = *state, .seed = simd};
        for (unsigned round = 0; round < rounds(); round++) {
            char rule[RULE_SIZE];
            random_two_state(rule, &driver.seed);
            driver.cap = round % 2 ? AMPLE : 128 * KIB;
            run_random_case(&driver, rule);
        }
        assert_true(driver.cancels > 0);
    }
}

static void multi_state_rules_match_the_naive_stepper(void **state)
{
    static const char *const sizes[] = {"auto", "small", "large"};
    Driver driver = {.fixture = *state, .seed = 7};
    for (unsigned round = 0; round < rounds(); round++) {
        char rule[RULE_SIZE];
        random_multi_state(rule, &driver.seed);
        fixture_configure(*state,
                          "plugins = { hashlife = { byte_leaves = \"%s\"; simd = \"%s\"; }; };",
                          sizes[round % 3], round % 4 < 2 ? "auto" : "portable");
        driver.cap = round % 2 ? AMPLE : 512 * KIB;
        run_random_case(&driver, rule);
    }
    assert_true(driver.cancels > 0);
    assert_true(driver.collections > 0);
}

/* Any two tables: those of two rules that alternate, or of one that gives birth in empty space. */
static void rules_of_two_phases_match_the_naive_stepper(void **state)
{
    Driver driver = {.fixture = *state, .seed = 11, .cap = AMPLE};
    for (unsigned round = 0; round < rounds() / 2; round++) {
        char first[RULE_SIZE / 4], second[RULE_SIZE / 4], rule[RULE_SIZE];
        random_totalistic(first, &driver.seed);
        random_totalistic(second, &driver.seed);
        if (round % 4 == 0)
            snprintf(rule, sizeof rule, "B0%s", round % 8 ? "13/S25" : "23/S14");
        else
            snprintf(rule, sizeof rule, "%s|%s", round % 4 == 1 ? "B3/S23" : first, second);
        run_random_case(&driver, rule);
    }
}

/* Long enough for the threads to meet, and for many collections in one leap. */
static void long_runs_match_the_bitboard_under_any_cap(void **state)
{
    static const uint64_t caps[] = {AMPLE, 1024 * KIB, 128 * KIB};
    enum { GENERATIONS = 2048 };
    Driver driver = {.fixture = *state, .seed = 1};
    Pattern *start = fixture_soup(*state, "B3/S23", (XgBox){-150, -200, 250, 100}, 0.375, 1);
    Pattern *expected = fixture_run(*state, "bitboard", start, GENERATIONS);
    for (unsigned round = 0; round < rounds(); round++) {
        driver.cap = caps[round % 3];
        driver.patience = round < rounds() / 2 ? 0 : 24;
        driver_open(&driver, start, 1 + round % 4);
        assert_ok(driver.fixture, driver_load(&driver, start));
        driver_advance(&driver, GENERATIONS);
        assert_same_pattern(driver_store(&driver), expected);
        driver_close(&driver);
    }
    assert_true(driver.cancels > 0);
    assert_true(driver.refusals > 0);
    assert_true(driver.collections > 0);
    pattern_release(expected);
    pattern_release(start);
}

/* ---- Streams ---- */

typedef struct Stream {
    bool diagonal; /* gliders flying south-east, or else lightweight spaceships flying east */
    bool reversed; /* they fly the opposite way */
    bool crossing; /* turned by a right angle */
    int64_t lane;
    int64_t from, to; /* along the lane */
    uint64_t spacing; /* ships are up to this much further apart than they must be */
} Stream;

/* A pattern being drawn, in one of the eight orientations. */
typedef struct Sky {
    Fixture *fixture;
    XgBuilder *builder;
    uint64_t *seed;
    uint64_t orientation;
} Sky;

static Sky sky_new(Fixture *fixture, uint64_t *seed)
{
    Sky sky = {fixture, builder_new(fixture->store, &fixture->task), seed, random_below(seed, 8)};
    assert_non_null(sky.builder);
    return sky;
}

static void put_cell(const Sky *sky, int64_t x, int64_t y)
{
    x = sky->orientation & 1 ? -x : x;
    y = sky->orientation & 2 ? -y : y;
    const XgPoint at = sky->orientation & 4 ? (XgPoint){y, x} : (XgPoint){x, y};
    assert_ok(sky->fixture, builder_put_run(sky->builder, at.x, at.y, 1, 1));
}

static void put_ship(const Sky *sky, const Stream *stream, int64_t along)
{
    static const char *const gliders[] = {".o./..o/ooo", "o.o/.oo/.o.", "..o/o.o/.oo",
                                          "o../.oo/oo."};
    static const char *const spaceships[] = {"o..o./....o/o...o/.oooo", ".oooo/o...o/....o/o..o."};
    const char *cells = stream->diagonal ? gliders[random_below(sky->seed, 4)]
                                         : spaceships[random_below(sky->seed, 2)];
    const int64_t sign = stream->reversed ? -1 : 1;
    for (int64_t column = 0, row = 0; *cells; cells++) {
        const int64_t x = along + sign * column;
        const int64_t y = stream->lane + (stream->diagonal ? along : 0) + sign * row;
        if (*cells == 'o')
            put_cell(sky, stream->crossing ? -y : x, stream->crossing ? x : y);
        row += *cells == '/';
        column = *cells == '/' ? 0 : column + 1;
    }
}

static void put_stream(const Sky *sky, const Stream *stream)
{
    enum { NEAREST = 9 };
    for (int64_t along = stream->from; along <= stream->to;
         along += NEAREST + (int64_t)random_below(sky->seed, stream->spacing + 1))
        put_ship(sky, stream, along);
}

static Pattern *sky_finish(Sky *sky, const char *rule)
{
    Pattern *blank = fixture_soup(sky->fixture, rule, (XgBox){0}, 0, 0);
    Draft draft = pattern_draft(blank);
    draft.root = builder_take_root(sky->builder);
    Pattern *pattern = NULL;
    assert_ok(sky->fixture, pattern_new(&draft, &sky->fixture->task, &pattern));
    builder_free(sky->builder);
    pattern_release(blank);
    return pattern;
}

/* Leaves the driver open. */
static void assert_runs_like_the_bitboard(Driver *driver, Pattern *start, uint64_t generations)
{
    Pattern *expected = fixture_run(driver->fixture, "bitboard", start, generations);
    assert_ok(driver->fixture, driver_load(driver, start));
    driver_advance(driver, generations);
    assert_same_pattern(driver_store(driver), expected);
    pattern_release(expected);
}

/* Two ships meet in the middle of a leap, head on, grazing or just clear of each other. */
static void ships_that_pass_at_any_distance_match_the_bitboard(void **state)
{
    enum { WIDEST = 14, GENERATIONS = 1024 };
    Driver driver = {.fixture = *state, .seed = 3, .cap = AMPLE};
    for (unsigned round = 0; round < rounds() / 2; round++) {
        for (int64_t gap = -WIDEST; gap <= WIDEST; gap++) {
            Sky sky = sky_new(*state, &driver.seed);
            const int64_t lane = (int64_t)random_below(&driver.seed, 64);
            const int64_t ahead = 40 + (int64_t)random_below(&driver.seed, 300);
            put_ship(&sky, &(Stream){.diagonal = round % 2, .lane = lane}, -lane);
            put_ship(&sky, &(Stream){.diagonal = round % 2, .reversed = true, .lane = lane + gap},
                     ahead);
            Pattern *start = sky_finish(&sky, "B3/S23");
            driver_open(&driver, start, 1);
            assert_runs_like_the_bitboard(&driver, start, GENERATIONS);
            driver_close(&driver);
            pattern_release(start);
        }
    }
}

static Pattern *random_streams(Fixture *fixture, uint64_t *seed)
{
    /* Gliders and spaceships fly in the first two, and only gliders in the third. */
    static const char *const rules[] = {"B3/S23", "B36/S23", "B3/S2-i34q"};
    Sky sky = sky_new(fixture, seed);
    Stream stream = {.diagonal = random_below(seed, 3) != 0};
    const char *rule = rules[random_below(seed, stream.diagonal ? 3 : 2)];
    for (uint64_t left = 2 + random_below(seed, 4); left; left--) {
        stream.reversed ^= random_below(seed, 4) != 0;
        stream.crossing = left == 1 && random_below(seed, 3) == 0;
        stream.lane += 8 + (int64_t)random_below(seed, random_below(seed, 2) ? 16 : 300);
        stream.from = -(int64_t)random_below(seed, 2500);
        stream.to = (int64_t)random_below(seed, 2500);
        stream.spacing = 20 << random_below(seed, 6);
        put_stream(&sky, &stream);
    }
    if (random_below(seed, 2)) /* a block, in the last stream's way or near it */
        for (int64_t i = 0, y = stream.lane + (int64_t)random_below(seed, 16); i < 4; i++)
            put_cell(&sky, i % 2, y + i / 2);
    return sky_finish(&sky, rule);
}

static void crossing_and_colliding_streams_match_the_bitboard(void **state)
{
    static const uint64_t caps[] = {AMPLE, 2048 * KIB, 512 * KIB};
    Driver driver = {.fixture = *state, .seed = 5};
    uint64_t *seed = &driver.seed;
    for (unsigned round = 0; round < rounds(); round++) {
        Pattern *start = random_streams(*state, seed);
        driver.cap = caps[round % 3];
        driver.patience = random_below(seed, 2) * 40;
        driver_open(&driver, start, 1 + round % 4);
        assert_runs_like_the_bitboard(&driver, start, 1024 << random_below(seed, 2));

        /* Short leaps, a store and an edit all meet the overlays that the long leap left. */
        const uint64_t more = 256 + random_below(seed, 512);
        Pattern *expected = fixture_run(*state, "bitboard", driver.base, more);
        driver_advance(&driver, more);
        assert_same_pattern(driver_store(&driver), expected);
        Pattern *changed =
            edited(*state, driver.base, random_soup(*state, "B3/S23", (XgPoint){700, 700}, seed));
        assert_runs_like_the_bitboard(&driver, changed, 256);
        driver_close(&driver);
        pattern_release(changed);
        pattern_release(expected);
        pattern_release(start);
    }
    assert_true(driver.cancels > 0);
    assert_true(driver.collections > 0);
}

/* Memory counts the squares that were worked out. */
static void streams_that_pass_each_other_are_not_worked_out(void **state)
{
    for (unsigned diagonal = 0; diagonal < 2; diagonal++) {
        Driver driver = {.fixture = *state, .seed = diagonal, .cap = AMPLE};
        Sky sky = sky_new(*state, &driver.seed);
        put_stream(&sky, &(Stream){diagonal, false, false, 0, -4000, 4000, 100});
        put_stream(&sky, &(Stream){diagonal, true, false, 24, -4000, 4000, 100});
        Pattern *start = sky_finish(&sky, "B3/S23");
        uint64_t memory[2];
        for (unsigned streams = 0; streams < 2; streams++) {
            fixture_configure(*state, "plugins = { hashlife = { streams = %s; }; };",
                              streams ? "true" : "false");
            driver_open(&driver, start, 1);
            assert_runs_like_the_bitboard(&driver, start, 8192);
            memory[streams] = driver.engine->memory(driver.self);
            driver_close(&driver);
        }
        assert_in_range(memory[1], 0, memory[0] / 4);
        pattern_release(start);
    }
}

/* ---- Limits and memory ---- */

static void results_outlast_reloads_and_other_steps(void **state)
{
    Driver driver = {.fixture = *state, .cap = AMPLE};
    Pattern *start = fixture_soup(*state, "B3/S23", (XgBox){0, 0, 200, 200}, 0.375, 2);
    driver_open(&driver, start, 1);
    uint64_t memory[2];
    for (unsigned pass = 0; pass < 2; pass++) {
        assert_ok(driver.fixture, driver_load(&driver, start));
        driver_advance(&driver, 1023);
        driver_store(&driver);
        memory[pass] = driver.engine->memory(driver.self);
    }
    assert_int_equal(memory[1], memory[0]);

    /* The recursion polls as it finishes new results, so a first poll would cancel this. */
    assert_ok(driver.fixture, driver_load(&driver, start));
    driver.patience = 1;
    driver_advance(&driver, 1023);
    assert_int_equal(driver.cancels, 0);
    driver_close(&driver);
    pattern_release(start);
}

static void too_large_a_pattern_is_refused(void **state)
{
    Driver driver = {.fixture = *state, .cap = 128 * KIB};
    Pattern *large = fixture_soup(*state, "B2/S", (XgBox){0, 0, 1023, 1023}, 0.1, 3);
    Pattern *growing = fixture_soup(*state, "B2/S", (XgBox){0, 0, 299, 299}, 0.1, 3);
    driver_open(&driver, large, 2);
    assert_int_equal(driver_load(&driver, large), XG_FULL);
    assert_ok(driver.fixture, driver_load(&driver, growing));
    uint64_t done = 0;
    XgStatus status = XG_OK;
    while ((status = driver_leap(&driver, 3)) == XG_OK)
        done += 8;
    assert_int_equal(status, XG_FULL);
    assert_true(done > 0);
    Pattern *expected = fixture_run(*state, "bitboard", growing, done);
    assert_same_pattern(driver_store(&driver), expected);
    driver_close(&driver);
    pattern_release(expected);
    pattern_release(growing);
    pattern_release(large);
}

static void a_glider_flies_to_the_last_level_and_stops(void **state)
{
    Driver driver = {.fixture = *state, .cap = (uint64_t)16 * KIB * KIB, .patience = 500};
    Pattern *glider = fixture_parse(*state, "bo$2bo$3o!");
    driver_open(&driver, glider, 2);
    assert_ok(driver.fixture, driver_load(&driver, glider));
    assert_ok(driver.fixture, driver_leap(&driver, XG_MAX_LEVEL));
    Pattern *far = pattern_retain(driver_store(&driver));
    assert_int_equal(far->root->level, XG_MAX_LEVEL);
    assert_int_equal(far->root->population, 5);

    assert_ok(driver.fixture, driver_load(&driver, glider));
    assert_ok(driver.fixture, driver_load(&driver, far));
    driver.patience = 0;
    assert_int_equal(driver_leap(&driver, XG_MAX_LEVEL), XG_FULL);
    assert_non_null(strstr(driver.fixture->task.message, "outgrow a square of side 2^4096"));
    assert_same_pattern(driver_store(&driver), far);
    driver_close(&driver);
    pattern_release(far);
    pattern_release(glider);
}

static void a_pattern_that_dies_stays_empty(void **state)
{
    Driver driver = {.fixture = *state, .cap = AMPLE};
    Pattern *pair = fixture_parse(*state, "2o!");
    driver_open(&driver, pair, 1);
    assert_ok(driver.fixture, driver_load(&driver, pair));
    driver_advance(&driver, 1 + (UINT64_C(1) << 50));
    assert_null(driver_store(&driver)->root);
    driver_close(&driver);
    pattern_release(pair);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(two_state_rules_match_the_naive_stepper),
        FIXTURE_TEST(multi_state_rules_match_the_naive_stepper),
        FIXTURE_TEST(rules_of_two_phases_match_the_naive_stepper),
        FIXTURE_TEST(long_runs_match_the_bitboard_under_any_cap),
        FIXTURE_TEST(ships_that_pass_at_any_distance_match_the_bitboard),
        FIXTURE_TEST(crossing_and_colliding_streams_match_the_bitboard),
        FIXTURE_TEST(streams_that_pass_each_other_are_not_worked_out),
        FIXTURE_TEST(results_outlast_reloads_and_other_steps),
        FIXTURE_TEST(too_large_a_pattern_is_refused),
        FIXTURE_TEST(a_glider_flies_to_the_last_level_and_stops),
        FIXTURE_TEST(a_pattern_that_dies_stays_empty),
    };
    /* It would keep a trace of thousands of frames for every atomic: gigabytes in all. */
    if (under_thread_sanitizer())
        cmocka_set_skip_filter("a_glider_flies_to_the_last_level_and_stops");
    return cmocka_run_group_tests(tests, NULL, NULL);
}
