/* The reference engine against the naive stepper, at its limits, and the spread of its hash. */
#include "support/fixture.h"

#include "engines/hashset/patches.h"
#include <stdio.h>
#include <string.h>

static void assert_as_naive(Fixture *fixture, Pattern *start, uint64_t generations)
{
    Pattern *actual = fixture_run(fixture, "hashset", start, generations);
    Pattern *expected = naive_run(fixture, start, generations);
    assert_same_pattern(actual, expected);
    pattern_release(actual);
    pattern_release(expected);
    pattern_release(start);
}

static void random_counts(uint64_t *seed, int first, char text[10])
{
    for (int digit = first; digit <= '8'; digit++)
        if (random_below(seed, 3) == 0)
            *text++ = (char)digit;
    *text = '\0';
}

static void random_rules_in_random_places(void **state)
{
    static const int64_t places[] = {
        0, -13, INT32_MAX - 9, INT32_MIN - 9LL, XG_REACH - 99, 50 - XG_REACH};
    uint64_t seed = 1;
    for (unsigned round = 0; round < 60; round++) {
        bool decays = round % 3 == 0;
        char birth[10];
        char survival[10];
        char rule[32];
        random_counts(&seed, decays ? '1' : '0', birth);
        random_counts(&seed, '0', survival);
        snprintf(rule, sizeof rule, "B%s/S%s%s", birth, survival, decays ? "/5" : "");
        int64_t x = places[random_below(&seed, 6)];
        int64_t y = places[random_below(&seed, 6)];
        Pattern *start = fixture_soup(*state, round % 10 == 1 ? "LifeHistory" : rule,
                                      (XgBox){x, y, x + 25, y + 18}, 0.4, seed);
        assert_as_naive(*state, start, 1 + random_below(&seed, 20));
    }
}

/* Runs until the engine is full, and checks that a whole generation is left. */
static void assert_stops_whole(Fixture *fixture, Pattern *start)
{
    Universe *universe = NULL;
    assert_ok(fixture, universe_open(fixture->host, "hashset", start, &fixture->task, &universe));
    mpz_t count;
    mpz_init_set_ui(count, 1000);
    assert_int_equal(universe_advance(universe, count, &fixture->task), XG_FULL);
    mpz_clear(count);
    assert_in_range(universe_memory(universe), 1, (uint64_t)fixture->host->config.memory << 20);
    uint64_t reached = mpz_get_ui(universe_generation(universe));
    assert_in_range(reached, 3, 999);

    Pattern *left = NULL;
    assert_ok(fixture, universe_snapshot(universe, &fixture->task, &left));
    Pattern *expected = naive_run(fixture, start, reached);
    assert_same_pattern(left, expected);
    pattern_release(expected);
    pattern_release(left);
    universe_close(universe);
    pattern_release(start);
}

static void the_memory_cap_holds(void **state)
{
    fixture_configure(*state, "memory = 1;");
    assert_stops_whole(*state,
                       fixture_soup(*state, "B12/S012345678", (XgBox){0, 0, 79, 79}, 0.5, 1));
}

static void cells_do_not_wrap_round_at_the_reach(void **state)
{
    XgBox box = {XG_REACH - 10, 0, XG_REACH - 10, 0};
    assert_stops_whole(*state, fixture_soup(*state, "B1/S1", box, 1, 1));
}

/* With an eighth of the slots in use, a random hash leaves a patch 1/14 of a slot from its own
 * on average. */
static void lines_and_mirror_images_spread_out(void **state)
{
    static const int64_t directions[][2] = {{1, 0}, {0, 1}, {1, 1}, {1, -1}, {2, 1}};
    (void)state;
    for (unsigned level = 3; level <= 50; level++)
        for (size_t i = 0; i < sizeof directions / sizeof *directions; i++) {
            PatchSet set = {0};
            Budget budget = {0, UINT64_MAX};
            for (int64_t along = -1000; along <= 1000; along++) {
                int64_t x = along * directions[i][0] * (INT64_C(1) << level);
                int64_t y = along * directions[i][1] * (INT64_C(1) << level);
                size_t index = 0;
                assert_true(patch_set_find(&set, &budget, x, y, &index));
                assert_true(patch_set_find(&set, &budget, -x, y, &index));
            }
            size_t detours = 0;
            for (size_t slot = 0; slot < set.slot_count; slot++)
                if (set.slots[slot] != 0) {
                    const Patch *patch = patch_at(&set, set.slots[slot] - 1);
                    detours += (slot - patch_hash(patch->x, patch->y)) % set.slot_count;
                }
            assert_in_range(detours, 0, set.count / 8);
            patch_set_free(&set, &budget);
            assert_int_equal(budget.used, 0);
        }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(random_rules_in_random_places),
        FIXTURE_TEST(the_memory_cap_holds),
        FIXTURE_TEST(cells_do_not_wrap_round_at_the_reach),
        cmocka_unit_test(lines_and_mirror_images_spread_out),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
