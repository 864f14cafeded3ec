/* A rule that crashes or loops under an engine, on any of its threads. */
#include "base/guard.h"
#include "support/fixture.h"
#include "tree/builder.h"
#include "tree/walk.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { LAST_GOOD = 40, SPACING = 96, PAIRS_A_SIDE = 6 };

/* cmocka takes the signals of crashes for each test, so the host is opened inside the test. */
static void load_faulty_plugin(Fixture *fixture)
{
    fixture_configure(fixture, "threads = 3; plugin_files = [\"%s\"];\n",
                      BUILD_TREE "/tests/plugins/faulty.so");
}

/* Cells in this state, each with the next state to its west, far enough apart to give several
 * threads work. */
static Pattern *pairs(Fixture *fixture, Rule *rule, uint8_t state)
{
    XgBuilder *builder = builder_new(fixture->store, &fixture->task);
    assert_non_null(builder);
    for (int64_t i = 0; i < PAIRS_A_SIDE * PAIRS_A_SIDE; i++) {
        const uint8_t states[2] = {(uint8_t)(state + 1), state};
        for (int x = 0; x < 2; x++)
            builder_put_run(builder, i % PAIRS_A_SIDE * SPACING + x, i / PAIRS_A_SIDE * SPACING, 1,
                            states[x]);
    }
    const Draft draft = {.store = fixture->store, .rule = rule, .root = builder_take_root(builder)};
    Pattern *pattern = NULL;
    assert_ok(fixture, pattern_new(&draft, &fixture->task, &pattern));
    builder_free(builder);
    return pattern;
}

static void expect_last_good(Fixture *fixture, Universe *universe, Rule *rule, const char *cause)
{
    mpz_t count;
    mpz_init_set_ui(count, 100);
    assert_int_equal(universe_advance(universe, count, &fixture->task), XG_FAILED);
    mpz_clear(count);
    if (!strstr(fixture->task.message, "the rule plugin faulty") ||
        !strstr(fixture->task.message, cause))
        fail_msg("%s", fixture->task.message);
    Pattern *kept = NULL;
    assert_ok(fixture, universe_snapshot(universe, &fixture->task, &kept));
    Pattern *expected = pairs(fixture, rule, 1 + LAST_GOOD);
    assert_int_equal(mpz_get_ui(kept->generation), LAST_GOOD);
    assert_ptr_equal(kept->root, expected->root);
    pattern_release(expected);
    pattern_release(kept);
}

static void run_into(Fixture *fixture, const char *text, const char *engine, const char *cause,
                     int times)
{
    Rule *rule = NULL;
    Universe *universe = NULL;
    assert_ok(fixture, rule_open(fixture->host, text, NULL, &fixture->task, &rule));
    Pattern *start = pairs(fixture, rule, 1);
    assert_ok(fixture, universe_open(fixture->host, engine, start, &fixture->task, &universe));
    /* A wrong answer that the engine remembered would let a second try get through. */
    for (int i = 0; i < times; i++)
        expect_last_good(fixture, universe, rule, cause);
    universe_close(universe);
    pattern_release(start);
    rule_release(rule);
}

static void a_crash_leaves_the_last_good_generation(void **state)
{
    static const char *const engines[] = {"auto", "byteboard", "hashlife", "hashset"};
    load_faulty_plugin(*state);
    for (size_t i = 0; i < sizeof engines / sizeof *engines; i++) {
        run_into(*state, "Faulty-pointer", engines[i], "crashed (Segmentation fault)", 2);
        run_into(*state, "Faulty-abort", engines[i], "crashed (Aborted)", 1);
    }
}

static void so_does_an_endless_loop(void **state)
{
    load_faulty_plugin(*state);
    run_into(*state, "Faulty-loop", "hashset", "does not return on the cells 0 0 0 / 42 41 0", 1);
}

static void a_call_that_only_waits_is_not_taken_for_a_loop(void **state)
{
    (void)state;
    guard_install();
    Guard guard;
    if (GUARD_LANDS(guard))
        fail();
    guard_enter(&guard, 0.05F);
    for (const double until = clock_now() + 0.35; clock_now() < until;)
        usleep(50000);
    guard_leave(&guard);
    assert_true(guard.ticks >= 2);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(a_crash_leaves_the_last_good_generation),
        FIXTURE_TEST(so_does_an_endless_loop),
        cmocka_unit_test(a_call_that_only_waits_is_not_taken_for_a_loop),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
