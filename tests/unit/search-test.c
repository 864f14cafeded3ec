/* The search's plane and the census's proofs, against the naive stepper. */
#include "support/fixture.h"
#include "tools/search/settle.h"
#include "tree/walk.h"

static const char *const RULES[] = {"B3/S23",    "B36/S125", "B3/S2-i34q", "B2/S34H",
                                    "B0123/S01", "B017/S1",  "B2c3/S23",   "B1/S"};

static XgStatus add_run(void *list, int64_t x, int64_t y, uint64_t length, uint8_t state)
{
    assert_int_equal(state, 1);
    for (int64_t i = 0; i < (int64_t)length; i++)
        assert_true(LIST_ADD((PointList *)list, ((XgPoint){x + i, y})));
    return XG_OK;
}

static PointList cells_of(Fixture *fixture, const Pattern *pattern)
{
    PointList cells = {0};
    assert_ok(fixture, tree_each_run(pattern->root, &fixture->task, add_run, &cells));
    return cells;
}

static void rows_of(Fixture *fixture, const Pattern *pattern, uint32_t rows[SOUP_ROWS])
{
    const PointList cells = cells_of(fixture, pattern);
    memset(rows, 0, SOUP_ROWS * sizeof *rows);
    for (size_t i = 0; i < cells.count; i++)
        rows[cells.at[i].y] |= 1U << cells.at[i].x;
    free(cells.at);
}

static void assert_plane_holds(Fixture *fixture, Plane *plane, const Pattern *pattern)
{
    PointList actual = {0};
    const PointList expected = cells_of(fixture, pattern);
    assert_true(plane_read(plane, &actual));
    assert_int_equal(actual.count, expected.count);
    assert_int_equal(plane_population(plane), expected.count);
    if (expected.count)
        assert_memory_equal(actual.at, expected.at, expected.count * sizeof *expected.at);
    free(actual.at);
    free(expected.at);
}

static void check_plane(Fixture *fixture, Pattern *start, const Pattern *end, unsigned rounds)
{
    uint32_t rows[SOUP_ROWS], changed = 0;
    rows_of(fixture, start, rows);
    for (Simd simd = SIMD_PORTABLE; simd <= SIMD_AVX2 && simd_available(simd); simd++) {
        Plane *plane = plane_new(&start->rule->run, simd);
        assert_non_null(plane);
        assert_true(plane_load(plane, rows, SOUP_ROWS));
        for (unsigned done = 0; done < rounds; done++)
            assert_true(plane_advance(plane, 1, &changed));
        assert_plane_holds(fixture, plane, end);
        plane_free(plane);
    }
}

/* Thin soups die at once, and must not leave their first cells behind. */
static void the_plane_steps_as_the_naive_stepper(void **state)
{
    for (unsigned i = 0; i < 3 * sizeof RULES / sizeof *RULES; i++) {
        const unsigned rounds = 1 + i % 5;
        Pattern *start =
            fixture_soup(*state, RULES[i / 3], (XgBox){0, 0, 31, 31}, i % 3 ? 0.4 : 0.03, i);
        Pattern *end = naive_run(*state, start, (uint64_t)rounds * ROUND_GENERATIONS);
        check_plane(*state, start, end, rounds);
        pattern_release(start);
        pattern_release(end);
    }
}

/* Gliders cross enough tiles in this time for the empty ones to be dropped. */
static void the_plane_keeps_up_for_long(void **state)
{
    enum { ROUNDS = 1500 };
    for (uint64_t seed = 0; seed < 3; seed++) {
        Pattern *start = fixture_soup(*state, "Life", (XgBox){0, 0, 31, 31}, 0.4, seed);
        Pattern *end = fixture_run(*state, "hashlife", start, ROUNDS * ROUND_GENERATIONS);
        check_plane(*state, start, end, ROUNDS);
        pattern_release(start);
        pattern_release(end);
    }
}

static uint64_t digest_of(const Census *census)
{
    uint64_t digest = 0;
    for (size_t i = 0; i < census->objects.count; i++) {
        uint64_t hash = 1;
        for (const char *next = census->objects.at[i].part->code; *next; next++)
            hash = hash * 1000003 + (uint8_t)*next;
        digest += hash;
    }
    return digest;
}

/* What is proved final is still the census much later, at an odd generation. */
static void a_settled_soup_keeps_its_objects(void **state)
{
    static const char *const rules[] = {"Life", "B36/S125", "B3/S2-i34q", "B2/S34H", "B017/S1"};
    const atomic_bool stop = false;
    for (unsigned i = 0; i < 8 * sizeof rules / sizeof *rules; i++) {
        Pattern *start = fixture_soup(*state, rules[i / 8], (XgBox){0, 0, 11, 11}, 0.5, i);
        const XgRule *rule = &start->rule->run;
        uint32_t rows[SOUP_ROWS];
        rows_of(*state, start, rows);
        Settler settler;
        assert_true(settler_open(&settler, rule, SIMD_PORTABLE));
        assert_int_equal(settle_soup(&settler, rows, &stop), XG_OK);

        Pattern *end = fixture_run(*state, "hashlife", start, (1 << 17) + 1);
        const PointList cells = cells_of(*state, end);
        Census *later = census_new((PhasedRule){rule, 1 % rule->phases});
        const Effort effort = {CENSUS_LAST_HORIZON, 1 << 20, NULL};
        assert_int_equal(census_take(later, points_of(&cells), effort), XG_OK);
        assert_true(census_is_final(later));
        assert_int_equal(digest_of(later), digest_of(settler.census));
        census_free(later);
        free(cells.at);
        settler_close(&settler);
        pattern_release(start);
        pattern_release(end);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {FIXTURE_TEST(the_plane_steps_as_the_naive_stepper),
                                       FIXTURE_TEST(the_plane_keeps_up_for_long),
                                       FIXTURE_TEST(a_settled_soup_keeps_its_objects)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
