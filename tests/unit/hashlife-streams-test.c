/* HashLife's short cut for streams of spaceships, against the bitboard. */
#include "hashlife-driver.h"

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
        stream.spacing = 20U << random_below(seed, 6);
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
        assert_runs_like_the_bitboard(&driver, start, 1024U << random_below(seed, 2));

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

int main(void)
{
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(ships_that_pass_at_any_distance_match_the_bitboard),
        FIXTURE_TEST(crossing_and_colliding_streams_match_the_bitboard),
        FIXTURE_TEST(streams_that_pass_each_other_are_not_worked_out),
    };
    /* The others use one thread. */
    if (under_thread_sanitizer())
        cmocka_set_test_filter("crossing_and_colliding_streams_match_the_bitboard");
    return cmocka_run_group_tests(tests, NULL, NULL);
}
